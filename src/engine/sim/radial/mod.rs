//! Glass that cracks from the point of impact.
//!
//! [`Radial`] keeps the clock, and [`State`] holds the glass. `strike` applies a hit to it, with
//! the patterns in `cracking/`. Each step then moves the glass in `frame/` and the glass in
//! `falling/`. `burst` shapes what a blow frees and `blast` what an explosion does. `teeth` is
//! where falling glass meets the glass in the frame, and `throws` brings each hit's projectile.

mod aim;
mod ballistics;
mod blast;
mod blow;
mod burst;
mod cracking;
mod falling;
mod frame;
mod hit_cracks;
mod incoming;
mod knock;
mod shard;
mod state;
mod step;
mod strike;
mod teeth;
mod throw;
mod throws;

use std::collections::VecDeque;

pub use blow::Blow;
pub use falling::bars::Bars;
use falling::fall;
use frame::held;
pub use frame::held::CREAK_SECONDS;
pub use frame::slump::slump;
pub use frame::support::search_from_frame;
use state::State;
use step::STEP;
use strike::LandedHit;
use throw::Outcome;
use throws::Throws;

use super::grain::Grain;
use super::model::{Dents, Model};
use super::snapshot::{Event, Snapshot};
use super::trail::Trail;
use crate::engine::scene::{Glass, Hit, SimulationSettings};
use crate::engine::units::Seconds;

pub struct Radial {
    state: State,
    /// These hits are still to come, and the soonest is first.
    hits: VecDeque<Hit>,
    /// How many have come, misses too.
    hits_taken: usize,
    throws: Throws,
    /// These are the hits whose cracks are still running, each with the time when they will have
    /// run out.
    landed: VecDeque<(Seconds, LandedHit)>,
    /// Steps are counted from the latest hit, so that each hit falls on one.
    epoch: Seconds,
    steps: u32,
}

impl Radial {
    pub fn new(settings: &SimulationSettings, glass: Glass) -> Self {
        let hits = settings.hits.iter().copied().collect();
        let state = State::new(settings, glass);
        Self {
            throws: Throws::new(&state),
            state,
            hits,
            hits_taken: 0,
            landed: VecDeque::new(),
            epoch: Seconds(0.0),
            steps: 0,
        }
    }

    /// When the coming step ends, if anything is moving.
    fn next_tick(&self) -> Option<Seconds> {
        self.state.is_moving().then(|| self.epoch + Seconds(f64::from(self.steps + 1) * STEP))
    }

    /// When a hit next lands or follows through.
    fn next_blow(&self) -> Option<Seconds> {
        let times =
            [self.hits.front().map(|hit| hit.time), self.landed.front().map(|(time, _)| *time)];
        times.into_iter().flatten().reduce(Seconds::min)
    }

    /// Does all that is timed for `time`, and says whether the glass was touched. A miss must not
    /// even shift the steps.
    fn strike(&mut self, time: Seconds) -> bool {
        let mut has_touched = false;
        let mut touch = |state: &mut State| {
            if !std::mem::replace(&mut has_touched, true) {
                state.advance(time);
            }
        };
        loop {
            if let Some((_, landed)) = self.landed.pop_front_if(|(due, _)| time.has_reached(*due)) {
                touch(&mut self.state);
                strike::follow_through(&mut self.state, landed);
                if let Some(throw) = self.throws.pressing(landed.place) {
                    let outcome = landed.outcome(&self.state, throw.radius());
                    self.throws.leave(landed.place, time, outcome, &self.state);
                }
                continue;
            }
            let Some(hit) = self.hits.pop_front_if(|hit| time.has_reached(hit.time)) else { break };
            let blow = Blow::new(self.state.settings(), &hit);
            let place = self.hits_taken;
            self.hits_taken += 1;
            let target = aim::target(&self.state, hit.aim, &blow);
            let mut outcome = Some(Outcome::Misses);
            if let Some(target) = target {
                touch(&mut self.state);
                let landed = strike::land(&mut self.state, place, target, blow);
                // A bullet that has made its own hole does not wait for the cracks to run.
                outcome = landed.is_some_and(|landed| landed.has_hole).then_some(Outcome::Pierces);
                let due = time + self.state.settings().radial.crack_time;
                self.landed.extend(landed.map(|landed| (due, landed)));
            } else {
                self.state.record_miss(time);
            }
            if let (Some(throw), Some(outcome)) = (self.throws.pressing(place), outcome)
                && (outcome == Outcome::Misses || throw.is_bullet())
            {
                self.throws.leave(place, time, outcome, &self.state);
            }
        }
        if has_touched {
            self.epoch = time;
            self.steps = 0;
            self.throws.wake(time);
        }
        has_touched
    }
}

impl Model for Radial {
    fn advance(&mut self, time: Seconds) {
        loop {
            let tick = self.next_tick();
            let hit = self.next_blow();
            match (hit.filter(|&hit| tick.is_none_or(|tick| tick.has_reached(hit))), tick) {
                (Some(hit), _) if time.has_reached(hit) => {
                    self.throws.fly_until(hit, &self.state);
                    if !self.strike(hit) {
                        continue;
                    }
                }
                (None, Some(tick)) if time.has_reached(tick) => {
                    self.throws.fly_until(tick, &self.state);
                    self.state.advance(tick);
                    self.steps += 1;
                }
                _ => return self.throws.fly_until(time, &self.state),
            }
            held::plan_step(&mut self.state);
            teeth::plan_step(&mut self.state);
            fall::plan_step(&mut self.state);
        }
    }

    fn take_hit(&mut self, hit: Hit) -> bool {
        let is_in_time = !self.state.latest().has_reached(hit.time);
        if is_in_time {
            let place = self.hits.partition_point(|other| other.time <= hit.time);
            self.hits.insert(place, hit);
            self.throws.insert(self.hits_taken + place, &hit, &self.state);
        }
        is_in_time
    }

    fn snapshot(&mut self, time: Seconds, dents: Dents) -> Snapshot {
        Snapshot { projectiles: self.throws.at(time), ..self.state.snapshot(time, dents) }
    }

    fn events(&self) -> &[Event] {
        self.state.events()
    }

    fn still_since(&self) -> Option<Seconds> {
        let landings = self.state.grit().iter().map(Grain::until);
        (!self.state.is_moving() && self.next_blow().is_none())
            .then(|| landings.fold(self.state.latest(), Seconds::max))
    }

    fn is_moving(&self) -> bool {
        self.state.is_moving()
    }

    fn next_projectile_move(&self, time: Seconds) -> Option<Seconds> {
        self.throws.next_move(time)
    }

    fn trails(&self) -> Vec<Trail<'_>> {
        self.throws.trails()
    }

    fn has_let_go(&self) -> bool {
        !self.state.is_pane_moving() && self.next_blow().is_none()
    }

    fn is_at_shard_limit(&self) -> bool {
        self.state.is_at_shard_limit()
    }
}
