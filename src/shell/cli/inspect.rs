//! `inspect`: the state of a break in a few lines or as JSON, or a row for each of several.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::args::InspectArgs;
use super::console::{Console, print};
use super::inspect_rows::{self, Row};
use super::table::{aligned, measure};
use super::unused;
use crate::engine::error::Result;
use crate::engine::scene::{Need, Scene, When};
use crate::engine::sim::{Event, EventKind, Rebuilt, ShardState, Snapshot};
use crate::engine::state_json::StateJson;
use crate::engine::units::rounded;
use crate::shell::plan::{self, Case, Command, Outcome, Simulations, Wanted, memory};

/// With this many cases at hand for each thread, one slow case seldom keeps the others waiting.
const CASES_PER_THREAD: usize = 8;

pub fn run(args: &InspectArgs, console: &Console) -> Result<()> {
    let request =
        args.settings.request(Command::Inspect, args.settings.sources(args.scene.as_slice())?)?;
    let simulations = Simulations::default();
    let cases = console.preparing(&simulations, || plan::plan_inspect(&request, &simulations))?;
    // With no floor, the end is when the glass has left the picture, so the camera has a say in it.
    let is_met = |need: Need| {
        cases.iter().map(|case| &case.wanted).any(|Wanted { scene, when }| match need {
            Need::Camera => *when == When::End && !scene.simulation.physics.floor,
            Need::Cells => cases.len() > 1,
            Need::Clock => *when == When::End,
            _ => unused::is_met_by_glass(need, scene),
        })
    };
    for warning in unused::warnings(&request, is_met) {
        console.warn(&warning);
    }

    if args.json {
        return for_each_state(&cases, &simulations, console, json_line, print);
    }
    if cases.len() == 1 && !args.csv {
        return for_each_state(&cases, &simulations, console, summary, print);
    }
    let mut rows = Vec::new();
    let keep = |row| {
        rows.push(row);
        Ok(())
    };
    for_each_state(
        &cases,
        &simulations,
        console,
        |case, snapshot, _| Row::new(case, snapshot),
        keep,
    )?;
    print(if args.csv { inspect_rows::csv(&rows)? } else { inspect_rows::table(&rows).into() })
}

/// Simulates and describes cases side by side, and hands the descriptions to `take` in order. It
/// goes a few at a time, so that a long list of large states is never all in memory.
fn for_each_state<T: Send>(
    cases: &[Case],
    simulations: &Simulations,
    console: &Console,
    describe: impl Fn(&Case, &Snapshot, &[Event]) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let largest = cases.iter().map(|case| memory::of_scene(&case.wanted.scene)).max().unwrap_or(0);
    let at_once =
        memory::side_by_side(largest).min(CASES_PER_THREAD * rayon::current_num_threads());
    let mut warned = BTreeSet::new();
    for some in cases.chunks(at_once) {
        let wanted = Vec::from_iter(some.iter().map(|case| case.wanted.clone()));
        let describe = |index: usize, Outcome { snapshot, events, warnings }: &Outcome| {
            (
                describe(&some[index], snapshot, events),
                [&wanted[index].scene.warnings[..], warnings].concat(),
            )
        };
        let results =
            console.preparing(simulations, || simulations.survey(&wanted, false, describe));
        for (description, warnings) in results {
            for warning in warnings {
                if warned.insert(warning.clone()) {
                    console.warn(&warning);
                }
            }
            take(description)?;
        }
    }
    Ok(())
}

fn json_line(case: &Case, snapshot: &Snapshot, events: &[Event]) -> String {
    let mut state = StateJson::new(&case.wanted.scene, snapshot, events, None);
    state.values.extend(case.values.iter().map(|value| (value.name.clone(), value.json.clone())));
    state.to_line()
}

fn summary(case: &Case, snapshot: &Snapshot, events: &[Event]) -> String {
    let rows = rows(&case.wanted.scene, snapshot, events)
        .into_iter()
        .map(|(name, value)| vec![name.into(), value]);
    aligned(&Vec::from_iter(rows)).join("\n") + "\n"
}

fn rows(scene: &Scene, snapshot: &Snapshot, events: &[Event]) -> Vec<(&'static str, String)> {
    let pane = &scene.simulation.pane;
    let size = scene.simulation.pane.size();
    let [yaw, pitch, roll] = [pane.attitude.yaw, pane.attitude.pitch, pane.attitude.roll]
        .map(|angle| rounded(angle.0, 2));
    let mut rows = vec![
        ("variant", scene.simulation.variant.to_string()),
        ("time", measure(Some(snapshot.time.0), 4, " s")),
        (
            "pane",
            format!(
                "{} × {} m, yaw {yaw}°, pitch {pitch}°, roll {roll}°",
                rounded(size.x, 3),
                rounded(size.y, 3)
            ),
        ),
    ];
    if let Some(rebuilt) = Rebuilt::of(&scene.simulation) {
        let size = rebuilt.size();
        let errors = rebuilt.errors();
        let [across, high] = rebuilt.steps_in(&scene.simulation);
        rows.extend([
            (
                "rebuilt",
                format!(
                    "{} × {} m, in {across} × {high} segments",
                    rounded(size.x, 3),
                    rounded(size.y, 3)
                ),
            ),
            ("stretch", measure(errors.stretch, 3, "")),
            ("angle error", measure(errors.angle_error.map(|angle| angle.0), 2, "°")),
            ("corner error", measure(Some(errors.corner_error.0), 3, " m")),
        ]);
    } else {
        rows.push(("bonds", snapshot.bonds.len().to_string()));
    }
    rows.push(("shards", snapshot.shards.len().to_string()));
    let mut states: BTreeMap<ShardState, (usize, f64)> = BTreeMap::new();
    for shard in &snapshot.shards {
        let (count, area) = states.entry(shard.state).or_default();
        *count += 1;
        *area += shard.area();
    }
    for (state, (count, area)) in states {
        rows.push((
            "",
            format!(
                "{count} {}, {}% of the pane",
                json_name(state),
                rounded(100.0 * area / pane.area(), 1)
            ),
        ));
    }
    let mut kinds: BTreeMap<EventKind, usize> = BTreeMap::new();
    events.iter().for_each(|event| *kinds.entry(event.kind).or_default() += 1);
    let kinds: Vec<String> =
        kinds.into_iter().map(|(kind, count)| format!("{count} {}", json_name(kind))).collect();
    rows.extend((!kinds.is_empty()).then(|| ("events", kinds.join(", "))));
    rows
}

/// The table uses the words that `--json` does.
fn json_name(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().into()
}
