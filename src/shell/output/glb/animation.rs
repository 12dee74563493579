//! The break as one animation. A node is hidden by a scale of zero.

use glam::DVec3;
use gltf_json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Animation, Index, Node};

use super::document::{GlbFile, Use};
use crate::engine::solid::{BakedShard, Transform};

const HIDDEN: [f32; 3] = [0.0; 3];

pub struct Channels {
    animation: Animation,
    /// Seconds.
    length: f32,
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
        Self { animation, length: length as f32 }
    }

    /// `None` where nothing moves.
    pub fn into_animation(self) -> Option<Animation> {
        Some(self.animation).filter(|animation| !animation.channels.is_empty())
    }

    pub fn add(&mut self, file: &mut GlbFile, node: Index<Node>, shard: &BakedShard) {
        let moves = keys(shard, |transform| transform.translation.as_vec3().into());
        self.channel::<3>(file, node, Property::Translation, Interpolation::Linear, moves);
        let turns = keys(shard, |transform| transform.rotation.as_quat().into());
        self.channel::<4>(file, node, Property::Rotation, Interpolation::Linear, turns);

        let mut scales = keys(shard, |transform| transform.scale.as_vec3().into());
        let swells = shard.keys.iter().any(|(_, transform)| transform.scale != DVec3::ONE);
        let [first, last] = [scales[0].1, scales[scales.len() - 1].1];
        if !swells {
            scales = vec![(0.0, first)];
        }
        // One that swells is interpolated, so each of its steps is two keys with no time between them.
        if let Some(since) = shard.since.map(|time| time as f32) {
            scales.retain(|&(time, _)| time > since);
            scales
                .splice(..0, [(0.0, HIDDEN), (since.next_down().max(0.0), HIDDEN), (since, first)]);
        }
        match shard.until.map(|time| time as f32) {
            Some(until) => {
                scales.retain(|&(time, _)| time < until);
                scales.extend([
                    (until.next_down().max(0.0), last),
                    (until, HIDDEN),
                    (self.length, HIDDEN),
                ]);
            }
            None => scales.push((self.length, last)),
        }
        let interpolation = if swells { Interpolation::Linear } else { Interpolation::Step };
        self.channel(file, node, Property::Scale, interpolation, scales);
    }

    /// It is left out where it never changes.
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
            input: file.floats(&times, Use::Times),
            output: file.floats(&values, Use::Keys),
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

fn keys<const N: usize>(
    shard: &BakedShard,
    value: impl Fn(&Transform) -> [f32; N],
) -> Vec<(f32, [f32; N])> {
    shard.keys.iter().map(|(time, transform)| (*time as f32, value(transform))).collect()
}
