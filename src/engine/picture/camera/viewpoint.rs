//! Aiming the camera from the scene alone, at one scale for every scene of a figure.

use glam::{DQuat, DVec2, DVec3};

use super::framing::{Framing, OVER_THE_GAMES};
use super::{Camera, Eye, ORTHOGRAPHIC_DISTANCE};
use super::{along_hinge, extent};
use crate::engine::drawing::{Pixel, Rect};
use crate::engine::geometry::{WorldPoint, polygon, smoothstep};
use crate::engine::scene::{CameraSettings, DEFAULT_ELEVATION, Fit, Scene};
use crate::engine::sim::Snapshot;
use crate::engine::units::{ByNumber, Degrees, Seconds, extremes};

/// The camera's distance over the radius of what it frames. Nearer gives stronger perspective.
const DISTANCE: f64 = 3.4;
/// A sheet of the games' glass is seen from this many of its panes' longer sides away.
const GAMES_DISTANCE: f64 = 2.5;
/// A fallen shard is too flat to read from the usual height.
const OVER_A_SHARD: Degrees = Degrees(45.0);
/// The share of the viewport that `fit = "scene"` fills.
const FILL: f64 = 0.96;
/// A sheet's cell is filled less, since a rule runs round it.
const SHEET_FILL: f64 = 0.9;
/// A shard that is followed fills this share of the viewport's shorter side, however it turns.
const SHARD_FILL: f64 = 0.9;
/// A crumb is shown as if it had this radius, in metres on the default pane.
const LEAST_RADIUS: f64 = 0.01;
/// The camera stays level and its picture is shifted, as an architect's is, so that uprights stay
/// upright. Between these elevations, in radians, it comes to look straight at its subject.
const TILTING: (f64, f64) = (20_f64.to_radians(), 50_f64.to_radians());
const GAMES_TILTING: (f64, f64) = (30_f64.to_radians(), 55_f64.to_radians());

#[derive(Debug, Clone, Copy)]
pub struct Viewpoint {
    /// This is the height of the point looked at, for `fit = "scene"`.
    height: f64,
    distance: f64,
    /// What every scene covers, at a focal length of 1.
    covered: (DVec2, DVec2),
    framing: Framing,
    follows_a_shard: bool,
}

impl Viewpoint {
    /// Frames what all the `scenes` call for, and the `landings` as well.
    pub fn new(scenes: &[&Scene], framing: Framing, landings: &[WorldPoint]) -> Self {
        let subject = |scene: &&Scene| [&extent::subject(scene, framing), landings].concat();
        let subjects: Vec<Vec<WorldPoint>> = scenes.iter().map(subject).collect();
        let [lowest, highest] = extremes(subjects.iter().flatten().map(|point| point.0.z));
        let mut viewpoint = Self {
            height: (lowest + highest) / 2.0,
            distance: 0.0,
            covered: (DVec2::ZERO, DVec2::ONE),
            framing,
            follows_a_shard: scenes.iter().any(|scene| scene.cell.followed.is_some()),
        };
        let pairs = || {
            scenes
                .iter()
                .zip(&subjects)
                .flat_map(|(&scene, points)| points.iter().map(move |&point| (scene, point)))
        };
        let radius = pairs()
            .map(|(scene, point)| (point - viewpoint.target(scene)).length())
            .fold(0.0, f64::max);
        let sides = scenes.iter().map(|scene| scene.simulation.pane.size().max_element());
        viewpoint.distance = if scenes.iter().any(|scene| scene.cell.camera.fit == Fit::Plan) {
            ORTHOGRAPHIC_DISTANCE * radius
        } else if framing.is_of_games {
            (GAMES_DISTANCE * sides.fold(0.0, f64::max)).max(2.0 * radius)
        } else {
            DISTANCE * radius
        };
        let seen = scenes
            .iter()
            .zip(&subjects)
            .flat_map(|(scene, points)| viewpoint.projected(scene, points));
        viewpoint.covered = polygon::bounds(seen);
        viewpoint
    }

    /// Projects `points` from everywhere that the camera goes, at a focal length of 1.
    fn projected(&self, scene: &Scene, points: &[WorldPoint]) -> impl Iterator<Item = DVec2> {
        let eyes = scene.cell.camera_path().map(|settings| self.eye(scene, &settings));
        eyes.flat_map(|eye| points.iter().map(move |&point| eye.project(point)))
    }

    fn span(&self) -> DVec2 {
        (self.covered.1 - self.covered.0).max(DVec2::splat(1e-3 * DISTANCE / ORTHOGRAPHIC_DISTANCE))
    }

    /// The height of what it frames, over its width.
    pub fn proportions(&self) -> f32 {
        if self.follows_a_shard { 1.0 } else { (self.span().y / self.span().x) as f32 }
    }

    /// Returns the focal length at which what it frames fills `room` one way or the other.
    pub fn fit(&self, room: Pixel) -> f64 {
        (room.as_dvec2().max(DVec2::ONE) / self.span()).min_element()
    }

    fn fill(&self, scene: &Scene) -> f64 {
        match self.framing.is_sheet {
            _ if self.framing.is_filled_by_glass(scene) => 1.0,
            false => FILL,
            true => SHEET_FILL,
        }
    }

