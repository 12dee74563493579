//! Each breakable window of a map, run through the same rebuild as a render.

use std::collections::BTreeSet;
use std::path::Path;

use glam::DVec3;
use serde::{Serialize, Serializer};

use super::col::CollisionMesh;
use super::ipl::Instance;
use super::lines::ModelKey;
use super::load::Map;
use crate::engine::geometry::{ModelPoint, Quad, WorldPoint};
use crate::engine::scene::{GridVariant, Window};
use crate::engine::sim::{RebuildErrors, Rebuilt};
use crate::engine::units::Metres;
use crate::engine::units::limits::FARTHEST_VERTEX;

const GTA3_GLASS: [&str; 8] = [
    "glassfx1",
    "glassfx2",
    "glassfx3",
    "glassfx4",
    "glassfx55",
    "glassfxsub1",
    "glassfxsub2",
    "glassfx_composh",
];

/// Its fields, as JSON, are a promise.
#[derive(Debug, Serialize)]
pub struct Audit {
    pub variant: GridVariant,
    pub panes: Vec<AuditedPane>,
    pub skipped: Vec<Skipped>,
    /// The game whose map it is.
    #[serde(skip)]
    pub game: GridVariant,
    /// The code that `variant` comes to on that game.
    #[serde(skip)]
    pub code: GridVariant,
    #[serde(skip)]
    pub warnings: BTreeSet<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Listing {
    pub model: String,
    pub file: String,
    pub line: usize,
}

#[derive(Debug, Serialize)]
pub struct AuditedPane {
    #[serde(flatten)]
    pub listing: Listing,
    pub position: WorldPoint,
    pub width: Metres,
    pub height: Metres,
    #[serde(flatten)]
    pub errors: RebuildErrors,
    pub faults: Vec<Fault>,
    #[serde(skip)]
    pub collision: Collision,
}

#[derive(Debug, Serialize)]
pub struct Skipped {
    #[serde(flatten)]
    pub listing: Listing,
    pub reason: &'static str,
    /// Whether a mod has placed it, or has brought its collision model.
    #[serde(skip)]
    pub is_of_a_mod: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Stretched,
    Misplaced,
    NoShards,
}

impl Fault {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stretched => "stretched",
            Self::Misplaced => "misplaced",
            Self::NoShards => "no-shards",
        }
    }
}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// What the glass code is given for one window.
#[derive(Debug, Clone, Copy)]
pub struct Collision {
    pub window: Window,
    pub faces: usize,
}

impl Collision {
    pub fn faults(&self, variant: GridVariant) -> Vec<Fault> {
        let rebuilt = Rebuilt::new(variant, &self.window);
        let errors = rebuilt.errors();
        let checks = [
            (Fault::Stretched, errors.is_stretched()),
            (Fault::Misplaced, errors.is_misplaced()),
            (
                Fault::NoShards,
                rebuilt.has_collapsed() || (counts_faces(variant) && self.faces != 2),
            ),
        ];
        checks.into_iter().filter(|(_, has)| *has).map(|(fault, _)| fault).collect()
    }
}

/// Vice City brought in the check for two triangles.
fn counts_faces(code: GridVariant) -> bool {
    matches!(code, GridVariant::ViceCity | GridVariant::SanAndreas)
}

impl Audit {
    /// Judges every window of `map` by the code of `variant`. `also_glass` names further models to
    /// take for glass.
    pub fn new(map: &Map, variant: GridVariant, also_glass: &[String]) -> Self {
        let mut glass: BTreeSet<ModelKey> = map
            .extra_glass
            .iter()
            .cloned()
            .chain(also_glass.iter().map(|name| ModelKey::new(name)))
            .collect();
        if map.game() == GridVariant::ViceCity {
            glass.extend(
                map.definitions
                    .values()
                    .filter(|model| model.has_glass_flag)
                    .map(|model| ModelKey::new(&model.name)),
            );
        } else {
            glass.extend(GTA3_GLASS.map(ModelKey::new));
        }
        let game = map.game();
        let mut warnings = BTreeSet::new();
        let mut code = variant;
        if (variant, game) == (GridVariant::Silentpatch, GridVariant::ViceCity) {
            warnings.insert("SilentPatch mends the glass of GTA III alone, so on this Vice City map it changes nothing".into());
            code = game;
        }
        let mut audit =
            Self { variant, panes: Vec::new(), skipped: Vec::new(), game, code, warnings };
        for (file, instances) in &map.placements {
            for instance in instances {
                let model = map
                    .definitions
                    .get(&instance.id)
                    .map_or(&instance.name, |definition| &definition.name);
                if glass.contains(&ModelKey::new(model)) {
                    audit.add(map, model, file, instance);
                }
            }
        }
        audit
    }

    fn add(&mut self, map: &Map, model: &str, file: &Path, instance: &Instance) {
        let listing =
            Listing { model: model.into(), file: file.display().to_string(), line: instance.line };
        let key = ModelKey::new(model);
        if map.objects.as_ref().is_some_and(|objects| !objects.contains(&key)) {
            self.warnings.insert(format!("object.dat does not list {model}, so it is a building and the game will not break it"));
        }
        let is_bare = |mesh: &CollisionMesh| mesh.vertices.len() < 4 && mesh.faces != 2;
        if counts_faces(self.code)
            && map.meshes.get(&key).and_then(Option::as_ref).is_some_and(is_bare)
        {
            self.warnings.insert(format!(
                "the COL record of {model} has no quad, so the game will make no shards of it"
            ));
        }
        match collision(map, model, instance) {
            Err(reason) => {
                let is_of_a_mod = map.is_of_a_mod(file)
                    || map.mesh_files.get(&key).is_some_and(|file| map.is_of_a_mod(file));
                self.skipped.push(Skipped { listing, reason, is_of_a_mod });
            }
            Ok(collision) => self.panes.push(AuditedPane {
                listing,
                position: WorldPoint(instance.position),
                width: Metres(collision.window.quad.size.x),
                height: Metres(collision.window.quad.size.y),
                errors: Rebuilt::new(self.code, &collision.window).errors(),
                faults: collision.faults(self.code),
                collision,
            }),
        }
    }

    pub fn faulty(&self) -> impl Iterator<Item = &AuditedPane> {
        self.panes.iter().filter(|pane| !pane.faults.is_empty())
    }
}

fn collision(map: &Map, model: &str, instance: &Instance) -> Result<Collision, &'static str> {
    let record = map.meshes.get(&ModelKey::new(model)).ok_or("no COL record has this name")?;
    let mesh = record.as_ref().ok_or("its COL record is damaged")?;
    let vertices: [DVec3; 4] =
        *mesh.vertices.first_chunk().ok_or("its COL record has fewer than four vertices")?;
    if !vertices.iter().all(|vertex| vertex.length() < FARTHEST_VERTEX) {
        return Err("its COL vertices are not usable numbers");
    }
    let quad =
        Quad::fit(vertices.map(ModelPoint)).ok_or("its first four COL vertices lie on one line")?;
    // No figure depends on where a window stands.
    Ok(Collision { window: Window::standing(quad, instance.rotation, 0.0), faces: mesh.faces })
}
