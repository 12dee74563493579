//! Colours, and the ramp that turns an amount of ink into one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Red, green, blue and straight alpha.
pub type Rgba = [u8; 4];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String", extend("pattern" = "^(#?([0-9a-fA-F]{3}){1,2}|white|black)$"))]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    /// Reads `white`, `black`, `#rrggbb` or `#rgb`; the `#` may be left out.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let digits = match text.as_str() {
            "white" => return Some(Self::WHITE),
            "black" => return Some(Self::BLACK),
            hex => hex.strip_prefix('#').unwrap_or(hex).chars(),
        };
        let digits: Vec<u8> =
            digits.map(|c| c.to_digit(16).map(|d| d as u8)).collect::<Option<_>>()?;
        match digits[..] {
            [r, g, b] => Some(Self([r * 17, g * 17, b * 17])),
            [r, r1, g, g1, b, b1] => Some(Self([r * 16 + r1, g * 16 + g1, b * 16 + b1])),
            _ => None,
        }
    }

    /// Returns 0 for black and 1 for white, with the weights of Rec. 601.
    pub fn brightness(self) -> f64 {
        let [r, g, b] = self.0.map(f64::from);
        (0.299 * r + 0.587 * g + 0.114 * b) / 255.0
    }

    /// Black or white, whichever stands out more beside it.
    pub fn opposite(self) -> Self {
        if self.brightness() > 0.5 { Self::BLACK } else { Self::WHITE }
    }

    pub fn to_hex(self) -> String {
        let [r, g, b] = self.0;
        format!("#{r:02x}{g:02x}{b:02x}")
    }
}

impl From<Rgb> for String {
    fn from(colour: Rgb) -> Self {
        colour.to_hex()
    }
}

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("no colour")
    }
}

/// The colours of a line picture, from no ink to full ink.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ramp {
    pub ink: Rgb,
    /// `None` is transparent.
    pub background: Option<Rgb>,
}

impl Ramp {
    /// Whether an amount of ink is its own grey level.
    pub fn is_grey(self) -> bool {
        self.ink == Rgb::WHITE && self.background == Some(Rgb::BLACK)
    }

    /// Whether more ink is less light, as on paper.
    pub fn darkens(self) -> bool {
        self.ink.brightness() < self.background.map_or(0.25, Rgb::brightness)
    }

    pub fn is_transparent(self) -> bool {
        self.background.is_none()
    }

    /// Over no background every pixel has the ink's colour, so that lines get no dark fringe.
    pub fn colour(self, amount: u8) -> Rgba {
        let [r, g, b] = self.ink.0;
        match self.background {
            None => [r, g, b, amount],
            Some(Rgb([r0, g0, b0])) => {
                [mix(r0, r, amount), mix(g0, g, amount), mix(b0, b, amount), 255]
            }
        }
    }

    pub fn table(self) -> [Rgba; 256] {
        std::array::from_fn(|amount| self.colour(amount as u8))
    }
}

/// `a × b ÷ 255`, rounded.
#[inline]
pub fn scale(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

#[inline]
pub fn mix(from: u8, to: u8, amount: u8) -> u8 {
    scale(from, 255 - amount).saturating_add(scale(to, amount))
}

pub fn premultiplied([r, g, b, a]: Rgba) -> Rgba {
    [scale(r, a), scale(g, a), scale(b, a), a]
}

pub fn straight([r, g, b, a]: Rgba) -> Rgba {
    if a == 0 || a == 255 {
        return [r, g, b, a];
    }
    let restore = |c: u8| ((u16::from(c) * 255 + u16::from(a) / 2) / u16::from(a)).min(255) as u8;
    [restore(r), restore(g), restore(b), a]
}
