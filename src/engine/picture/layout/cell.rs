//! How a cell is divided between its glass, its caption, its insets and its ruler.

use std::collections::BTreeSet;

use super::captions::worded;
use super::insets::InsetPlan;
use super::margins;
use crate::engine::drawing::{Anchor, Group, Latest, Mark, Pixel, Rect, Section};
use crate::engine::picture::camera::Camera;
use crate::engine::picture::camera::viewpoint::Viewpoint;
use crate::engine::picture::contents::{FigureContents, Occasion};
use crate::engine::picture::depth::kept::KeptMarks;
use crate::engine::picture::layers::notes::DrawnNotes;
use crate::engine::picture::layers::{self, CellView, backdrop, inset, notes, ruler};
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::region::Region;
use crate::engine::picture::sizes::Typography;
use crate::engine::picture::style::{SharedStyle, Subject};
use crate::engine::picture::tally::Tally;
use crate::engine::picture::text::fact::{Fact, Topic};
use crate::engine::picture::text::facts;
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::scene::{Layer, Scene};
use crate::engine::sim::Snapshot;
use crate::engine::units::Seconds;

/// A caption takes no more than this share of a cell whose height is given.
const MOST_CAPTION: f32 = 0.36;
/// Where the height is free, the glass's part of a cell is between these shares of its width.
const VIEWPORT_PROPORTIONS: (f32, f32) = (0.4, 1.25);
/// In a sheet of the games' glass, it is between these shares.
const GAMES_PROPORTIONS: (f32, f32) = (0.1, 1.5);
/// The glass's part is no higher than this many pixels, before `output.scale`. A few lines need
/// less than glass does.
const HIGHEST_VIEWPORT: f32 = 520.0;
const HIGHEST_SKETCH: f32 = 260.0;
const HIGHEST_SMALL_PANE: f32 = 211.0;

/// The pixels that a cell's words take, above its glass and below it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Bands {
    above: f32,
    below: f32,
}

impl Bands {
    pub fn max(self, other: Self) -> Self {
        Self { above: self.above.max(other.above), below: self.below.max(other.below) }
    }
}

/// What a cell says, above its glass and below it.
struct Caption {
    head: LayoutBox,
    foot: LayoutBox,
}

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
    margins: Pixel,
    ruler_height: f32,
    occasion: Occasion,
    is_sweep: bool,
}

impl CellLayout {
    pub fn new(contents: &FigureContents<'_>, typography: Typography, size: Pixel) -> Self {
        let scenes = contents.scenes();
        let shared = SharedStyle::new(contents, typography, size);
        let viewpoint = Viewpoint::new(&scenes, shared.framing, &contents.findings.landings);
        let has_ruler =
            scenes.iter().any(|scene| layers::is_shown(scene, Layer::Ruler, shared.framing));
        Self {
            insets: InsetPlan::new(contents, &shared.typography, size, &viewpoint),
            margins: scenes
                .iter()
                .map(|scene| margins::of(scene, &shared))
                .fold(Pixel::ZERO, Pixel::max),
            ruler_height: if has_ruler { ruler::height(&shared.typography) } else { 0.0 },
            shared,
            viewpoint,
            size,
            occasion: contents.occasion(),
            is_sweep: contents.swept.is_some(),
        }
    }

    /// The bands that a cell with `scenes` needs.
    pub fn bands(&self, scenes: &[&Scene], topics: &BTreeSet<Topic>) -> Bands {
        let needed = |scene: &&Scene| {
            let Caption { head, foot } = self.caption(scene, None, topics);
            let above =
                if head.is_empty() { 0.0 } else { head.size.y + self.shared.typography.margin() };
            let below =
                if foot.is_empty() { 0.0 } else { foot.size.y + self.shared.typography.ems(0.2) };
            Bands { above: above.max(self.insets.header(scene)).ceil(), below: below.ceil() }
        };
        scenes.iter().map(needed).fold(Bands::default(), Bands::max)
    }

    /// The viewport and the height of a row of cells that have these bands, and show `scenes`.
    pub fn row(&self, bands: Bands, scenes: &[&Scene]) -> (Viewport, f32) {
        let header = bands.above + self.margins.y;
        let footer = bands.below + self.margins.y + self.ruler_height;
        if self.size.y.is_finite() {
            return (Viewport { top: header, height: self.size.y - header - footer }, self.size.y);
        }
        let width = self.size.x - self.insets.column_width() - 2.0 * self.margins.x;
        let (lowest, highest) =
            if self.shared.framing.is_of_games { GAMES_PROPORTIONS } else { VIEWPORT_PROPORTIONS };
        let most = match scenes.iter().all(|scene| Subject::of(scene) != Subject::Scene) {
            _ if self.shared.framing.is_of_games && !self.shared.is_roomy() => HIGHEST_SMALL_PANE,
            true => HIGHEST_SKETCH,
            false => HIGHEST_VIEWPORT,
        };
        let most = most * scenes[0].figure.canvas.scale as f32;
        let height = (width * self.viewpoint.proportions().clamp(lowest, highest)).min(most);
        let spares = scenes
            .iter()
            .map(|scene| Pixel::from(self.viewpoint.spare(scene, Pixel::new(width, height))));
        let [above, below] = spares.fold(Pixel::splat(height), Pixel::min).to_array();
        let top = header - above;
        (
            Viewport { top, height },
            (top + height - below + footer).max(self.insets.column_height()).ceil(),
        )
    }

