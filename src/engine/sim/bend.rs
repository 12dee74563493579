//! One smooth map of the pane, from where the physics has a point to where it is drawn.
//!
//! Straight cuts come out bowed. As the map is one to one, junctions stay sealed and no two cuts
//! come to cross. It leaves the frame and the first impact where they are.

use std::cell::LazyCell;
use std::f64::consts::TAU;

use glam::DVec2;

use crate::engine::geometry::{Noise, PanePoint, polygon};
use crate::engine::scene::Pane;
use crate::engine::sim::random::Random;
use crate::engine::sim::scale::{Length, Scale};

/// A twist about the impact that varies with the direction and the distance.
struct Wave {
    /// The wave repeats this many times round the impact.
    turns: f64,
    /// The phase gains this many radians for each e-fold of the distance.
    pitch: f64,
    /// The twist is in radians. Three times as much looks like hair.
    twist: f64,
}

const WAVES: [Wave; 6] = [
    Wave { turns: 2.0, pitch: -1.9, twist: 0.012 },
    Wave { turns: 3.0, pitch: 2.3, twist: 0.012 },
    Wave { turns: 7.0, pitch: -2.7, twist: 0.012 },
    Wave { turns: 13.0, pitch: 3.1, twist: 0.009 },
    Wave { turns: 23.0, pitch: -4.3, twist: 0.0052 },
    Wave { turns: 37.0, pitch: 5.9, twist: 0.0028 },
];
/// This is added to a point's distance, which keeps the waves from crowding at the impact.
const CORE: Length = Length(0.03);
/// Beyond this a twist moves a point no further, however long the pane.
const LONGEST_ARM: Length = Length(1.5);
/// The bend fades out over this much of the glass beside the frame.
const MARGIN: Length = Length(0.3);
/// A ripple's height over its wavelength.
const RIPPLE: f64 = 0.11;

#[derive(Debug, Default)]
pub struct Bend {
    centre: PanePoint,
    scale: Scale,
    phases: [f64; 6],
    /// Each side of the frame is a point on it and the way in from it. The default bend has no
    /// sides, and moves nothing.
    sides: Vec<(PanePoint, DVec2)>,
    /// The centre is this many metres inside the frame.
    centre_depth: f64,
    /// A finer unevenness, with its wavelength in metres.
    ripple: Option<(Noise, f64)>,
}

impl Bend {
    pub fn new(
        pane: &Pane,
        scale: Scale,
        centre: PanePoint,
        ripple: Option<f64>,
        random: &mut Random,
    ) -> Self {
        let side = |(a, b): (DVec2, DVec2)| Some((a, (b - a).try_normalize()?.perp()));
        Self {
            centre,
            scale,
            phases: std::array::from_fn(|_| random.between(0.0, TAU)),
            sides: polygon::sides(&pane.outline).filter_map(side).collect(),
            centre_depth: polygon::depth(&pane.outline, centre),
            ripple: ripple.map(|wavelength| (random.noise(), wavelength)),
        }
    }

    /// The longest straight piece that can be trusted not to skip a wave, in metres.
    pub fn longest_step(&self) -> f64 {
        const STEP: Length = Length(0.05);
        self.ripple.map_or(self.scale.of(STEP), |(_, wavelength)| wavelength / 2.0)
    }

    pub fn apply(&self, point: PanePoint) -> PanePoint {
        if self.sides.is_empty() {
            return point;
        }
        let arm = point - self.centre;
        let depths = self.sides.iter().map(|&(corner, inward)| inward.dot(point - corner));
        let depth = LazyCell::new(|| depths.fold(f64::INFINITY, f64::min));
        let faded = |margin: f64| {
            // A frame may have hundreds of sides, and a point near the centre is far from them all.
            if self.centre_depth - arm.length() > margin {
                return 1.0;
            }
            let rest = 1.0 - (*depth / margin).clamp(0.0, 1.0);
            1.0 - rest * rest
        };
        let angle = libm::atan2(arm.y, arm.x);
        let distance = self.scale.default_length(arm.length());
        let folds = libm::log(distance + CORE.0);
        let waves = WAVES.iter().zip(self.phases);
        let twist: f64 = waves
            .map(|(wave, phase)| {
                wave.twist * libm::sin(wave.turns * angle + wave.pitch * folds + phase)
            })
            .sum();
        let reach = DVec2::new(1.0, distance / LONGEST_ARM.0).length_recip();
        let ripple = self.ripple.map_or(DVec2::ZERO, |(noise, wavelength)| {
            let push = [0, 1].map(|axis| noise.keyed(axis).across(arm / wavelength));
            let from_impact = (arm.length() / (3.0 * wavelength)).min(1.0);
            DVec2::from(push) * RIPPLE * wavelength * faded(wavelength) * from_impact
        });
        point + arm.perp() * twist * reach * faded(self.scale.of(MARGIN)) + ripple
    }
}
