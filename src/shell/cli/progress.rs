//! A line on the terminal that shows how work is going, once it has lasted long enough to wonder.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::shell::plan::Simulations;

const DELAY: Duration = Duration::from_millis(150);
const TICK: Duration = Duration::from_millis(100);

/// What a bar counts: `count` things called `noun`, each of which takes `steps_each` steps.
#[derive(Clone, Copy)]
pub struct Amount {
    pub noun: &'static str,
    pub count: u64,
    pub steps_each: u64,
}

/// Runs `work` under a progress bar. Until its first step, the bar shows how far the simulation has
/// come.
pub fn shown<T>(
    amount: Option<Amount>,
    simulations: &Simulations,
    is_quiet: bool,
    work: impl FnOnce(&ProgressBar) -> T,
) -> T {
    let steps = amount.as_ref().map_or(1, |amount| amount.count * amount.steps_each);
    let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
    if let Ok(style) =
        ProgressStyle::with_template(if amount.is_some() { "{wide_bar} {msg}" } else { "{msg}" })
    {
        bar.set_style(style);
    }
    let (working, done) = mpsc::channel::<()>();
    let outcome = thread::scope(|scope| {
        let bar = &bar;
        let tick = move || {
            if !is_quiet && done.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.set_message(words(amount, simulations, bar));
                while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    bar.set_message(words(amount, simulations, bar));
                }
            }
        };
        // Without the thread the work goes on unseen.
        let _ = thread::Builder::new().spawn_scoped(scope, tick);
        let _working = working;
        work(bar)
    });
    bar.finish_and_clear();
    outcome
}

fn words(amount: Option<Amount>, simulations: &Simulations, bar: &ProgressBar) -> String {
    let Amount { noun, count, steps_each } = match amount {
        Some(amount) if bar.position() > 0 => amount,
        _ => {
            let time = simulations.time_reached().0;
            let spent = bar.elapsed().as_secs_f64();
            return format!("simulating: at {time:.1} s of the scene, after {spent:.1} s");
        }
    };
    let left = match bar.eta() {
        eta if eta.as_secs() > 0 => format!(", {:#} left", HumanDuration(eta)),
        _ => String::new(),
    };
    format!("{}/{count} {noun}{left}", bar.position() / steps_each)
}
