//! How a ball or a brick flies on from the glass, bounces, and comes to rest.

use glam::{DMat3, DQuat, DVec3};

use super::bars::Bars;
use super::contact::{Contact, Motion};
use crate::engine::geometry::{polygon, smoothstep};
use crate::engine::scene::{ProjectileKind, SimulationSettings};
use crate::engine::sim::projectile::Projectile;
use crate::engine::sim::radial::step::{STEP, slowness};
use crate::engine::units::Seconds;

// These are in seconds and m/s, on the default pane.
/// Whatever has not come to rest on the floor by then is followed no further.
const LONGEST_FLIGHT: f64 = 3.0;
/// A slower bounce is its last.
const LAST_BOUNCE: f64 = 0.35;
/// A brick falls onto a face in this time.
const TOPPLING: f64 = 0.18;
/// It bounces off the wall or the frame with this share of its speed.
const WALL_BOUNCE: f64 = 0.3;

/// How one kind moves. Lengths are in metres and speeds in m/s, on the default pane.
pub struct Ballistics {
    pub half_size: DVec3,
    pub speed: f64,
    /// It tumbles at this many radians a second.
    pub spin: f64,
    /// It comes out of the glass at this speed square to it, and with this share of its speed along it.
    pub exit_speed: f64,
    pub exit_share: f64,
    /// A bounce on the floor keeps these shares of its upward and its level speed.
    pub bounce: f64,
    pub skid: f64,
    /// It rolls or slides to a stop at this share of gravity.
    pub braking: f64,
}

/// The losses in the glass are tuned so that a ball and a brick come to rest in the default picture.
#[rustfmt::skip]
const BALL: Ballistics = Ballistics { half_size: DVec3::splat(0.036), speed: 14.0, spin: 25.0,
    exit_speed: 1.25, exit_share: 0.25, bounce: 0.42, skid: 0.42, braking: 0.2 };
#[rustfmt::skip]
const BRICK: Ballistics = Ballistics { half_size: DVec3::new(0.1075, 0.05, 0.0325), speed: 10.0, spin: 7.0,
    exit_speed: 1.75, exit_share: 0.36, bounce: 0.2, skid: 0.45, braking: 0.6 };
/// A bullet that glass has stopped drops as a small brick would.
pub const SPENT_BULLET: Ballistics = BRICK;

/// Returns `None` for a bullet, which flies straight until it is stopped.
pub fn ballistics(kind: ProjectileKind) -> Option<&'static Ballistics> {
    match kind {
        ProjectileKind::Ball => Some(&BALL),
        ProjectileKind::Brick => Some(&BRICK),
        ProjectileKind::Bullet => None,
    }
}

pub struct Flight {
    pub since: Seconds,
    pub until: Seconds,
    /// These are a step apart.
    pub samples: Vec<Projectile>,
    /// Whether it then lies on the floor, or is gone.
    pub stays: bool,
}

/// A ball or a brick after it has left the glass.
pub struct Flyer<'a> {
    pub projectile: Projectile,
    pub spin: DVec3,
    pub ballistics: &'static Ballistics,
    pub settings: &'a SimulationSettings,
    pub bars: &'a Bars,
    /// This points out from the glass toward it, where that has held and may be met again.
    pub glass_faces: Option<DVec3>,
}

