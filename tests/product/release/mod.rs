//! What release db27661 promised. Tests may be added here, and none may be changed or taken away.
//!
//! `tests/data/release/` holds its scene files as it shipped them.

mod commands;
mod library;
mod scene_files;

use std::fs;

use crate::support::{Sandbox, in_project};

fn with_released_scenes() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in fs::read_dir(in_project("tests/data/release/scenes")).unwrap().map(Result::unwrap) {
        sandbox.write(
            &format!("scenes/{}", file.file_name().to_str().unwrap()),
            fs::read(file.path()).unwrap(),
        );
    }
    sandbox
}
