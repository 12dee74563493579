//! `audit`: the report for people, and the scenes and the sheet that go with it.

use std::collections::BTreeSet;
use std::path::Path;

use indexmap::IndexSet;
use serde::Deserialize;

use super::args::AuditArgs;
use super::console::{Console, print};
use super::table::{aligned, measure};
use super::typed::flag;
use crate::engine::error::{Error, Result};
use crate::engine::picture::Headings;
use crate::engine::scene::{GridVariant, Scene, When};
use crate::engine::scene_file::{Key, checked};
use crate::engine::units::limits::{PANE_SIDE_MAX, PANE_SIDE_MIN};
use crate::engine::units::rounded;
use crate::engine::words::text::counted;
use crate::shell::map::{self, Audit, AuditedPane, Fault, FaultGroup, Map, Skipped};
use crate::shell::output::{self, FilePurpose, Syntax, Target};
use crate::shell::plan::{self, Cell, Fields, Figure, OutputPath, Simulations, UncheckedTask};

const MOST_CELLS: usize = 64;

/// Returns whether the map passes, which it always does without `--check`.
pub fn run(args: &AuditArgs, console: &Console) -> Result<bool> {
    let variant = args.variant.as_deref().map(grid_variant).transpose()?;
    let path = args.out.as_deref().map(|out| OutputPath::parse(out, None)).transpose()?;
    let map = Map::load(&args.paths)?;
    let audit = Audit::new(&map, variant.unwrap_or(map.game()), &args.glass);
    // A file that is named twice is read twice.
    let warnings = IndexSet::<_>::from_iter(map.warnings().iter().chain(&audit.warnings));
    warnings.iter().for_each(|warning| console.warn(warning));
    let groups = map::groups(&audit);
    let sheet = match path {
        Some(path) => plan_sheet(&audit, &groups, path, console)?,
        None => Vec::new(),
    };
    let simulations = Simulations::default();
    let sheet = plan::prepare(sheet, &map.files_read(), None, &simulations)?;

    if let Some(folder) = &args.scenes {
        write_scenes(&audit, folder, console)?;
    }
    console.run(&sheet, &simulations)?;
    let unchecked = if args.check { unchecked(&map, &audit) } else { None };
    unchecked.iter().for_each(|what| console.say(&format!("the check fails: {what}")));
    let passes = !args.check || (unchecked.is_none() && groups.is_empty());
    let printed = print(if args.json {
        format!("{}\n", serde_json::json!(audit))
    } else {
        report(&audit, &groups)
    });
    // A failed check must not pass because its reader went away.
    if passes { printed.map(|()| true) } else { Ok(false) }
}

/// The first thing that a check would have had to see, and could not.
fn unchecked(map: &Map, audit: &Audit) -> Option<String> {
    if let Some(file) = map.unchecked_files.first() {
        return Some(format!("{} could not be read or placed as the game would", file.display()));
    }
    if let Some(Skipped { listing, .. }) = audit.skipped.iter().find(|pane| pane.is_of_a_mod) {
        return Some(format!("a mod's pane was skipped, at {}:{}", listing.file, listing.line));
    }
    audit.panes.is_empty().then(|| "there is no pane to check".into())
}

fn grid_variant(name: &str) -> Result<GridVariant> {
    let value = flag("variant", name);
    let proper = checked(&Key::known("variant")?, &value)?;
    GridVariant::deserialize(proper).map_err(|_| {
        let names = GridVariant::ALL.map(|variant| variant.to_string()).join(", ");
        value.error("audit needs a grid variant").hint(format!("the choices are {names}"))
    })
}

fn fault_names(pane: &AuditedPane) -> String {
    pane.faults.iter().map(|fault| fault.name()).collect::<Vec<_>>().join(", ")
}

