//! The pieces of SVG's syntax that shapes and text share.

use crate::engine::drawing::Opacity;
use crate::engine::units::rounded;
use crate::engine::vector::Tone;

/// Stands for the start of every id until that is known. No escaped text holds it.
pub const PREFIX: char = '\u{1}';

/// Returns the attributes that paint with a tone. `attribute` is `fill` or `stroke`.
pub fn paint(attribute: &str, Tone { colour, opacity }: Tone) -> String {
    let opacity = opacity_attribute(&format!("{attribute}-opacity"), opacity);
    format!(r#"{attribute}="{}"{opacity}"#, colour.to_hex())
}

/// Returns the attribute that gives an opacity, or nothing for what is solid.
pub fn opacity_attribute(attribute: &str, opacity: Opacity) -> String {
    match opacity {
        Opacity::SOLID => String::new(),
        Opacity(level) => format!(r#" {attribute}="{}""#, rounded(f64::from(level) / 255.0, 3)),
    }
}
