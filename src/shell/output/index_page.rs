//! The overview of a batch: a static page that shows each result under its listed values.

use std::path::{Path, PathBuf};

use super::format::{Element, Files, Format};
use super::markup::{self, escaped};
use super::write::relative::relative;
use crate::engine::drawing::colour::Rgb;
use crate::engine::units::Size;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif; }
body { margin: 1.5rem; }
h1 { font-size: 1.3rem; }
h2 { font-size: 1rem; margin: 0 0 0.4rem; }
h1, h2, p { overflow-wrap: anywhere; }
main { display: grid; gap: 2rem 1.5rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 26rem), 1fr)); }
img, video { display: block; max-width: 100%; height: auto; outline: 1px solid #8886; }
p { margin: 0.4rem 0 0; font-size: 0.9rem; }
p a { margin-right: 0.8rem; }
</style>
"#;

/// One result, in all the files that it is written to.
pub struct Entry {
    pub values: Vec<String>,
    pub alt: String,
    pub files: Vec<ResultFile>,
    pub size: Size,
    /// What a transparent picture needs behind it to be seen.
    pub ground: Rgb,
}

pub struct ResultFile {
    pub path: PathBuf,
    pub format: &'static Format,
}

/// Returns the text of a page that is to be saved in `folder`.
pub fn html(title: &str, entries: &[Entry], folder: &Path) -> String {
    let title = escaped(title);
    let sections = String::from_iter(entries.iter().map(|entry| section(entry, folder)));
    format!("{HEAD}<title>{title}</title>\n<h1>{title}</h1>\n<main>\n{sections}</main>\n</html>\n")
}

fn section(entry: &Entry, folder: &Path) -> String {
    let heading = escaped(&entry.values.join(", "));
    let mut text = String::from("<section>\n");
    if !heading.is_empty() {
        text += &format!("<h2>{heading}</h2>\n");
    }
    text.extend(entry.files.iter().find_map(|file| preview(entry, file, &link(file, folder))));
    text += "<p>";
    for file in &entry.files {
        let name = escaped(&file.path.file_name().unwrap_or_default().to_string_lossy());
        text += &format!(r#"<a href="{}">{name}</a> "#, link(file, folder));
    }
    text + "</p>\n</section>\n"
}

/// The element that shows a file, if every browser can.
fn preview(entry: &Entry, file: &ResultFile, link: &str) -> Option<String> {
    let Size { width, height } = entry.size;
    let ground = entry.ground.to_hex();
    let source = format!(r#"src="{link}" style="background: {ground}""#);
    // An atlas is larger than its frames.
    let size = if file.format.files == Files::One {
        format!(r#" width="{width}" height="{height}""#)
    } else {
        String::new()
    };
    let alt = escaped(&entry.alt);
    match file
        .format
        .element()
        .or((file.format.files == Files::WithIndex).then_some(Element::Image))
    {
        Some(Element::Image) => Some(format!(
            "<a href=\"{link}\"><img {source}{size} alt=\"{alt}\" loading=\"lazy\"></a>\n"
        )),
        Some(Element::Video) => Some(format!(
            "<video {source}{size} controls loop muted preload=\"metadata\"></video>\n"
        )),
        _ => None,
    }
}

fn link(file: &ResultFile, folder: &Path) -> String {
    let steps = relative(&file.path, folder);
    match markup::link(&steps) {
        link if file.format.files != Files::Folder => link,
        link if link.is_empty() => "./".into(),
        link => link + "/",
    }
}
