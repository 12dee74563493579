//! One reader's pane: its scene, its simulation and its clock.

use std::sync::Arc;

use glam::DVec2;
use serde_json::{Value as Json, json};

use super::assets::PageAssets;
use super::choices::{Choices, ReadersHit};
use super::view::PageView;
use crate::engine::drawing::Drawing;
use crate::engine::ending::natural_end;
use crate::engine::error::{Error, Result, SourceText};
use crate::engine::picture::{Region, pick};
use crate::engine::scene::{Aim, Layer, Scene, SimulationSettings, Strength, StrengthSetting};
use crate::engine::scene_file::{Draft, to_toml};
use crate::engine::sim::{ShardState, Simulation, Snapshot};
use crate::engine::state_json::StateJson;
use crate::engine::units::{Seconds, limits, rounded};
use crate::engine::words::text::grouped;

/// When the games' one hit comes.
const GRID_HIT: Seconds = Seconds(0.2);
/// A reader's hit is rounded to so many decimals, which keeps the copied scene easy to read.
const TIME_DECIMALS: u32 = 3;
const PLACE_DECIMALS: u32 = 4;
/// All is still about this long after a hit. It sets the scrubber's length until the true one is
/// known.
const LIKELY_AFTERMATH: Seconds = Seconds(2.5);
/// A note still shows at its last time, so the page plays this much further.
const AFTER_A_NOTE: Seconds = Seconds(0.001);

pub struct Session {
    assets: Arc<PageAssets>,
    authors: Draft,
    choices: Choices,
    /// It has all the hits so far. It is read from the very text that the reader can copy.
    scene: Scene,
    simulation: Simulation,
    view: PageView,
    snapshot: Snapshot,
    /// The last that was drawn.
    drawn: Option<Snapshot>,
    /// When there is no more to see, once that has been reached.
    end: Option<Seconds>,
}

impl Session {
    pub fn new(toml: &str, assets: PageAssets) -> Result<Self> {
        let assets = Arc::new(assets);
        let authors =
            Draft::parse(&SourceText::new("<scene>".into(), toml.into()), assets.clone())?;
        let scene = authors.clone().resolve()?;
        let view = PageView::new(authors.clone(), None)?;
        let mut simulation = Simulation::new(&scene);
        let snapshot = simulation.at(scene.figure.timing.start);
        Ok(Self {
            assets,
            authors,
            choices: Choices::default(),
            scene,
            simulation,
            view,
            snapshot,
            drawn: None,
            end: None,
        })
    }

    pub fn scene(&self) -> &Scene {
        &self.view.scene
    }

    fn is_grid(&self) -> bool {
        self.scene.simulation.is_grid()
    }

    fn written(&self, choices: &Choices, hits: usize) -> Result<Draft> {
        let text = to_toml(&choices.scene(&self.authors, hits)?)?;
        Draft::parse(&SourceText::new("<scene>".into(), text), self.assets.clone())
    }

    fn view_of(&self, choices: &Choices) -> Result<PageView> {
        // The games' layers follow their one hit. Other hits would only move the floor.
        PageView::new(self.written(choices, usize::from(self.is_grid()))?, choices.screen)
    }

    /// Changes how it is seen.
    pub fn choose(&mut self, change: impl FnOnce(&mut Choices)) -> Result<()> {
        let mut choices = self.choices.clone();
        change(&mut choices);
        self.view = self.view_of(&choices)?;
        self.choices = choices;
        Ok(())
    }

    /// Changes what happens, and goes to `time` in the new scene.
    fn restart(&mut self, choices: Choices, time: impl FnOnce(&Scene) -> Seconds) -> Result<()> {
        let scene = self.written(&choices, usize::MAX)?.resolve()?;
        self.view = self.view_of(&choices)?;
        self.simulation = Simulation::new(&scene);
        self.scene = scene;
        self.choices = choices;
        self.end = None;
        self.seek(time(&self.scene));
        Ok(())
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut choices = self.choices.clone();
        choices.keys.insert(key.into(), value.into());
        if key == "variant" {
            choices.is_new_pane = false;
            choices.hits = Vec::new();
            return self.restart(choices, |scene| scene.figure.timing.start);
        }
        self.restart(choices, |scene| scene.simulation.first_cracked())
    }

    pub fn new_pane(&mut self) -> Result<()> {
        let mut choices = Choices { is_new_pane: true, hits: Vec::new(), ..self.choices.clone() };
        choices.keys.insert("seed".into(), self.scene.simulation.seed.wrapping_add(1).to_string());
        self.restart(choices, |_| Seconds(0.0))
    }

    pub fn strike(&mut self, pixel: DVec2, strength: &str) -> Result<bool> {
        // The games break a pane once, so there each shot is at a whole pane.
        let whole = self.is_grid().then(|| {
            let unhit = SimulationSettings { hits: Vec::new(), ..self.scene.simulation.clone() };
            Simulation::start(&unhit).at(Seconds(0.0))
        });
        let camera = self.view.composition.camera_on(&self.view.scene, &self.snapshot);
        let Some(found) =
            pick(&self.view.scene, whole.as_ref().unwrap_or(&self.snapshot), &camera, pixel)
        else {
            return Ok(false);
        };
        let aim = match found.aim {
            Aim::At(place) => Aim::At(place.map(|fraction| rounded(fraction, PLACE_DECIMALS))),
            aim => aim,
        };
        let strength = strength_called(strength)?;
        if self.is_grid() { self.shoot(aim, strength) } else { self.add_hit(aim, strength) }
            .map(|()| true)
    }

