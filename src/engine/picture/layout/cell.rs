//! How a cell is divided between its glass, its caption, its insets and its ruler.

use std::collections::BTreeSet;

use super::captions::worded;
use super::insets::InsetPlan;
use crate::engine::drawing::{Anchor, Group, Mark, Pixel, Rect, Section};
use crate::engine::picture::camera::Camera;
use crate::engine::picture::camera::extent::Framing;
use crate::engine::picture::camera::viewpoint::Viewpoint;
use crate::engine::picture::colouring::Delays;
use crate::engine::picture::contents::FigureContents;
use crate::engine::picture::layers::notes::DrawnNotes;
use crate::engine::picture::layers::{self, CellView, SharedStyle, backdrop, inset, notes, ruler};
use crate::engine::picture::region::Region;
use crate::engine::picture::sizes::{Pens, Typography};
use crate::engine::picture::text::facts;
use crate::engine::picture::text::facts::{Fact, Tally, Topic};
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::scene::{Layer, Scene};
use crate::engine::sim::Snapshot;
use crate::engine::units::Seconds;

/// A caption takes no more than this share of a cell whose height is given.
const MOST_CAPTION: f32 = 0.36;
/// Where the height is free, the glass's part of a cell is between these shares of its width,
const VIEWPORT_PROPORTIONS: (f32, f32) = (0.4, 1.25);
/// and no higher than this many pixels, before `output.scale`.
const HIGHEST_VIEWPORT: f32 = 520.0;

/// One cell's place on the page.
#[derive(Debug, Clone)]
pub struct CellBox {
    pub name: String,
    pub bounds: Rect,
    pub viewport: Viewport,
    pub topics: BTreeSet<Topic>,
}

/// What the camera frames, in pixels down from the top of a cell. It may reach outside
/// that, where other rows need more height than this one.
#[derive(Debug, Clone, Copy)]
pub struct Viewport {
    top: f32,
    height: f32,
}

/// What all the cells of a figure share.
#[derive(Debug, Clone)]
pub struct CellLayout {
    pub shared: SharedStyle,
    pub insets: InsetPlan,
    viewpoint: Viewpoint,
    /// The height is infinite where it is free to follow what the cell holds.
    size: Pixel,
    ruler_height: f32,
    listed: Vec<String>,
    is_sweep: bool,
}

impl CellLayout {
    pub fn new(contents: &FigureContents<'_>, typography: Typography, size: Pixel) -> Self {
        let scenes = contents.scenes();
        let is_sheet = contents.is_sheet();
        let keeps_frame = scenes.iter().any(|scene| inset::has_something_to_say(scene));
        let framing = Framing { latest: contents.latest, keeps_frame, is_sheet };
        let viewpoint = Viewpoint::new(&scenes, framing, &contents.findings.landings);
        let has_ruler = scenes.iter().any(|scene| layers::is_shown(scene, Layer::Ruler, is_sheet));
        Self {
            insets: InsetPlan::new(contents, &typography, size, &viewpoint),
            ruler_height: if has_ruler { ruler::height(&typography) } else { 0.0 },
            shared: SharedStyle {
                typography,
                delays: Delays::new(&scenes),
                cell: size,
                framing,
                is_still: contents.is_still,
                does_time_pass: !contents.is_still && contents.swept.is_none(),
            },
            viewpoint,
            size,
            listed: contents.listed_keys(),
            is_sweep: contents.swept.is_some(),
        }
    }

    pub fn pens(&self, scene: &Scene) -> Pens {
        self.shared.pens(scene)
    }

    /// The header that a cell with `scenes` needs.
    pub fn header(&self, scenes: &[&Scene], topics: &BTreeSet<Topic>) -> f32 {
        let needed = |scene: &&Scene| {
            let caption = self.caption(scene, None, topics);
            let text = if caption.is_empty() {
                0.0
            } else {
                caption.size.y + self.shared.typography.margin()
            };
            text.max(self.insets.header(scene))
        };
        scenes.iter().map(needed).fold(0.0, f32::max).ceil()
    }

    /// The viewport and the height of a row of cells that have this header, and show `scenes`.
    pub fn row(&self, header: f32, scenes: &[&Scene]) -> (Viewport, f32) {
        if self.size.y.is_finite() {
            return (
                Viewport { top: header, height: self.size.y - header - self.ruler_height },
                self.size.y,
            );
        }
        let width = self.size.x - self.insets.column_width();
        let height = width
            * self.viewpoint.proportions().clamp(VIEWPORT_PROPORTIONS.0, VIEWPORT_PROPORTIONS.1);
        let height = height.min(HIGHEST_VIEWPORT * scenes[0].figure.canvas.scale as f32);
        let spares = scenes
            .iter()
            .map(|scene| Pixel::from(self.viewpoint.spare(scene, Pixel::new(width, height))));
        let [above, below] = spares.fold(Pixel::splat(height), Pixel::min).to_array();
        let top = header - above;
        (
            Viewport { top, height },
            (top + height - below + self.ruler_height).max(self.insets.column_height()).ceil(),
        )
    }

