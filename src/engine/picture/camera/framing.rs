//! What a whole figure is framed for, which no one of its scenes can tell.

use glam::{DQuat, DVec3};

use crate::engine::scene::{Fit, Layer, Scene};
use crate::engine::sim::Rebuilt;
use crate::engine::units::{Degrees, Seconds};

/// For this long after a hit, nothing has come near the floor.
const FIRST_MOMENTS: Seconds = Seconds(0.12);
/// Two panes that cross are too flat to read from the usual height.
pub const OVER_THE_GAMES: Degrees = Degrees(30.0);
/// The camera looks for a turn from which every pane shows the first share of its face, and failing
/// that the second. A pane that shows less is as good as a line.
const LEAST_FACES: [f64; 2] = [0.2, 0.1];
/// The camera tries these turns in order. They are in degrees.
const TURNS: [f64; 11] = [0.0, 15.0, -15.0, 25.0, -25.0, 35.0, -35.0, 45.0, -45.0, 60.0, -60.0];

/// What a figure needs in view, beyond what its scenes say.
#[derive(Debug, Clone, Copy)]
pub struct Framing {
    /// The longest after the hit that it shows. `None` is until all is still.
    pub latest: Option<Seconds>,
    /// Whether even `fit = "pane"` leaves room round the pane, for an inset.
    pub keeps_frame: bool,
    pub is_sheet: bool,
    /// Whether it is a sheet or a diagram of the games' glass. That is seen from higher up, with no
    /// scenery.
    pub is_of_games: bool,
    /// For the games' glass, the camera is moved round by this much, so that no pane is seen
    /// edge-on.
    pub turn: Degrees,
}

impl Framing {
    pub fn new(scenes: &[&Scene], latest: Option<Seconds>, is_sheet: bool) -> Self {
        let is_of_a_game = |scene: &&Scene| {
            scene.explains_a_game()
                && scene.cell.followed.is_none()
                && (is_sheet || scene.is_diagram())
        };
        let is_of_games = scenes.iter().all(is_of_a_game);
        let turn = if is_of_games { turn_to_see(scenes) } else { Degrees(0.0) };
        let framing = Self { latest, keeps_frame: false, is_sheet, is_of_games, turn };
        Self { keeps_frame: scenes.iter().any(|scene| framing.has_inset(scene)), ..framing }
    }

    /// Whether an inset is drawn wherever it would show a fault.
    pub fn wants_inset(self, scene: &Scene) -> bool {
        let suits = scene.explains_a_game() && !self.is_of_games;
        scene.cell.camera.fit != Fit::Plan && scene.cell.switch(Layer::Inset).unwrap_or(suits)
    }

    /// Whether an inset would show a fault, or was asked for by name.
    pub fn has_inset(self, scene: &Scene) -> bool {
        let is_misplaced = || {
            Rebuilt::of(&scene.simulation).is_some_and(|rebuilt| rebuilt.errors().is_misplaced())
        };
        self.wants_inset(scene) && (scene.cell.switch(Layer::Inset).is_some() || is_misplaced())
    }

    pub fn shows_floor(self, scene: &Scene) -> bool {
        let is_scenery =
            (self.is_of_games || scene.is_diagram()) && scene.cell.camera.fit != Fit::Floor;
        scene.cell.switch(Layer::Floor).unwrap_or(scene.simulation.physics.floor && !is_scenery)
    }

    /// Whether the glass runs to the picture's edge, with nothing round it.
    pub fn is_filled_by_glass(self, scene: &Scene) -> bool {
        scene.cell.camera.fit == Fit::Pane && !self.keeps_frame && !scene.shows_frame()
    }

    /// How long after the hit it ends, if that is before anything nears the floor.
    pub fn early_end(self) -> Option<Seconds> {
        self.latest.filter(|&latest| latest <= FIRST_MOMENTS)
    }

    /// The floor is left out where it is hidden, where nothing reaches it, and in a figure about
    /// what stays in the frame.
    pub fn holds_floor(self, scene: &Scene) -> bool {
        let shows = |layer| scene.cell.switch(layer) == Some(true);
        let is_wanted = if scene.simulation.is_grid() {
            // A lone picture of a game keeps its framing, whichever layers it has.
            !self.is_of_games || self.shows_floor(scene)
        } else {
            self.shows_floor(scene) && !shows(Layer::Support) && !shows(Layer::Hinges)
        };
        scene.simulation.physics.floor && self.early_end().is_none() && is_wanted
    }
}

/// The least turn from which every pane shows its face, if there is one. A camera that the author
/// has aimed is left as it is.
fn turn_to_see(scenes: &[&Scene]) -> Degrees {
    let is_aimed = |scene: &&Scene| {
        scene.cell.camera_path().any(|camera| {
            camera.azimuth.is_some()
                || camera.elevation.is_some()
                || camera.follow
                || camera.fit != Fit::Scene
        })
    };
    let least_face = |turn: f64| {
        let toward_camera = DQuat::from_rotation_z(turn.to_radians())
            * DQuat::from_rotation_x(-OVER_THE_GAMES.radians())
            * DVec3::NEG_Y;
        let faces = scenes
            .iter()
            .map(|scene| scene.simulation.pane.placement().front().dot(toward_camera).abs());
        faces.fold(1.0, f64::min)
    };
    let turn = LEAST_FACES
        .into_iter()
        .find_map(|least| TURNS.into_iter().find(|&turn| least_face(turn) >= least));
    Degrees(turn.filter(|_| !scenes.iter().any(is_aimed)).unwrap_or(0.0))
}
