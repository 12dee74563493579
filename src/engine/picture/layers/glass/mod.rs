//! The glass: its fill or its picture, and then its cracks or its outlines.

mod crack_light;
mod cracks;
mod frost;
mod glint;
mod outline;
mod patch;
mod shard_view;

use glint::Glint;
use shard_view::ShardView;

use super::cell_view::CellView;
use crate::engine::drawing::Mark;
use crate::engine::scene::Layer;

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let shards =
        Vec::from_iter(view.snapshot.shards.iter().map(|shard| ShardView::new(view, shard)));
    let lines = match view.is_plain() {
        true => shards.iter().map(|shard| outline::plain(view, shard)).collect(),
        false => cracks::of_each(view, &shards),
    };
    let mut shards =
        Vec::from_iter(shards.into_iter().zip(lines).filter(|(shard, _)| shard.presence > 0.0));
    let image = view.scene.pane.image.as_ref();
    if image.is_some() {
        shards.sort_by_cached_key(|(shard, _)| far_to_near(view, shard));
    }
    let glint = view.shows(Layer::Glint).then(|| Glint::new(view));
    // What lies in one layer hides nothing of itself: all its lines go over all its fills.
    let is_one_layer = |a: &ShardView<'_>, b: &ShardView<'_>| {
        image.is_none() || (!view.is_plain() && a.is_part_of_pane() && b.is_part_of_pane())
    };
    for layer in shards.chunk_by_mut(|(a, _), (b, _)| is_one_layer(a, b)) {
        let each = || layer.iter().map(|(shard, _)| shard);
        if let Some(image) = image {
            patch::draw(view, each(), image, marks);
        }
        for shard in each() {
            glint.iter().for_each(|glint| glint.draw(shard, marks));
        }
        each().for_each(|shard| frost::flakes(view, shard, marks));
        each().for_each(|shard| frost::streaks(view, shard, marks));
        layer.iter_mut().for_each(|(_, lines)| marks.append(lines));
    }

    for speck in &view.snapshot.specks {
        let streak = view.camera.segment([speck.at, speck.at + speck.velocity * 0.012]);
        marks.extend(streak.map(|ends| Mark::segment(ends, view.pen(1.3, speck.life.sqrt()))));
    }
}

/// By side of the pane first, since the centre of a large shard says little about a small one beside it.
fn far_to_near(view: &CellView<'_>, shard: &ShardView<'_>) -> (i64, i64) {
    let (front, centre) = (view.plane.front(), shard.shard.centre());
    if !view.is_plain() && shard.is_part_of_pane() {
        return (0, i64::MIN);
    }
    let toward_camera = front * front.dot(view.camera.eye.position - view.plane.origin).signum();
    let side = ((centre - view.plane.origin).dot(toward_camera) * 1e6) as i64;
    (
        if shard.shard.state.has_left() { side.signum() } else { 0 },
        (-view.camera.depth(centre) * 1e6) as i64,
    )
}
