//! The pane: its quad, its outline and its place in the world.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3};

use super::draft::Draft;
use super::keys::{self, Kind};
use super::names::{Named, Shape, Variant};
use super::value::Value;
use crate::engine::drawing::texture::Texture;
use crate::engine::error::Result;
use crate::engine::geometry::{Attitude, ModelPoint, PanePoint, Pose, Quad, WorldPoint, polygon};
use crate::engine::units::limits::{self, PANE_SIDE_MAX, PANE_SIDE_MIN};
use crate::engine::units::{Degrees, rounded};

/// The default pane's area in square metres, for which the radial constants are tuned.
const REFERENCE_AREA: f64 = 3.6;

/// A quad and the pose that stands it in the world: all that the games know of a window.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub quad: Quad,
    /// From model space to the world.
    pub pose: Pose,
}

impl Window {
    /// Turns `quad`, then puts its middle above the origin and its lowest corner at `sill`.
    pub fn standing(quad: Quad, rotation: DQuat, sill: f64) -> Self {
        let turned = quad.corners.map(|corner| rotation * corner.0);
        let middle = turned.iter().sum::<DVec3>() / 4.0;
        let lowest = turned.iter().map(|corner| corner.z).fold(f64::INFINITY, f64::min);
        Self { quad, pose: Pose { rotation, shift: (-middle).with_z(sill - lowest) } }
    }

    pub fn in_world(&self, point: ModelPoint) -> WorldPoint {
        WorldPoint(self.pose.apply(point.0))
    }

    pub fn corners(&self) -> [WorldPoint; 4] {
        self.quad.corners.map(|corner| self.in_world(corner))
    }

    /// Takes (along the width, up the height, toward the front) to the world.
    pub fn plane(&self) -> Pose {
        self.pose.after(&self.quad.plane)
    }
}

#[derive(Debug, Clone)]
pub struct Pane {
    pub window: Window,
    pub attitude: Attitude,
    /// The edge of the glass: convex and counter-clockwise.
    pub outline: Vec<PanePoint>,
    pub image: Option<Arc<Texture>>,
}

impl Pane {
    pub(super) fn resolve(draft: &Draft, variant: Variant) -> Result<Self> {
        let table = &draft.table;
        let image = match (draft.image_path()?, table.get(&keys::IMAGE)) {
            (Some(path), Some(value)) => Some(draft.images.load(&path, &value.origin)?),
            _ => None,
        };
        let quad = match table.get(&keys::CORNERS) {
            Some(corners) => resized_by_flags(read_corners(corners)?, draft)?,
            None => Quad::upright(read_size(draft, image.as_deref())?),
        };
        let angle = |key| table.number(key).map(Degrees);
        let attitude = Attitude {
            yaw: angle(&keys::YAW)?,
            pitch: angle(&keys::PITCH)?,
            roll: angle(&keys::ROLL)?,
        };
        let shape = table.or_default(&keys::SHAPE);
        let outline = match read_shape(&shape)? {
            None => quad.outline(),
            Some(_) if variant.grid().is_some() => {
                let message = format!(
                    "the {} variant cannot have a shape: the games break quads alone",
                    variant.name()
                );
                return Err(shape
                    .error(message)
                    .hint("use radial, tempered or laminated, or leave out pane.shape"));
            }
            Some(fractions) => fractions.into_iter().map(|point| point * quad.size).collect(),
        };
        let window = Window::standing(quad, attitude.rotation(), table.number(&keys::SILL)?);
        Ok(Self { window, attitude, outline, image })
    }

    pub fn size(&self) -> DVec2 {
        self.window.quad.size
    }

    pub fn area(&self) -> f64 {
        polygon::area(&self.outline)
    }

    /// How many times larger than on the default pane a length should be.
    pub fn scale(&self) -> f64 {
        (self.area() / REFERENCE_AREA).sqrt()
    }

    /// The point at these fractions of the width and the height.
    pub fn point(&self, fractions: DVec2) -> WorldPoint {
        self.window.plane().placement().point(fractions * self.size())
    }
}

fn read_size(draft: &Draft, image: Option<&Texture>) -> Result<DVec2> {
    let table = &draft.table;
    let size = DVec2::new(table.number(&keys::WIDTH)?, table.number(&keys::HEIGHT)?);
    let Some(image) = image.map(Texture::size) else { return Ok(size) };
    let aspect = f64::from(image.width) / f64::from(image.height);
    let size = match (table.get(&keys::WIDTH), table.get(&keys::HEIGHT)) {
        (Some(_), Some(_)) => size,
        (Some(_), None) => size.with_y(size.x / aspect),
        (None, Some(_)) => size.with_x(size.y * aspect),
        (None, None) => DVec2::new(aspect, 1.0) * (size.x / aspect.max(1.0)),
    };
    check_sides(size, &table.or_default(&keys::IMAGE))
        .map_err(|error| error.hint("give both pane.width and pane.height"))?;
    Ok(size)
}

