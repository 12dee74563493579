//! Whatever goes wrong, no partial file is left and earlier results stay.

#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, symlink};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::support::{PROGRAM, Sandbox, said};

pub const EARLIER: [&str; 3] = ["a.gif", "a.mp4", "f/frame_0000.png"];

/// A frame is replaced only if it is a real one.
static EARLIER_FRAME: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let sandbox = Sandbox::new();
    sandbox.run("render --at 0 --size 3x3 -o f");
    sandbox.read("f/frame_0000.png")
});

pub fn with_earlier_results() -> Sandbox {
    let sandbox = Sandbox::new();
    EARLIER.iter().for_each(|file| sandbox.write(file, &*EARLIER_FRAME));
    sandbox
}

#[track_caller]
pub fn assert_untouched(sandbox: &Sandbox) {
    assert_eq!(sandbox.files(), EARLIER);
    assert!(EARLIER.iter().all(|file| sandbox.read(file) == *EARLIER_FRAME));
    assert_eq!(fs::read_dir(sandbox.path("f")).unwrap().count(), 1);
}

/// A folder for `PATH`, with an ffmpeg that passes its trial and then runs `script`. Its output is
/// `$out`. Like many real ones, it complains of a library whenever it starts.
pub fn with_ffmpeg(script: &str) -> Sandbox {
    let start = "#!/bin/sh
        PATH=/bin:/usr/bin
        echo 'libtinfo.so.6: no version information available' >&2
        for last; do :; done
        out=${last#file:}
        case $last in -version) exit ;; -) exec cat > /dev/null ;; esac";
    let tools = Sandbox::with("ffmpeg", format!("{start}\n{script}"));
    fs::set_permissions(tools.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    tools
}

#[test]
fn running_out_of_room_names_the_path_and_the_cause() {
    let sandbox = with_earlier_results();
    for out in ["a.gif", "f"] {
        let script = format!("ulimit -f 8; exec \"$0\" render -o {out}");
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
    assert!(
        output.status.code() == Some(1)
            && said(&output).contains("cannot write a.gif/b.gif: a.gif is a file")
    );
    assert_untouched(&sandbox);
}

#[test]
fn an_ffmpeg_that_is_missing_or_dies_or_writes_nothing_is_reported() {
    for (tools, phrase) in [
        (Sandbox::new(), "not on PATH"),
        (with_ffmpeg("echo partial > $out; echo 'out of memory' >&2; exit 3"), "out of memory"),
        (with_ffmpeg("cat > /dev/null"), "a.mp4: ffmpeg wrote nothing"),
        // A real one does this on a full disk.
        (
            with_ffmpeg("cat > $out; echo 'No space left' >&2"),
            "a.mp4: ffmpeg failed: No space left",
        ),
    ] {
        let sandbox = with_earlier_results();
        let output = sandbox
            .command("render --size 64x36 -o a.mp4 -o a.gif")
            .env("PATH", tools.path(""))
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(1) && said(&output).contains(phrase),
            "{}",
            said(&output)
        );
        assert_untouched(&sandbox);
    }
}

#[test]
fn an_ffmpeg_that_always_grumbles_still_writes() {
    let sandbox = Sandbox::new();
    let tools = with_ffmpeg("cat > $out");
    let mut command = sandbox.command("render -q --size 2x2 --duration 1 -o a.mp4");
    assert!(command.env("PATH", tools.path("")).status().unwrap().success());
    // The seal follows what ffmpeg wrote, in a box that starts with its length and its name.
    assert_eq!(&sandbox.read("a.mp4")[30 * 16 + 4..][..4], b"free");
}

