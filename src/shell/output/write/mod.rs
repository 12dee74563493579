//! Putting files in place, so that each appears whole or not at all and none of the user's is lost.

pub mod folder_lock;
pub mod frame_files;
pub mod path_entry;
pub mod relative;
pub mod seal;
pub mod staged;
pub mod syntax;
pub mod target;