/// Whether each side is within the limits, give or take rounding.
pub fn is_allowed_size(size: DVec2) -> bool {
    size.min_element() > PANE_SIDE_MIN - 1e-9 && size.max_element() < PANE_SIDE_MAX + 1e-9
}

fn check_sides(size: DVec2, cause: &Value) -> Result<()> {
    if is_allowed_size(size) {
        return Ok(());
    }
    let (width, height) = (rounded(size.x, 4), rounded(size.y, 4));
    Err(cause.error(format!("this makes the pane {width} × {height} m; a side must be from {PANE_SIDE_MIN} to {PANE_SIDE_MAX} m")))
}

fn read_corners(value: &Value) -> Result<Quad> {
    let name = keys::CORNERS.path;
    let vertex = |item: &Value| {
        item.numbers(name, "[x, y, z] vertices", Kind::Number(-1e6, 1e6))
            .map(|v| ModelPoint(v.into()))
    };
    let vertices: Vec<ModelPoint> = value.items().iter().map(vertex).collect::<Result<_>>()?;
    let count = vertices.len();
    let vertices = vertices.try_into().map_err(|_| {
        value
            .error(format!("{name} needs four vertices, not {count}"))
            .hint("write [[x, y, z], [x, y, z], [x, y, z], [x, y, z]]")
    })?;
    let quad = Quad::fit(vertices).ok_or_else(|| {
        value
            .error("these corners lie on one line, so they enclose no glass")
            .hint("check for a repeated vertex")
    })?;
    check_sides(quad.size, value)?;
    Ok(quad)
}

/// `corners` wins over a width in the same file, and a flag wins over the file.
fn resized_by_flags(quad: Quad, draft: &Draft) -> Result<Quad> {
    let mut size = quad.size;
    for (side, key) in [(&mut size.x, &keys::WIDTH), (&mut size.y, &keys::HEIGHT)] {
        let number = draft.table.number(key)?;
        if draft.table.get(key).is_some_and(|value| value.origin.is_flag()) {
            *side = number;
        }
    }
    Ok(if size == quad.size { quad } else { quad.resized(size) })
}

/// The outline in fractions, or `None` for the quad's own.
fn read_shape(value: &Value) -> Result<Option<Vec<DVec2>>> {
    if !value.spelling().starts_with('[') {
        return Ok((value.word::<Shape>()? == Shape::Ellipse).then(ellipse));
    }
    let items = value.items();
    if !(3..=limits::SHAPE_POINTS).contains(&items.len()) {
        let message = format!(
            "an outline needs from 3 to {} points, not {}",
            limits::SHAPE_POINTS,
            items.len()
        );
        return Err(value.error(message).hint("a triangle is [[0, 0], [1, 0], [0.5, 1]]"));
    }
    let points: Vec<DVec2> =
        items.iter().map(|item| item.fractions(&keys::SHAPE)).collect::<Result<_>>()?;
    let hull = polygon::hull(&points);
    if polygon::area(&hull) < 1e-6 {
        return Err(value
            .error("this outline encloses no area")
            .hint("its points lie on one line"));
    }
    if crosses_itself(&points) {
        return Err(value
            .error("this outline crosses itself")
            .hint("list its points in order around the edge"));
    }
    if let Some(dent) = points.iter().position(|&point| polygon::depth(&hull, point) > 1e-9) {
        return Err(items[dent]
            .error("this outline is concave here")
            .hint("a shape must be convex: move the point out, or drop it"));
    }
    Ok(Some(hull))
}

fn crosses_itself(points: &[DVec2]) -> bool {
    let straddles = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < -1e-18
    };
    polygon::sides(points).any(|first| {
        polygon::sides(points).any(|second| straddles(first, second) && straddles(second, first))
    })
}

/// A polygon with the ellipse's own area. Its sides, not its corners, face the axes, which keeps
/// it inside the pane's rectangle.
fn ellipse() -> Vec<DVec2> {
    const SIDES: u32 = 96;
    let step = TAU / f64::from(SIDES);
    let radius = 0.5 * (step / libm::sin(step)).sqrt();
    (0..SIDES)
        .map(|side| DVec2::from_angle((f64::from(side) + 0.5) * step) * radius + 0.5)
        .collect()
}
