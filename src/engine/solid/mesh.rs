//! Closed meshes with flat faces: a shard's slab, a projectile, and the frame.

use std::f64::consts::{PI, TAU};

use earcut::Earcut;
use glam::{DAffine3, DVec2, DVec3};

use super::transform::{Y_UP, axes};
use crate::engine::geometry::{PanePoint, coarsened, polygon};
use crate::engine::scene::{Pane, ProjectileKind};
use crate::engine::sim::Projectile;

/// A drawn edge keeps within this many metres of its curve, on the default pane.
const EDGE_TOLERANCE: f64 = 2.5e-4;
/// Nor may it be off by more than this share of its shard's size, so that a crumb keeps its shape.
const EDGE_SHARE: f64 = 0.01;
/// Letters stand this many metres off the glass, on the default pane, so that the two do not
/// flicker.
const PAINT_THICKNESS: f64 = 5e-4;
/// A ball or a bullet has this many faces round it, and a ball half as many from pole to pole.
const FACES_ROUND: u32 = 24;

#[derive(Debug, Default)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// Fractions of the pane from its top left, as a picture on it has them.
    pub uvs: Vec<[f32; 2]>,
    /// Each triangle has three indices, counter-clockwise as seen from outside.
    pub indices: Vec<u32>,
}

/// Makes a mesh from points of the pane, each with a third coordinate toward its front.
struct Builder {
    mesh: Mesh,
    to_mesh: DAffine3,
    pane_size: DVec2,
}

impl Builder {
    fn face(&mut self, corners: &[DVec3], normal: DVec3, triangles: impl IntoIterator<Item = u32>) {
        let first = self.mesh.positions.len() as u32;
        let mesh = &mut self.mesh;
        let normal = (self.to_mesh.matrix3.inverse().transpose() * normal).normalize_or(DVec3::Z);
        for corner in corners {
            let fractions = corner.truncate() / self.pane_size;
            mesh.positions.push(self.to_mesh.transform_point3(*corner).as_vec3().into());
            mesh.normals.push(normal.as_vec3().into());
            mesh.uvs.push([fractions.x as f32, (1.0 - fractions.y) as f32]);
        }
        mesh.indices.extend(triangles.into_iter().map(|corner| first + corner));
    }

    fn quad(&mut self, corners: [DVec3; 4]) {
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]);
        self.face(&corners, normal, [0, 1, 2, 0, 2, 3]);
    }

    /// Adds a face square to the pane, which looks to the right of the way from `a` to `b`.
    fn wall(&mut self, (a, b): (PanePoint, PanePoint), half_depth: f64) {
        self.quad([
            a.extend(-half_depth),
            b.extend(-half_depth),
            b.extend(half_depth),
            a.extend(half_depth),
        ]);
    }
}

impl Mesh {
    pub fn slab(outline: &[PanePoint], thickness: f64, pane: &Pane, to_mesh: DAffine3) -> Self {
        let tolerance =
            (EDGE_TOLERANCE * pane.scale()).min(EDGE_SHARE * polygon::area(outline).abs().sqrt());
        let mut outline = coarsened(outline, tolerance);
        if polygon::area(&outline) < 0.0 {
            outline.reverse();
        }

        let mut builder = Builder { mesh: Self::default(), to_mesh, pane_size: pane.size() };
        let triangles = triangles(&outline);
        let half = thickness / 2.0;
        let face = |depth: f64| Vec::from_iter(outline.iter().map(|point| point.extend(depth)));
        builder.face(&face(half), DVec3::Z, triangles.iter().copied());
        builder.face(&face(-half), DVec3::NEG_Z, triangles.iter().rev().copied());
        polygon::sides(&outline).for_each(|side| builder.wall(side, half));
        builder.mesh
    }

