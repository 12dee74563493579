//! A scene in motion, whichever family its glass is of.

use super::model::{Dents, Model};
use super::snapshot::{Event, Snapshot};
use super::stagger::Stagger;
use super::trail::Trail;
use super::turn::Turn;
use super::{grid, radial};
use crate::engine::error::Error;
use crate::engine::scene::{Aim, Glass, Hit, Scene, SimulationSettings, Strength, Variant};
use crate::engine::units::{Seconds, limits};

/// A scene in motion.
///
/// The state at a time depends on the scene and that time alone, never on which other times were
/// asked for.
pub struct Simulation {
    settings: SimulationSettings,
    model: Box<dyn Model>,
    time: Seconds,
    turn: Turn,
}

impl Simulation {
    /// Starts `scene` at time zero.
    pub fn new(scene: &Scene) -> Self {
        Self::start(&scene.simulation)
    }

    /// Returns the scene's whole pane, with nothing on its way to it.
    pub(crate) fn unstruck(scene: &Scene) -> Snapshot {
        let settings = SimulationSettings { hits: Vec::new(), ..scene.simulation.clone() };
        Self::start(&settings).at(Seconds(0.0))
    }

    fn start(settings: &SimulationSettings) -> Self {
        let model: Box<dyn Model> = match settings.variant {
            Variant::Grid(variant) => Box::new(grid::Grid::new(settings, variant)),
            Variant::Radial(glass) => {
                let pane = settings.simulated_pane().clone();
                let unturned = SimulationSettings { pane, unturned: None, ..settings.clone() };
                Box::new(radial::Radial::new(&unturned, glass))
            }
        };
        Self { settings: settings.clone(), model, time: Seconds(0.0), turn: Turn::of(settings) }
    }

    /// From now on it gives its snapshots for `settings`, which must be the same break.
    pub(crate) fn turn_to(&mut self, settings: &SimulationSettings) {
        self.turn = Turn::of(settings);
    }

    /// The state at `time`, which is held within the clock's 0 to 3,600 s.
    ///
    /// Going forward costs only the steps in between; going back starts again from zero.
    pub fn at(&mut self, time: Seconds) -> Snapshot {
        self.snapshot(time, Dents::AsTheyAre)
    }

    /// Returns the present state as it was simulated, which for real glass is with no yaw.
    pub(crate) fn unturned_snapshot(&mut self) -> Snapshot {
        self.model.snapshot(self.time, Dents::AsTheyAre)
    }

    pub(crate) fn snapshot(&mut self, time: Seconds, dents: Dents) -> Snapshot {
        self.advance(time);
        self.model.snapshot(self.time, dents).turned(self.turn)
    }

    /// Adds a hit, with just the result of a scene that lists it last.
    ///
    /// One that comes after the latest time asked for costs nothing. An earlier one may start the
    /// simulation again from zero. It is refused where a scene file's would be.
    pub fn add_hit(&mut self, time: Seconds, aim: Aim, strength: Strength) -> Result<(), Error> {
        self.add(Hit::checked(time, aim, strength)?)
    }

    pub(crate) fn add(&mut self, hit: Hit) -> Result<(), Error> {
        self.settings.add_hit(hit)?;
        if !self.model.take_hit(hit) {
            self.start_again();
        }
        Ok(())
    }

    pub(crate) fn advance(&mut self, time: Seconds) {
        let time = time.max(Seconds(0.0)).min(Seconds(limits::CLOCK_SECONDS));
        if time < self.time {
            self.start_again();
        }
        self.time = time;
        self.model.advance(time);
    }

    fn start_again(&mut self) {
        *self = Self { turn: self.turn, ..Self::start(&self.settings) };
    }

    pub(crate) fn time(&self) -> Seconds {
        self.time
    }

    pub(crate) fn events(&self) -> &[Event] {
        self.model.events()
    }

    pub(crate) fn still_since(&self) -> Option<Seconds> {
        self.model.still_since()
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.model.is_moving()
    }

    pub(crate) fn next_projectile_move(&self) -> Option<Seconds> {
        self.model.next_projectile_move(self.time)
    }

    pub(crate) fn trails(&self) -> Vec<Trail<'_>> {
        self.model.trails().into_iter().map(|trail| Trail { turn: self.turn, ..trail }).collect()
    }

    pub(crate) fn has_let_go(&self) -> bool {
        self.model.has_let_go()
    }

    pub(crate) fn is_at_shard_limit(&self) -> bool {
        self.model.is_at_shard_limit()
    }
}

/// The speed in m/s, away from the front, that `hit` gives the glass where it lands.
pub(crate) fn push(settings: &SimulationSettings, hit: &Hit) -> f64 {
    match settings.variant {
        Variant::Grid(_) => grid::push(hit),
        Variant::Radial(_) => radial::Blow::new(settings, hit).push,
    }
}

/// Returns the metres round `hit` that it crushes white, which hold a bullet's hole.
pub(crate) fn crushed_radius(settings: &SimulationSettings, hit: &Hit) -> f64 {
    let blow = radial::Blow::new(settings, hit);
    if settings.is_grid() || blow.is_blast { 0.0 } else { blow.effect.collar }
}

/// Whether more than crumbs may fall, going by the scene alone.
pub(crate) fn may_drop_glass(settings: &SimulationSettings) -> bool {
    let is_heavy =
        |hit| radial::Blow::new(settings, hit).loosens_shards(settings.radial.bond_strength);
    match settings.variant {
        _ if !settings.pane.is_framed => true,
        Variant::Radial(Glass::Laminated) => false,
        // The cracks of several light blows can close round a piece.
        Variant::Radial(Glass::Annealed) => {
            settings.hits.len() > 2 || settings.hits.iter().any(is_heavy)
        }
        _ => true,
    }
}

/// Returns how long glass waits by its distance from the impact, or `None` where that does not
/// decide it.
pub(crate) fn stagger(settings: &SimulationSettings) -> Option<Stagger> {
    match settings.variant {
        Variant::Grid(variant) => grid::stagger(settings, variant),
        Variant::Radial(Glass::Tempered) => radial::slump(settings),
        Variant::Radial(_) => None,
    }
}

/// How long after a hit nearly all the glass that it frees has left, going by the scene alone.
pub(crate) fn longest_delay(settings: &SimulationSettings) -> Seconds {
    match settings.variant {
        Variant::Radial(Glass::Annealed) => Seconds(radial::CREAK_SECONDS.end),
        _ => stagger(settings).map_or(Seconds(0.0), |stagger| stagger.longest()),
    }
}

/// A generous guess at how many shards there will be, going by the scene alone.
pub(crate) fn likely_shards(settings: &SimulationSettings) -> usize {
    const OF_GRID: f64 = 100.0;
    const OF_BLOW: f64 = 800.0;
    /// Each blow finds less to crack, so shards grow as this power of the blows.
    const GROWTH: f64 = 0.6;
    let blows = settings.hits.len() as f64;
    let density = settings.radial.crack_density;
    let count = match settings.variant {
        Variant::Grid(_) => OF_GRID,
        Variant::Radial(Glass::Tempered) => {
            settings.pane.area() / (settings.fragment_size.0 * settings.fragment_size.0)
        }
        Variant::Radial(_) => OF_BLOW * libm::pow(blows, GROWTH) * density.max(1.0),
    };
    (count.max(OF_GRID) as usize).min(limits::SHARDS)
}
