//! glTF files, read back with the `gltf` crate.

use std::collections::BTreeMap;

use glam::{DAffine3, DQuat, DVec2, DVec3, DVec4, Vec3, Vec4};
use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};
use gltf::{Gltf, Node};

use crate::support::Sandbox;

fn exported(sandbox: &Sandbox, flags: &str) -> Gltf {
    Gltf::from_slice(&sandbox.run(&format!("render {flags} -o - --format glb")).stdout).unwrap()
}

struct Curve {
    property: Property,
    is_stepped: bool,
    keys: Vec<(f32, DVec4)>,
}

impl Curve {
    fn at(&self, time: f32) -> DVec4 {
        let next = self.keys.partition_point(|(key, _)| *key <= time);
        let (since, from) = self.keys[next.saturating_sub(1)];
        let to = self.keys.get(next);
        let Some(&(until, to)) = to.filter(|_| next > 0 && !self.is_stepped) else { return from };
        let part = f64::from((time - since) / (until - since));
        match self.property {
            Property::Rotation => DQuat::from_vec4(from)
                .normalize()
                .slerp(DQuat::from_vec4(to).normalize(), part)
                .into(),
            _ => from.lerp(to, part),
        }
    }
}

/// Each node that shows at `time`, by name, with its place in the simulation's world.
fn shown(file: &Gltf, time: f64) -> BTreeMap<String, (Node<'_>, DAffine3)> {
    let mut curves: BTreeMap<usize, Vec<Curve>> = BTreeMap::new();
    for channel in file.animations().flat_map(|animation| animation.channels()) {
        let reader = channel.reader(|_| file.blob.as_deref());
        let values: Vec<Vec4> = match reader.read_outputs().unwrap() {
            ReadOutputs::Translations(values) | ReadOutputs::Scales(values) => {
                values.map(|value| Vec3::from(value).extend(0.0)).collect()
            }
            ReadOutputs::Rotations(values) => values.into_f32().map(Vec4::from).collect(),
            ReadOutputs::MorphTargetWeights(_) => panic!("nothing morphs"),
        };
        let keys = Vec::from_iter(
            reader.read_inputs().unwrap().zip(values.iter().map(|value| value.as_dvec4())),
        );
        assert!(keys.is_sorted_by(|(a, _), (b, _)| a < b));
        let property = channel.target().property();
        let is_stepped = channel.sampler().interpolation() == Interpolation::Step;
        curves.entry(channel.target().node().index()).or_default().push(Curve {
            property,
            is_stepped,
            keys,
        });
    }
    let nodes = file.nodes().filter(|node| node.mesh().is_some()).filter_map(|node| {
        let value = |property, own: Vec4| {
            let curve = curves
                .get(&node.index())
                .into_iter()
                .flatten()
                .find(|curve| curve.property == property);
            curve.map_or(own.as_dvec4(), |curve| curve.at(time as f32))
        };
        let (translation, rotation, scale) = node.transform().decomposed();
        let scale = value(Property::Scale, Vec3::from(scale).extend(0.0)).truncate();
        let rotation = DQuat::from_vec4(value(Property::Rotation, rotation.into())).normalize();
        let translation =
            value(Property::Translation, Vec3::from(translation).extend(0.0)).truncate();
        let z_up = DAffine3::from_rotation_x(std::f64::consts::FRAC_PI_2);
        let place = z_up * DAffine3::from_scale_rotation_translation(scale, rotation, translation);
        (scale.max_element() > 0.001).then(|| (node.name().unwrap().to_owned(), (node, place)))
    });
    nodes.collect()
}

/// Returns a node's vertices, each with its UV, and its triangles.
fn mesh(file: &Gltf, node: &Node<'_>) -> (Vec<(DVec3, DVec2)>, Vec<u32>) {
    let primitive = node.mesh().unwrap().primitives().next().unwrap();
    let reader = primitive.reader(|_| file.blob.as_deref());
    let positions =
        reader.read_positions().unwrap().map(|position| Vec3::from(position).as_dvec3());
    let uvs =
        reader.read_tex_coords(0).unwrap().into_f32().map(|uv| glam::Vec2::from(uv).as_dvec2());
    (positions.zip(uvs).collect(), reader.read_indices().unwrap().into_u32().collect())
}

