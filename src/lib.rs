//! Simulates a pane of glass breaking and renders it as white-line frames.
//!
//! A [`Scene`] says what breaks, a [`Simulation`] gives its [`Snapshot`] at any time, and a
//! [`Renderer`] turns a snapshot into a [`Frame`].
//!
//! ```
//! use glassshatter::{Renderer, Scene, Seconds, ShardState, Simulation};
//!
//! let scene = Scene::from_toml("[[hit]]\nstrength = 'smash'")?;
//! let snapshot = Simulation::new(&scene).at(Seconds(0.5));
//!
//! let falling = snapshot.shards().iter().filter(|shard| shard.state() == ShardState::Falling);
//! assert!(falling.count() > 50);
//!
//! let frame = Renderer::new(&scene).draw(&snapshot);
//! assert_eq!(frame.to_rgba().len(), 1280 * 720 * 4);
//! # Ok::<(), glassshatter::Error>(())
//! ```
//!
//! The same scene and seed give the same bytes, on any number of threads.

#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "the shell's share"))]

#[cfg(target_family = "wasm")]
mod browser;
mod engine;
#[cfg(not(target_family = "wasm"))]
mod shell;

pub use engine::error::Error;
pub use engine::picture::Pick;
pub use engine::raster::Frame;
pub use engine::renderer::Renderer;
pub use engine::scene::{Aim, Scene, Strength};
pub use engine::sim::{Shard, ShardState, Simulation, Snapshot};
pub use engine::units::{Seconds, ShardId};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use shell::cli::main as run_command_line;
