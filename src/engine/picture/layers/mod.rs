//! A file for each layer of the picture, and the table that declares them.

mod axes;
pub mod backdrop;
mod bonds;
mod cell_view;
pub mod changes;
mod delays;
mod flat_view;
mod floor;
mod ghost;
mod glass;
mod grit;
mod hinges;
mod ids;
pub mod impact;
pub mod inset;
mod labels;
mod lone_hinge;
mod measured_box;
pub mod notes;
mod paving;
mod plan;
mod projectile;
pub mod ruler;
mod segments;
mod spec;
mod streaks;
mod support;
mod vectors;
pub mod wall;
mod window_frame;

pub use cell_view::CellView;
use labels::Labeller;
use notes::Callout;
use spec::{Draw, DrawFlat, LayerSpec, Need};

use super::camera::Camera;
use super::camera::framing::Framing;
use super::depth::kept::KeptMarks;
use super::depth::sorter::DepthSorter;
use super::style::{FrameStyle, SharedStyle, Style, Subject};
use super::symbol::LegendEntry;
use crate::engine::drawing::{Group, Latest, Rect};
use crate::engine::scene::{Layer, Look, Scene};
use crate::engine::sim::Snapshot;

/// Every layer that can be shown or hidden. Those that are drawn alike are drawn in this order.
static LAYERS: &[LayerSpec] = &[
    LayerSpec::new(Layer::Floor, Draw::Under(floor::draw))
        .scenery()
        .on_when(|scene, framing| framing.shows_floor(scene)),
    LayerSpec::new(Layer::Wall, Draw::SortedBehindGlass(wall::draw))
        .scenery()
        .on_when(|scene, _| scene.shows_wall()),
    LayerSpec::new(Layer::Frame, Draw::SortedBehindGlass(window_frame::draw)).scenery().on_when(
        |scene, framing| {
            scene.shows_frame() || (framing.keeps_frame && scene.simulation.pane.is_framed)
        },
    ),
    LayerSpec::new(Layer::Grit, Draw::SortedBehindGlass(grit::draw))
        .on_when(|scene, _| scene.cell.style.look == Look::Real && !scene.is_diagram()),
    LayerSpec::new(Layer::Streaks, Draw::SortedBehindGlass(streaks::draw))
        .on_when(|scene, _| !scene.is_plain()),
    LayerSpec::new(Layer::Projectile, Draw::SortedBeforeGlass(projectile::draw))
        .on_when(|scene, _| scene.shows_projectiles()),
    LayerSpec::new(Layer::Glint, Draw::Elsewhere).on_when(|scene, _| !scene.is_diagram()),
    LayerSpec::new(Layer::Ghost, Draw::SortedBeforeGlass(ghost::draw))
        .on_when(|scene, _| scene.explains_a_game())
        .with_legend(ghost::legend)
        .needing(GRID),
    LayerSpec::new(Layer::Segments, Draw::Under(segments::draw))
        .with_legend(segments::legend)
        .needing(GRID),
    LayerSpec::new(Layer::Support, Draw::Over(support::draw))
        .with_legend(support::legend)
        .with_callouts(support::callouts)
        .needing(RADIAL)
        .dimming_glass_when(is_radial)
        .changing_anywhere(),
    LayerSpec::new(Layer::Bonds, Draw::Over(bonds::draw))
        .with_legend(bonds::legend)
        .with_callouts(bonds::callouts)
        .needing(RADIAL)
        .dimming_glass_when(is_radial)
        .changing_anywhere(),
    LayerSpec::new(Layer::Hinges, Draw::Over(hinges::draw))
        .with_legend(hinges::legend)
        .needing(hinges::NEED)
        .dimming_glass_when(is_radial)
        .changing_anywhere(),
    LayerSpec::new(Layer::Impact, Draw::Over(impact::draw)).on_when(|scene, _| {
        !scene.is_an_effect() && !scene.shows_projectiles() && !scene.is_diagram()
    }),
    LayerSpec::new(Layer::Delays, Draw::Over(delays::draw))
        .with_legend(delays::legend)
        .needing(delays::NEED)
        .dimming_glass_when(delays::needs_dim_glass)
        .with_numerals(),
    LayerSpec::new(Layer::Box, Draw::SortedBehindGlass(measured_box::draw))
        .with_legend(measured_box::legend)
        .with_labels(measured_box::labels)
        .needing(measured_box::NEED)
        .dimming_glass_when(is_grid),
    LayerSpec::new(Layer::Axes, Draw::Over(axes::draw))
        .with_legend(axes::legend)
        .needing(GRID)
        .dimming_glass_when(is_grid),
    LayerSpec::new(Layer::Vectors, Draw::Over(vectors::draw))
        .with_legend(vectors::legend)
        .with_labels(vectors::labels)
        .needing(GRID)
        .dimming_glass_when(is_grid),
    LayerSpec::new(Layer::Ids, Draw::Over(ids::draw))
        .with_legend(ids::legend)
        .with_numerals()
        .changing_anywhere(),
    LayerSpec::new(Layer::Inset, Draw::Elsewhere)
        .on_when(|scene, framing| framing.wants_inset(scene)),
    LayerSpec::new(Layer::Ruler, Draw::Elsewhere).with_numerals(),
    LayerSpec::new(Layer::Labels, Draw::Elsewhere)
        .on_when(|scene, framing| {
            framing.is_sheet || scene.explains_a_game() || scene.lone_hinge().is_some()
        })
        .changing_anywhere(),
    LayerSpec::new(Layer::Headings, Draw::Elsewhere).on_when(|_, _| true),
];

