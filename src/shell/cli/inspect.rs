//! `inspect`: the state of a break, as a short table or as JSON.

use std::collections::BTreeMap;

use clap::ArgMatches;
use serde::Serialize;

use super::args::InspectArgs;
use super::console::{Console, print};
use super::settings::flag;
use super::table::{aligned, measure};
use super::unused::{self, Unused};
use crate::engine::error::Result;
use crate::engine::scene::Scene;
use crate::engine::sim::{Event, EventKind, Rebuilt, ShardState, Simulation, Snapshot};
use crate::engine::state_json::StateJson;
use crate::engine::units::rounded;
use crate::shell::plan;

pub fn run(args: &InspectArgs, matches: &ArgMatches, console: &Console) -> Result<()> {
    let when = plan::read_time(&flag("at", &args.at))?;
    let mut draft = args.settings.sources(args.scene.as_slice())?.swap_remove(0).draft;
    for axis in args.settings.axes(matches)? {
        if axis.is_list() {
            let hint = if axis.is_span {
                "for a range, give FROM:TO:STEP to sheet, or to render with .jsonl"
            } else {
                "write a decimal with a point; for a list, use sheet, or render to .jsonl"
            };
            return Err(axis.values[0]
                .error("inspect takes one value for each setting")
                .hint(hint));
        }
        draft.set(&axis.key, axis.values[0].clone())?;
    }
    let scene = draft.clone().resolve()?;
    let mut unused = vec![
        unused::OUTSIDE_A_SHEET,
        unused::IN_A_STILL,
        unused::IN_A_STILL_WITHOUT_STREAKS,
        unused::WITHOUT_A_PICTURE,
    ];
    unused.extend(Unused::other_variants([&scene].into_iter()));
    unused::warnings(&draft, &[], &unused).iter().for_each(|warning| console.warn(warning));
    let mut simulation = Simulation::new(&scene);
    let snapshot = console.preparing(|| when.snapshot(&scene, &mut simulation));
    let of_moment = plan::warnings::of_moment(&scene, when, &simulation, &snapshot);
    for warning in scene.warnings.iter().chain(&of_moment) {
        console.warn(warning);
    }
    if args.json {
        return print(StateJson::new(&scene, &snapshot, simulation.events(), None).to_line());
    }
    let rows: Vec<Vec<String>> = rows(&scene, &snapshot, simulation.events())
        .into_iter()
        .map(|(name, value)| vec![name.into(), value])
        .collect();
    print(aligned(&rows).join("\n") + "\n")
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
