//! A file that the user names may be replaced. One whose name the program picks is replaced or
//! removed only if the program wrote it for that purpose and it is unedited. An input never is.

use std::collections::BTreeMap;
use std::fs;

use image::RgbaImage;

use crate::support::maps::{coll, quad};
use crate::support::{Sandbox, has_ffmpeg, said, wait_until};

const THREE_FRAMES: &str = "render --size 32x32 --fps 10 --duration 0.3";

fn contents(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    sandbox.files().into_iter().map(|file| (file.clone(), sandbox.read(&file))).collect()
}

#[track_caller]
fn refuses_and_changes_nothing(sandbox: &Sandbox, line: &str, phrases: &[&str]) {
    let before = contents(sandbox);
    sandbox.refuses(line, phrases);
    assert!(contents(sandbox) == before, "{line}");
}

/// Each way in which a file of the name `frame` can be something other than that frame.
fn impostors(sandbox: &Sandbox, frame: &str) -> Vec<Vec<u8>> {
    sandbox.run("render --size 32x32 --fps 10 --duration 1 -o real");
    let still = sandbox.run("render --size 32x32 --at 0 -o - --format png").stdout;
    RgbaImage::new(1, 1).save(sandbox.path("other.png")).unwrap();
    let mut edited = sandbox.read(&format!("real/{frame}"));
    edited[70] ^= 1;
    let renamed = sandbox.read("real/frame_0009.png");
    vec![still, sandbox.read("other.png"), edited, renamed, Vec::new()]
}

#[test]
fn a_frames_name_on_any_other_file_stops_the_run() {
    let sandbox = Sandbox::new();
    for impostor in impostors(&sandbox, "frame_0001.png") {
        sandbox.write("f/frame_0001.png", impostor);
        let line = format!("{THREE_FRAMES} -o f -o a.gif");
        refuses_and_changes_nothing(&sandbox, &line, &["frame_0001.png would be overwritten"]);
    }
    sandbox.run(&format!("{THREE_FRAMES} --frames 2:2 -o f"));
}

#[test]
fn a_surplus_frames_name_on_any_other_file_is_left_alone() {
    let sandbox = Sandbox::new();
    for impostor in impostors(&sandbox, "frame_0005.png") {
        sandbox.write("f/frame_0005.png", &impostor);
        let message = said(&sandbox.run(&format!("{THREE_FRAMES} -o f")));
        assert!(sandbox.read("f/frame_0005.png") == impostor);
        assert!(message.contains("f/frame_0005.png is no frame of this run"), "{message}");
    }
}

#[test]
fn a_default_path_is_replaced_only_while_it_is_unedited() {
    for (line, file) in [
        ("render --at hit", "out/glass.png"),
        ("sheet --seed 1,2 --duration 0.3", "out/glass-sheet.png"),
        ("sweep --yaw 0:9 --duration 0.1", "out/glass-sweep.gif"),
    ] {
        let sandbox = Sandbox::new();
        let line = format!("{line} --size 32x32");
        sandbox.run(&line);
        sandbox.run(&format!("{line} --theme light"));
        sandbox.write(file, [sandbox.read(file), vec![0]].concat());
        refuses_and_changes_nothing(&sandbox, &line, &[file, "name it with -o"]);
        sandbox.run(&format!("{line} -o {file}"));
        sandbox.run(&line);
    }
}

#[test]
fn a_default_path_of_any_format_is_replaced_only_while_it_is_unedited() {
    let stills = ["jpg", "pdf", "svg"].map(|format| (format, "--at 0"));
    let others = ["gif", "apng", "glb", "html", "jsonl", "toml", "mp4", "webm", "mov"];
    for (format, time) in stills.into_iter().chain(others.map(|format| (format, "--duration 0.1")))
    {
        if ["mp4", "webm", "mov"].contains(&format) && !has_ffmpeg() {
            continue;
        }
        let sandbox = Sandbox::new();
        let line = format!("render --size 32x32 {time} --format {format}");
        let file = format!("out/glass.{format}");
        sandbox.run(&line);
        sandbox.run(&format!("{line} --yaw 20"));
        let mut bytes = sandbox.read(&file);
        bytes[12] ^= 1;
        sandbox.write(&file, bytes);
        refuses_and_changes_nothing(&sandbox, &line, &[&file, "edited"]);
    }
}

#[test]
fn the_line_endings_of_windows_are_no_edit() {
    let sandbox = with_two_faulty_windows();
    let lines = [
        "render --seed 4 -o r.toml",
        "render --size 8x8 --duration 0.1 --atlas -o game.png",
        "audit map --scenes s",
        "render --at 0 --format svg",
        "render --format html",
    ];
    lines.iter().for_each(|line| drop(sandbox.run(line)));
    let before = contents(&sandbox);
    for file in before.keys().filter(|file| !file.ends_with(".png") && !file.starts_with("map")) {
        sandbox.write(file, sandbox.text(file).replace('\n', "\r\n"));
    }
    lines.iter().for_each(|line| drop(sandbox.run(line)));
    assert!(contents(&sandbox) == before);
}

#[test]
fn an_atlas_replaces_only_its_own_index() {
    let sandbox = Sandbox::new();
    let line = format!("{THREE_FRAMES} --atlas -o game.png");
    sandbox.run(&line);
    sandbox.run(&format!("{line} --size 16x16"));
    for index in [sandbox.text("game.json").replace("break", "crash"), r#"{"level": 1}"#.into()] {
        sandbox.write("game.json", index);
        refuses_and_changes_nothing(&sandbox, &line, &["game.json would be overwritten"]);
    }
}

