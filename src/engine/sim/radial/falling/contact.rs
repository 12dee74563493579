//! Stopping a body at whatever it is about to meet, with impulses.

use glam::{DMat3, DVec3};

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
    /// It points out of the surface.
    pub normal: DVec3,
    /// The point may still go this many metres. Where it is negative, the point must come out by so
    /// much.
    pub gap: f64,
    pub friction: f64,
}

impl Motion {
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
