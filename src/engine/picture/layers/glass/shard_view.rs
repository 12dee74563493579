//! One shard as the picture has it: where its points are, and how far it has strayed.

use std::cell::OnceCell;

use glam::DVec3;

use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::{Ink, Pen};
use crate::engine::geometry::{PanePoint, Placement, WorldPoint, smoothstep};
use crate::engine::picture::depth::world_mark::Paint;
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::picture::strokes::TOLERANCE;
use crate::engine::sim::Shard;

/// Over a picture, the line beside a crack has this share of its ink.
const SHADOW_INK: f64 = 0.65;
/// It has this many times the crack's width, or a crack that runs along its own shadow would hide
/// it.
const SHADOW_WIDTH: f32 = 1.5;
/// A crumb is at most this many pixels round.
const CRUMB: f64 = 12.0;
/// A line is held against the picture's alpha at steps of this many pixels.
const ALPHA_STEP: f64 = 1.0;
// These are in metres from a shard's place, on the default pane.
/// A shard goes from looking like part of the pane to looking like debris.
const STRAYING: (f64, f64) = (0.06, 0.5);
/// A crumb comes into sight as it leaves a bullet's hole.
const EMERGING: (f64, f64) = (0.01, 0.08);
/// Between these heights, in metres on the default pane, debris comes to look like part of the
/// pile.
const GROUNDING: (f64, f64) = (0.3, 0.15);

pub struct ShardView<'a> {
    view: &'a CellView<'a>,
    pub shard: &'a Shard,
    /// It runs from 0 in the shard's place to 1 far from it. It depends on the pose alone, so
    /// starting or stopping changes nothing.
    pub strayed: f64,
    /// It runs from 0 in the air to 1 down in the pile.
    pub grounded: f64,
    /// A crumb in a bullet's hole has a presence of 0, which rises to 1 as it leaves. All other
    /// glass has 1.
    pub presence: f64,
    /// A shard is not drawn if it has no presence, or is outside the part of the picture that is
    /// wanted.
    pub is_drawn: bool,
    /// Whether it is so small that one pen draws all of it.
    pub is_crumb: bool,
    pub is_in_place: bool,
    pub colour: Option<Rgb>,
    /// The plane that it is drawn in, or nearest to.
    pub placement: Placement,
    /// These lead from that plane to the face that is nearer the camera, and to the other.
    pub faces: [DVec3; 2],
    /// A curve on it may be straightened by this many metres, and look the same.
    pub tolerance: f64,
    /// The coarse outline is worked out only if the shard is drawn afresh.
    coarse_outline: OnceCell<Vec<PanePoint>>,
}

impl<'a> ShardView<'a> {
    pub fn new(view: &'a CellView<'a>, shard: &'a Shard, is_wanted: bool) -> Self {
        let offset = |point| shard.placement.point(point) - view.plane.point(point);
        // A plate strays as one, so that its shards stay flush.
        let middle = shard.plate.map_or(shard.face.centroid, |plate| plate.centre);
        let distance = offset(middle).length_squared().sqrt() / view.pane_scale;
        let is_plug = shard.face.appearance.is_plug && !view.style.glass.is_outlined;
        let is_dented = view.snapshot.sag.is_some() && !shard.state.has_left();
        let strayed = if !view.style.glass.makes_debris() || is_dented {
            0.0
        } else {
            smoothstep(STRAYING.0, STRAYING.1, distance)
        };
        let mut placement = shard.placement;
        let mut faces = [DVec3::ZERO; 2];
        if !view.style.glass.is_outlined {
            // A crack is drawn through the middle of the glass, and debris by its nearer face.
            let normal = shard.drawn.front();
            let side = normal.dot(view.camera.eye.position - shard.drawn.origin).signum();
            let of_pane = view.scene.simulation.pane.thickness;
            let thickness =
                if shard.plate.is_some() { of_pane.0 } else { shard.face.thickness(of_pane) };
            let near = normal * side * thickness / 2.0;
            let off_floor = DVec3::Z * near.z.abs();
            placement = Placement {
                origin: shard.drawn.origin + (near + off_floor) * strayed,
                ..shard.drawn
            };
            faces = [near - near * strayed, -near - near * strayed];
        }
        let height = shard.placement.point(middle).0.z / view.pane_scale;
        let has_floor = view.scene.simulation.physics.floor;
        let grounded =
            if has_floor { strayed * smoothstep(GROUNDING.0, GROUNDING.1, height) } else { 0.0 };
        let presence = if is_plug { smoothstep(EMERGING.0, EMERGING.1, distance) } else { 1.0 };
        Self {
            view,
            shard,
            strayed,
            grounded,
            presence,
            is_drawn: is_wanted && presence > 0.0,
            is_crumb: is_wanted
                && shard.plate.is_none()
                && shard.face.perimeter * view.pixels_per_metre
                    < CRUMB * view.scene.figure.canvas.scale,
            is_in_place: shard
                .face
                .outline
                .iter()
                .all(|&point| offset(point).length_squared() < 1e-18),
            colour: view.style.colouring.of_shard(view.snapshot, shard),
            placement,
            faces,
            tolerance: f64::from(TOLERANCE) / view.camera.pixels_per_metre(shard.centre()),
            coarse_outline: OnceCell::new(),
        }
    }

