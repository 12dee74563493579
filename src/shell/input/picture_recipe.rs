//! A picture that is given in place of a scene.

use std::io::{BufReader, Read};

use super::metadata;
use crate::engine::error::{Error, Result};
use crate::engine::units::limits::SCENE_MEBIBYTES;
use crate::shell::carried_recipe::{self, Found};

/// Whether a file with this `start` is a picture. No scene starts as any of these does.
pub fn is_picture(start: &[u8]) -> bool {
    image::guess_format(start).is_ok() || metadata::is_markup(start) || start.starts_with(b"%PDF")
}

/// Returns the bytes of the recipe that `picture` carries. `name` stands for it in messages.
pub fn read(picture: impl Read, name: &str) -> Result<Vec<u8>> {
    let mut text = String::new();
    let outcome = metadata::read(BufReader::new(picture), &mut text);
    match carried_recipe::decode(&text) {
        Found::Recipe(recipe) => Ok(recipe),
        Found::Nothing if let Err(cause) = outcome => {
            Err(Error::input(format!("{name} is damaged, and no recipe can be read from it: {cause}")))
        }
        Found::Nothing => Err(Error::input(format!("{name} carries no recipe, so it cannot stand for a scene"))
            .hint("only a .png, .apng, .gif, .svg or .html of one scene has one; an atlas and a folder's frames do not")
            .hint("an editor, an optimiser or a site may have dropped it")
            .hint("to show it on the glass, a picture goes in --image")),
        Found::Damaged => Err(Error::input(format!("the recipe in {name} is damaged"))
            .hint("use the file as it was written; to edit a recipe, save it first with -o figure.toml")),
        Found::TooLarge => Err(Error::input(format!("the recipe in {name} is over {SCENE_MEBIBYTES} MiB, the limit for a scene"))),
    }
}
