//! A picture that is given in place of a scene.

use std::io::Read;
use std::path::Path;

use crate::engine::error::{Error, Result};
use crate::engine::units::limits::SCENE_MEBIBYTES;
use crate::shell::carried_recipe::{self, Found};

/// Whether a file that starts so is a picture. No scene starts as any of these does.
pub fn is_picture(start: &[u8]) -> bool {
    let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
    image::guess_format(start).is_ok() || text.starts_with(b"<") || text.starts_with(b"%PDF")
}

/// Returns the bytes of the recipe that `picture` carries. `name` stands for it in messages.
pub fn read(picture: impl Read, name: &str) -> Result<Vec<u8>> {
    match carried_recipe::find_in(picture).map_err(|cause| Error::reading(Path::new(name), cause))? {
        Found::Recipe(recipe) => Ok(recipe),
        Found::Nothing => Err(Error::input(format!("{name} carries no recipe, so it cannot stand for a scene"))
            .hint("only a .png, .apng, .gif or .svg that `render` or `sheet` has made of one scene has one; a sweep, a transition, an atlas and a folder's frames do not")
            .hint("an editor, an optimiser or a site may have dropped it, or the file may be cut short")
            .hint("to show it on the glass, a picture goes in --image")),
        Found::Damaged => Err(Error::input(format!("the recipe in {name} is damaged"))
            .hint("use the file as it was written; to edit a recipe, save it first with -o figure.toml")),
        Found::TooLarge => Err(Error::input(format!("the recipe in {name} is over {SCENE_MEBIBYTES} MiB, the limit for a scene"))),
    }
}