const GRID: Need =
    Need { is_met: |scene| scene.simulation.is_grid(), reason: "it is for the grid variants" };
const RADIAL: Need =
    Need { is_met: |scene| !scene.simulation.is_grid(), reason: "the grid variants have no bonds" };

fn is_grid(scene: &Scene) -> bool {
    scene.simulation.is_grid()
}

fn is_radial(scene: &Scene) -> bool {
    !scene.simulation.is_grid()
}

/// Returns the layers that are on. A plan and a lone hinge are drawn whole, so only the words
/// around them are layers.
fn shown(scene: &Scene, framing: Framing) -> impl Iterator<Item = &'static LayerSpec> {
    let has_world = Subject::of(scene) == Subject::Scene;
    let suits = move |spec: &LayerSpec| {
        has_world || matches!(spec.layer, Layer::Labels | Layer::Headings | Layer::Ruler)
    };
    LAYERS.iter().filter(move |spec| suits(spec) && spec.is_shown(scene, framing))
}

/// Returns the layers that are on, and have something to show in this scene.
fn showing<'a>(
    scene: &'a Scene,
    style: &'a Style<'_>,
) -> impl Iterator<Item = &'static LayerSpec> + 'a {
    LAYERS
        .iter()
        .filter(|spec| style.shows(spec.layer) && spec.need.is_none_or(|need| (need.is_met)(scene)))
}

pub fn is_shown(scene: &Scene, layer: Layer, framing: Framing) -> bool {
    shown(scene, framing).any(|spec| spec.layer == layer)
}

/// A warning for each layer that was asked for, and has nothing to show in any of a figure's
/// `scenes`.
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
pub fn has_numerals(scene: &Scene, framing: Framing) -> bool {
    shown(scene, framing).any(|spec| spec.has_numerals)
}

/// Whether one of the view's layers may change anywhere when a shard moves.
pub fn may_change_anywhere(view: &CellView<'_>) -> bool {
    shown(view.scene, view.shared.framing).any(|spec| spec.changes_anywhere)
}

pub fn style<'a>(scene: &'a Scene, shared: &SharedStyle) -> Style<'a> {
    let specs = || shown(scene, shared.framing);
    Style::new(
        scene,
        shared,
        specs().map(|spec| spec.layer).collect(),
        specs().any(|spec| (spec.dims_glass)(scene)),
    )
}

