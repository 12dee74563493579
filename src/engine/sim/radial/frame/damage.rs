//! Which bonds a blow breaks.

use crate::engine::geometry::PanePoint;
use crate::engine::sim::fracture::Bond;
use crate::engine::sim::radial::blow::Blow;
use crate::engine::sim::radial::state::State;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::scale::Length;
use crate::engine::units::ShardId;

/// The length of bond that the damage radius is measured on.
const TYPICAL_BOND: Length = Length(0.05);
/// A crack grips equally well along this length. Were each bond to draw its own luck, glass would
/// hold better for being divided by cuts that do not show.
const GRIP_LENGTH: Length = Length(0.2);
/// How likely a bond to the frame is to break, next to one between shards.
const FRAME_FRAILTY: f64 = 0.15;

/// Breaks each cracked bond with a chance that falls with its distance and its length.
pub fn damage(state: &mut State, centre: PanePoint, blow: &Blow) -> Vec<Bond> {
    let noise = state.random(ShardId::WHOLE_PANE, Purpose::Damage).noise();
    let bond_strength = state.settings().radial.bond_strength;
    let fracture = state.fracture().clone();
    state.break_bonds(|bond, _| {
        if bond.is_unbroken {
            return false;
        }
        let nearness = blow.effect.damage / bond.edge.middle().distance(centre).max(1e-9);
        let frailty = if bond.other.is_none() { FRAME_FRAILTY } else { 1.0 } / bond_strength;
        let load = nearness
            * nearness
            * (blow.scale.of(TYPICAL_BOND) / bond.edge.length()).sqrt()
            * frailty;
        let cut = fracture.cut(bond.edge.line);
        let crack = bond.first_line.0.into();
        let stretch = (cut.line.place_of(bond.edge.middle()) / blow.scale.of(GRIP_LENGTH)) as u64;
        let grip = 0.5 + 0.5 * noise.keyed(crack).keyed(stretch).value();
        grip > libm::exp(-load)
    })
}