fn report(audit: &Audit, groups: &[FaultGroup<'_>]) -> String {
    let mut rows = vec![
        ["model", "panes", "fault", "size", "stretch", "angle", "corner", "fixed by"]
            .map(String::from)
            .to_vec(),
    ];
    rows.extend(groups.iter().map(|FaultGroup { worst, panes, fixed_by }| {
        vec![
            worst.listing.model.clone(),
            panes.len().to_string(),
            fault_names(worst),
            format!("{} × {} m", rounded(worst.width.0, 2), rounded(worst.height.0, 2)),
            measure(worst.errors.stretch, 2, ""),
            measure(worst.errors.angle_error.map(|angle| angle.0), 1, "°"),
            measure(Some(worst.errors.corner_error.0), 3, " m"),
            match fixed_by {
                Some(variant) => variant.to_string(),
                None if worst.collision.faces != 2 => "a new COL model".into(),
                None => "standing it upright".into(),
            },
        ]
    }));
    let mut table = aligned(&rows).into_iter();
    let mut lines = Vec::new();
    if !groups.is_empty() {
        lines.extend(table.next());
    }
    for (row, group) in table.zip(groups) {
        lines.push(row);
        for in_one_file in group.panes.chunk_by(|a, b| a.listing.file == b.listing.file) {
            let numbers: Vec<String> =
                in_one_file.iter().map(|pane| pane.listing.line.to_string()).collect();
            lines.push(format!("    {}:{}", in_one_file[0].listing.file, numbers.join(", ")));
        }
    }
    for skipped in &audit.skipped {
        let listing = &skipped.listing;
        lines.push(format!(
            "skipped {}: {}\n    {}:{}",
            listing.model, skipped.reason, listing.file, listing.line
        ));
    }
    let count = |fault| audit.panes.iter().filter(|pane| pane.faults.contains(&fault)).count();
    let tally = [Fault::Stretched, Fault::Misplaced, Fault::NoShards]
        .map(|fault| format!("{} {}", count(fault), fault.name()));
    lines.extend((!lines.is_empty()).then(String::new));
    lines.push(format!(
        "{} under {}: {}; {} skipped\n",
        counted(audit.panes.len(), "pane"),
        audit.variant,
        tally.join(", "),
        audit.skipped.len()
    ));
    lines.join("\n")
}

fn scene_text(audit: &Audit, pane: &AuditedPane, console: &Console) -> Option<String> {
    let text = map::scene_text(pane, audit.code);
    if text.is_none() {
        console.warn(&format!(
            "{} has a side outside {PANE_SIDE_MIN} to {PANE_SIDE_MAX} m, so it has no scene",
            pane.listing.model
        ));
    }
    text
}

fn write_scenes(audit: &Audit, folder: &Path, console: &Console) -> Result<()> {
    let mut scenes = Vec::new();
    let mut taken = BTreeSet::new();
    for pane in audit.faulty() {
        let Some(text) = scene_text(audit, pane, console) else { continue };
        let mut name = map::file_name(pane);
        // IPL files in different folders can share a name.
        while !taken.insert(name.to_lowercase()) {
            name = format!("{}-{}", map::file_name(pane), taken.len());
        }
        let target = Target::Chosen(folder.join(name + ".toml"), FilePurpose::AuditScene);
        target.check_replaceable()?;
        scenes.push((target, text));
    }
    output::make_folder(folder).map_err(|cause| Error::writing(folder, cause))?;
    for (target, text) in &scenes {
        output::save_sealed(target, text.as_bytes(), Syntax::Toml, FilePurpose::AuditScene)?;
    }
    console.say(&format!("wrote {}: {}", folder.display(), counted(scenes.len(), "scene")));
    Ok(())
}

fn plan_sheet(
    audit: &Audit,
    groups: &[FaultGroup<'_>],
    path: OutputPath,
    console: &Console,
) -> Result<Vec<UncheckedTask>> {
    let mut cells = Vec::new();
    let mut headings = Vec::new();
    for FaultGroup { worst, panes, .. } in groups.iter().take(MOST_CELLS) {
        let Some(text) = scene_text(audit, worst, console) else { continue };
        let mut scene = Scene::from_toml(&text)?;
        scene.cell.title = None;
        cells.push(Cell::new(scene, path.suits_a_still().then_some(When::Hit)));
        headings.push(format!("{} ×{}: {}", worst.listing.model, panes.len(), fault_names(worst)));
    }
    if groups.len() > MOST_CELLS {
        console.warn(&format!("the sheet shows the worst {MOST_CELLS} of {} faults", groups.len()));
    }
    if cells.is_empty() {
        console.warn("there is no fault to draw, so no sheet is written");
        return Ok(Vec::new());
    }
    let headings = Headings::wrapped(headings, plan::squarish(cells.len()));
    let figure = Figure::new(cells, Some(headings), None)?;
    Ok(vec![UncheckedTask::new(figure, &[path], &Fields::named("audit"), None)?])
}
