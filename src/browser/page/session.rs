//! One reader's pane: what they have chosen, how it is framed, and its clock.

use glam::DVec2;
use serde_json::{Value as Json, json};

use super::aiming::Shown;
use super::choices::{Choices, readers_hit, side_to_strike};
use super::clock::Clock;
use super::framing::{Framing, Screen};
use super::pace::paced;
use crate::engine::drawing::Drawing;
use crate::engine::drawing::colour::Rgb;
use crate::engine::error::{Error, Result};
use crate::engine::picture::{Region, description};
use crate::engine::scene::{
    Aim, ColourBy, Layer, NamedFiles, Scene, Settings, Side, StrengthSetting,
};
use crate::engine::scene_file::{given_keys, toml_text};
use crate::engine::sim::{ShardState, Simulation, Snapshot};
use crate::engine::state_json::StateJson;
use crate::engine::units::{Seconds, limits, rounded};
use crate::engine::words::text::grouped;

/// When the games' one hit comes, and how long any first hit is waited for after a change of glass.
const LEAD_IN: Seconds = Seconds(0.2);
/// The time of a reader's hit is rounded to this many decimals, which keeps the copied scene easy
/// to read.
const TIME_DECIMALS: u32 = 3;

pub struct Session {
    authors: Scene,
    choices: Choices,
    screen: Option<Screen>,
    /// This is the scene of `choices`, at the screen's size.
    pub scene: Scene,
    framing: Framing,
    clock: Clock,
    /// This is the snapshot that was drawn last.
    drawn: Option<Snapshot>,
}

impl Session {
    /// Starts on the author's scene, whose settings `keys` has as JSON.
    pub fn new(keys: &str, files: NamedFiles) -> Result<Self> {
        let settings =
            serde_json::from_str::<Json>(keys).and_then(serde_json::from_value::<Settings>);
        let authors =
            Scene::new(settings.map_err(|cause| Error::input(cause.to_string()))?, files)?;
        let choices = Choices::new(&authors.written);
        let scene = paced(authors.with_settings(choices.settings())?);
        let framing = Framing::new(&scene, &authors.written.hit)?;
        let clock = Clock::new(&scene, scene.figure.playback.start);
        Ok(Self { authors, choices, screen: None, scene, framing, clock, drawn: None })
    }

    /// Makes a change to the choices, unless it would give no valid scene.
    fn choose(&mut self, change: impl FnOnce(&mut Choices) -> Result<()>) -> Result<()> {
        let mut choices = self.choices.clone();
        change(&mut choices)?;
        let mut settings = choices.settings();
        if let Some(screen) = self.screen {
            screen.apply(&mut settings);
        }
        self.scene = paced(self.authors.with_settings(settings)?);
        self.choices = choices;
        Ok(())
    }

    pub fn reframe(&mut self) -> Result<()> {
        self.framing = Framing::new(&self.scene, &self.authors.written.hit)?;
        Ok(())
    }

    /// Only a legend of the hits needs to be laid out again when they change.
    fn hits_changed(&mut self) -> Result<()> {
        if self.scene.cell.style.colour_by == ColourBy::Hit { self.reframe() } else { Ok(()) }
    }

    pub fn resize(&mut self, screen: Screen) -> Result<()> {
        self.screen = Some(screen);
        self.choose(|_| Ok(()))?;
        self.reframe()
    }

    /// Gives a transparent picture that has no ink of its own one that shows on its article.
    pub fn suit_host(&mut self, is_light: bool) -> Result<()> {
        self.authors.figure.ink_on_host = if is_light { Rgb::BLACK } else { Rgb::WHITE };
        self.choose(|_| Ok(()))?;
        self.reframe()
    }

    pub fn show_bonds(&mut self, is_shown: bool) -> Result<()> {
        self.choose(|choices| {
            choices.show_bonds(is_shown);
            Ok(())
        })?;
        self.reframe()
    }

    pub fn set_variant(&mut self, name: &str) -> Result<()> {
        self.choose(|choices| choices.set("variant", name))?;
        // Other glass may have a wall where this had none.
        let side = side_to_strike(&self.scene);
        self.choose(|choices| {
            choices.strike_from(side);
            Ok(())
        })?;
        let first_hit = self.scene.simulation.hits.first().map(|hit| hit.time).unwrap_or_default();
        self.clock =
            Clock::new(&self.scene, (first_hit - LEAD_IN).max(self.scene.figure.playback.start));
        self.reframe()
    }

    /// Sets `yaw`, `width` or `height`, and shows the first cracks.
    pub fn drag(&mut self, name: &str, value: &str) -> Result<()> {
        let was_authors = self.choices.is_authors_pane();
        self.choose(|choices| choices.set(name, value))?;
        self.clock = Clock::new(&self.scene, self.scene.simulation.first_cracked());
        // The title is laid out with the rest, and goes with the author's pane.
        if self.authors.cell.title.is_some() && self.choices.is_authors_pane() != was_authors {
            return self.reframe();
        }
        self.framing.make_room(&self.scene, &self.authors.written.hit)
    }

    pub fn new_pane(&mut self) -> Result<()> {
        self.choose(|choices| {
            choices.take_new_pane();
            Ok(())
        })?;
        self.clock = Clock::new(&self.scene, Seconds(0.0));
        self.reframe()
    }

    /// Strikes the glass within `reach` pixels of `pixel`, and says whether there was any.
    pub fn strike(&mut self, pixel: DVec2, reach: f64, strength: &str) -> Result<bool> {
        let strength = strength_called(strength)?;
        let Some(aim) = self.shown().aim(pixel, reach) else { return Ok(false) };
        if self.scene.simulation.is_grid() {
            self.shoot(aim, strength)?
        } else {
            self.add_hit(aim, strength)?
        }
        Ok(true)
    }