    /// The pixels at the top and the bottom of a viewport of size `room` that only other scenes
    /// need.
    pub fn spare(&self, scene: &Scene, room: Pixel) -> [f32; 2] {
        if scene.cell.camera_path().any(|settings| {
            settings.zoom != 1.0 || settings.target.is_some() || settings.shard.is_some()
        }) {
            return [0.0; 2];
        }
        let focal = self.fit(room) * self.fill(scene);
        let (lo, hi) =
            polygon::bounds(self.projected(scene, &extent::subject(scene, self.framing)));
        [lo.y - self.covered.0.y, self.covered.1.y - hi.y].map(|spare| (spare * focal) as f32)
    }

    fn target(&self, scene: &Scene) -> WorldPoint {
        match scene.cell.camera.fit {
            Fit::Scene => WorldPoint(DVec3::Z * self.height),
            Fit::Floor => {
                let corners = extent::littered_floor(scene);
                WorldPoint(
                    corners.iter().map(|corner| corner.0).sum::<DVec3>() / corners.len() as f64,
                )
            }
            Fit::Pane | Fit::Plan => scene.simulation.pane.middle(),
        }
    }

    fn eye(&self, scene: &Scene, settings: &CameraSettings) -> Eye {
        let (away, backward, up) = match settings.fit {
            Fit::Pane => {
                let plane = scene.simulation.pane.placement();
                (plane.front(), plane.front(), plane.up)
            }
            Fit::Plan => {
                (DVec3::Z, DVec3::Z, DQuat::from_rotation_z(scene.bearing(settings)) * DVec3::Y)
            }
            Fit::Floor => {
                // The pane's foot runs across the picture, and its front is toward the bottom.
                let turn = scene.simulation.pane.attitude.yaw.radians()
                    + settings.azimuth.unwrap_or_default().radians();
                (DVec3::Z, DVec3::Z, DQuat::from_rotation_z(turn) * DVec3::Y)
            }
            Fit::Scene => {
                let bearing = scene.bearing(settings) + self.framing.turn.radians();
                let raised =
                    |angle: f64| DQuat::from_rotation_z(bearing) * DQuat::from_rotation_x(-angle);
                let (usual, (level, straight)) = match settings.shard {
                    Some(_) => (OVER_A_SHARD, TILTING),
                    None if self.framing.is_of_games => (OVER_THE_GAMES, GAMES_TILTING),
                    None => (DEFAULT_ELEVATION, TILTING),
                };
                let elevation = settings.elevation.unwrap_or(usual).radians();
                let tilt = raised(elevation * smoothstep(level, straight, elevation.abs()));
                (raised(elevation) * DVec3::NEG_Y, tilt * DVec3::NEG_Y, tilt * DVec3::Z)
            }
        };
        Eye::new(self.target(scene) + away * self.distance, backward, up)
    }

    /// The camera that fits the figure's subjects into `viewport`, and sees as far as `clip`.
    pub fn camera(&self, scene: &Scene, time: Seconds, viewport: [Pixel; 2], clip: Rect) -> Camera {
        let settings = scene.cell.camera_at(time);
        let eye = self.eye(scene, &settings);
        let (lo, hi) = self.covered;

        let focal = self.fit(viewport[1] - viewport[0]) * self.fill(scene) * settings.zoom;
        let aim = settings.target.map_or(lo.midpoint(hi), |fractions| {
            eye.project(scene.simulation.pane.point(fractions.vector()))
        });
        self.aimed(
            scene,
            eye,
            focal,
            viewport[0].midpoint(viewport[1]).as_dvec2() - aim * focal,
            clip,
        )
    }

    /// The camera that travels with `camera.shard`, if that is set and the shard exists.
    ///
    /// Once the shard has broken, the camera keeps to where its middle would be on the largest
    /// piece, and keeps its scale. So nothing jumps as it breaks.
    pub fn following(
        &self,
        scene: &Scene,
        snapshot: &Snapshot,
        viewport: [Pixel; 2],
        clip: Rect,
    ) -> Option<Camera> {
        let settings = scene.cell.camera_at(snapshot.time);
        if let Some(story) = scene.lone_hinge() {
            let holder = along_hinge::holder_at(story, scene, snapshot);
            return Some(along_hinge::camera(story, &holder, viewport, settings.zoom, clip));
        }
        let pieces = Vec::from_iter(snapshot.pieces_of(scene.cell.followed?));
        let largest = pieces.iter().max_by_number(|piece| piece.area())?;
        let corners = pieces.iter().flat_map(|piece| piece.face.rim().iter().copied());
        let (lo, hi) = polygon::bounds(corners.clone());
        let middle = lo.midpoint(hi);
        let least_radius = LEAST_RADIUS * scene.simulation.pane.scale();
        let radius = corners.map(|corner| corner.distance(middle)).fold(least_radius, f64::max);

        let subject = largest.drawn.point(middle);
        let mut eye = self.eye(scene, &settings);
        eye.position = eye.position + (subject - self.target(scene));
        let pixels = f64::from((viewport[1] - viewport[0]).min_element().max(1.0));
        let focal = SHARD_FILL * pixels / (2.0 * radius) * eye.view(subject).z * settings.zoom;
        let centre = viewport[0].midpoint(viewport[1]).as_dvec2() - eye.project(subject) * focal;
        Some(self.aimed(scene, eye, focal, centre, clip))
    }

    fn aimed(&self, scene: &Scene, eye: Eye, focal: f64, centre: DVec2, clip: Rect) -> Camera {
        let margin = 2.0 + 4.0 * scene.cell.style.line_width * scene.figure.canvas.scale;
        let camera = Camera::new(eye, focal, centre, 1e-3 * self.distance, clip, margin);
        if scene.simulation.physics.floor { camera } else { camera.without_floor() }
    }
}
