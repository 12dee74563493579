//! The number that a sweep drags, and the scenes that it passes through.

use super::lists::Axis;
use crate::engine::error::Result;
use crate::engine::picture::Slider;
use crate::engine::scene::Scene;
use crate::engine::scene_file::{Draft, Value};
use crate::engine::units::{Seconds, rounded};

/// A position along it runs from 0 at `FROM` to 1 at `TO`.
#[derive(Clone)]
pub struct Span {
    /// Its two values are `FROM` and `TO`.
    pub axis: Axis,
    /// Each cell's scenes are made from its draft.
    pub drafts: Vec<Draft>,
    /// The way there and back takes this long.
    pub duration: Seconds,
}

impl Span {
    pub fn scene(&self, cell: usize, position: f64) -> Result<Scene> {
        let mut draft = self.drafts[cell].clone();
        draft.set(&self.axis.key, self.value_at(position)?)?;
        draft.resolve()
    }

    pub fn slider(&self, position: f64) -> Result<Slider> {
        Ok(Slider { caption: self.axis.heading(&self.value_at(position)?), position })
    }

    /// The value is rounded to about a thousandth of the span, so that its caption is both short and true.
    fn value_at(&self, position: f64) -> Result<Value> {
        let (first, last) = (&self.axis.values[0], &self.axis.values[1]);
        let (from, to) = (first.finite("FROM")?, last.finite("TO")?);
        let is_whole = self.axis.key.is("integer");
        if is_whole && let (Some(from), Some(to)) = (first.integer(), last.integer()) {
            // A seed has 64 bits, which a float cannot hold, so only the distance is one.
            let whole = from + ((to - from) as f64 * position).round() as i128;
            return Ok(first.retyped(&whole.clamp(from.min(to), from.max(to)).to_string()));
        }
        let decimals = if is_whole {
            0.0
        } else {
            (3.0 - libm::log10((to - from).abs())).ceil().clamp(0.0, 9.0)
        };
        let number = rounded(from + (to - from) * position, decimals as u32);
        Ok(first.with_number(number.clamp(from.min(to), from.max(to))))
    }
}