pub fn view<'a>(
    scene: &'a Scene,
    snapshot: &'a Snapshot,
    camera: Camera,
    bounds: Rect,
    shared: &'a SharedStyle,
) -> CellView<'a> {
    CellView::new(scene, snapshot, camera, bounds, shared, style(scene, shared))
}

/// What the cell is a picture of, from the back.
pub fn subject(view: &CellView<'_>, kept: Option<&Latest<KeptMarks>>) -> Vec<Group> {
    match view.style.subject {
        Subject::Scene => with_labels(view, world(view, kept)),
        Subject::Plan => vec![Group { layer: "plan", marks: plan::draw(view) }],
        Subject::Hinge => {
            vec![Group { layer: Layer::Hinges.name(), marks: lone_hinge::draw(view) }]
        }
    }
}

/// Labels keep off the lines that explain, and may stand on the glass and the floor.
fn with_labels(view: &CellView<'_>, mut groups: Vec<Group>) -> Vec<Group> {
    let wanted =
        showing(view.scene, &view.style).map(|spec| (spec.layer.name(), (spec.labels)(view)));
    let wanted = Vec::from_iter(wanted.filter(|(_, labels)| !labels.is_empty()));
    if wanted.is_empty() {
        return groups;
    }
    let explaining =
        groups.iter().filter(|group| !matches!(group.layer, "glass" | "floor" | "grit"));
    let mut labeller = Labeller::new(view, view.bounds, explaining.flat_map(Group::each_mark));
    for (layer, labels) in wanted {
        groups.push(Group {
            layer,
            marks: labels.iter().flat_map(|label| labeller.place(label)).collect(),
        });
    }
    groups
}

/// Whether any of `scene`'s layers is explained by callouts, which need room above and below the
/// pane.
pub fn has_callouts(scene: &Scene, style: &Style<'_>) -> bool {
    style.has_callouts && showing(scene, style).any(|spec| spec.callouts.is_some())
}

pub fn callouts(view: &CellView<'_>) -> Vec<Callout> {
    let specs = showing(view.scene, &view.style).filter(|_| view.style.has_callouts);
    specs.filter_map(|spec| spec.callouts).flat_map(|callouts| callouts(view)).collect()
}

/// The marks of all the layers that stand in the world, from the back.
fn world(view: &CellView<'_>, kept: Option<&Latest<KeptMarks>>) -> Vec<Group> {
    let mut over = Vec::new();
    let mut before_glass = Vec::new();
    let mut sorter = DepthSorter::new(
        &view.camera,
        view.scene,
        view.shows(Layer::Frame) && view.style.frame == FrameStyle::Moulded,
        kept,
    );
    for spec in showing(view.scene, &view.style) {
        let name = spec.layer.name();
        let flat = |draw: DrawFlat| {
            let mut marks = Vec::new();
            draw(view, &mut marks);
            marks
        };
        let mut add = |draw: &dyn Fn(&mut DepthSorter<'_>)| {
            sorter.begin(name);
            if spec.is_scenery {
                sorter.add_still(|_| (), |sorter| draw(sorter))
            } else {
                draw(&mut sorter)
            }
        };
        match spec.draw {
            Draw::Under(draw) => add(&|sorter| sorter.add_under(flat(draw))),
            Draw::Over(draw) => over.push(Group { layer: name, marks: flat(draw) }),
            Draw::SortedBehindGlass(draw) => add(&|sorter| draw(view, sorter)),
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
    sorter.into_groups().into_iter().chain([followed]).chain(over).collect()
}

/// What the symbols of `scene`'s layers mean.
pub fn legend(scene: &Scene, style: &Style<'_>) -> Vec<LegendEntry> {
    match style.subject {
        Subject::Plan => plan::legend(scene, style),
        _ => showing(scene, style).flat_map(|spec| (spec.legend)(scene, style)).collect(),
    }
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