    /// Lays `parts` just over the front of a slab. `None` where there are none.
    pub fn lettering(
        parts: impl Iterator<Item = Vec<PanePoint>>,
        thickness: f64,
        pane: &Pane,
        to_mesh: DAffine3,
    ) -> Option<Self> {
        let depth = thickness / 2.0 + PAINT_THICKNESS * pane.scale();
        let mut builder = Builder { mesh: Self::default(), to_mesh, pane_size: pane.size() };
        for part in parts {
            let corners = Vec::from_iter(part.iter().map(|corner| corner.extend(depth)));
            builder.face(&corners, DVec3::Z, triangles(&part));
        }
        (!builder.mesh.indices.is_empty()).then_some(builder.mesh)
    }

    /// Makes a projectile as a stack of rings along X, in the projectile's own axes. A brick's
    /// rings are rectangles.
    pub fn projectile(projectile: &Projectile) -> Self {
        let round = Vec::from_iter(
            (0..FACES_ROUND)
                .map(|step| DVec2::from_angle(TAU * f64::from(step) / f64::from(FACES_ROUND))),
        );
        let (ring, profile) = match projectile.kind {
            ProjectileKind::Brick => {
                let corners =
                    vec![DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::NEG_ONE, DVec2::new(1.0, -1.0)];
                (corners, vec![(-1.0, 1.0), (1.0, 1.0)])
            }
            ProjectileKind::Bullet => (round, Projectile::BULLET_PROFILE.to_vec()),
            ProjectileKind::Ball => {
                let count = FACES_ROUND / 2;
                let angles = (0..count).map(|step| PI * (f64::from(step) + 0.5) / f64::from(count));
                (round, angles.map(|angle| (-libm::cos(angle), libm::sin(angle))).collect())
            }
        };
        let point = |(along, radius): (f64, f64), across: DVec2| {
            DVec3::new(along, across.x * radius, across.y * radius)
        };
        let to_mesh = DAffine3::from_scale(projectile.half_size);
        let mut builder = Builder { mesh: Self::default(), to_mesh, pane_size: DVec2::ONE };
        for (back, front) in polygon::stretches(&profile, false) {
            for (a, b) in polygon::sides(&ring) {
                builder.quad([point(back, a), point(back, b), point(front, b), point(front, a)]);
            }
        }
        let cap =
            |end: usize| Vec::from_iter(ring.iter().map(|&across| point(profile[end], across)));
        let triangles = triangles(&ring);
        builder.face(&cap(profile.len() - 1), DVec3::X, triangles.iter().copied());
        builder.face(&cap(0), DVec3::NEG_X, triangles.iter().rev().copied());
        builder.mesh
    }

    /// Makes the frame's mesh, in its place in the world.
    pub fn frame(pane: &Pane) -> Self {
        let plane = pane.placement();
        let half = pane.moulding.half_depth;
        let to_mesh = DAffine3::from_mat3_translation(Y_UP * axes(&plane), Y_UP * plane.origin.0);
        let mut builder = Builder { mesh: Self::default(), to_mesh, pane_size: pane.size() };
        for ((a, b), (c, d)) in
            polygon::sides(&pane.outline).zip(polygon::sides(&pane.moulding.outer))
        {
            builder.wall((b, a), half);
            builder.wall((c, d), half);
            builder.quad([c, d, b, a].map(|corner| corner.extend(half)));
            builder.quad([a, b, d, c].map(|corner| corner.extend(-half)));
        }
        builder.mesh
    }
}

/// Divides `outline` into triangles. Each of its sides belongs to just one of them, so that the
/// slab is closed.
fn triangles(outline: &[PanePoint]) -> Vec<u32> {
    let mut corners = Vec::new();
    Earcut::new().earcut(outline.iter().map(|point| point.to_array()), &[], &mut corners);
    let count = outline.len() as u32;
    // Earcut leaves out some of a sliver that crosses itself. A fan overlaps there, but has no
    // hole.
    if corners.len() as u32 == 3 * (count - 2) {
        corners
    } else {
        (1..count - 1).flat_map(|next| [0, next, next + 1]).collect()
    }
}
