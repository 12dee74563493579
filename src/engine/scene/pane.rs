//! The pane: its quad, its outline and its place in the world.

use glam::{DQuat, DVec2, DVec3};

use super::moulding::Moulding;
use super::names::Variant;
use super::outline;
use super::settings::{DEFAULT_HEIGHT, DEFAULT_WIDTH, PaneSettings};
use super::values::Vertex;
use super::wall::{Opening, Wall};
use crate::engine::error::{Error, Result};
use crate::engine::geometry::{
    Attitude, ModelPoint, PanePoint, Placement, Pose, Quad, WorldPoint, polygon,
};
use crate::engine::units::limits::{PANE_SIDE_MAX, PANE_SIDE_MIN};
use crate::engine::units::{Metres, Size, rounded};

/// The default pane's area in square metres, for which the radial constants are tuned.
const REFERENCE_AREA: f64 = 3.6;

/// The default pane is this many metres thick.
const THICKNESS: f64 = 0.008;

/// A shop window stands low, which keeps its fallen glass in a close picture.
const SILL: Metres = Metres(0.3);
const GRID_SILL: Metres = Metres(0.8);

/// A quad and the pose that stands it in the world: all that the games know of a window.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Window {
    pub quad: Quad,
    /// It takes model space to the world.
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

    pub fn placement(&self) -> Placement {
        self.plane().placement()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Pane {
    pub window: Window,
    pub attitude: Attitude,
    /// The edge of the glass: convex and counter-clockwise.
    pub outline: Vec<PanePoint>,
    pub thickness: Metres,
    pub moulding: Moulding,
    pub is_framed: bool,
    pub wall: Option<Wall>,
    /// Whether it has a wall, or lacks one only because it is not upright. The defaults of its hits
    /// follow from this, so that they are the same at any pitch.
    pub is_in_building: bool,
    /// The scale is asked for often, and is slow to work out for a shape of many points.
    scale: f64,
}

impl Pane {
    pub(super) fn new(
        settings: &PaneSettings,
        variant: Variant,
        has_floor: bool,
        image: Option<Size>,
    ) -> Result<Self> {
        let quad = match &settings.corners {
            Some(corners) => stretched(quad_of(corners)?, settings),
            None => Quad::upright(size_of(settings, image)?),
        };
        let attitude = Attitude { yaw: settings.yaw, pitch: settings.pitch, roll: settings.roll };
        let outline = match outline::of(&settings.shape)? {
            None => quad.outline(),
            Some(_) if variant.grid().is_some() => {
                let message = format!(
                    "the {variant} variant cannot have a shape: the games break quads alone"
                );
                let hint = "use radial, tempered or laminated, or leave out pane.shape";
                return Err(Error::in_key("pane.shape", message).hint(hint));
            }
            Some(fractions) => fractions.into_iter().map(|point| point * quad.size).collect(),
        };
        let is_grid = variant.grid().is_some();
        let Metres(sill) = settings.sill.unwrap_or(if is_grid { GRID_SILL } else { SILL });
        let window = Window::standing(quad, attitude.rotation(), sill);
        let scale = (polygon::area(&outline) / REFERENCE_AREA).sqrt();
        let thickness = settings.thickness.unwrap_or(Metres(THICKNESS * scale));
        let moulding = Moulding::around(&outline, scale, thickness);
        let is_framed = settings.framed;
        let opening = Opening {
            plane: window.placement(),
            outline: &moulding.outer,
            half_depth: moulding.half_depth,
            scale,
            is_framed,
            has_floor,
        };
        let wall = if is_grid { None } else { Wall::around(&opening, settings.wall)? };
        let is_in_building = !is_grid && is_framed && has_floor && settings.wall != Some(false);
        Ok(Self {
            window,
            attitude,
            outline,
            thickness,
            moulding,
            is_framed,
            wall,
            is_in_building,
            scale,
        })
    }

    pub fn size(&self) -> DVec2 {
        self.window.quad.size
    }

    pub fn area(&self) -> f64 {
        polygon::area(&self.outline)
    }

    /// How many times larger than on the default pane a length should be.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Returns where the unbroken glass is.
    pub fn placement(&self) -> Placement {
        self.window.placement()
    }

    /// Returns the point at these fractions of the width and the height.
    pub fn point(&self, fractions: DVec2) -> WorldPoint {
        self.placement().point(fractions * self.size())
    }

    pub fn middle(&self) -> WorldPoint {
        self.point(DVec2::splat(0.5))
    }
}

fn given_size(settings: &PaneSettings) -> DVec2 {
    DVec2::new(
        settings.width.unwrap_or(DEFAULT_WIDTH).0,
        settings.height.unwrap_or(DEFAULT_HEIGHT).0,
    )
}

/// A side that is left out follows the picture's proportions.
fn size_of(settings: &PaneSettings, image: Option<Size>) -> Result<DVec2> {
    let size = given_size(settings);
    let Some(image) = image else { return Ok(size) };
    let aspect = f64::from(image.width) / f64::from(image.height);
    let size = match (settings.width, settings.height) {
        (Some(_), Some(_)) => size,
        (Some(_), None) => size.with_y(size.x / aspect),
        (None, Some(_)) => size.with_x(size.y * aspect),
        (None, None) => DVec2::new(aspect, 1.0) * (size.x / aspect.max(1.0)),
    };
    check_sides(size, "pane.image")
        .map_err(|error| error.hint("give both pane.width and pane.height"))?;
    Ok(size)
}

/// Whether each side is within the limits, give or take rounding.
pub fn is_allowed_size(size: DVec2) -> bool {
    size.min_element() > PANE_SIDE_MIN - 1e-9 && size.max_element() < PANE_SIDE_MAX + 1e-9
}

fn check_sides(size: DVec2, cause: &'static str) -> Result<()> {
    if is_allowed_size(size) {
        return Ok(());
    }
    let (width, height) = (rounded(size.x, 4), rounded(size.y, 4));
    let rule = format!("a side must be from {PANE_SIDE_MIN} to {PANE_SIDE_MAX} m");
    Err(Error::in_key(cause, format!("this makes the pane {width} × {height} m; {rule}")))
}

fn quad_of(corners: &[Vertex]) -> Result<Quad> {
    const KEY: &str = "pane.corners";
    let vertices: [Vertex; 4] = corners.try_into().map_err(|_| {
        Error::in_key(KEY, format!("{KEY} needs four vertices, not {}", corners.len()))
            .hint("write [[x, y, z], [x, y, z], [x, y, z], [x, y, z]]")
    })?;
    let quad =
        Quad::fit(vertices.map(|Vertex(vertex)| ModelPoint(vertex.into()))).ok_or_else(|| {
            Error::in_key(KEY, "these corners lie on one line, so they enclose no glass")
                .hint("check for a repeated vertex")
        })?;
    check_sides(quad.size, KEY)?;
    Ok(quad)
}

fn stretched(quad: Quad, settings: &PaneSettings) -> Quad {
    let is_given =
        [settings.width, settings.height].map(|side| settings.stretch_corners && side.is_some());
    let size = DVec2::select(is_given.into(), given_size(settings), quad.size);
    if size == quad.size { quad } else { quad.resized(size) }
}
