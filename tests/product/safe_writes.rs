//! Whatever goes wrong, no partial file is left and earlier results stay.

#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::support::{PROGRAM, Sandbox, said, wait_until};

const EARLIER: [&str; 3] = ["a.gif", "a.mp4", "f/frame_0000.png"];

fn with_earlier_results() -> Sandbox {
    let sandbox = Sandbox::new();
    EARLIER.iter().for_each(|file| sandbox.write(file, "earlier"));
    sandbox
}

#[track_caller]
fn assert_untouched(sandbox: &Sandbox) {
    assert_eq!(sandbox.files(), EARLIER);
    assert!(EARLIER.iter().all(|file| sandbox.read(file) == b"earlier"));
    assert_eq!(fs::read_dir(sandbox.path("f")).unwrap().count(), 1);
}

#[test]
fn ctrl_c_or_termination_exits_with_130_and_leaves_nothing() {
    for signal in ["INT", "TERM"] {
        let sandbox = with_earlier_results();
        let mut child =
            sandbox.command("render --strength smash --speed 0.001 -o a.gif -o f").spawn().unwrap();
        wait_until(|| sandbox.files().len() > EARLIER.len() + 2);
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_untouched(&sandbox);
    }
}

#[test]
fn running_out_of_room_names_the_path_and_the_cause() {
    let sandbox = with_earlier_results();
    for out in ["a.gif", "f"] {
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" render -o {out}");
        let output = Command::new("sh")
            .current_dir(sandbox.path(""))
            .args(["-c", &script, PROGRAM])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            said(&output).contains(&format!("cannot write {out}"))
                && said(&output).contains("too large"),
            "{}",
            said(&output)
        );
        assert_untouched(&sandbox);
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let sandbox = with_earlier_results();
    let output = sandbox.output("render -o a.gif/b.gif");
    assert!(output.status.code() == Some(1) && said(&output).contains("cannot write a.gif/b.gif"));
    assert_untouched(&sandbox);
}

#[test]
fn a_missing_or_dying_ffmpeg_is_reported() {
    let (sandbox, tools) = (with_earlier_results(), Sandbox::new());
    let run = || {
        sandbox.command("render -o a.gif -o a.mp4").env("PATH", tools.path("")).output().unwrap()
    };
    assert!(run().status.code() == Some(1) && said(&run()).contains("not on PATH"));

    tools.write("ffmpeg", "#!/bin/sh\nfor last; do :; done\n[ $1 = -version ] && exit\necho partial > ${last#file:}\necho 'out of memory' >&2\nexit 3");
    fs::set_permissions(tools.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    let output = run();
    assert!(
        output.status.code() == Some(1)
            && ["a.mp4", "out of memory"].iter().all(|phrase| said(&output).contains(phrase)),
        "{}",
        said(&output)
    );
    assert_untouched(&sandbox);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for line in [
        "render -o - --format jsonl",
        "render --strength smash -o - --format gif",
        "inspect --variant tempered --json",
    ] {
        let mut child = Sandbox::new()
            .command(line)
            .current_dir("/")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), said(&output)), (Some(0), String::new()), "{line}");
    }
}

#[test]
fn a_result_is_an_ordinary_file_and_a_link_is_written_through() {
    let sandbox = Sandbox::with("real.png", "earlier");
    let mode = |file| fs::metadata(sandbox.path(file)).unwrap().permissions().mode();
    let ordinary = mode("real.png");
    symlink("real.png", sandbox.path("link.png")).unwrap();
    sandbox.run("render --at hit --size 8x8 -o link.png");
    assert_eq!((sandbox.picture("real.png").width(), mode("real.png")), (8, ordinary));
}