#[test]
fn the_animation_has_each_shard_where_inspect_does_at_any_time() {
    let sandbox = Sandbox::new();
    for (flags, is_straight) in [
        ("--strength smash --yaw -35", false),
        ("--variant tempered --set tempered.fragment_size=0.12", false),
        ("--variant laminated --strength bullet", false),
        ("--strength smash --look plain --pitch 20", true),
        ("--variant gta3 --yaw -35 --set pane.sill=4", true),
    ] {
        let file = exported(&sandbox, flags);
        for time in [0.2, 0.2571, 0.4133, 0.7777, 1.6] {
            let state = sandbox.inspect(&format!("{flags} --at {time}"));
            let nodes = shown(&file, time);
            let others = nodes.keys().filter(|name| !name.starts_with("projectile_"));
            assert_eq!(others.count(), state.shards.len() + 1, "{flags} at {time}");
            for shard in &state.shards {
                let (node, place) = &nodes[&format!("shard_{}", shard.id)];
                assert!(
                    place.translation.distance(shard.centre()) < 0.02,
                    "{flags}: shard {} at {time}",
                    shard.id
                );
                let vertices = Vec::from_iter(
                    mesh(&file, node).0.iter().map(|(point, _)| place.transform_point3(*point)),
                );
                let has_vertex =
                    |corner: &DVec3| vertices.iter().any(|vertex| vertex.distance(*corner) < 0.012);
                assert!(
                    !is_straight || shard.corners().iter().all(has_vertex),
                    "{flags}: shard {} at {time}",
                    shard.id
                );
            }
        }
    }
}

#[test]
fn a_projectile_is_a_node_that_goes_where_inspect_has_it() {
    let sandbox = Sandbox::new();
    for flags in ["--yaw 20", "--strength smash", "--strength bullet", "--hit 0.5,0.5,tap,2"] {
        let file = exported(&sandbox, flags);
        let mut seen = 0;
        for time in [0.1, 0.19, 0.21, 0.5, 1.2, 1.9, 2.3] {
            let nodes = shown(&file, time);
            let projectiles = sandbox.projectiles(&format!("{flags} --at {time}"));
            assert_eq!(
                nodes.contains_key("projectile_0"),
                !projectiles.is_empty(),
                "{flags} at {time}"
            );
            for projectile in projectiles {
                let gap = nodes["projectile_0"].1.translation.distance(projectile.position.into());
                assert!(gap < 0.02, "{flags} at {time}: {gap}");
                seen += 1;
            }
        }
        assert!(seen >= 2, "{flags}");
    }
    assert!(!shown(&exported(&sandbox, "--hide projectile"), 0.5).contains_key("projectile_0"));
}

#[test]
fn every_mesh_is_closed_and_the_shards_add_up_to_the_pane() {
    for flags in [
        "--strength smash",
        "--strength bullet --set pane.shape=ellipse",
        "--variant exact",
        "--variant tempered --set tempered.fragment_size=0.1",
    ] {
        let sandbox = Sandbox::new();
        let mut glass = 0.0;
        let file = exported(&sandbox, &format!("{flags} --set pane.thickness=0.001 --at hit"));
        assert_eq!(file.animations().count(), 0);
        for (name, (node, _)) in shown(&file, 0.0) {
            let (vertices, indices) = mesh(&file, &node);
            let mut edges = BTreeMap::<_, i32>::new();
            let mut volume = 0.0;
            for triangle in indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| vertices[index as usize].0);
                volume += a.dot(b.cross(c)) / 6.0;
                for ends in [[a, b], [b, c], [c, a]]
                    .map(|ends| ends.map(|end| end.to_array().map(f64::to_bits)))
                {
                    *edges.entry(ends.min([ends[1], ends[0]])).or_default() +=
                        ends[0].cmp(&ends[1]) as i32;
                }
            }
            assert!(
                edges.values().all(|&balance| balance == 0) && volume > -1e-9,
                "{flags}: {name}"
            );
            glass += if name == "frame" || name == "projectile_0" { 0.0 } else { volume };
        }
        let area = if flags.contains("ellipse") { 0.9 * std::f64::consts::PI } else { 3.6 };
        assert!((glass / 0.001 / area - 1.0).abs() < 0.005, "{flags}: {glass}");
    }
}