    pub fn set_strength(&mut self, strength: &str) -> Result<()> {
        let aim = self.scene.simulation.hits.first().map_or(Aim::At([0.5; 2]), |hit| hit.aim);
        self.shoot(aim, strength_called(strength)?)
    }

    fn shoot(&mut self, aim: Aim, strength: Strength) -> Result<()> {
        let hits = vec![ReadersHit { time: GRID_HIT, aim, strength }];
        self.restart(Choices { is_new_pane: true, hits, ..self.choices.clone() }, |_| GRID_HIT)
    }

    fn add_hit(&mut self, aim: Aim, strength: Strength) -> Result<()> {
        let now = self.snapshot.time;
        if self.choices.hits.last().is_some_and(|last| last.time > now) {
            // The reader has gone back, and what they did later is undone.
            let mut choices = self.choices.clone();
            choices.hits.retain(|hit| hit.time <= now);
            self.restart(choices, |_| now)?;
        }
        // The hit goes just ahead of the simulation, which then need not start again.
        let time = Seconds(rounded(now.0 + 1e-3, TIME_DECIMALS));
        if let Some(limit) = self.limit_reached(time) {
            return Err(Error::input(format!(
                "This pane is at the limit of {limit}. Take a new one."
            )));
        }
        self.simulation.add_hit(time, aim, strength)?;
        self.scene.simulation = self.simulation.settings().clone();
        self.choices.hits.push(ReadersHit { time, aim, strength });
        self.end = None;
        self.seek(time);
        Ok(())
    }

    fn limit_reached(&self, time: Seconds) -> Option<String> {
        let limits = [
            (self.scene.simulation.hits.len() >= limits::HITS, limits::HITS, "hits"),
            (self.simulation.is_at_shard_limit(), limits::SHARDS, "shards"),
            (time.0 > limits::CLOCK_SECONDS, limits::CLOCK_SECONDS as usize, "seconds"),
        ];
        limits
            .iter()
            .find(|(is_reached, ..)| *is_reached)
            .map(|(_, limit, noun)| format!("{} {noun}", grouped(*limit)))
    }

    pub fn seek(&mut self, time: Seconds) {
        self.snapshot = self.simulation.at(time);
    }

    pub fn play(&mut self, seconds: f64) {
        let time =
            self.scene.figure.time_after(self.scene.figure.played_by(self.snapshot.time) + seconds);
        self.seek(self.end.map_or(time, |end| time.min(end)));
        if self.end.is_none() {
            self.end = self.find_end().map(|end| end.max(self.snapshot.time));
        }
    }

    /// A reader can wait, so the page also plays on until its last note has come or gone.
    fn find_end(&mut self) -> Option<Seconds> {
        let camera_at = |time| self.view.composition.camera(&self.view.scene, time);
        let end = natural_end(&self.scene, &mut self.simulation, camera_at)?;
        let changes = self.scene.cell.notes.iter().flat_map(|note| [note.from, note.until]);
        let within_clock = changes.filter(|time| time.0 < limits::CLOCK_SECONDS);
        Some(within_clock.map(|time| time + AFTER_A_NOTE).fold(end, Seconds::max))
    }

    /// Where a region is returned, only that differs from the last drawing. Unless `is_whole`,
    /// there may be one.
    pub fn draw(&mut self, is_whole: bool) -> (Drawing, Option<Region>) {
        let last_drawn = self.drawn.replace(self.snapshot.clone());
        let before = if is_whole { None } else { last_drawn };
        self.view.composition.redraw(&self.view.scene, before.as_ref(), &self.snapshot)
    }

    pub fn status(&self) -> Json {
        let scene = &self.scene;
        let now = self.snapshot.time;
        let size = self.view.composition.size();
        json!({
            "time": now,
            "start": if self.choices.is_new_pane { Seconds(0.0) } else { scene.figure.timing.start },
            "cracked": scene.simulation.first_cracked(),
            "end": self.end.unwrap_or(scene.simulation.last_cracked() + LIKELY_AFTERMATH).max(now),
            "isOver": self.end.is_some_and(|end| now >= end),
            "shards": self.snapshot.shards.len(),
            "falling": self.snapshot.shards.iter().filter(|shard| shard.state == ShardState::Falling).count(),
            "isFull": self.simulation.is_at_shard_limit(),
            "variant": scene.simulation.variant,
            "isGrid": self.is_grid(),
            "strength": scene.simulation.hits.first().map(|hit| hit.strength.to_string()),
            "showsBonds": self.view.scene.cell.switch(Layer::Bonds) == Some(true),
            "yaw": scene.simulation.pane.attitude.yaw,
            "size": scene.simulation.pane.size().to_array(),
            "pixels": [size.width, size.height],
        })
    }

    pub fn state(&self) -> String {
        StateJson::new(&self.scene, &self.snapshot, self.simulation.events(), None).to_line()
    }

    pub fn toml(&self) -> Result<String> {
        to_toml(&self.choices.scene(&self.authors, usize::MAX)?)
    }
}

fn strength_called(name: &str) -> Result<Strength> {
    serde_json::from_value::<StrengthSetting>(name.into())
        .map(Strength::from)
        .map_err(|_| Error::input(format!("unknown strength `{name}`")))
}
