//! Dropping frames from an animation that is too fast for its format.

use crate::engine::raster::Frame;
use crate::shell::output::sink;
use crate::shell::output::sink::FrameData;

/// Those of `batch` whose places are kept, in a sequence of `count`. The last place that is kept
/// gets the last frame, since that stays on the screen.
pub fn thinned(
    batch: &[FrameData],
    count: usize,
    is_kept: impl Fn(usize) -> bool,
) -> Vec<(usize, &Frame)> {
    let last = (0..count).rfind(|&index| is_kept(index)).unwrap_or(0);
    let place = |index| {
        if index + 1 == count {
            Some(last)
        } else {
            (index < last && is_kept(index)).then_some(index)
        }
    };
    sink::frames(batch)
        .into_iter()
        .filter_map(|(index, frame)| Some((place(index)?, frame)))
        .collect()
}
