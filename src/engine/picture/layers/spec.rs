//! What a layer says about itself. The rest of the program asks this, and keeps no list of layers.

use super::cell_view::CellView;
use super::labels::Label;
use super::notes::Callout;
use crate::engine::drawing::Mark;
use crate::engine::picture::camera::framing::Framing;
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::style::Style;
use crate::engine::picture::symbol::LegendEntry;
use crate::engine::scene::{Layer, Scene};

pub type DrawFlat = fn(&CellView<'_>, &mut Vec<Mark>);
pub type DrawSorted = fn(&CellView<'_>, &mut DepthSorter<'_>);
type IsOn = fn(&Scene, Framing) -> bool;
type Legend = fn(&Scene, &Style<'_>) -> Vec<LegendEntry>;
type DimsGlass = fn(&Scene) -> bool;
type Labels = fn(&CellView<'_>) -> Vec<Label>;
type Callouts = fn(&CellView<'_>) -> Vec<Callout>;

/// Where a layer's marks go.
#[derive(Clone, Copy)]
pub enum Draw {
    /// They lie under everything else.
    Under(DrawFlat),
    /// They are sorted by depth, and glass at the same depth is drawn over them.
    SortedBehindGlass(DrawSorted),
    /// They are sorted by depth, and are drawn over glass at the same depth.
    SortedBeforeGlass(DrawSorted),
    /// They explain the picture, so nothing hides them.
    Over(DrawFlat),
    /// The glass or the layout draws them, and asks whether to.
    Elsewhere,
}

/// What a scene must have for a layer to show anything.
#[derive(Clone, Copy)]
pub struct Need {
    pub is_met: fn(&Scene) -> bool,
    /// A warning gives this reason where the need is not met.
    pub reason: &'static str,
}

pub struct LayerSpec {
    pub layer: Layer,
    pub draw: Draw,
    is_on_by_default: IsOn,
    pub need: Option<Need>,
    pub legend: Legend,
    /// These stand beside what it draws.
    pub labels: Labels,
    /// These point at what it draws from outside the pane, where there is room.
    pub callouts: Option<Callouts>,
    /// Whether it is drawn over the cracks, which then give way to it.
    pub dims_glass: DimsGlass,
    /// Whether it writes numbers, for which the font must have glyphs.
    pub has_numerals: bool,
    /// Whether it may change far from a shard that has moved, so that a page must redraw
    /// everything.
    pub changes_anywhere: bool,
    /// Whether it depends on the scene and the camera alone, and not on the break.
    pub is_scenery: bool,
}

impl LayerSpec {
    /// A layer that is off unless a scene shows it, and needs nothing.
    pub const fn new(layer: Layer, draw: Draw) -> Self {
        Self {
            layer,
            draw,
            is_on_by_default: |_, _| false,
            need: None,
            legend: |_, _| Vec::new(),
            labels: |_| Vec::new(),
            callouts: None,
            dims_glass: |_| false,
            has_numerals: false,
            changes_anywhere: false,
            is_scenery: false,
        }
    }

    pub const fn on_when(self, is_on_by_default: IsOn) -> Self {
        Self { is_on_by_default, ..self }
    }

    pub const fn needing(self, need: Need) -> Self {
        Self { need: Some(need), ..self }
    }

    pub const fn with_legend(self, legend: Legend) -> Self {
        Self { legend, ..self }
    }

    pub const fn with_labels(self, labels: Labels) -> Self {
        Self { labels, ..self }
    }

    pub const fn with_callouts(self, callouts: Callouts) -> Self {
        Self { callouts: Some(callouts), ..self }
    }

    pub const fn dimming_glass_when(self, dims_glass: DimsGlass) -> Self {
        Self { dims_glass, ..self }
    }

    pub const fn with_numerals(self) -> Self {
        Self { has_numerals: true, ..self }
    }

    pub const fn scenery(self) -> Self {
        Self { is_scenery: true, ..self }
    }

    pub const fn changing_anywhere(self) -> Self {
        Self { changes_anywhere: true, ..self }
    }

    pub fn is_shown(&self, scene: &Scene, framing: Framing) -> bool {
        scene.cell.switch(self.layer).unwrap_or_else(|| (self.is_on_by_default)(scene, framing))
    }
}
