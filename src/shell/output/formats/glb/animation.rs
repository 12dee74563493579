//! The break as one animation. glTF cannot hide a node, so one is shrunk out of sight.

use gltf_json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Animation, Index, Node};

use super::document::{BufferUse, GlbFile};
use crate::engine::solid::{BakedNode, Transform};

/// The scale of a shard that is not there. Godot refuses zero, since it has no inverse.
pub const HIDDEN: [f32; 3] = [1e-4; 3];
/// Blender merges keys that are much closer than this many seconds.
const SHORTEST_STEP: f64 = 0.001;
/// The most that a swelling shard's scale changes by in one step.
const LARGEST_SWELL: f64 = 0.004;

pub struct Channels {
    animation: Animation,
    /// The animation is this many seconds long.
    length: f64,
}

impl Channels {
    pub fn new(length: f64) -> Self {
        let name = Some("break".into());
        let animation = Animation {
            name,
            channels: Vec::new(),
            samplers: Vec::new(),
            extensions: None,
            extras: Default::default(),
        };
        Self { animation, length }
    }

    /// Returns the animation, or `None` where nothing moves.
    pub fn into_animation(self) -> Option<Animation> {
        Some(self.animation).filter(|animation| !animation.channels.is_empty())
    }

    pub fn add(&mut self, file: &mut GlbFile, node: Index<Node>, baked: &BakedNode) {
        let moves = keys(baked, |transform| transform.translation.as_vec3().into());
        self.channel::<3>(file, node, Property::Translation, Interpolation::Linear, moves);
        let turns = keys(baked, |transform| transform.rotation.as_quat().into());
        self.channel::<4>(file, node, Property::Rotation, Interpolation::Linear, turns);
        let scales =
            scale_steps(baked, self.length).into_iter().map(|(time, scale)| (time as f32, scale));
        self.channel(file, node, Property::Scale, Interpolation::Step, scales.collect());
    }

    /// Adds the keys of one of a node's properties, unless it never changes.
    fn channel<const N: usize>(
        &mut self,
        file: &mut GlbFile,
        node: Index<Node>,
        property: Property,
        interpolation: Interpolation,
        mut keys: Vec<(f32, [f32; N])>,
    ) {
        if keys.iter().all(|(_, value)| *value == keys[0].1) {
            return;
        }
        // Of two at one time, the later stays.
        keys.reverse();
        keys.dedup_by_key(|(time, _)| *time);
        let (times, values): (Vec<_>, Vec<_>) =
            keys.into_iter().rev().map(|(time, value)| ([time], value)).unzip();
        let sampler = Sampler {
            input: file.floats(&times, BufferUse::Times),
            output: file.floats(&values, BufferUse::Keys),
            interpolation: Valid(interpolation),
            extensions: None,
            extras: Default::default(),
        };
        let sampler = Index::push(&mut self.animation.samplers, sampler);
        let target =
            Target { node, path: Valid(property), extensions: None, extras: Default::default() };
        self.animation.channels.push(Channel {
            sampler,
            target,
            extensions: None,
            extras: Default::default(),
        });
    }
}

/// A shard must appear and vanish at once, so its scale goes in steps and is never interpolated.
/// One of the games' shards swells as well, which takes many small steps.
fn scale_steps(baked: &BakedNode, length: f64) -> Vec<(f64, [f32; 3])> {
    let since = baked.since.unwrap_or(0.0);
    let until = baked.until.unwrap_or(length);
    let mut steps = Vec::from_iter(baked.since.map(|_| (0.0, HIDDEN)));
    let mut latest = since;
    let mut shown = baked.keys[0].1.scale;
    steps.push((since, shown.as_vec3().into()));
    for [(start, from), (end, to)] in baked.keys.array_windows() {
        let count = (from.scale.distance(to.scale) / LARGEST_SWELL).ceil();
        for step in 1..=count as u32 {
            let part = f64::from(step) / count;
            let time = start + part * (end - start);
            let scale = from.scale.lerp(to.scale, part);
            let has_room = time >= latest + SHORTEST_STEP && time + SHORTEST_STEP <= until;
            if has_room && scale.distance(shown) > LARGEST_SWELL / 2.0 {
                latest = time;
                shown = scale;
                steps.push((time, scale.as_vec3().into()));
            }
        }
    }
    let last = if baked.until.is_some() { HIDDEN } else { shown.as_vec3().into() };
    steps.push((until, last));
    // The last key keeps the animation as long as the scene, where all is at rest before the end.
    if until + SHORTEST_STEP <= length {
        steps.push((length, last));
    }
    steps
}

fn keys<const N: usize>(
    baked: &BakedNode,
    value: impl Fn(&Transform) -> [f32; N],
) -> Vec<(f32, [f32; N])> {
    baked.keys.iter().map(|(time, transform)| (*time as f32, value(transform))).collect()
}
