//! What sets a ball, a brick and a bullet apart.

use glam::DVec3;

use super::falling::flight::Material;
use crate::engine::scene::ProjectileKind;
use crate::engine::sim::scale::{Length, Rate, Scale, Speed};

pub struct Ballistics {
    /// This says how a ball or a brick is thrown. A bullet is fired instead.
    pub thrown: Option<Thrown>,
    /// It keeps this share of its speed through glass that gives way.
    pub kept: f64,
    /// It keeps this share of its speed along glass that holds.
    pub glancing: f64,
    pub material: Material,
}

pub struct Thrown {
    half_size: [Length; 3],
    pub speed: Speed,
    /// It tumbles at this many radians a second.
    pub spin: Rate,
}

impl Thrown {
    pub fn half_size(&self, scale: Scale) -> DVec3 {
        self.half_size.map(|length| scale.of(length)).into()
    }
}

/// Through 4 mm of real glass, a baseball keeps 22 to 50% of its speed.
const BALL: Ballistics = Ballistics {
    thrown: Some(Thrown { half_size: [Length(0.036); 3], speed: Speed(14.0), spin: Rate(25.0) }),
    kept: 0.45,
    glancing: 0.1,
    material: Material { bounce: 0.42, friction: 0.6, braking: 0.25 },
};

/// A real brick keeps 71 to 89% of its speed through a pane.
const BRICK: Ballistics = Ballistics {
    thrown: Some(Thrown {
        half_size: [Length(0.1075), Length(0.05), Length(0.0325)],
        speed: Speed(10.0),
        spin: Rate(7.0),
    }),
    kept: 0.75,
    glancing: 0.1,
    material: Material { bounce: 0.2, friction: 0.65, braking: 0.1 },
};

/// A real pistol bullet loses 14% in its first pane. It is soft, so whatever it meets squarely
/// takes all its speed, and it goes on only from what it grazes.
const BULLET: Ballistics = Ballistics {
    thrown: None,
    kept: 0.85,
    glancing: 0.0,
    material: Material { bounce: 0.01, friction: 1.5, braking: 0.3 },
};

pub fn ballistics(kind: ProjectileKind) -> &'static Ballistics {
    match kind {
        ProjectileKind::Ball => &BALL,
        ProjectileKind::Brick => &BRICK,
        ProjectileKind::Bullet => &BULLET,
    }
}
