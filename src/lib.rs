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

mod cli;
mod colour;
mod drawing;
mod error;
mod geometry;
mod interrupt;
mod job;
mod limits;
mod map;
mod output;
mod picture;
mod raster;
mod renderer;
mod scene;
mod sim;
mod spelling;
mod text;
mod texture;
mod units;

#[doc(hidden)]
pub use cli::main as run_command_line;
pub use error::Error;
pub use raster::Frame;
pub use renderer::Renderer;
pub use scene::Scene;
pub use sim::{Shard, ShardState, Simulation, Snapshot};
pub use units::{Seconds, ShardId};
