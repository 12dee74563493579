//! The shards in the frame whose release is timed.

use crate::engine::units::{Seconds, ShardId};

#[derive(Debug, Clone, Copy)]
pub struct Release {
    pub time: Seconds,
    pub shard: ShardId,
}

/// The releases that are still to come, with the soonest last.
#[derive(Debug, Default)]
pub struct Releases(Vec<Release>);

impl Releases {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, releases: &[Release]) {
        self.0.extend(releases);
        self.0.sort_by(|a, b| b.time.0.total_cmp(&a.time.0).then(b.shard.cmp(&a.shard)));
    }

    pub fn take_due(&mut self, now: Seconds) -> Vec<ShardId> {
        let first_due = self.0.partition_point(|release| !now.has_reached(release.time));
        self.0.drain(first_due..).map(|release| release.shard).collect()
    }

    pub fn keep_only(&mut self, is_kept: impl Fn(ShardId) -> bool) {
        self.0.retain(|release| is_kept(release.shard));
    }
}