    /// Returns the share of full ink that its marks get.
    pub fn share_of_ink(&self) -> f64 {
        self.presence * self.view.share_of_ink(self.shard.state.has_left())
    }

    /// Whether it is far from its place and on its own, so that its edges need no seams.
    pub fn is_lone_debris(&self) -> bool {
        self.strayed == 1.0 && self.shard.plate.is_none()
    }

    /// Whether it is one surface with the rest of the pane, flat or dented.
    pub fn is_part_of_pane(&self) -> bool {
        self.is_in_place || (self.view.snapshot.sag.is_some() && !self.shard.state.has_left())
    }

    pub fn outline(&self) -> &[PanePoint] {
        let Self { view, shard, .. } = self;
        // Glass in the pane keeps every point, so that neighbours meet exactly. So do the parts of
        // a picture.
        let is_coarse =
            self.is_lone_debris() || !(view.scene.cell.has_pictures() || self.is_part_of_pane());
        if view.style.glass.is_outlined || !is_coarse {
            return view.outline_of(shard);
        }
        self.coarse_outline.get_or_init(|| shard.face.coarse_rim(self.tolerance).collect())
    }

    pub fn point(&self, point: PanePoint) -> WorldPoint {
        match self.view.dent_under(self.shard) {
            Some(sag) => sag.point(point),
            None => self.placement.point(point),
        }
    }

    /// Draws a polygon that lies on it.
    pub fn area(&self, points: &[PanePoint], paint: Paint, marks: &mut WorldMarks) {
        marks.add(points.iter().map(|&point| self.point(point)), paint);
    }

    /// Draws a line that lies on it. Over a picture it has a shadow, so that it shows on anything.
    pub fn line(&self, points: impl Iterator<Item = PanePoint>, pen: Pen, marks: &mut WorldMarks) {
        let scene = self.view.scene;
        if !scene.cell.has_pictures() {
            return marks.add(points.map(|point| self.point(point)), Paint::Line(pen));
        }
        let shadow = Pen {
            ink: Ink::of(SHADOW_INK * f64::from(pen.ink.0) / 255.0),
            width: SHADOW_WIDTH * pen.width,
        };
        self.on_glass(&Vec::from_iter(points), |stretch| {
            // An ink that the author chose is left as it is.
            if scene.figure.style.ink.is_none() {
                self.area(
                    stretch,
                    Paint::Shadow(shadow, scene.figure.ramp().ink.opposite()),
                    marks,
                );
            }
            self.area(stretch, Paint::Line(pen), marks);
        });
    }

    /// Draws a line all round it.
    pub fn surround(&self, pen: Pen, marks: &mut WorldMarks) {
        let outline = self.outline();
        if self.view.scene.cell.has_pictures() {
            self.line(outline.iter().chain(&outline[..1]).copied(), pen, marks)
        } else {
            self.area(outline, Paint::Outline(pen), marks)
        }
    }

    /// Hands `take` each stretch of a line where the picture on the glass is not clear.
    pub fn on_glass(&self, line: &[PanePoint], mut take: impl FnMut(&[PanePoint])) {
        const MOST_STEPS: f64 = 2000.0;
        if !self.view.is_cut_out() {
            return take(line);
        }
        let steps = line.array_windows().flat_map(|&[from, to]| {
            let count = (from.distance(to) * self.view.pixels_per_metre / ALPHA_STEP)
                .ceil()
                .clamp(1.0, MOST_STEPS);
            (0..count as u32).map(move |step| from.lerp(to, f64::from(step) / count))
        });
        let points = Vec::from_iter(steps.chain(line.last().copied()));
        let stretches = points.split(|&point| !self.view.has_glass_at(point));
        stretches.filter(|stretch| stretch.len() > 1).for_each(take);
    }
}
