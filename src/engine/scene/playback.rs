//! How the seconds that a viewer sits through map onto the scene's clock.
//!
//! The clock runs in steps of even speed. A ramp is many short steps, and a hold is a step whose
//! speed is zero. The steps count their playing time as if `output.speed` were 1, so that playing
//! the whole faster or slower, holds and all, is a change to one number.

use super::track::Track;
use super::when::{NamedTimes, When};
use crate::engine::units::{Seconds, sort_by_number};

/// Between two keyframes, a ramp is played as this many steps.
const RAMP_STEPS: u32 = 512;

// The explaining pace gives these seconds of playback to each part of a break.
const WHOLE_PANE: f64 = 0.4;
const CRACKS_RUNNING: f64 = 0.4;
const FIRST_CRACKS: f64 = 1.2;
const FALL: f64 = 2.0;
/// It shows this much of the scene's clock before the hit, in which a projectile arrives.
const APPROACH: Seconds = Seconds(0.2);

/// What a keyframe says about the pace.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SpeedKey {
    pub time: When,
    pub speed: Option<f64>,
    pub hold: Option<Seconds>,
}

/// The parts of a break, on the scene's clock.
#[derive(Debug, Clone, Copy)]
pub struct Story {
    pub first_hit: Seconds,
    pub cracked: Seconds,
    /// By then the last glass has landed or gone.
    pub last_motion: Seconds,
    /// Words on the glass need this many seconds of playback to be read.
    pub reading_time: Option<Seconds>,
}

#[derive(Debug, Clone)]
pub struct Playback {
    /// This is the time of the first frame.
    pub start: Seconds,
    /// There is at least one step. The first also covers all earlier times, and the last all later
    /// ones.
    steps: Vec<Step>,
    speed: f64,
}

#[derive(Debug, Clone, Copy)]
struct Step {
    since: Seconds,
    /// This many seconds have been played by then.
    played: f64,
    speed: f64,
}

impl Playback {
    /// Makes the playback that `keys` describe. One that is timed at the end is left out until the
    /// end is known.
    pub fn new(start: Seconds, speed: f64, keys: &[SpeedKey], names: NamedTimes) -> Self {
        let mut keys =
            Vec::from_iter(keys.iter().filter_map(|key| Some((key.time.time(names)?, key))));
        sort_by_number(&mut keys, |(time, _)| time.0);
        // The logarithm is what eases, so that a ramp down to a hundredth is as smooth as one to a
        // half.
        let log_speed = Track(
            keys.iter().filter_map(|(time, key)| Some((*time, libm::log(key.speed?)))).collect(),
        );
        let holds = Vec::from_iter(keys.iter().filter_map(|(time, key)| Some((*time, key.hold?))));

        let mut times = vec![Seconds(0.0)];
        times.extend(log_speed.samples(RAMP_STEPS).chain(holds.iter().map(|&(time, _)| time)));
        sort_by_number(&mut times, |time| time.0);
        times.dedup();
        let mut steps = Vec::new();
        let mut played = 0.0;
        let mut holds = holds.into_iter().peekable();
        for (index, &since) in times.iter().enumerate() {
            while let Some((_, Seconds(hold))) = holds.next_if(|&(time, _)| time == since) {
                steps.push(Step { since, played, speed: 0.0 });
                // A hold is in seconds of playback, so `output.speed` must not change it.
                played += hold * speed;
            }
            let length = times.get(index + 1).map_or(0.0, |&until| (until - since).0);
            let speed = log_speed.at(since + Seconds(length / 2.0)).map_or(1.0, libm::exp);
            steps.push(Step { since, played, speed });
            played += length / speed;
        }
        Self { start, steps, speed }
    }

    /// The pace for a reader: the whole pane, a long look at the first cracks, and then a slow
    /// fall.
    pub fn explaining(story: Story, start: Option<Seconds>, speed: f64) -> Self {
        let Story { first_hit, cracked, last_motion, reading_time } = story;
        let lead_in = (first_hit - APPROACH).max(Seconds(0.0));
        let parts = [
            (lead_in, first_hit, reading_time.map_or(WHOLE_PANE, |Seconds(seconds)| seconds)),
            (first_hit, cracked, CRACKS_RUNNING),
            (cracked, last_motion, FALL),
        ];
        let mut steps = vec![Step { since: Seconds(0.0), played: 0.0, speed: 1.0 }];
        let mut played = lead_in.0;
        for (index, (since, until, seconds)) in parts.into_iter().enumerate() {
            if index == parts.len() - 1 {
                steps.push(Step { since, played, speed: 0.0 });
                played += FIRST_CRACKS;
            }
            if until > since {
                steps.push(Step { since, played, speed: (until - since).0 / seconds });
                played += seconds;
            }
        }
        steps.push(Step { since: last_motion.max(cracked), played, speed: 1.0 });
        Self { start: start.unwrap_or(lead_in), steps, speed }
    }

