//! `new`, `schema`, `completions`, `man`, `inspect`'s table, standard input and `--watch`.

use std::fs::{self, File};

use crate::support::{Sandbox, in_project, printed, wait_until};

#[test]
fn the_starter_scene_is_the_default_scene_and_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run("new");
    assert!(sandbox.still("scene.toml --at 0.5") == sandbox.still("--at 0.5"));
    sandbox.write("scene.toml", "mine");
    sandbox.refuses("new", &["already exists"]);
    assert_eq!(sandbox.text("scene.toml"), "mine");
}

#[test]
fn every_shipped_scene_is_built_in_and_renders_away_from_the_project() {
    let sandbox = Sandbox::new();
    let scenes = fs::read_dir(in_project("scenes")).unwrap().map(|entry| entry.unwrap().path());
    for scene in scenes.filter(|path| path.extension().is_some_and(|own| own == "toml")) {
        let name = scene.file_stem().unwrap().to_str().unwrap();
        sandbox.run(&format!("new there/ --example {name}"));
        assert_eq!(sandbox.read(&format!("there/{name}.toml")), fs::read(&scene).unwrap());
        assert!(
            !crate::support::said(
                &sandbox.run(&format!("render there/{name}.toml --at end --size 64x36"))
            )
            .contains("warning"),
            "{name}"
        );
    }
    sandbox.refuses("new --example smsh", &["did you mean `smash`"]);
}

#[test]
fn every_help_ends_with_examples_and_every_command_is_in_the_manual_and_the_completions() {
    let sandbox = Sandbox::new();
    let manual = printed(&sandbox.run("man"));
    let completions = printed(&sandbox.run("completions bash"));
    for command in
        ["render", "sheet", "sweep", "inspect", "audit", "new", "schema", "completions", "man"]
    {
        let help = printed(&sandbox.run(&format!("{command} --help")));
        assert!(
            help.split("Examples:\n")
                .nth(1)
                .unwrap()
                .lines()
                .all(|line| line.contains(&format!("glassshatter {command}"))),
            "{help}"
        );
        assert!(
            manual.contains(&format!(".SH \"{}\"", command.to_uppercase()))
                && completions.contains(command)
        );
    }
}

#[test]
fn inspect_prints_a_table_of_a_scene_from_standard_input() {
    let mut command = assert_cmd::Command::from_std(Sandbox::new().command("inspect -"));
    let table = printed(
        &command
            .current_dir(in_project(""))
            .write_stdin("variant = 'gta3'\npane = { width = 3, yaw = -30 }")
            .output()
            .unwrap(),
    );
    assert!(
        ["stretch       0.5\n", "angle error   60°\n", "corner error  1.5 m\n", "30 waiting"]
            .iter()
            .all(|row| table.contains(row)),
        "{table}"
    );
}

struct Stopping(std::process::Child);

impl Drop for Stopping {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn a_sheet_and_a_sweep_are_watched_too() {
    for line in ["sheet --yaw 0,9", "sweep --yaw 0:9 --duration 0.1"] {
        let sandbox = Sandbox::with("s.toml", "");
        let log = File::create(sandbox.path("log")).unwrap();
        let line = format!("{line} s.toml --watch --at 0 --size 40x30 -o a.gif");
        let _watching = Stopping(sandbox.command(&line).stderr(log).spawn().unwrap());
        wait_until(|| sandbox.text("log").contains("watching"));
        assert_eq!(sandbox.picture("a.gif")[(0, 0)][0], 0);
        sandbox.write("s.toml", "style.theme = 'light'");
        wait_until(|| sandbox.picture("a.gif")[(0, 0)][0] == 255);
    }
}

#[test]
fn watch_renders_again_after_an_error_a_save_by_renaming_and_a_new_image() {
    let sandbox = Sandbox::with("s.toml", "output.size = [20, 20]");
    let log = File::create(sandbox.path("log")).unwrap();
    let _watching = Stopping(
        sandbox.command("render s.toml --watch --at 0 -o a.png").stderr(log).spawn().unwrap(),
    );
    wait_until(|| sandbox.text("log").contains("watching"));
    sandbox.write("s.toml", "outptu = 1");
    wait_until(|| sandbox.text("log").contains("did you mean `output`"));
    assert_eq!(sandbox.picture("a.png").width(), 20);

    sandbox.write("saving", "output.size = [30, 30]\npane.image = 'i.png'\ncamera.fit = 'pane'");
    fs::rename(sandbox.path("saving"), sandbox.path("s.toml")).unwrap();
    wait_until(|| sandbox.text("log").contains("cannot use the image"));
    image::RgbImage::from_pixel(2, 2, image::Rgb([9, 99, 199]))
        .save(sandbox.path("i.png"))
        .unwrap();
    wait_until(|| sandbox.picture("a.png")[(15, 15)].0 == [9, 99, 199, 255]);
}
