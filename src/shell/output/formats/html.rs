//! One HTML file that holds the engine, its script and a scene. Its parts are in `browser/web/`.

use std::io;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value as Json, json};

use crate::engine::drawing::colour::Rgb;
use crate::engine::scene_file::keys_for_a_page;
use crate::shell::output::encoded_file::EncodedFile;
use crate::shell::output::format::{Content, Format};
use crate::shell::output::markup::escaped;
use crate::shell::output::pixels::embedded::Picture;
use crate::shell::output::sink::PageContent;
use crate::shell::output::write::syntax::Syntax;

pub static HTML: Format = Format {
    content: Content::Page,
    is_text: true,
    ..Format::new(&["html"], |target, sequence| {
        EncodedFile::open(target, Syntax::Html, sequence.page.as_deref().map(encode))
    })
};

macro_rules! part {
    ($name:literal) => {
        include_str!(concat!("../../../browser/web/", $name))
    };
}

const TEMPLATE: &str = part!("page.html");
const STYLE: &str = part!("page.css");
const SCRIPT: &str = concat!(
    part!("built/engine.js"),
    part!("elements.js"),
    part!("canvas.js"),
    part!("host.js"),
    part!("player.js"),
    part!("slider.js"),
    part!("sight.js"),
    part!("readout.js"),
    part!("controls.js"),
    part!("main.js")
);
const ENGINE: &[u8] = include_bytes!("../../../browser/web/built/engine.wasm.gz");
/// An embedded picture's longer side is at most this many pixels. It fills a dense laptop's screen.
const LONGEST_SIDE: f64 = 2560.0;

fn encode(content: &PageContent) -> io::Result<Vec<u8>> {
    let PageContent { scene, still, description, backdrop_shape, paused_at, .. } = content;
    let image = (scene.cell.image.as_deref())
        .map(|image| Picture::masked(image, &scene.image_outline(), LONGEST_SIDE));
    let backdrop = (scene.cell.backdrop.as_deref())
        .map(|backdrop| Picture::cropped_to(backdrop, *backdrop_shape, LONGEST_SIDE));
    let font = if scene.written.style.font.is_some() { scene.figure.font.file() } else { None };
    let parts = scene.cell.text.iter().flat_map(|text| &text.letters.parts);
    let letters = Vec::from_iter(
        parts.map(|part| Vec::from_iter(part.iter().flat_map(|corner| corner.to_array()))),
    );
    let ramp = scene.figure.ramp();
    let data = json!({
        "isTransparent": ramp.is_transparent(),
        "ink": scene.figure.style.ink.map(Rgb::to_hex),
        "letters": letters,
        // It stays text, since a script would round a large seed.
        "scene": keys_for_a_page(scene).to_string(),
        "pausedAt": paused_at,
        "image": image.transpose()?.map(data_url),
        "backdrop": backdrop.transpose()?.map(data_url),
        "font": font.map(|font| STANDARD.encode((*font.bytes()).as_ref())),
        "engine": base85(ENGINE),
    });
    let value = |name: &str| match name {
        "title" => escaped(scene.cell.title.as_deref().unwrap_or("Break the glass")),
        "ink" => ramp.ink.to_hex(),
        "solid-ground" => ramp.background.unwrap_or(ramp.ink.opposite()).to_hex(),
        "description" => escaped(description),
        "still" => STANDARD.encode(still),
        "data" => script_text(&data),
        "style" => STYLE.into(),
        "script" => SCRIPT.into(),
        _ => String::new(),
    };
    // The names are filled in one pass, so that the user's text is never taken for a name.
    let parts = TEMPLATE
        .split("@@")
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { part.into() } else { value(part) });
    Ok(String::from_iter(parts).into_bytes())
}

/// A flat object as the text of a script element. Nothing in it may end that element, nor start a
/// tag of the template languages that site builders run every `.html` file through.
fn script_text(object: &Json) -> String {
    let escaped = object.to_string().replace('<', "\\u003c").replace('{', "\\u007b");
    // Every brace but the object's own is inside a string.
    escaped.replacen("\\u007b", "{", 1)
}

fn data_url(picture: Picture) -> String {
    format!("data:{};base64,{}", picture.encoding.media_type(), STANDARD.encode(picture.bytes))
}

/// Writes each four bytes as five digits, which makes a page 60 kB smaller than base64 would.
/// `main.js` reads them. No usual alphabet will do, since each has characters that [`script_text`]
/// would have to escape.
fn base85(bytes: &[u8]) -> String {
    const ZERO: u8 = b'(';
    // The first four bytes give the length, since the last four may be padded.
    let mut padded = [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    padded.resize(padded.len().next_multiple_of(4), 0);
    let mut text = String::new();
    for &four in padded.as_chunks().0 {
        for power in (0..5).rev() {
            let digit = u32::from_be_bytes(four) / 85_u32.pow(power) % 85;
            text.push(char::from(ZERO + digit as u8));
        }
    }
    text.replace('<', "}").replace('\\', "~").replace('{', "!")
}