#[test]
fn a_picture_is_mapped_as_it_is_on_the_pane_and_clear_glass_transmits() {
    let sandbox = Sandbox::new();
    image::RgbImage::from_fn(24, 15, |x, y| image::Rgb([x as u8, y as u8, 9]))
        .save(sandbox.path("p.png"))
        .unwrap();
    let file = exported(&sandbox, "--image p.png --set pane.framed=false --at 0");
    let (node, place) = shown(&file, 0.0).into_values().next().unwrap();
    for (point, uv) in mesh(&file, &node).0 {
        let point = place.transform_point3(point);
        assert!(uv.distance(DVec2::new((point.x + 1.2) / 2.4, (1.8 - point.z) / 1.5)) < 1e-5);
    }
    let gltf::image::Source::View { view, .. } = file.images().next().unwrap().source() else {
        panic!("it is embedded")
    };
    let embedded =
        image::load_from_memory(&file.blob.as_ref().unwrap()[view.offset()..][..view.length()])
            .unwrap();
    assert!(embedded.into_rgba8() == sandbox.picture("p.png") && file.meshes().count() == 1);
    assert_eq!(
        exported(&sandbox, "--at 0")
            .materials()
            .next()
            .unwrap()
            .transmission()
            .unwrap()
            .transmission_factor(),
        1.0
    );
}

#[test]
fn a_shard_appears_in_one_step_that_no_importer_can_merge_or_refuse() {
    for flags in
        ["--variant gta3 --set hit.0.time=1", "--variant gta3 --reverse", "--strength smash"]
    {
        let file = exported(&Sandbox::new(), flags);
        let channels = file.animations().flat_map(|animation| animation.channels());
        let scales = Vec::from_iter(
            channels.filter(|channel| channel.target().property() == Property::Scale),
        );
        assert!(!scales.is_empty());
        for channel in scales {
            let reader = channel.reader(|_| file.blob.as_deref());
            let times = Vec::from_iter(reader.read_inputs().unwrap());
            let Some(ReadOutputs::Scales(values)) = reader.read_outputs() else { panic!() };
            assert_eq!(channel.sampler().interpolation(), Interpolation::Step);
            assert!(values.flatten().all(|scale| scale > 0.0), "{flags}");
            assert!(times.is_sorted_by(|a, b| b - a > 0.0009), "{times:?}");
        }
        assert!(file.nodes().all(|node| node.transform().decomposed().2[0] > 0.0));
        assert!(
            file.materials().all(|glass| glass.alpha_mode() == gltf::material::AlphaMode::Opaque)
        );
    }
}

#[test]
fn the_animation_follows_speed_and_reverse() {
    let sandbox = Sandbox::new();
    let flags = "--strength smash --duration 1.1 --fps 10";
    let [usual, slowed, reversed] = ["", "--set key.time=0 --set key.speed=0.5", "--reverse"]
        .map(|more| exported(&sandbox, &format!("{flags} {more}")));
    for time in [0.1, 0.331, 0.901] {
        for (file, other_time) in [(&slowed, 2.0 * time), (&reversed, 1.0 - time)] {
            let expected = shown(&usual, time);
            let found = shown(file, other_time);
            assert!(expected.keys().eq(found.keys()), "{time}");
            assert!(
                expected
                    .values()
                    .zip(found.values())
                    .all(|((_, a), (_, b))| a.translation.distance(b.translation) < 0.005)
            );
        }
    }
}

#[test]
fn a_smash_is_under_ten_megabytes_on_any_number_of_threads_and_a_sheet_is_refused() {
    let sandbox = Sandbox::new();
    let [one, three] = [1, 3].map(|threads| {
        sandbox.run(&format!("render --strength smash -j {threads} -o - --format glb")).stdout
    });
    assert!(one == three && one.len() < 10_000_000);
    sandbox.refuses("sheet -o a.glb", &["a .glb cannot hold a sheet", "use render"]);
}
