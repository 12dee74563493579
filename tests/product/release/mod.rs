//! What releases db27661 and fd60391 promised. Tests may be added here, and none may be changed or taken away.
//!
//! `tests/data/release/` holds files as they shipped or wrote them.

mod commands;
mod library;
mod scene_files;
mod stored;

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