fn with_two_faulty_windows() -> Sandbox {
    let placement = "1, glassfx1, 0, 0, 0, 1, 1, 1, 0, 0, 0.2588, 0.9659\n";
    let sandbox = Sandbox::with("map/a.ipl", format!("inst\n{placement}{placement}end"));
    sandbox.write("map/a.col", coll("glassfx1", quad(3.0, 1.5), 2));
    sandbox
}

#[test]
fn an_audit_replaces_only_its_own_unedited_scenes() {
    let sandbox = with_two_faulty_windows();
    sandbox.run("audit map --scenes s");
    sandbox.run("audit map --scenes s --variant re3");
    let last = sandbox.files().pop().unwrap();
    for edited in [sandbox.text(&last).replace("azimuth", "zoom"), sandbox.text(&last) + "zoom = 2"]
    {
        sandbox.write(&last, edited);
        refuses_and_changes_nothing(&sandbox, "audit map --scenes s -o a.png", &[&last, "edited"]);
    }
}

#[test]
fn no_input_is_replaced_or_removed() {
    let sandbox = with_two_faulty_windows();
    sandbox.run(&format!("{THREE_FRAMES} -o f"));
    sandbox.run("render --size 8x8 --at 0 -o a.png -o b.png");
    sandbox.write("s.toml", "pane.image = 'a.png'");
    fs::hard_link(sandbox.path("map/a.col"), sandbox.path("col.png")).unwrap();
    fs::hard_link(sandbox.path("f/frame_0001.png"), sandbox.path("twin.png")).unwrap();
    for line in [
        "transition f/frame_0000.png f/frame_0001.png -o f/",
        "render --backdrop f/frame_0002.png --duration 0.01 -o gone/../f",
        "render --backdrop twin.png -o f",
        "render s.toml --image b.png --at 0 -o a.png",
        "render s.toml --vary pane.image=b.png --at 0 -o a.png",
        r#"render --vary 'pane={image="a.png"}' --at 0 -o a.png"#,
        "audit map -o col.png",
    ] {
        refuses_and_changes_nothing(&sandbox, line, &["is an input"]);
    }
    // The shipped scene behind a transition names a slide.png, which is no file of the user's.
    sandbox.run("transition a.png --at 0 -o slide.png");
}

#[test]
fn no_two_outputs_share_a_file() {
    let sandbox = Sandbox::with("a.png", "earlier");
    sandbox.run(&format!("{THREE_FRAMES} -o f"));
    fs::hard_link(sandbox.path("a.png"), sandbox.path("b.gif")).unwrap();
    fs::hard_link(sandbox.path("f/frame_0001.png"), sandbox.path("c.png")).unwrap();
    for (outputs, phrase) in [
        ("-o d/ -o d/frame_0001.png", "clash with the frames"),
        ("-o d/frame_0099.png -o ./d", "clash with the frames"),
        ("-o a.png -o b.gif", "share one path"),
        ("-o c.png -o f", "share one path"),
    ] {
        refuses_and_changes_nothing(&sandbox, &format!("{THREE_FRAMES} {outputs}"), &[phrase]);
    }
    sandbox.run(&format!("{THREE_FRAMES} -o d/ -o d/preview.gif"));
}

#[test]
#[cfg(unix)]
fn standard_output_is_the_file_that_it_has_been_pointed_at() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("render --at 0 -o - --format svg -o a.png");
    let output = command.stdout(fs::File::create(sandbox.path("a.png")).unwrap()).output().unwrap();
    assert!(said(&output).contains("share one path"), "{}", said(&output));
}

/// Takes a folder's lock, as a run does while its frames move in.
fn locked(sandbox: &Sandbox, folder: &str) -> fs::File {
    fs::create_dir_all(sandbox.path(folder)).unwrap();
    let lock = fs::File::create(sandbox.path(folder).join(".glassshatter-lock")).unwrap();
    lock.lock().unwrap();
    lock
}

#[test]
fn two_runs_into_one_folder_leave_the_frames_of_one() {
    let sandbox = Sandbox::new();
    let lines = ["--duration 3", "--duration 2 --theme light"]
        .map(|flags| format!("render -q --size 32x32 --fps 100 {flags}"));
    let lock = locked(&sandbox, "f");
    let runs = lines.clone().map(|line| sandbox.command(&format!("{line} -o f")).spawn().unwrap());
    // Both are held with all their frames made, and then let go at the same instant.
    wait_until(|| sandbox.files().len() > 500);
    assert!(!sandbox.path("f/frame_0000.png").exists());
    drop(lock);
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    let is_result_of = |line: &String| {
        sandbox.run(&format!("{line} -o alone"));
        sandbox.frames_in("alone") == sandbox.frames_in("f")
    };
    assert!(lines.iter().any(is_result_of));
}

#[test]
fn a_file_that_takes_a_frames_name_during_the_run_is_kept() {
    let sandbox = Sandbox::new();
    let lock = locked(&sandbox, "f");
    let mut run = sandbox.command(&format!("{THREE_FRAMES} -q -o f"));
    let mut run = run.stderr(std::process::Stdio::null()).spawn().unwrap();
    wait_until(|| sandbox.files().len() > 3);
    sandbox.write("f/frame_0002.png", "mine");
    drop(lock);
    assert!(!run.wait().unwrap().success());
    assert_eq!(contents(&sandbox), [("f/frame_0002.png".into(), b"mine".into())].into());
}
