//! Reading the words and the groups of an SVG.

use glam::DVec2;
use resvg::usvg::roxmltree::{Document, Node};

use super::Sandbox;
use super::geometry::{Bounds, bounds, overlap};

/// The built-in font's advance, in ems.
pub const ADVANCE: f64 = 0.602;

#[derive(Debug)]
pub struct Words {
    pub text: String,
    pub size: f64,
    /// This holds the element's `x` and `y`.
    pub place: DVec2,
    /// These are the corners of the box round its capitals, in the built-in font.
    pub lo: DVec2,
    pub hi: DVec2,
    /// These name the groups that it is in.
    pub cell: String,
    pub layer: String,
}

/// A path with straight sides.
#[derive(Debug)]
pub struct Figure {
    pub cell: String,
    pub subpaths: Vec<Vec<DVec2>>,
    pub width: Option<f64>,
    pub colour: String,
}

impl Figure {
    pub fn bounds(&self) -> Bounds {
        bounds(self.subpaths.concat())
    }
}

/// The layer and the cell that `node` is in.
fn groups(node: Node<'_, '_>) -> [String; 2] {
    let mut names = node.ancestors().filter_map(|group| group.attribute("data-name"));
    [(); 2].map(|()| names.next().unwrap_or_default().into())
}

impl Sandbox {
    pub fn words(&self, name: &str) -> Vec<Words> {
        let source = self.text(name);
        let document = Document::parse(&source).unwrap();
        let words = |node: Node<'_, '_>| {
            let [x, y, size] = ["x", "y", "font-size"]
                .map(|name| node.attribute(name).unwrap().parse::<f64>().unwrap());
            let text = node.text().unwrap().to_owned();
            let [layer, cell] = groups(node);
            let width = ADVANCE * size * text.chars().count() as f64;
            let anchor = ["start", "middle", "end"]
                .iter()
                .position(|&name| node.attribute("text-anchor") == Some(name));
            let left = x - width * anchor.unwrap() as f64 / 2.0;
            Words {
                text,
                size,
                place: DVec2::new(x, y),
                lo: DVec2::new(left, y - 0.7 * size),
                hi: DVec2::new(left + width, y),
                cell,
                layer,
            }
        };
        document.descendants().filter(|node| node.has_tag_name("text")).map(words).collect()
    }

    pub fn words_in(&self, name: &str, layer: &str) -> Vec<String> {
        self.words(name)
            .into_iter()
            .filter(|words| words.layer == layer)
            .map(|words| words.text)
            .collect()
    }

    pub fn figures_in(&self, name: &str, layer: &str) -> Vec<Figure> {
        let source = self.text(name);
        let document = Document::parse(&source).unwrap();
        let subpath = |data: &str| {
            let numbers = Vec::from_iter(
                data.trim_end_matches('Z').split(' ').map(|number| number.parse().unwrap()),
            );
            numbers.chunks(2).map(DVec2::from_slice).collect()
        };
        let figure = |node: Node<'_, '_>| Figure {
            cell: groups(node)[1].clone(),
            subpaths: node.attribute("d").unwrap().split('M').skip(1).map(subpath).collect(),
            width: node.attribute("stroke-width").map(|width| width.parse().unwrap()),
            colour: node.attribute("stroke").or(node.attribute("fill")).unwrap_or_default().into(),
        };
        document
            .descendants()
            .filter(|node| node.has_tag_name("path") && groups(*node)[0] == layer)
            .map(figure)
            .collect()
    }

    /// Counts the lines of text that contain `phrase`.
    pub fn count_lines(&self, name: &str, phrase: &str) -> usize {
        self.words(name).iter().filter(|words| words.text.contains(phrase)).count()
    }

    fn svg_size(&self, name: &str) -> DVec2 {
        let source = self.text(name);
        let document = Document::parse(&source).unwrap();
        let side = |name| document.root_element().attribute(name).unwrap().parse().unwrap();
        DVec2::new(side("width"), side("height"))
    }

    #[track_caller]
    pub fn check_text_is_clear(&self, name: &str) {
        let words = self.words(name);
        let size = self.svg_size(name);
        for (index, Words { text, lo, hi, .. }) in words.iter().enumerate() {
            assert!(lo.min_element() >= 0.0 && hi.cmple(size).all(), "`{text}` leaves the picture");
            let clash =
                words[..index].iter().find(|other| overlap((*lo, *hi), (other.lo, other.hi)));
            assert!(clash.is_none(), "`{text}` runs into {clash:?}");
        }
    }

    /// Returns the place of the first words that read `text`.
    #[track_caller]
    pub fn place_of(&self, file: &str, text: &str) -> DVec2 {
        let all = self.words(file);
        let found = all.iter().find(|words| words.text == text);
        found.unwrap_or_else(|| panic!("no `{text}` in {all:?}")).place
    }

    pub fn is_row(&self, file: &str, first: &str, second: &str) -> bool {
        let (a, b) = (self.place_of(file, first), self.place_of(file, second));
        a.y == b.y && a.x < b.x
    }

    pub fn is_column(&self, file: &str, first: &str, second: &str) -> bool {
        let (a, b) = (self.place_of(file, first), self.place_of(file, second));
        a.x == b.x && a.y < b.y
    }
}

/// The two accents, on the dark theme.
pub const BLUE: &str = "#56b4e9";
pub const ORANGE: &str = "#e69f00";

impl Sandbox {
    /// Returns the subpaths of one `colour` in a layer of `a.svg`. They are its lines if
    /// `are_lines`, and else its fills.
    pub fn drawn_in(&self, layer: &str, colour: &str, are_lines: bool) -> Vec<Vec<DVec2>> {
        let figures = self.figures_in("a.svg", layer).into_iter();
        let wanted =
            figures.filter(|figure| figure.colour == colour && figure.width.is_some() == are_lines);
        wanted.flat_map(|figure| figure.subpaths).collect()
    }
}