    fn caption(
        &self,
        scene: &Scene,
        snapshot: Option<&Snapshot>,
        topics: &BTreeSet<Topic>,
    ) -> Caption {
        let SharedStyle { typography, framing, .. } = &self.shared;
        let mut facts =
            facts::of(scene, snapshot.map(|snapshot| Tally::of(scene, snapshot)), &self.occasion);
        // In a sheet, a sound cell says nothing.
        facts.retain(|fact| {
            topics.contains(&fact.topic) && !(framing.is_sheet && fact.is_reassurance())
        });
        // What has happened to the glass stands under it, where the eye goes next.
        let is_outcome = |fact: &Fact| {
            fact.topic == Topic::Bend
                || (framing.is_of_games && framing.is_sheet && fact.topic >= Topic::Method)
        };
        let (foot, head): (Vec<Fact>, Vec<Fact>) = facts.into_iter().partition(is_outcome);
        let room = self.size.x - self.insets.width_taken(scene) - 2.0 * typography.margin();
        Caption {
            head: self.lines(scene, &head, room, Anchor::Start),
            foot: self.lines(scene, &foot, self.size.x - typography.ems(0.6), Anchor::Middle),
        }
    }

    fn lines(&self, scene: &Scene, facts: &[Fact], room: f32, anchor: Anchor) -> LayoutBox {
        let typography = &self.shared.typography;
        let line = |facts: &[Fact]| {
            let blocks =
                facts.iter().map(|fact| worded(fact, typography, self.shared.code_of(scene), room));
            LayoutBox::flow(blocks, room, typography.gap(), anchor)
                .on_plate(typography.margin() / 2.0)
        };
        // In a sweep a fault comes and goes, and keeps its own line.
        let shares_a_line = |fact: &Fact| {
            fact.topic.is_setting()
                || !(fact.meaning == Meaning::Wrong || fact.topic.is_simulated() || self.is_sweep)
        };
        let mut lines =
            Vec::from_iter(facts.chunk_by(|a, b| shares_a_line(a) && shares_a_line(b)).map(line));
        // What has gone wrong comes last, and matters most.
        while lines.iter().map(|line| line.size.y).sum::<f32>() > MOST_CAPTION * self.size.y {
            lines.remove(0);
        }
        LayoutBox::column(lines, anchor)
    }

    /// The corners of what the camera frames.
    fn viewport(&self, scene: &Scene, cell: &CellBox) -> [Pixel; 2] {
        // With no inset beside it, the glass keeps its scale and moves to the middle.
        let column = self.insets.column_width();
        let shift = if self.insets.width_taken(scene) == 0.0 { column / 2.0 } else { 0.0 };
        let lo = cell.bounds.lo() + Pixel::new(shift + self.margins.x, cell.viewport.top);
        [
            lo,
            lo + Pixel::new(
                cell.bounds.width() as f32 - column - 2.0 * self.margins.x,
                cell.viewport.height,
            ),
        ]
    }

    pub fn camera(&self, scene: &Scene, time: Seconds, cell: &CellBox) -> Camera {
        self.viewpoint.camera(scene, time, self.viewport(scene, cell), cell.bounds)
    }

    /// Returns the camera that shows `snapshot`, which follows `camera.shard` while that exists.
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
        kept: Option<&Latest<KeptMarks>>,
    ) -> (Section, DrawnNotes) {
        let mut view = self.view(scene, snapshot, cell);
        view.focus = focus;
        let backdrop =
            Group { layer: "backdrop", marks: Vec::from_iter(backdrop::mark(scene, cell.bounds)) };
        let mut groups = Vec::from_iter([backdrop].into_iter().chain(layers::subject(&view, kept)));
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
        let Caption { head, foot } = self.caption(scene, Some(snapshot), &cell.topics);
        add(
            "labels",
            head,
            cell.bounds.lo() + Pixel::new(margin, self.shared.typography.ems(0.35)),
        );
        let bottom = cell.bounds.hi().y - self.ruler_height - self.shared.typography.ems(0.2);
        let corner = Pixel::new(
            cell.bounds.lo().x + (self.size.x - foot.size.x) / 2.0,
            bottom - foot.size.y,
        );
        add("labels", foot, corner);
        if view.shows(Layer::Ruler) {
            let corner =
                Pixel::new(cell.bounds.lo().x + margin, cell.bounds.hi().y - self.ruler_height);
            add("ruler", ruler::block(&view, self.size.x), corner);
        }
        let mut notes = notes::draw(
            &view,
            &layers::callouts(&view),
            |time| self.camera(scene, time, cell),
            &taken,
            &groups,
        );
        groups.push(Group { layer: "notes", marks: std::mem::take(&mut notes.marks) });
        (Section { name: cell.name.clone(), bounds: cell.bounds, groups }, notes)
    }
}
