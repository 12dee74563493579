//! Requests and plans for unit tests, which need no command line and write nothing.

use super::output_path::OutputPath;
use super::prepare::plan;
use super::request::{Command, Request};
use super::simulations::Simulations;
use super::task::Task;
use crate::engine::scene_file::{Key, Several, Value};
use crate::shell::input::Source;

/// Each of `flags` is a key, and a list or a span for it.
pub fn request(command: Command, scene: &str, flags: &[(&str, &str)]) -> Request {
    let mut request =
        Request::new(command, vec![Source::read(scene.as_bytes(), "<test>").unwrap()]);
    request.paths.push(OutputPath::parse("never-written.gif".as_ref(), None).unwrap());
    for (path, text) in flags {
        request
            .add(Several::read(Key::known(path).unwrap(), &Value::typed(text, "--flag")).unwrap());
    }
    request
}

/// The one task that `render` makes of `scene`.
pub fn task(scene: &str) -> Task {
    plan(&request(Command::Render, scene, &[]), &Simulations::default()).unwrap().remove(0)
}
