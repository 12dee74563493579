//! Binary glTF: a node for each shard, each projectile and the frame, and the break as one
//! animation.

mod animation;
mod document;
mod materials;

use std::io;

use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::scene::UnitQuaternion;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Material, Node, Scene};

use crate::engine::solid::{Baked, BakedNode, Mesh};
use crate::shell::output::encoded_file::EncodedFile;
use crate::shell::output::format::{Content, Format};
use crate::shell::output::write::syntax::Syntax;
use animation::{Channels, HIDDEN};
use document::{BufferUse, GlbFile};

pub static GLB: Format = Format {
    content: Content::Solid,
    memory: |load| {
        load.shards * if load.is_still { BYTES_PER_STILL_MESH } else { BYTES_PER_ANIMATED_MESH }
    },
    memory_hint: "make fewer shards, as with a larger tempered.fragment_size or a lower radial.crack_density",
    ..Format::new(&["glb"], |target, sequence| {
        EncodedFile::open(target, Syntax::Glb, sequence.baked.as_deref().map(encode))
    })
};

/// Every shard's mesh is held until the file is written.
const BYTES_PER_STILL_MESH: usize = 17_500;
const BYTES_PER_ANIMATED_MESH: usize = 50_000;

/// A mesh, and what it is made of.
type Part<'a> = (&'a Mesh, Index<Material>);

fn encode(baked: &Baked) -> io::Result<Vec<u8>> {
    let mut file = GlbFile::default();
    let mut channels = Channels::new(baked.length);
    let glass = materials::glass(&mut file, baked)?;
    let has_words = baked.shards.iter().any(|shard| shard.lettering.is_some());
    let paint = has_words.then(|| materials::lettering(&mut file));
    let mut shards = Vec::new();
    for shard in &baked.shards {
        let mut parts = vec![(&shard.mesh, glass)];
        parts.extend(shard.lettering.as_ref().zip(paint));
        shards.push(animated(&mut file, &mut channels, shard, &parts));
    }
    let children = Some(shards).filter(|shards| !shards.is_empty());
    let mut nodes =
        vec![file.root.push(Node { name: Some("glass".into()), children, ..Node::default() })];
    if let Some(mesh) = &baked.frame {
        let material = materials::frame(&mut file);
        let frame = node(&mut file, "frame", &[(mesh, material)]);
        nodes.push(file.root.push(frame));
    }
    if !baked.projectiles.is_empty() {
        let material = materials::projectile(&mut file);
        for projectile in &baked.projectiles {
            nodes.push(animated(
                &mut file,
                &mut channels,
                projectile,
                &[(&projectile.mesh, material)],
            ));
        }
    }
    file.root.animations.extend(channels.into_animation());
    file.root.scene = Some(file.root.push(Scene {
        name: None,
        nodes,
        extensions: None,
        extras: Default::default(),
    }));
    file.into_bytes()
}

fn animated(
    file: &mut GlbFile,
    channels: &mut Channels,
    baked: &BakedNode,
    parts: &[Part<'_>],
) -> Index<Node> {
    let (_, first) = baked.keys[0];
    let node = Node {
        translation: Some(first.translation.as_vec3().into()),
        rotation: Some(UnitQuaternion(first.rotation.as_quat().into())),
        scale: Some(if baked.since.is_some() { HIDDEN } else { first.scale.as_vec3().into() }),
        ..node(file, &baked.name, parts)
    };
    let node = file.root.push(node);
    channels.add(file, node, baked);
    node
}

fn primitive(file: &mut GlbFile, (mesh, material): Part<'_>) -> Primitive {
    let attributes = [
        (Semantic::Positions, file.floats(&mesh.positions, BufferUse::Positions)),
        (Semantic::Normals, file.floats(&mesh.normals, BufferUse::Attribute)),
        (Semantic::TexCoords(0), file.floats(&mesh.uvs, BufferUse::Attribute)),
    ];
    Primitive {
        attributes: attributes.map(|(semantic, accessor)| (Valid(semantic), accessor)).into(),
        indices: Some(file.indices(&mesh.indices)),
        material: Some(material),
        mode: Valid(Mode::Triangles),
        targets: None,
        extensions: None,
        extras: Default::default(),
    }
}

fn node(file: &mut GlbFile, name: &str, parts: &[Part<'_>]) -> Node {
    let name = Some(name.to_owned());
    let mesh = gltf_json::Mesh {
        name: name.clone(),
        primitives: parts.iter().map(|&part| primitive(file, part)).collect(),
        weights: None,
        extensions: None,
        extras: Default::default(),
    };
    Node { name, mesh: Some(file.root.push(mesh)), ..Node::default() }
}