    fn caption(
        &self,
        scene: &Scene,
        snapshot: Option<&Snapshot>,
        topics: &BTreeSet<Topic>,
    ) -> LayoutBox {
        let typography = &self.shared.typography;
        let room = self.size.x - self.insets.width_taken(scene) - 2.0 * typography.margin();
        let mut facts =
            facts::of(scene, snapshot.map(Tally::of), &self.listed, self.shared.framing.is_sheet);
        facts.retain(|fact| topics.contains(&fact.topic));
        let line = |facts: &[Fact]| {
            let blocks = facts.iter().map(|fact| worded(fact, typography, room));
            LayoutBox::flow(blocks, room, typography.gap(), Anchor::Start)
                .on_plate(typography.margin() / 2.0)
        };
        // In a sweep a fault comes and goes, and keeps its own line.
        let shares_a_line = |fact: &Fact| {
            fact.topic.is_setting()
                || !(fact.stands_out || fact.topic.is_simulated() || self.is_sweep)
        };
        let mut lines =
            Vec::from_iter(facts.chunk_by(|a, b| shares_a_line(a) && shares_a_line(b)).map(line));
        // What has gone wrong comes last, and matters most.
        while lines.iter().map(|line| line.size.y).sum::<f32>() > MOST_CAPTION * self.size.y {
            lines.remove(0);
        }
        LayoutBox::column(lines, Anchor::Start)
    }

    /// The corners of what the camera frames.
    fn viewport(&self, scene: &Scene, cell: &CellBox) -> [Pixel; 2] {
        // With no inset beside it, the glass keeps its scale and moves to the middle.
        let column = self.insets.column_width();
        let shift = if self.insets.width_taken(scene) == 0.0 { column / 2.0 } else { 0.0 };
        let lo = cell.bounds.lo() + Pixel::new(shift, cell.viewport.top);
        [lo, lo + Pixel::new(cell.bounds.width() as f32 - column, cell.viewport.height)]
    }

    pub fn camera(&self, scene: &Scene, time: Seconds, cell: &CellBox) -> Camera {
        self.viewpoint.camera(scene, time, self.viewport(scene, cell), cell.bounds)
    }

    /// It follows `camera.shard` while that exists.
    pub fn camera_on(&self, scene: &Scene, snapshot: &Snapshot, cell: &CellBox) -> Camera {
        let following =
            self.viewpoint.following(scene, snapshot, self.viewport(scene, cell), cell.bounds);
        following.unwrap_or_else(|| self.camera(scene, snapshot.time, cell))
    }

    pub fn view<'a>(
        &'a self,
        scene: &'a Scene,
        snapshot: &'a Snapshot,
        cell: &CellBox,
    ) -> CellView<'a> {
        layers::view(
            scene,
            snapshot,
            self.camera_on(scene, snapshot, cell),
            cell.bounds,
            &self.shared,
        )
    }

    /// Returns the cell's marks, and what has become of its notes.
    pub fn draw(
        &self,
        scene: &Scene,
        snapshot: &Snapshot,
        cell: &CellBox,
        focus: Option<&Region>,
    ) -> (Section, DrawnNotes) {
        let mut view = self.view(scene, snapshot, cell);
        view.focus = focus;
        let backdrop =
            Group { layer: "backdrop", marks: Vec::from_iter(backdrop::mark(scene, cell.bounds)) };
        let mut groups = Vec::from_iter([backdrop].into_iter().chain(layers::world(&view)));
        let mut taken = Vec::new();
        let margin = self.shared.typography.margin();

        let panels = self.insets.panels(scene, cell.bounds);
        let mut marks = Vec::from_iter(
            self.insets.backing(scene, cell.bounds).map(|rect| Mark::blank(rect.corners(0.0))),
        );
        inset::draw(&view, &panels, self.insets.reach, &mut marks);
        groups.push(Group { layer: "inset", marks });
        taken.extend(panels);

        let mut add = |layer, block: LayoutBox, corner: Pixel| {
            taken.extend((!block.is_empty()).then(|| Rect::around(corner, corner + block.size)));
            groups.push(Group { layer, marks: block.at(corner) });
        };
        add(
            "labels",
            self.caption(scene, Some(snapshot), &cell.topics),
            cell.bounds.lo() + Pixel::new(margin, self.shared.typography.ems(0.35)),
        );
        if view.shows(Layer::Ruler) {
            let corner =
                Pixel::new(cell.bounds.lo().x + margin, cell.bounds.hi().y - self.ruler_height);
            add("ruler", ruler::block(&view, self.size.x), corner);
        }
        let mut notes = notes::draw(&view, |time| self.camera(scene, time, cell), &taken, &groups);
        groups.push(Group { layer: "notes", marks: std::mem::take(&mut notes.marks) });
        (Section { name: cell.name.clone(), bounds: cell.bounds, groups }, notes)
    }
}
