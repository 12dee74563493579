//! The projectiles of all the hits.

use super::state::State;
use super::throw::{Outcome, Throw};
use crate::engine::scene::Hit;
use crate::engine::sim::projectile::Projectile;
use crate::engine::sim::trail::Trail;
use crate::engine::units::Seconds;

pub struct Throws {
    /// Each hit has a place here, in order of time, whether or not it has a projectile.
    all: Vec<Option<Throw>>,
    /// These are the places of those in flight, so that a step does not visit a thousand that rest.
    flying: Vec<usize>,
}

impl Throws {
    pub fn new(state: &State) -> Self {
        let all = state.settings().hits.iter().map(|hit| Throw::new(state, hit)).collect();
        Self { all, flying: Vec::new() }
    }

    /// Adds the projectile of a new hit. Its `place` must be after that of every hit that has come.
    pub fn insert(&mut self, place: usize, hit: &Hit, state: &State) {
        self.all.insert(place, Throw::new(state, hit));
    }

    /// Returns the projectile of the hit at `place`, if it has one that has yet to leave the glass.
    pub fn pressing(&self, place: usize) -> Option<&Throw> {
        self.all[place].as_ref().filter(|throw| throw.flight.is_none())
    }

    pub fn leave(&mut self, place: usize, now: Seconds, outcome: Outcome, state: &State) {
        if let Some(throw) = &mut self.all[place] {
            throw.leave(now, outcome, state);
            self.flying.push(place);
        }
    }

    /// Wakes those that rest on glass, which has just been struck.
    pub fn wake(&mut self, now: Seconds) {
        self.flying.clear();
        for (place, throw) in self.all.iter_mut().enumerate() {
            let Some(flight) = throw.as_mut().and_then(|throw| throw.flight.as_mut()) else {
                continue;
            };
            flight.wake(now);
            if flight.is_moving() {
                self.flying.push(place);
            }
        }
    }

    pub fn fly_until(&mut self, time: Seconds, state: &State) {
        self.flying.retain(|&place| {
            let flight = self.all[place].as_mut().and_then(|throw| throw.flight.as_mut());
            flight.is_some_and(|flight| {
                flight.fly_until(time, state);
                flight.is_moving()
            })
        });
    }

    pub fn at(&self, time: Seconds) -> Vec<Projectile> {
        let seen = |(hit, throw): (usize, &Option<Throw>)| {
            Some(Projectile { hit, ..throw.as_ref()?.at(time)? })
        };
        self.all.iter().enumerate().filter_map(seen).collect()
    }

    pub fn next_move(&self, time: Seconds) -> Option<Seconds> {
        self.all.iter().flatten().filter_map(|throw| throw.next_move(time)).reduce(Seconds::min)
    }

    pub fn trails(&self) -> Vec<Trail<'_>> {
        self.all.iter().flatten().filter_map(|throw| Some(throw.flight.as_ref()?.trail())).collect()
    }
}
