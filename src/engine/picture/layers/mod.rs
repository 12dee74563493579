//! A file for each layer of the picture, and the table that declares them.

mod axes;
pub mod backdrop;
mod bonds;
mod cell_view;
pub mod changes;
mod delays;
mod floor;
mod ghost;
mod glass;
mod grit;
mod hinges;
mod ids;
pub mod impact;
pub mod inset;
mod measured_box;
pub mod notes;
mod paving;
mod projectile;
pub mod ruler;
mod segments;
mod spec;
mod streaks;
mod support;
mod vectors;
mod wall;
mod window_frame;

pub use cell_view::{CellView, SharedStyle};
use spec::{Draw, DrawFlat, LayerSpec, Need};

use super::camera::Camera;
use super::colouring::Colouring;
use super::depth::sorter::DepthSorter;
use super::symbol::LegendEntry;
use crate::engine::drawing::{Group, Rect};
use crate::engine::scene::{Layer, Look, Scene};
use crate::engine::sim::Snapshot;

/// Every layer that can be shown or hidden. Those that are drawn alike are drawn in this order.
static LAYERS: &[LayerSpec] = &[
    LayerSpec::new(Layer::Floor, Draw::Under(floor::draw))
        .on_when(|scene, _| scene.simulation.physics.floor),
    LayerSpec::new(Layer::Wall, Draw::SortedBehindGlass(wall::draw))
        .on_when(|scene, _| scene.shows_wall()),
    LayerSpec::new(Layer::Frame, Draw::SortedBehindGlass(window_frame::draw))
        .on_when(|scene, _| scene.simulation.pane.is_framed),
    LayerSpec::new(Layer::Grit, Draw::SortedBehindGlass(grit::draw))
        .on_when(|scene, _| scene.cell.style.look == Look::Real),
    LayerSpec::new(Layer::Streaks, Draw::SortedBehindGlass(streaks::draw))
        .on_when(|scene, _| !scene.is_plain()),
    LayerSpec::new(Layer::Projectile, Draw::SortedBeforeGlass(projectile::draw))
        .on_when(|scene, _| scene.shows_projectiles()),
    LayerSpec::new(Layer::Glint, Draw::Elsewhere).on_when(|_, _| true),
    LayerSpec::new(Layer::Ghost, Draw::SortedBeforeGlass(ghost::draw))
        .on_when(|scene, _| scene.explains_a_game())
        .with_legend(ghost::legend)
        .needing(GRID),
    LayerSpec::new(Layer::Segments, Draw::Under(segments::draw))
        .with_legend(segments::legend)
        .needing(GRID),
    LayerSpec::new(Layer::Bonds, Draw::Over(bonds::draw))
        .with_legend(bonds::legend)
        .needing(RADIAL)
        .dimming_glass_when(is_radial)
        .changing_anywhere(),
    LayerSpec::new(Layer::Support, Draw::Over(support::draw))
        .with_legend(support::legend)
        .needing(RADIAL)
        .dimming_glass_when(is_radial)
        .changing_anywhere(),
    LayerSpec::new(Layer::Hinges, Draw::Over(hinges::draw))
        .with_legend(hinges::legend)
        .needing(hinges::NEED)
        .dimming_glass_when(is_radial)
        .changing_anywhere(),
    LayerSpec::new(Layer::Impact, Draw::Over(impact::draw))
        .on_when(|scene, _| !scene.is_an_effect() && !scene.shows_projectiles()),
    LayerSpec::new(Layer::Delays, Draw::Over(delays::draw))
        .with_legend(delays::legend)
        .needing(delays::NEED)
        .dimming_glass_when(delays::needs_dim_glass)
        .with_numerals(),
    LayerSpec::new(Layer::Box, Draw::Over(measured_box::draw))
        .with_legend(measured_box::legend)
        .needing(measured_box::NEED)
        .dimming_glass_when(is_grid),
    LayerSpec::new(Layer::Axes, Draw::Over(axes::draw))
        .with_legend(axes::legend)
        .needing(GRID)
        .dimming_glass_when(is_grid),
    LayerSpec::new(Layer::Vectors, Draw::Over(vectors::draw))
        .with_legend(vectors::legend)
        .needing(GRID)
        .dimming_glass_when(is_grid),
    LayerSpec::new(Layer::Ids, Draw::Over(ids::draw))
        .with_legend(ids::legend)
        .with_numerals()
        .changing_anywhere(),
    LayerSpec::new(Layer::Inset, Draw::Elsewhere).on_when(|scene, _| inset::is_wanted(scene)),
    LayerSpec::new(Layer::Ruler, Draw::Elsewhere).with_numerals(),
    LayerSpec::new(Layer::Labels, Draw::Elsewhere)
        .on_when(|scene, is_sheet| is_sheet || scene.explains_a_game())
        .changing_anywhere(),
    LayerSpec::new(Layer::Headings, Draw::Elsewhere).on_when(|_, _| true),
];

