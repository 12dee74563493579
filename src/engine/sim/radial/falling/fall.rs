//! What happens to a plate on its way down: it strikes the sill, lands, comes apart, and is given
//! its rest.

use super::contact::Motion;
use super::course::StepOutcome;
use super::crumbling::{SECOND_SPLASH, SPLASH_ON_GROUND, SPLASH_ON_SILL, crumble, splash};
use super::parting::{part_on_landing, split_on_landing};
use super::plate::Plate;
use super::shattering::shatter;
use super::{grit, resting};
use crate::engine::geometry::WorldPoint;
use crate::engine::scene::Glass;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::scale::Speed;
use crate::engine::sim::snapshot::EventKind;

/// Ordinary glass breaks on the frame or the sill if it falls faster than this.
const BREAKING_FALL: Speed = Speed(2.2);
/// Tempered glass splashes on the ground if it falls faster than this.
const SPLASHING_FALL: Speed = Speed(1.0);

/// Sets every loose plate's motion for the coming step.
pub fn plan_step(state: &mut State) {
    state.plan_loose(|state, plate, outcome| match outcome {
        StepOutcome::MeetsGround { before, is_spent } => land(state, plate, before, is_spent),
        StepOutcome::MeetsLedge { before } => strike_ledge(state, plate, before),
        StepOutcome::OnSill if plate.crumbles_from.is_none() => {
            if let Some(rest) = resting::on_sill(state, plate) {
                record_landing(state, plate);
                state.lay_down(plate, rest);
            }
            Vec::new()
        }
        _ => crumble(state, plate),
    });
}

/// Brings a plate down hard on the frame or the sill. Returns the plates that take its place, if it
/// comes apart.
fn strike_ledge(state: &mut State, plate: &Plate, before: Motion) -> Vec<Plate> {
    let speed = -before.velocity.z;
    let mut parts = match state.glass() {
        Glass::Tempered if !plate.has_struck => splash(state, plate, before, SPLASH_ON_SILL),
        Glass::Annealed if plate.splits == 0 && speed > state.scale().of(BREAKING_FALL) => {
            let foot = WorldPoint(plate.body.lowest_point());
            let parts = shatter(state, plate, before, foot);
            if !parts.is_empty() {
                grit::chip(state, plate, foot, speed);
            }
            parts
        }
        _ => Vec::new(),
    };
    // Their step starts now, and the ledge is still in their way.
    for part in &mut parts {
        part.course.collide(&mut part.body, state.world());
    }
    parts
}

/// Brings a plate down on the ground. Returns the plates that take its place, if it comes apart.
fn land(state: &mut State, plate: &mut Plate, before: Motion, is_spent: bool) -> Vec<Plate> {
    let mut parts = Vec::new();
    if record_landing(state, plate) {
        grit::scuff(state, plate, before.velocity);
        let is_hard = -before.velocity.z > state.scale().of(SPLASHING_FALL);
        parts = if state.glass() == Glass::Tempered && is_hard {
            splash(
                state,
                plate,
                before,
                if plate.has_struck { SECOND_SPLASH } else { SPLASH_ON_GROUND },
            )
        } else {
            part_on_landing(state, plate, before)
        };
    }
    if parts.is_empty() && plate.shards.len() == 1 {
        parts = split_on_landing(state, plate, before);
    }
    if parts.is_empty() && is_spent {
        let rest = resting::on_ground(state, plate);
        state.lay_down(plate, rest);
    }
    parts
}

/// Returns whether this is its first landing.
fn record_landing(state: &mut State, plate: &mut Plate) -> bool {
    let is_first = !std::mem::replace(&mut plate.has_landed, true);
    if is_first {
        plate.shards.iter().for_each(|&id| state.record(EventKind::Land, id));
    }
    is_first
}
