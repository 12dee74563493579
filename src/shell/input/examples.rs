//! The shipped scenes, built into the program.

use crate::engine::error::{Error, Result};
use crate::engine::words::spelling::{folded, suggestion};

pub struct Example {
    pub name: &'static str,
    pub text: &'static str,
    /// The file name and the bytes of each picture that it names.
    pub pictures: &'static [(&'static str, &'static [u8])],
}

pub static STARTER: Example =
    Example { name: "scene", text: include_str!("starter.toml"), pictures: &[] };

macro_rules! example {
    ($name:literal $(, $picture:literal)*) => {
        Example {
            name: $name,
            text: include_str!(concat!("../../../scenes/", $name, ".toml")),
            pictures: &[$(($picture, include_bytes!(concat!("../../../scenes/", $picture)))),*],
        }
    };
}

static ALL: &[Example] = &[
    example!("tap"),
    example!("hit"),
    example!("smash"),
    example!("shop-window"),
    example!("blast"),
    example!("bullet"),
    example!("two-bullets"),
    example!("three-hits"),
    example!("bonds"),
    example!("close-up"),
    example!("tempered"),
    example!("laminated"),
    example!("porthole"),
    example!("slide", "slide.png"),
    example!("transition", "slide.png", "next-slide.png"),
    example!("logo", "logo.png"),
    example!("phone", "phone.png"),
    example!("hero"),
    example!("wide-pane"),
    example!("tall-pane"),
    example!("tilted-window"),
    example!("tilted-window-fixed"),
];

pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|example| example.name).collect()
}

pub fn find(name: &str) -> Result<&'static Example> {
    let wanted = folded(name.trim_end_matches(".toml"));
    let found = ALL.iter().find(|example| folded(example.name) == wanted);
    found.ok_or_else(|| {
        Error::input(format!("unknown example `{name}`")).hint(suggestion(name, &names()))
    })
}
