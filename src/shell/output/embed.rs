//! The HTML that shows a figure in an article. It has no blank line, so Markdown takes it too.

use std::path::{Path, PathBuf};

use super::format::{Element, Format};
use super::markup::{escaped, link};
use crate::engine::scene::Theme;

/// A figure may shrink to this share of its width, with a narrower column, before its words get too
/// small.
const LEAST_SHRINKING: f64 = 0.9;
/// A page's controls take about this many pixels under its picture.
const CONTROLS_HEIGHT: u32 = 100;
/// On a phone the controls take 230 pixels. An iframe must be this high to leave a picture that can
/// be used.
const LEAST_PAGE_HEIGHT: u32 = 560;

/// One figure, in all the files that readers may get it from.
pub struct Embedded {
    pub format: &'static Format,
    pub alt: String,
    /// A figure has at least one edition.
    pub editions: Vec<Edition>,
}

pub struct Edition {
    pub path: PathBuf,
    pub theme: Theme,
    /// The size is in the page's pixels.
    pub width: u32,
    pub height: u32,
}

impl Embedded {
    /// Whether a browser could choose between `other` and the editions so far.
    pub fn can_take(&self, other: &Edition) -> bool {
        let is_clear = |edition: &Edition| edition.theme == Theme::Transparent;
        let can_choose = |own: &Edition| {
            (own.theme, own.width) != (other.theme, other.width) && is_clear(own) == is_clear(other)
        };
        self.format.element() != Some(Element::Frame) && self.editions.iter().all(can_choose)
    }

    /// The media query under which a browser is to take `edition`. It is empty for the one that
    /// serves all else.
    fn media(&self, edition: &Edition) -> String {
        let mut conditions = Vec::new();
        if edition.theme == Theme::Dark
            && self.editions.iter().any(|other| other.theme != Theme::Dark)
        {
            conditions.push("(prefers-color-scheme: dark)".to_owned());
        }
        let wider = self
            .editions
            .iter()
            .filter(|other| other.theme == edition.theme && other.width > edition.width);
        if let Some(next) = wider.map(|other| other.width).min() {
            conditions
                .push(format!("(max-width: {}px)", (LEAST_SHRINKING * f64::from(next)).round()));
        }
        conditions.join(" and ")
    }
}

pub fn html(figure: &Embedded) -> String {
    // A browser takes the first source that fits.
    let mut editions = Vec::from_iter(&figure.editions);
    editions.sort_by_key(|edition| (edition.theme != Theme::Dark, edition.width));
    let Some((fallback, choices)) = editions.split_last() else { return String::new() };
    let size =
        |Edition { width, height, .. }: &Edition| format!(r#"width="{width}" height="{height}""#);
    let (alt, url, own_size) = (escaped(&figure.alt), url_of(&fallback.path), size(fallback));
    let shrinks = r#"style="max-width: 100%; height: auto""#;
    let sources = |attributes: &dyn Fn(&Edition) -> String| {
        let source = |edition: &&Edition| {
            format!("  <source media=\"{}\" {} />\n", figure.media(edition), attributes(edition))
        };
        String::from_iter(choices.iter().map(source))
    };
    match figure.format.element() {
        Some(Element::Video) => {
            let sources = sources(&|edition| format!(r#"src="{}""#, url_of(&edition.path)));
            let attributes = format!(
                r#"aria-label="{alt}" {own_size} {shrinks} autoplay loop muted playsinline controls"#
            );
            format!("<video {attributes}>\n{sources}  <source src=\"{url}\" />\n</video>\n")
        }
        Some(Element::Frame) => {
            let (width, height) = (fallback.width, fallback.height + CONTROLS_HEIGHT);
            let style = format!(
                "max-width: 100%; height: auto; aspect-ratio: {width} / {height}; \
                 min-height: {LEAST_PAGE_HEIGHT}px; border: 0"
            );
            let size = format!(r#"width="{width}" height="{}""#, height.max(LEAST_PAGE_HEIGHT));
            let others = format!(r#"loading="lazy" allow="clipboard-write" style="{style}""#);
            format!("<iframe src=\"{url}\" title=\"{alt}\" {size} {others}></iframe>\n")
        }
        _ => {
            let image = format!("<img src=\"{url}\" alt=\"{alt}\" {own_size} {shrinks} />\n");
            let sources = sources(&|edition| {
                format!(r#"srcset="{}" {}"#, url_of(&edition.path), size(edition))
            });
            if choices.is_empty() {
                image
            } else {
                format!("<picture>\n{sources}  {image}</picture>\n")
            }
        }
    }
}

fn url_of(path: &Path) -> String {
    let steps = path.iter().map(|step| if Path::new(step).has_root() { "".as_ref() } else { step });
    link(steps)
}
