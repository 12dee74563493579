//! The author's scene, with what the reader has done to it.

use crate::engine::error::{Error, Result};
use crate::engine::scene::{
    Aim, Direction, Fit, Fractions, Glass, HitSettings, Layer, Pace, ProjectileSetting, Scene,
    Settings, Shape, Side, StrengthSetting, Variant, hit_times,
};
use crate::engine::units::{Degrees, Metres, Seconds};

#[derive(Debug, Clone)]
pub struct Choices {
    /// These are all the scene's keys but its hits, which are kept below.
    keys: Settings,
    /// The author's title and notes were written of this pane.
    authors_pane: Pane,
    /// Those of the author's hits that still stand. Each has its time written.
    authors_hits: Vec<HitSettings>,
    /// The reader's hits come after the author's, in order of time.
    readers_hits: Vec<HitSettings>,
}

/// What the reader can change of the pane itself.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Pane {
    variant: Variant,
    yaw: Degrees,
    size: [Option<Metres>; 2],
}

impl Pane {
    fn of(Settings { variant, pane, .. }: &Settings) -> Self {
        Self { variant: *variant, yaw: pane.yaw, size: [pane.width, pane.height] }
    }
}

/// Returns the side that a reader's blow comes from. That is the front, unless the wall would then
/// hide the glass that falls.
pub fn side_to_strike(scene: &Scene) -> Side {
    let front = scene.simulation.pane.placement().front();
    let last_camera = scene.cell.camera_at(scene.cell.camera_moves.still_since());
    let drops_glass = scene.simulation.variant != Variant::Radial(Glass::Laminated);
    let is_hidden =
        drops_glass && scene.shows_wall() && scene.toward(&last_camera).dot(front) > 0.0;
    if is_hidden { Side::Behind } else { Side::Front }
}

/// A reader's click is the blow itself, so nothing has to arrive first.
pub fn readers_hit(time: Seconds, aim: Aim, strength: StrengthSetting, from: Side) -> HitSettings {
    let mut hit = HitSettings {
        time: Some(time),
        strength,
        projectile: Some(ProjectileSetting::None),
        from: Some(from),
        direction: Some(Direction([0.0, 0.0])),
        ..HitSettings::default()
    };
    match aim {
        Aim::At(fractions) => hit.at = Fractions(fractions),
        Aim::Shard(id) => hit.shard = Some(id),
    }
    hit
}

impl Choices {
    pub fn new(authors: &Settings) -> Self {
        let timed =
            |(hit, time): (&HitSettings, Seconds)| HitSettings { time: Some(time), ..hit.clone() };
        let authors_hits = authors.hit.iter().zip(hit_times(authors)).map(timed).collect();
        let mut keys = Settings { hit: Vec::new(), ..authors.clone() };
        keys.output.timing.reverse = false;
        Self { authors_pane: Pane::of(&keys), keys, authors_hits, readers_hits: Vec::new() }
    }

    /// The scene as it now is.
    pub fn settings(&self) -> Settings {
        let mut settings = self.keys.clone();
        settings.hit = [&self.authors_hits[..], &self.readers_hits].concat();
        if !self.is_authors_pane() {
            // The author's words may be false of any other pane.
            settings.title = None;
            settings.alt = None;
            settings.note.clear();
        }
        if settings.variant.grid().is_none() {
            if settings.camera.fit == Fit::Plan {
                settings.camera.fit = Fit::Scene;
            }
            // Real glass answers a click at once.
            if !self.readers_hits.is_empty() {
                settings.output.timing.pace = None;
            }
            return settings;
        }
        settings.pane.shape = Shape::default();
        // A game's pane breaks only once, and the reader's hit matters more to them.
        if let Some(first) = self.readers_hits.first() {
            settings.hit = vec![first.clone()];
            explain(&mut settings);
        }
        settings
    }

    pub fn is_authors_pane(&self) -> bool {
        Pane::of(&self.keys) == self.authors_pane
    }

    /// The scene for the command line. The author's start and duration could cut off the reader's
    /// hits.
    pub fn settings_to_copy(&self) -> Settings {
        let mut settings = self.settings();
        if !self.readers_hits.is_empty() {
            settings.output.timing.start = None;
            settings.output.duration = None;
        }
        settings
    }

    /// Sets `variant`, `yaw`, `width` or `height`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let unknown = || Error::input(format!("{name} cannot be `{value}`"));
        let number = || value.parse::<f64>().map_err(|_| unknown());
        let pane = &mut self.keys.pane;
        match name {
            "yaw" => pane.yaw = Degrees(number()?),
            "width" => pane.width = Some(Metres(number()?)),
            "height" => pane.height = Some(Metres(number()?)),
            _ => {
                self.keys.variant = serde_json::from_value(value.into()).map_err(|_| unknown())?;
                // Other glass has other shards, so an id would mean nothing.
                self.readers_hits.retain(|hit| hit.shard.is_none());
            }
        }
        pane.stretch_corners |= pane.corners.is_some() && matches!(name, "width" | "height");
        Ok(())
    }

    pub fn show_bonds(&mut self, is_shown: bool) {
        let style = &mut self.keys.style.cell;
        style.hide.retain(|&layer| layer != Layer::Bonds);
        style.show.retain(|&layer| layer != Layer::Bonds);
        style.show.extend(is_shown.then_some(Layer::Bonds));
    }

    /// Gives the reader a whole pane with the next seed. The author's notes, timeline and close-up
    /// were for a break that is now gone. The reader needs the whole pane, holding still.
    pub fn take_new_pane(&mut self) {
        let Settings { seed, note, key, camera, .. } = &mut self.keys;
        *seed = seed.wrapping_add(1);
        note.clear();
        key.clear();
        camera.shard = None;
        if camera.zoom > 1.0 {
            camera.zoom = 1.0;
            camera.target = None;
        }
        if camera.fit == Fit::Floor {
            camera.fit = Fit::Scene;
        }
        self.clear_hits();
    }

    pub fn clear_hits(&mut self) {
        self.authors_hits.clear();
        self.readers_hits.clear();
        self.keys.output.timing.start = None;
        self.keys.output.duration = None;
    }

    /// Undoes every hit after `time`, whoever's it is, and says whether there was any.
    pub fn undo_hits_after(&mut self, time: Seconds) -> bool {
        let count = self.authors_hits.len() + self.readers_hits.len();
        for hits in [&mut self.authors_hits, &mut self.readers_hits] {
            hits.retain(|hit| hit.time.is_some_and(|lands| time.has_reached(lands)));
        }
        self.authors_hits.len() + self.readers_hits.len() < count
    }

    pub fn add_hit(&mut self, hit: HitSettings) {
        self.readers_hits.push(hit);
    }

    pub fn strike_from(&mut self, side: Side) {
        self.readers_hits.iter_mut().for_each(|hit| hit.from = Some(side));
    }
}

/// A game's break is over in half a second, so a reader's shot plays at the explaining pace, unless
/// the author has asked for another by name. Their speeds were for their own shot.
fn explain(settings: &mut Settings) {
    let timing = &mut settings.output.timing;
    if *timing.pace.get_or_insert(Pace::Explain) == Pace::Explain {
        timing.speed = None;
        timing.length = None;
        for key in &mut settings.key {
            key.speed = None;
            key.hold = None;
        }
        settings.key.retain(|key| key.camera != Default::default());
    }
}
