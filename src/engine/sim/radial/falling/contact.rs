//! Stopping a body at whatever it is about to meet, with impulses.

use glam::{DMat3, DQuat, DVec3};

use crate::engine::sim::radial::step::STEP;

/// Stopping one point moves the others, so all are visited again, up to this many times.
const PASSES: usize = 8;
/// A point that sinks no faster than this is left alone, in m/s.
const SINKING_TOLERANCE: f64 = 1e-3;
/// A slower meeting does not bounce, in m/s.
pub const BOUNCE_SPEED: f64 = 0.5;

#[derive(Debug, Clone, Copy, Default)]
pub struct Motion {
    pub velocity: DVec3,
    /// The body turns about this direction, at its length in radians a second.
    pub spin: DVec3,
}

/// A point of a body, and a surface that it may meet within the step.
#[derive(Debug, Clone, Copy)]
pub struct Contact {
    /// This leads from the body's centre to the point.
    pub arm: DVec3,
    /// The normal points out of the surface.
    pub normal: DVec3,
    /// The point may still go this many metres. Where it is negative, the point must come out by so
    /// much.
    pub gap: f64,
    pub friction: f64,
}

/// How a point stands to the surface that is nearest to it.
#[derive(Debug, Clone, Copy)]
pub struct Clearance {
    /// The normal points out of the surface.
    pub normal: DVec3,
    /// The distance is in metres, and is negative for a point that is under the surface.
    pub distance: f64,
}

impl Motion {
    pub fn turned(self, rotation: DQuat) -> Self {
        Self { velocity: rotation * self.velocity, spin: rotation * self.spin }
    }

    fn at(&self, arm: DVec3) -> DVec3 {
        self.velocity + self.spin.cross(arm)
    }

    /// Stops every point that would pass its surface. Says whether there was one.
    /// `inverse_inertia` is for a unit mass.
    pub fn stop_at(&mut self, contacts: &[Contact], inverse_inertia: DMat3, bounce: f64) -> bool {
        for pass in 0..PASSES {
            let mut is_clear = true;
            for &Contact { arm, normal, gap, friction } in contacts {
                let approach = self.at(arm).dot(normal);
                let allowed = -gap / STEP;
                if approach >= allowed - SINKING_TOLERANCE {
                    continue;
                }
                is_clear = false;
                let yielding =
                    |along: DVec3| 1.0 + (inverse_inertia * arm.cross(along)).cross(arm).dot(along);
                let bounces = pass == 0 && approach < -BOUNCE_SPEED;
                let target = if bounces { (-approach * bounce).max(allowed) } else { allowed };
                let lift = (target - approach) / yielding(normal);
                self.push(arm, normal * lift, inverse_inertia);

                let (heading, slip) =
                    self.at(arm).reject_from_normalized(normal).normalize_and_length();
                self.push(
                    arm,
                    -heading * (slip / yielding(heading)).min(friction * lift),
                    inverse_inertia,
                );
            }
            if is_clear {
                return pass > 0;
            }
        }
        true
    }

    fn push(&mut self, arm: DVec3, impulse: DVec3, inverse_inertia: DMat3) {
        self.velocity += impulse;
        self.spin += inverse_inertia * arm.cross(impulse);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn floor(arm: DVec3, gap: f64, friction: f64) -> [Contact; 1] {
        [Contact { arm, normal: DVec3::Z, gap, friction }]
    }

    fn moving(velocity: [f64; 3]) -> Motion {
        Motion { velocity: velocity.into(), spin: DVec3::ZERO }
    }

    #[test]
    fn a_point_may_use_up_its_gap_and_no_more() {
        let mut motion = moving([0.0, 0.0, -0.4]);
        assert!(!motion.stop_at(&floor(DVec3::ZERO, 0.5 * STEP, 0.0), DMat3::ZERO, 0.5));
        assert!(motion.stop_at(&floor(DVec3::ZERO, 0.1 * STEP, 0.0), DMat3::ZERO, 0.5));
        assert!((motion.velocity.z + 0.1).abs() < 1e-9);
    }

    #[test]
    fn a_fast_meeting_bounces_and_friction_takes_its_share_of_the_impulse() {
        let mut motion = moving([10.0, 0.0, -4.0]);
        motion.stop_at(&floor(DVec3::ZERO, 0.0, 0.5), DMat3::ZERO, 0.25);
        assert!(motion.velocity.abs_diff_eq(DVec3::new(7.5, 0.0, 1.0), 1e-9), "{motion:?}");
    }

    #[test]
    fn a_meeting_at_one_end_turns_a_body_and_adds_no_energy() {
        let mut motion = moving([0.0, 0.0, -4.0]);
        motion.stop_at(&floor(DVec3::X, 0.0, 0.0), DMat3::IDENTITY * 3.0, 0.0);
        assert!(motion.at(DVec3::X).z.abs() < 1e-9 && motion.at(DVec3::NEG_X).z < -4.0);
        assert!(motion.velocity.length_squared() + motion.spin.length_squared() / 3.0 < 16.0);
    }
}
