//! The docs say what the program does.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Sandbox, has_ffmpeg, in_project};

fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

#[test]
fn the_commands_of_the_readme_and_the_illustrated_pages_run() {
    let sandbox = Sandbox::new();
    for scene in fs::read_dir(in_project("scenes")).unwrap().map(Result::unwrap) {
        sandbox.write(
            &format!("scenes/{}", scene.file_name().to_str().unwrap()),
            fs::read(scene.path()).unwrap(),
        );
    }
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