impl Flyer<'_> {
    /// `samples` are those of its path so far.
    pub fn fly(&mut self, since: Seconds, mut samples: Vec<Projectile>) -> Flight {
        let most_steps = (LONGEST_FLIGHT * slowness(self.settings) / STEP) as usize;
        samples.push(self.projectile);
        let mut is_on_floor = false;
        while !is_on_floor && samples.len() < most_steps {
            is_on_floor = self.step_in_air();
            samples.push(self.projectile);
        }
        if is_on_floor {
            self.run_out(&mut samples, most_steps);
        }
        let until = since + Seconds((samples.len() - 1) as f64 * STEP);
        Flight { since, until, samples, stays: is_on_floor }
    }

    /// Returns whether its bounces are spent.
    fn step_in_air(&mut self) -> bool {
        let physics = self.settings.physics;
        self.projectile.velocity.z -= physics.gravity * STEP;
        self.step(DQuat::from_scaled_axis(self.spin * STEP) * self.projectile.rotation);
        let Projectile { position, velocity, .. } = self.projectile;
        let standing = self.projectile.reach(DVec3::Z);
        if !physics.floor || position.0.z > standing {
            return false;
        }
        self.projectile.position.0.z = standing;
        if velocity.z < 0.0 {
            self.projectile.velocity = (velocity.truncate() * self.ballistics.skid)
                .extend(-velocity.z * self.ballistics.bounce);
            self.spin *= self.ballistics.skid;
        }
        physics.gravity > 0.0
            && self.projectile.velocity.z < LAST_BOUNCE * self.settings.pane.scale().sqrt()
    }

    /// A ball rolls to a stop, and a brick slides and falls onto a face.
    fn run_out(&mut self, samples: &mut Vec<Projectile>, most_steps: usize) {
        let start = self.projectile.rotation;
        let lying = on_a_broad_face(start);
        let toppling = (TOPPLING * slowness(self.settings) / STEP).ceil();
        let braking = self.ballistics.braking * self.settings.physics.gravity * STEP;
        for step in 1..=most_steps {
            let velocity = self.projectile.velocity.with_z(0.0).move_towards(DVec3::ZERO, braking);
            self.projectile.velocity = velocity;
            self.step(match self.projectile.kind {
                ProjectileKind::Ball => {
                    let rolling = DVec3::Z.cross(velocity) / self.projectile.half_size.x;
                    DQuat::from_scaled_axis(rolling * STEP) * self.projectile.rotation
                }
                _ => start.slerp(lying, smoothstep(0.0, toppling, step as f64)),
            });
            self.projectile.position.0.z = self.projectile.reach(DVec3::Z);
            if step == most_steps {
                self.projectile.velocity = DVec3::ZERO;
            }
            samples.push(self.projectile);
            if velocity == DVec3::ZERO && step as f64 >= toppling {
                break;
            }
        }
    }

    /// Moves it for one step, as far as the frame, the wall and glass that has held allow.
    fn step(&mut self, rotation: DQuat) {
        self.projectile.rotation = rotation.normalize();
        let projectile = self.projectile;
        let centre = projectile.position.0;
        let reach = projectile.half_size.length() + projectile.velocity.length() * STEP;
        let mut contacts = Vec::from_iter(
            self.bars.within(reach, centre).filter_map(|bar| bar.contact_with_centre(centre)),
        );
        if let Some(normal) = self.glass_faces {
            let in_pane = self.settings.pane.window.plane().unapply(centre);
            if polygon::depth(&self.settings.pane.outline, in_pane.truncate()) > 0.0 {
                contacts.push(Contact {
                    arm: DVec3::ZERO,
                    normal,
                    gap: in_pane.z.abs(),
                    friction: 0.0,
                });
            }
        }
        for contact in &mut contacts {
            contact.gap = (contact.gap - projectile.reach(contact.normal)).max(0.0);
        }
        let mut motion = Motion { velocity: projectile.velocity, spin: DVec3::ZERO };
        motion.stop_at(&contacts, DMat3::ZERO, WALL_BOUNCE);
        self.projectile.velocity = motion.velocity;
        self.projectile.position = projectile.position + motion.velocity * STEP;
    }
}

/// Returns the nearest rotation that lays a brick on one of its four long faces.
fn on_a_broad_face(rotation: DQuat) -> DQuat {
    let [side, top] = [DVec3::Y, DVec3::Z].map(|axis| rotation * axis);
    let upward = if top.z.abs() > 0.5 * side.z.abs() { top } else { side };
    DQuat::from_rotation_arc(upward * upward.z.signum(), DVec3::Z) * rotation
}
