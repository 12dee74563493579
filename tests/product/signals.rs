//! However a run is ended, it stops and leaves nothing.

#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
use signal_hook::flag::register_conditional_default;

use crate::safe_writes::{EARLIER, assert_untouched, with_earlier_results, with_ffmpeg};
use crate::support::{PROGRAM, Sandbox, has_program, printed, wait_until};

const LONG_RUN: &str = "render -q --strength smash --speed 0.001 -o a.gif -o f";

fn send(signal: &str, process: impl ToString) -> bool {
    let script = format!("kill -{signal} {}", process.to_string());
    Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap().success()
}

/// Tests that were started by `nohup`, or by `&` in a script, ignore some signals, and the program
/// would inherit that. A handler is not inherited, so this sets one that acts as the default does.
fn stop_ignoring(signal: i32) {
    register_conditional_default(signal, Arc::new(true.into())).unwrap();
}

/// Returns `None` for a child that has exited by itself.
#[track_caller]
fn fatal_signal(child: &mut Child) -> Option<i32> {
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait().unwrap().signal()
}

#[test]
fn each_ordinary_signal_leaves_nothing_and_then_kills_even_when_it_comes_twice() {
    for (signal, number) in
        [("INT", SIGINT), ("TERM", SIGTERM), ("HUP", SIGHUP), ("QUIT", SIGQUIT), ("XCPU", SIGXCPU)]
    {
        stop_ignoring(number);
        let sandbox = with_earlier_results();
        // Two of these would leave a core file.
        let mut child = in_shell(&sandbox, "ulimit -c 0");
        wait_until(|| sandbox.files().len() > EARLIER.len() + 2);
        send(signal, child.id());
        send(signal, child.id());
        assert_eq!(fatal_signal(&mut child), Some(number), "{signal}");
        assert_untouched(&sandbox);
    }
}

/// Starts the long run in place of a shell that has run `first`.
fn in_shell(sandbox: &Sandbox, first: &str) -> Child {
    let script = format!("{first}; exec \"$0\" {LONG_RUN}");
    Command::new("sh").args(["-c", &script, PROGRAM]).current_dir(sandbox.path("")).spawn().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_is_being_ignored_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut child = in_shell(&sandbox, "trap '' INT USR1");
    wait_until(|| sandbox.files().len() > 2);
    send("INT", child.id());
    send("USR1", child.id());
    let count = sandbox.files().len();
    wait_until(|| sandbox.files().len() > count + 30);
    send("TERM", child.id());
    assert_eq!(fatal_signal(&mut child), Some(SIGTERM));
}

#[test]
fn no_number_of_signals_stops_frames_half_way_in() {
    stop_ignoring(SIGINT);
    let sandbox = Sandbox::new();
    let mut child =
        sandbox.command("render -q --size 8x8 --fps 200 --duration 40 -o f").spawn().unwrap();
    while !sandbox.path("f/frame_0000.png").exists() {
        assert!(child.try_wait().unwrap().is_none() || sandbox.path("f/frame_0000.png").exists());
    }
    // While it is stopped the clock runs on, as it would for a move onto a slow disk.
    for signal in ["INT", "STOP", "CONT", "INT", "STOP", "CONT", "INT"] {
        send(signal, child.id());
        if signal == "STOP" {
            std::thread::sleep(std::time::Duration::from_millis(500));
        }
    }
    assert!(fatal_signal(&mut child) == Some(SIGINT) || child.wait().unwrap().success());
    assert_eq!(sandbox.files().len(), 8000);
}

#[test]
fn under_nohup_a_hangup_ends_nothing() {
    let sandbox = Sandbox::new();
    let mut child = Command::new("nohup")
        .arg(PROGRAM)
        .args(LONG_RUN.split(' '))
        .current_dir(sandbox.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| sandbox.files().len() > 2);
    send("HUP", child.id());
    let count = sandbox.files().len();
    wait_until(|| sandbox.files().len() > count + 30);
    send("TERM", child.id());
    assert_eq!(fatal_signal(&mut child), Some(SIGTERM));
}

#[test]
fn a_stalled_ffmpeg_or_reader_does_not_hold_up_a_signal() {
    let sandbox = with_earlier_results();
    let tools = with_ffmpeg("echo $$ > ${0%/*}/new; mv ${0%/*}/new ${0%/*}/pid; exec sleep 600");
    let mut command = sandbox.command("render -q -o a.mp4 -o a.gif -o - --format jsonl");
    let mut child = command.env("PATH", tools.path("")).stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| tools.path("pid").exists());
    send("TERM", child.id());
    assert_eq!(fatal_signal(&mut child), Some(SIGTERM));
    assert_untouched(&sandbox);
    assert!(!send("0", tools.text("pid").trim()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_told_of_a_long_simulation_and_never_that_no_time_is_left() {
    if !has_program("script") {
        return;
    }
    let sandbox = Sandbox::new();
    let line = format!(
        "{PROGRAM} render --variant tempered --set tempered.fragment_size=0.02 --size 64x36 --fps 4 -o a.gif"
    );
    let mut script = Command::new("script");
    script.args(["-qec", &line, "/dev/null"]).current_dir(sandbox.path("")).env("TERM", "xterm");
    let shown = printed(&script.output().unwrap());
    assert!(
        shown.contains("simulating: at") && shown.contains("frames") && !shown.contains(" 0s left"),
        "{shown}"
    );
}
