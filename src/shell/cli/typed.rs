//! Values as they were typed on the command line, each of which remembers its flag for a message.

use std::ffi::OsStr;
use std::path::Path;

use crate::engine::error::Result;
use crate::engine::scene_file::{Data, Key, Value};

pub fn flag(name: &str, text: &str) -> Value {
    Value::typed(text, &format!("--{name} {text}"))
}

/// Returns a file's name as a value. A message about it starts with `flag`.
pub fn file_name(flag: &str, path: &OsStr) -> Value {
    Value {
        data: Data::FileName(path.into()),
        ..Value::typed("", &format!("{flag}{}", path.display()))
    }
}

/// A part of a flag that is taken as it stands, quotes and spaces included.
pub fn verbatim(whole: &Value, text: &str) -> Value {
    Value { data: Data::Text(text.into()), origin: whole.origin.clone() }
}

/// Reads the `KEY=VALUE` of the flag with this `name`.
pub fn assignment(name: &str, text: &str) -> Result<(Key, Value)> {
    let whole = flag(name, text);
    let (key, value) = text.split_once('=').ok_or_else(|| {
        whole.error("expected KEY=VALUE").hint(format!("for example, --{name} camera.azimuth=25"))
    })?;
    Ok((Key::root().find(key, &whole.origin)?, whole.retyped(value)))
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}