#[test]
fn a_missing_encoder_is_named_before_any_work() {
    let sandbox = Sandbox::new();
    let tools = with_ffmpeg("");
    tools.write("ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2; exit 1");
    for (format, encoder) in [("mp4", "libx264"), ("webm", "libvpx-vp9"), ("mov", "prores_ks")] {
        let mut command = sandbox.command(&format!("render -o new/a.gif -o a.{format}"));
        let output = command.env("PATH", tools.path("")).output().unwrap();
        let hint = format!("hint: install an ffmpeg that has {encoder}");
        assert!(output.status.code() == Some(1) && said(&output).contains(&hint));
        assert!(!sandbox.path("new").exists());
    }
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

#[test]
fn a_reader_that_leaves_ends_only_its_own_output() {
    let flags = "--strength smash --size 320x180 --duration 1";
    for (line, kept) in [
        ("render -o - --format jsonl -o keep.gif", "keep.gif"),
        ("render -o - --format gif -o keep.gif", "keep.gif"),
        ("sheet -j1 --at 0.5 --seed 1,2 -o - --format svg -o {seed}.png", "2.png"),
    ] {
        let sandbox = Sandbox::new();
        let mut child =
            sandbox.command(&format!("{line} {flags} -q")).stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert!(child.wait().unwrap().success());
        let written = sandbox.read(kept);
        sandbox.run(&format!("{line} {flags}"));
        assert!(sandbox.read(kept) == written, "{line}");
    }
}

#[test]
fn a_file_that_is_replaced_keeps_its_mode_and_its_other_names() {
    for (out, file) in [("a.png", "a.png"), ("f", "f/frame_0000.png")] {
        let sandbox = Sandbox::with(file, &*EARLIER_FRAME);
        let render = |side| sandbox.run(&format!("render --at hit --size {side}x{side} -o {out}"));
        fs::set_permissions(sandbox.path(file), fs::Permissions::from_mode(0o600)).unwrap();
        render(8);
        assert_eq!(fs::metadata(sandbox.path(file)).unwrap().mode() & 0o777, 0o600);
        fs::hard_link(sandbox.path(file), sandbox.path("twin.png")).unwrap();
        for side in [90, 9] {
            render(side);
            assert_eq!((sandbox.picture("twin.png").width(), sandbox.files().len()), (side, 2));
            assert!(sandbox.read("twin.png").ends_with(b"IEND\xae\x42\x60\x82"));
        }
    }
}

#[test]
fn a_read_only_file_is_replaced_only_where_cp_would() {
    let sandbox = with_earlier_results();
    for (out, file) in [("a.gif", "a.gif"), ("f", "f/frame_0000.png")] {
        fs::set_permissions(sandbox.path(file), fs::Permissions::from_mode(0o444)).unwrap();
        // The superuser may write to any file.
        let may_write = fs::File::options().write(true).open(sandbox.path(file)).is_ok();
        let output = sandbox.output(&format!("render --size 8x8 -o {out}"));
        assert_eq!(
            (output.status.success(), sandbox.read(file) != *EARLIER_FRAME),
            (may_write, may_write)
        );
        assert_eq!(fs::metadata(sandbox.path(file)).unwrap().mode() & 0o777, 0o444);
    }
}

#[test]
fn a_link_that_leads_nowhere_or_to_an_input_is_left_alone() {
    let sandbox = Sandbox::with("s.toml", "seed = 2");
    symlink("gone.png", sandbox.path("link.png")).unwrap();
    let output = sandbox.output("render --at hit -o link.png");
    assert!(said(&output).contains("leads nowhere") && sandbox.path("link.png").is_symlink());
    fs::hard_link(sandbox.path("s.toml"), sandbox.path("twin.png")).unwrap();
    sandbox.refuses("render s.toml --at hit -o twin.png", &["is an input"]);
}

#[test]
fn a_pipe_is_written_into_and_is_never_taken_for_a_folder() {
    let sandbox = Sandbox::new();
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    let output = sandbox.output("render -o pipe");
    assert!(output.status.code() == Some(1) && said(&output).contains("a device or a pipe"));
    let mut child = sandbox.command("render --at hit -q -o pipe --format svg").spawn().unwrap();
    assert!(sandbox.text("pipe").ends_with("</svg>\n") && child.wait().unwrap().success());
    assert!(fs::metadata(sandbox.path("pipe")).unwrap().file_type().is_fifo());
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    let name = std::ffi::OsStr::from_bytes;
    let run = |line: &str, last: &'static [u8]| {
        assert!(sandbox.command(line).arg(name(last)).status().unwrap().success())
    };
    run("render -q --at hit --size 9x9 --seed 3 -o", b"caf\xe9-{seed}.png");
    run("render -q --at hit -o a.png --image", b"caf\xe9-3.png");
    run("render -q --at hit -o a.png --backdrop", b"caf\xe9-3.png");
    run("transition -q --at 0 -o b.png", b"caf\xe9-3.png");
    assert_eq!(sandbox.picture("b.png").dimensions(), (9, 9));
}

#[test]
fn the_trial_of_ffmpeg_encodes_just_as_the_real_command_does() {
    let tools = with_ffmpeg("");
    tools.write("ffmpeg", "#!/bin/sh\necho \"$*\" >> ${0%/*}/calls; /bin/cat > /dev/null");
    let mut command =
        tools.command("render --size 16x16 --fps 1 --theme transparent -o - --format webm");
    command.env("PATH", tools.path("")).output().unwrap();
    let calls = tools.text("calls");
    let encodings = Vec::from_iter(calls.lines().map(|call| call.rsplit_once(" -f ").unwrap().0));
    assert!(
        encodings.len() == 2 && encodings[0] == encodings[1] && calls.contains("yuva420p"),
        "{calls}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_replaced_file_is_open_to_just_those_that_it_was() {
    const ACCESS: &str = "system.posix_acl_access";
    /// A list in Linux's own form: the owner and the user 65534 may read and write, and no one
    /// else.
    fn list() -> Vec<u8> {
        let entries = [
            (1_u16, 6_u16, u32::MAX),
            (2, 6, 65534),
            (4, 0, u32::MAX),
            (16, 6, u32::MAX),
            (32, 0, u32::MAX),
        ];
        let entries = entries.map(|(tag, rights, id)| {
            [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
        });
        [2_u32.to_le_bytes().to_vec(), entries.concat()].concat()
    }
    let sandbox = Sandbox::new();
    let line = "render --size 8x8 --duration 0.01 -o listed.png -o plain.png -o f/";
    sandbox.run(line);
    for file in ["listed.png", "f/frame_0000.png"] {
        xattr::set(sandbox.path(file), ACCESS, &list()).unwrap();
    }
    // New files in the folder would get this list, which the plain one never had.
    xattr::set(sandbox.path(""), "system.posix_acl_default", &list()).unwrap();
    let rights = || {
        ["listed.png", "plain.png", "f/frame_0000.png"].map(|file| {
            (
                sandbox.path(file).metadata().unwrap().mode(),
                xattr::get(sandbox.path(file), ACCESS).unwrap(),
            )
        })
    };
    let (before, old_bytes) = (rights(), sandbox.read("listed.png"));
    sandbox.run(&format!("{line} --theme light"));
    assert_eq!(rights(), before);
    assert!(sandbox.read("listed.png") != old_bytes);
}