    pub fn shown(&self) -> Shown<'_> {
        Shown {
            scene: &self.scene,
            composition: &self.framing.composition,
            snapshot: &self.clock.snapshot,
        }
    }

    /// Makes the games' one hit again, with another strength.
    pub fn shoot_again(&mut self, strength: &str) -> Result<()> {
        let aim = self.scene.simulation.hits.first().map_or(Aim::At([0.5; 2]), |hit| hit.aim);
        self.shoot(aim, strength_called(strength)?)
    }

    fn shoot(&mut self, aim: Aim, strength: StrengthSetting) -> Result<()> {
        self.choose(|choices| {
            choices.clear_hits();
            choices.add_hit(readers_hit(LEAD_IN, aim, strength, Side::Front));
            Ok(())
        })?;
        self.clock = Clock::new(&self.scene, LEAD_IN);
        self.hits_changed()
    }

    fn add_hit(&mut self, aim: Aim, strength: StrengthSetting) -> Result<()> {
        let now = self.clock.now();
        // The hit goes just ahead of the simulation, which then need not start again.
        let time = Seconds(rounded(now.0 + 1e-3, TIME_DECIMALS));
        if let Some(limit) = self.limit_reached(time) {
            return Err(Error::input(format!(
                "This pane is at the limit of {limit}. Take a new one."
            )));
        }
        let side = side_to_strike(&self.scene);
        let mut has_undone = false;
        self.choose(|choices| {
            has_undone = choices.undo_hits_after(now);
            choices.add_hit(readers_hit(time, aim, strength, side));
            Ok(())
        })?;
        match self.scene.simulation.hits.last() {
            Some(&hit) if !has_undone => self.clock.simulation.add(hit)?,
            _ => self.clock.simulation = Simulation::new(&self.scene),
        }
        self.clock.resume_at(time);
        self.hits_changed()
    }

    fn limit_reached(&self, time: Seconds) -> Option<String> {
        let landed = self.scene.simulation.hits.partition_point(|hit| hit.time < time);
        let (limit, noun) = if landed >= limits::HITS {
            (limits::HITS, "hits")
        } else if self.clock.simulation.is_at_shard_limit() {
            (limits::SHARDS, "shards")
        } else if time.0 > limits::CLOCK_SECONDS {
            (limits::CLOCK_SECONDS as usize, "seconds")
        } else {
            return None;
        };
        Some(format!("{} {noun}", grouped(limit)))
    }

    pub fn seek(&mut self, time: Seconds) {
        self.clock.seek(time, &self.scene, &self.framing.composition);
    }

    pub fn find_end(&mut self) {
        self.clock.find_end(&self.scene, &self.framing.composition);
    }

    pub fn seek_end(&mut self) {
        self.clock.seek_end(&self.scene, &self.framing.composition);
    }

    pub fn play(&mut self, seconds: f64) {
        self.clock.play(seconds, &self.scene, &self.framing.composition);
    }

    /// Draws what is on show. Unless `is_whole`, it may also return a region, outside which nothing
    /// differs from the last drawing.
    pub fn draw(&mut self, is_whole: bool) -> (Drawing, Option<Region>) {
        let snapshot = &self.clock.snapshot;
        let last_drawn = self.drawn.replace(snapshot.clone());
        let before = if is_whole { None } else { last_drawn };
        self.framing.composition.redraw(&self.scene, before.as_ref(), snapshot)
    }

    /// Returns what the controls show. `PaneStatus` in `web/player.js` describes the fields.
    pub fn status(&self) -> Json {
        let Self { scene, clock, .. } = self;
        let settings = &scene.simulation;
        let shards = &clock.snapshot.shards;
        let size = self.framing.composition.size();
        let loose_glass = if settings.physics.gravity == 0.0 && !settings.is_grid() {
            "adrift"
        } else if clock.is_over && !clock.is_looking_back && !settings.physics.floor {
            "gone"
        } else {
            "falling"
        };
        let is_gone = |state: ShardState| state == ShardState::Falling && !settings.physics.floor;
        // Glass that has only just let go is not seen to fall in a picture that rests there.
        let loose = shards
            .iter()
            .filter(|shard| shard.state == ShardState::Falling && !clock.is_looking_back);
        json!({
            "title": scene.cell.title,
            "time": clock.now(),
            "start": scene.figure.playback.start,
            "cracked": settings.first_cracked(),
            "end": clock.end(scene),
            "isOver": clock.is_over,
            "hasGone": clock.is_over && (clock.is_looking_back || shards.iter().all(|shard| is_gone(shard.state))),
            "shards": shards.len(),
            "loose": loose.count(),
            "looseGlass": loose_glass,
            "isFull": clock.simulation.is_at_shard_limit(),
            "variant": settings.variant,
            "isGrid": settings.is_grid(),
            "strength": settings.hits.first().map(|hit| hit.strength.to_string()),
            "showsBonds": scene.cell.switch(Layer::Bonds) == Some(true),
            "yaw": settings.pane.attitude.yaw,
            "size": settings.pane.size().to_array(),
            "pixels": [size.width, size.height],
        })
    }

    pub fn description(&self) -> String {
        description(&self.scene, &self.clock.snapshot)
    }

    pub fn state(&mut self) -> String {
        let snapshot = self.clock.simulation.at(self.clock.now());
        StateJson::new(&self.scene, &snapshot, self.clock.simulation.events(), None).to_line()
    }

    pub fn toml(&self) -> Result<String> {
        toml_text(&given_keys(&self.choices.settings_to_copy())?)
    }
}

fn strength_called(name: &str) -> Result<StrengthSetting> {
    serde_json::from_value(name.into())
        .map_err(|_| Error::input(format!("unknown strength `{name}`")))
}
