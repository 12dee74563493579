//! The docs say what the program does.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Sandbox, has_ffmpeg, in_project};

fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

fn files_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(in_project(folder)).unwrap().map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().is_file());
    files.map(|entry| format!("{folder}/{}", entry.file_name().display())).collect()
}

fn with_scenes() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["scenes", "scenes/figures"].into_iter().flat_map(files_in) {
        sandbox.write(&name, fs::read(in_project(&name)).unwrap());
    }
    sandbox
}

#[test]
fn each_figure_of_the_manual_is_a_scene_file_which_says_what_its_command_does() {
    let sandbox = with_scenes();
    let recipe = |line: String| sandbox.recipe(&line);
    let manual = String::from_iter(
        files_in("docs").into_iter().chain(["README.md".into()]).map(|name| read(&name)),
    );
    let names =
        manual.split("out/gallery/").skip(1).flat_map(|after| after.split([')', '"', '`']).next());
    let mut shown = BTreeSet::new();
    for (stem, format) in names.filter_map(|name| name.split_once('.')) {
        let ending = format!(" -o {stem}.{format}");
        let command = manual
            .lines()
            .find_map(|line| line.strip_prefix("glassshatter ")?.strip_suffix(&ending));
        let file = format!("scenes/figures/{stem}.toml");
        let expected = recipe(format!("{} --set output.format={format}", command.expect(stem)));
        assert_eq!(recipe(format!("render {file}")), expected, "{stem}");
        shown.insert(file);
    }
    assert_eq!(shown, BTreeSet::from_iter(files_in("scenes/figures")));
}

#[test]
fn the_commands_of_the_readme_and_the_illustrated_pages_run() {
    let sandbox = with_scenes();
    sandbox.write("GAME/a.ipl", "inst\nend");
    sandbox.write("MOD/b.ipl", "inst\nend");
    let pages = [
        "README.md",
        "docs/commands.md",
        "docs/figures.md",
        "docs/grid.md",
        "docs/kinds.md",
        "docs/motion.md",
        "docs/radial.md",
    ]
    .map(read)
    .concat();
    let commands = pages.lines().filter_map(|line| {
        line.strip_prefix("glassshatter ").or(line.strip_prefix("cargo run --release -- "))
    });
    let commands: Vec<&str> = commands.map(|command| command.split(" #").next().unwrap()).collect();
    assert!(commands.len() >= 20);
    for command in commands.into_iter().filter(|command| !command.contains(".mp4") || has_ffmpeg())
    {
        sandbox.run(command);
    }
}

#[test]
fn the_reference_lists_every_key_of_the_schema_with_its_default() {
    let schema: Value = serde_json::from_slice(&Sandbox::new().run("schema").stdout).unwrap();
    let mut keys = BTreeSet::new();
    for (name, property) in schema["properties"].as_object().unwrap() {
        let default =
            |property: &Value| property.get("default").map(Value::to_string).unwrap_or_default();
        match property.get("properties").or(property["anyOf"][1].get("properties")) {
            Some(table) => keys.extend(
                table
                    .as_object()
                    .unwrap()
                    .iter()
                    .map(|(key, property)| (format!("{name}.{key}"), default(property))),
            ),
            None => keys.extend([(name.clone(), default(property))]),
        }
    }
    let reference = read("docs/scene.md");
    let rows = reference
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| line.replace(['`', ' '], ""));
    let listed: BTreeSet<(String, String)> = rows
        .map(|row| (row.split('|').nth(1).unwrap().into(), row.split('|').nth(2).unwrap().into()))
        .collect();
    assert_eq!(
        listed.symmetric_difference(&keys).collect::<Vec<_>>(),
        Vec::<&(String, String)>::new()
    );
}