    /// Returns this playback made faster or slower, so that it takes `seconds` to play through
    /// `end`.
    pub fn fitted(self, end: Seconds, seconds: f64) -> Self {
        /// Where there is nothing to play, time all but stands still.
        const SLOWEST: f64 = 1e-12;
        Self { speed: (self.speed * self.played_through(end) / seconds).max(SLOWEST), ..self }
    }

    fn last_step(&self, has_begun: impl Fn(&Step) -> bool) -> Step {
        self.steps[self.steps.partition_point(has_begun).saturating_sub(1)]
    }

    /// The steps' own count of playing time at `time`, with or without a hold just there.
    fn count_at(&self, time: Seconds, includes_hold: bool) -> f64 {
        let Step { since, played, speed } =
            self.last_step(|step| step.since < time || (includes_hold && step.since == time));
        if speed > 0.0 { played + (time - since).0 / speed } else { played }
    }

    /// The seconds that it takes to reach `time`.
    pub fn played_by(&self, time: Seconds) -> f64 {
        (self.count_at(time, false) - self.count_at(self.start, false)) / self.speed
    }

    /// The seconds that it takes to reach `time` and to sit through any hold there.
    pub fn played_through(&self, time: Seconds) -> f64 {
        (self.count_at(time, true) - self.count_at(self.start, false)) / self.speed
    }

    /// The time on the scene's clock after `seconds` have been played.
    pub fn time_after(&self, seconds: f64) -> Seconds {
        let count = self.count_at(self.start, false) + seconds * self.speed;
        let Step { since, played, speed } = self.last_step(|step| step.played <= count);
        since + Seconds((count - played) * speed)
    }

    /// The scene's seconds that pass in each second played, just after `time`.
    pub fn speed_at(&self, time: Seconds) -> f64 {
        self.speed * self.last_step(|step| step.since <= time).speed
    }

    pub fn hold_times(&self) -> impl Iterator<Item = Seconds> {
        self.steps.iter().filter(|step| step.speed == 0.0).map(|step| step.since)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: NamedTimes = NamedTimes { hit: Seconds(0.2), end: Some(Seconds(1.0)) };

    fn hold(time: When, seconds: f64) -> SpeedKey {
        SpeedKey { time, speed: None, hold: Some(Seconds(seconds)) }
    }

    #[track_caller]
    fn check_times(playback: &Playback, expected: &[(f64, f64)]) {
        for &(played, time) in expected {
            assert!((playback.time_after(played).0 - time).abs() < 1e-9, "after {played} s");
        }
    }

    #[test]
    fn a_hold_lasts_its_seconds_at_any_speed_and_is_fitted_with_the_rest() {
        let keys = [hold(When::End, 0.5), hold(When::Hit, 1.0)];
        let playback = Playback::new(Seconds(0.0), 0.5, &keys, NAMES);
        check_times(&playback, &[(0.2, 0.1), (0.4, 0.2), (1.4, 0.2), (1.6, 0.3), (3.4, 1.0)]);
        assert_eq!(
            [playback.played_by(Seconds(1.0)), playback.played_through(Seconds(1.0))],
            [3.0, 3.5]
        );
        check_times(&playback.fitted(Seconds(1.0), 7.0), &[(0.8, 0.2), (2.8, 0.2), (6.0, 1.0)]);
    }

    #[test]
    fn a_hold_at_the_start_is_played_and_one_before_it_is_not() {
        let keys = [hold(When::At(Seconds(0.0)), 9.0), hold(When::Hit, 1.0)];
        check_times(&Playback::new(Seconds(0.2), 1.0, &keys, NAMES), &[(0.9, 0.2), (1.1, 0.3)]);
        check_times(&Playback::new(Seconds(0.0), 1.0, &keys, NAMES), &[(8.9, 0.0), (9.1, 0.1)]);
    }

    #[test]
    fn the_explaining_pace_starts_just_before_a_late_hit() {
        let [first_hit, cracked, last_motion] = [5.0, 5.0, 5.5].map(Seconds);
        let story = Story { first_hit, cracked, last_motion, reading_time: None };
        let expected = [(0.0, 4.8), (0.4, 5.0), (1.6, 5.0), (2.6, 5.25), (3.6, 5.5)];
        check_times(&Playback::explaining(story, None, 1.0), &expected);
    }
}