const GRID: Need =
    Need { is_met: |scene| scene.simulation.is_grid(), reason: "it is for the grid variants" };
const RADIAL: Need =
    Need { is_met: |scene| !scene.simulation.is_grid(), reason: "the grid variants have no bonds" };

fn is_grid(scene: &Scene, _: &Colouring<'_>) -> bool {
    scene.simulation.is_grid()
}

fn is_radial(scene: &Scene, _: &Colouring<'_>) -> bool {
    !scene.simulation.is_grid()
}

fn shown(scene: &Scene, is_sheet: bool) -> impl Iterator<Item = &'static LayerSpec> {
    LAYERS.iter().filter(move |spec| spec.is_shown(scene, is_sheet))
}

pub fn is_shown(scene: &Scene, layer: Layer, is_sheet: bool) -> bool {
    LAYERS.iter().any(|spec| spec.layer == layer && spec.is_shown(scene, is_sheet))
}

/// A warning for each layer that was asked for, and has nothing to show in any of a figure's `scenes`.
pub fn warnings(scenes: &[&Scene]) -> Vec<String> {
    let mut warnings = Vec::new();
    for LayerSpec { layer, need, .. } in LAYERS {
        let asking =
            Vec::from_iter(scenes.iter().filter(|scene| scene.cell.switch(*layer) == Some(true)));
        if let (Some(first), Some(need)) = (asking.first(), need)
            && !asking.iter().any(|scene| (need.is_met)(scene))
        {
            let variant = first.simulation.variant;
            warnings.push(format!(
                "the layer `{}` has nothing to show in {variant}: {}",
                layer.name(),
                need.reason
            ));
        }
    }
    warnings
}

/// Whether any of `scene`'s layers writes numbers on the picture.
pub fn has_numerals(scene: &Scene, is_sheet: bool) -> bool {
    shown(scene, is_sheet).any(|spec| spec.has_numerals)
}

/// Whether one of the view's layers may change anywhere when a shard moves.
pub fn may_change_anywhere(view: &CellView<'_>) -> bool {
    shown(view.scene, view.shared.framing.is_sheet).any(|spec| spec.changes_anywhere)
}

pub fn view<'a>(
    scene: &'a Scene,
    snapshot: &'a Snapshot,
    camera: Camera,
    bounds: Rect,
    shared: &'a SharedStyle,
) -> CellView<'a> {
    let mut view = CellView::new(scene, snapshot, camera, bounds, shared);
    for spec in shown(scene, shared.framing.is_sheet) {
        view.shown.push(spec.layer);
        view.is_glass_dimmed |= (spec.dims_glass)(scene, &view.colouring);
    }
    view
}

/// The marks of all the layers that stand in the world, from the back.
pub fn world(view: &CellView<'_>) -> Vec<Group> {
    let mut under = Vec::new();
    let mut over = Vec::new();
    let mut before_glass = Vec::new();
    let mut sorter = DepthSorter::new(&view.camera, view.scene, view.shows(Layer::Frame));
    for spec in LAYERS.iter().filter(|spec| view.shows(spec.layer)) {
        let name = spec.layer.name();
        let group = |draw: DrawFlat| {
            let mut marks = Vec::new();
            draw(view, &mut marks);
            Group { layer: name, marks }
        };
        match spec.draw {
            Draw::Under(draw) => under.push(group(draw)),
            Draw::Over(draw) => over.push(group(draw)),
            Draw::SortedBehindGlass(draw) => {
                sorter.begin(name);
                draw(view, &mut sorter);
            }
            Draw::SortedBeforeGlass(draw) => before_glass.push((name, draw)),
            Draw::Elsewhere => {}
        }
    }
    sorter.begin("glass");
    glass::draw(view, &mut sorter);
    for (name, draw) in before_glass {
        sorter.begin(name);
        draw(view, &mut sorter);
    }
    let followed = Group { layer: "shard", marks: glass::followed(view) };
    under.into_iter().chain(sorter.into_groups()).chain([followed]).chain(over).collect()
}

/// What the symbols of `scene`'s layers mean.
pub fn legend(scene: &Scene, colouring: &Colouring<'_>, is_sheet: bool) -> Vec<LegendEntry> {
    let specs =
        shown(scene, is_sheet).filter(|spec| spec.need.is_none_or(|need| (need.is_met)(scene)));
    specs.flat_map(|spec| (spec.legend)(scene, colouring)).collect()
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[test]
    fn every_layer_that_a_scene_can_name_is_declared_once() {
        let mut named =
            Vec::<String>::deserialize(&schemars::schema_for!(Layer).as_value()["enum"]).unwrap();
        let mut declared = Vec::from_iter(LAYERS.iter().map(|spec| spec.layer.name()));
        named.sort();
        declared.sort();
        assert_eq!(declared, named);
    }
}
