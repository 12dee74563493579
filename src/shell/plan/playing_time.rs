//! How a figure plays, and how many frames that takes.

use super::figure::{Cell, Figure};
use super::outcome::Outcome;
use crate::engine::ending::last_motion;
use crate::engine::error::{Error, Result};
use crate::engine::scene::{NamedTimes, Pace, Playback, READING_TIME, Scene, Story};
use crate::engine::units::{Seconds, limits};
use crate::engine::words::text::grouped;

/// A sweep goes there and back in this time, unless the scene gives a length.
const SWEEP_LENGTH: Seconds = Seconds(4.0);
/// At the explaining pace, a pile is left in view for this long.
const LOOK_AT_THE_PILE: Seconds = Seconds(0.3);

/// When one cell's break is over.
#[derive(Debug, Clone, Copy)]
pub struct Ending {
    pub end: Seconds,
    /// By then the last glass has landed or gone.
    pub last_motion: Seconds,
}

impl Ending {
    /// `last` is the outcome at the scene's end.
    pub fn of(scene: &Scene, last: &Outcome) -> Self {
        let end = last.snapshot.time;
        Self { end, last_motion: last_motion(scene, end, &last.events) }
    }

    pub fn given(end: Seconds) -> Self {
        Self { end, last_motion: end }
    }
}

/// Whether only a simulation can tell how long the cell plays.
pub fn has_unknown_end(Cell { scene, when }: &Cell) -> bool {
    when.is_none() && scene.cell.end.is_none()
}

/// Returns the count of frames in a still or a sweep, neither of which follows the clock.
pub fn held_length(figure: &Figure) -> usize {
    let timing = figure.settings.timing;
    if figure.sweep.is_some() {
        frames_in(timing.length.unwrap_or(SWEEP_LENGTH), timing.fps)
    } else {
        1
    }
}

fn frames_in(length: Seconds, fps: f64) -> usize {
    (length.0 * fps).round().max(1.0) as usize
}

/// Returns the playback and the count of frames of a figure that follows the clock. `endings` has
/// one for each cell.
pub fn playback(figure: &Figure, endings: &[Ending]) -> (Playback, usize) {
    let timing = figure.settings.timing;
    let scenes = || figure.cells.iter().map(|cell| &*cell.scene);
    let earliest =
        |time: fn(&Scene) -> Seconds| scenes().map(time).reduce(Seconds::min).unwrap_or_default();
    let start = earliest(|scene| scene.figure.playback.start);
    let latest = |time: fn(&Ending) -> Seconds| endings.iter().map(time).fold(start, Seconds::max);
    let cracked = earliest(|scene| scene.simulation.first_cracked());
    let last_motion = latest(|ending| ending.last_motion);
    let is_open_ended = figure.cells.iter().any(has_unknown_end);
    let leaves_a_pile =
        scenes().any(|scene| scene.simulation.physics.floor && !scene.simulation.is_grid());

    let mut end = latest(|ending| ending.end);
    // However few the frames, the last must be one from which the glass has gone, or in which a
    // note for the end shows.
    let mut shows_end = scenes().any(|scene| {
        scene.cell.names_its_end || (scene.cell.end.is_none() && !scene.simulation.physics.floor)
    });
    let mut playback = if pace(figure) == Pace::Explain {
        if is_open_ended && !shows_end {
            end = if leaves_a_pile { last_motion + LOOK_AT_THE_PILE } else { last_motion };
        }
        let first_hit =
            earliest(|scene| scene.simulation.hits.first().map(|hit| hit.time).unwrap_or_default());
        let reading_time = scenes().any(|scene| scene.cell.text.is_some()).then_some(READING_TIME);
        let story = Story { first_hit, cracked, last_motion, reading_time };
        Playback::explaining(story, timing.start.map(|_| start), timing.speed())
    } else {
        Playback::new(
            start,
            timing.speed(),
            &figure.settings.speed_keys,
            NamedTimes { hit: cracked, end: Some(end) },
        )
    };
    // A game stays on a sprite's last frame, so one frame of the glass at rest is enough.
    if figure.is_sprite && is_open_ended {
        end = last_motion;
        shows_end = true;
    }

    let Some(length) = timing.length else {
        let frames =
            (playback.played_through(end) * timing.fps - 1e-9).ceil() + f64::from(shows_end);
        return (playback, frames.max(1.0) as usize);
    };
    let frames = frames_in(length, timing.fps);
    if timing.speed.is_none() {
        let to_last_frame = (frames - 1) as f64 / timing.fps;
        playback =
            playback.fitted(end, if shows_end && frames > 1 { to_last_frame } else { length.0 });
    }
    (playback, frames)
}

/// An animated sheet of the games' glass is there to be read, so it is explained unless its scene
/// has timed it.
fn pace(figure: &Figure) -> Pace {
    let explains = figure.headings.is_some()
        && figure
            .cells
            .iter()
            .all(|cell| cell.scene.simulation.is_grid() && cell.scene.is_untimed());
    figure.settings.timing.pace.unwrap_or(if explains { Pace::Explain } else { Pace::Real })
}

pub fn check_frame_count(figure: &Figure, count: usize) -> Result<()> {
    if count <= limits::FRAMES {
        return Ok(());
    }
    let error = Error::input(format!(
        "this would be {count} frames; the limit is {}",
        grouped(limits::FRAMES)
    ));
    Err(match figure.settings.timing.length {
        Some(_) => error.hint("lower --length or --fps"),
        None if figure.settings.speed_keys.is_empty() => {
            error.hint("lower --duration or --fps, or raise --speed")
        }
        None => error.hint("lower --duration or --fps, or raise --speed").hint(
            "or raise the keys' speeds, shorten their holds, or keep the slow ones closer together",
        ),
    })
}

#[cfg(test)]
mod tests {
    use crate::shell::plan::testing::task;

    /// The count of frames, and the times of the second and the last.
    fn played(scene: &str) -> (usize, f64, f64) {
        let task = task(&format!("output.fps = 10\n{scene}"));
        let time = |frame| (task.figure.time_of(frame).0 * 1e6).round() / 1e6;
        (task.length, time(1), time(task.length - 1))
    }

    #[test]
    fn any_two_of_length_duration_and_speed_give_the_third() {
        let [length, duration, speed] =
            ["output.length = 2\n", "output.duration = 1\n", "output.speed = 0.5\n"];
        for scene in [[length, duration], [length, speed], [duration, speed]] {
            assert_eq!(played(&scene.concat()), (20, 0.05, 0.95), "{scene:?}");
        }
    }

    #[test]
    fn a_hold_at_the_end_adds_its_frames() {
        let (frames, _, last) = played("output.duration = 1\nkey = { time = 'end', hold = 2 }");
        assert_eq!((frames, last), (31, 1.0));
    }

    #[test]
    fn only_an_untimed_sheet_of_the_games_is_explained() {
        let sheet = "variant = 'gta3'\nsheet.yaw = [0, 30]\n";
        assert_eq!(played(sheet).0, 36);
        for other in [format!("{sheet}output.speed = 1"), "variant = 'gta3'".into()] {
            assert_eq!(played(&other).1, 0.1, "{other}");
        }
    }
}
