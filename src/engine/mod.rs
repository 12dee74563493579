//! From a scene's text to pixels. Nothing here touches a file, a clock, a signal or a terminal, so
//! it all runs in a browser too.

pub mod chosen_shards;
pub mod drawing;
pub mod ending;
pub mod error;
pub mod geometry;
pub mod picture;
pub mod raster;
pub mod renderer;
pub mod scene;
pub mod scene_file;
pub mod sim;
pub mod solid;
pub mod state_json;
pub mod units;
pub mod vector;
pub mod words;
