//! The program and the library, tested as their users meet them. One binary, so that it links once.

#![allow(clippy::unwrap_used, reason = "a test's helpers may panic as the test itself may")]

mod architecture;
mod audit;
mod bad_input;
mod colours;
mod commands;
mod crack_pictures;
mod cracks;
mod docs;
mod editors;
mod embedded_pictures;
mod explaining_layers;
mod extremes;
mod figures;
mod gltf_files;
mod grid;
mod images;
mod invariants;
mod kinds;
mod large_jobs;
mod lettering;
mod library;
mod map_rules;
mod notes;
mod outputs;
mod ownership;
mod pages;
mod pictures;
mod pins;
mod radial;
mod release;
mod safe_writes;
mod scene_files;
mod sheets;
mod signals;
mod solid_pictures;
mod support;
mod timeline;
mod transitions;
mod unused_settings;
mod vectors;
mod videos;
mod window_frame;
