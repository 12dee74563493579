//! The recipes and the seals in `tests/data/release/stored/`, which release fd60391 wrote.

use std::fs;

use crate::support::maps::{coll, quad};
use crate::support::{Sandbox, in_project};

fn stored(name: &str) -> Vec<u8> {
    fs::read(in_project("tests/data/release/stored").join(name)).unwrap()
}

#[test]
fn each_carried_recipe_reads_as_the_recipe_file_beside_it_does() {
    for (command, pictures, recipe) in [
        ("render", &["still.png", "still.svg"][..], "still.toml"),
        ("render", &["moving.gif", "moving.apng"], "moving.toml"),
        ("sheet", &["sheet.png"], "sheet.toml"),
    ] {
        let sandbox = Sandbox::with(recipe, stored(recipe));
        let keys = |file: &str| -> toml::Table {
            toml::from_slice(&sandbox.run(&format!("{command} {file} -o - --format toml")).stdout)
                .unwrap()
        };
        let written: toml::Table = toml::from_slice(&stored(recipe)).unwrap();
        assert_eq!(keys(recipe), written);
        for picture in pictures {
            sandbox.write(picture, stored(picture));
            assert_eq!(keys(picture), written, "{picture}");
        }
    }
}

#[test]
fn each_sealed_file_is_still_known_as_ours() {
    for (file, place, line) in [
        ("still.png", "out/glass.png", "render --at 0"),
        ("still.svg", "out/glass.svg", "render --at 0 --format svg"),
        ("moving.gif", "out/glass.gif", "render --duration 0.1 --format gif"),
        ("moving.apng", "out/glass.apng", "render --duration 0.1 --format apng"),
        ("still.toml", "r.toml", "render -o r.toml"),
        ("atlas.json", "a.json", "render --size 8x8 --duration 0.1 --atlas -o a.png"),
        ("frames/frame_0001.png", "f/frame_0001.png", "render --size 8x8 --duration 0.1 -o f/"),
        ("audit/win-a-2.toml", "s/win-a-2.toml", "audit map --glass win --scenes s"),
    ] {
        let sandbox = Sandbox::with(place, stored(file));
        sandbox.write("map/a.ipl", "inst\n1, win, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1\nend");
        sandbox.write("map/a.col", coll("win", quad(3.0, 1.5), 2));
        sandbox.run(line);
        assert!(sandbox.read(place) != stored(file), "{file}");
    }
}
