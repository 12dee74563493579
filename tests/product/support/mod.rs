//! Running the program in a folder of its own.

pub mod geometry;
pub mod maps;
pub mod pictures;
pub mod solids;
pub mod source;
pub mod state;
pub mod svg;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use proptest::test_runner::{Config, RngSeed};
use serde::de::DeserializeOwned;
use state::{Projectile, State, Thrown};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_glassshatter");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A property test gets the same cases on every run, unless `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 30,
        ..Config::default()
    }
}

/// Splits on spaces, except inside single quotes.
pub fn words(line: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = line.split(|c| {
        is_quoted ^= c == '\'';
        c == ' ' && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.replace('\'', "")).collect()
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, contents);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name))
            .unwrap_or_else(|error| panic!("{name}: {error}; there are {:?}", self.files()))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Lists every file in order, hidden ones too.
    pub fn files(&self) -> Vec<String> {
        let entries =
            walkdir::WalkDir::new(self.0.path()).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files
            .map(|file| {
                file.path()
                    .strip_prefix(self.0.path())
                    .unwrap()
                    .to_string_lossy()
                    .replace('\\', "/")
            })
            .collect()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.0.path()).args(words(line));
        command
    }

    pub fn output(&self, line: &str) -> Output {
        assert_cmd::Command::from_std(self.command(line))
            .timeout(Duration::from_secs(120))
            .output()
            .unwrap()
    }

    /// Runs another program, such as ffmpeg, which must succeed.
    #[track_caller]
    pub fn run_tool(&self, line: &str) -> Output {
        let words = words(line);
        let mut command = Command::new(&words[0]);
        let output = command.args(&words[1..]).current_dir(self.0.path()).output().unwrap();
        assert!(output.status.success(), "{line}: {}", said(&output));
        output
    }

    /// Returns the scene file that makes again what `line` would.
    #[track_caller]
    pub fn recipe(&self, line: &str) -> String {
        printed(&self.run(&format!("{line} -o - --format toml")))
    }

    /// Runs the program, which must succeed.
    #[track_caller]
    pub fn run(&self, line: &str) -> Output {
        let output = self.output(line);
        assert!(output.status.success(), "{line}: {}\n{}", output.status, said(&output));
        output
    }

    /// Expects exit status 2, each of `phrases` in the message, and nothing written.
    #[track_caller]
    pub fn refuses(&self, line: &str, phrases: &[&str]) {
        let before = self.files();
        let output = self.output(line);
        let message = said(&output);
        assert_eq!(output.status.code(), Some(2), "{line}\n{message}");
        for phrase in phrases {
            assert!(message.contains(phrase), "{line}: `{phrase}` is not in\n{message}");
        }
        assert_eq!((self.files(), output.stdout), (before, Vec::new()), "{line}");
    }

    #[track_caller]
    pub fn inspect(&self, flags: &str) -> State {
        serde_json::from_slice(&self.run(&format!("inspect --json {flags}")).stdout).unwrap()
    }

    /// Projectiles are read apart from the state. One is in the air before its hit, when tests
    /// expect the state to equal that of a scene without the hit.
    #[track_caller]
    pub fn projectiles(&self, flags: &str) -> Vec<Projectile> {
        json_lines::<Thrown>(&self.run(&format!("inspect --json {flags}"))).remove(0).projectiles
    }

    /// Returns one state for each of `seeds`.
    #[track_caller]
    pub fn over_seeds(&self, seeds: std::ops::RangeInclusive<u32>, flags: &str) -> Vec<State> {
        let seeds = Vec::from_iter(seeds.map(|seed| seed.to_string())).join(",");
        json_lines(&self.run(&format!("inspect --json {flags} --seed {seeds}")))
    }

    /// Returns the state at every frame.
    #[track_caller]
    pub fn states(&self, flags: &str) -> Vec<State> {
        json_lines(&self.run(&format!("render -o - --format jsonl {flags}")))
    }

    /// Returns the state at every frame, with the projectiles in it.
    #[track_caller]
    pub fn states_with_projectiles(&self, flags: &str) -> Vec<(State, Vec<Projectile>)> {
        let output = self.run(&format!("render -o - --format jsonl {flags}"));
        let thrown = json_lines(&output).into_iter().map(|Thrown { projectiles }| projectiles);
        json_lines(&output).into_iter().zip(thrown).collect()
    }
}

/// Returns how a blow of `strength` ends, for seeds 1 to 20. Several tests look at each set, so it
/// is simulated once.
pub fn twenty_ends(strength: &str) -> &'static [State] {
    type Ends = &'static OnceLock<Vec<State>>;
    static BY_STRENGTH: Mutex<BTreeMap<String, Ends>> = Mutex::new(BTreeMap::new());
    let ends: Ends = BY_STRENGTH
        .lock()
        .unwrap()
        .entry(strength.to_owned())
        .or_insert_with(|| Box::leak(Box::default()));
    ends.get_or_init(|| {
        Sandbox::new().over_seeds(1..=20, &format!("--strength {strength} --at end"))
    })
}

fn json_lines<T: DeserializeOwned>(output: &Output) -> Vec<T> {
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

pub fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

pub fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn has_ffmpeg() -> bool {
    has_program("ffmpeg")
}

/// A test is skipped without its program, so that cargo alone is enough to pass. Under CI it fails.
pub fn has_program(name: &str) -> bool {
    let is_there = Command::new(name).arg("-version").output().is_ok();
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "{name} is not on PATH, and CI skips no test");
        // The notice is written directly, since the test harness hides what a passing test prints.
        let notice =
            format!("skipped {}: {name} is not on PATH\n", std::thread::current().name().unwrap());
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_there
}

/// The deadline only turns a hang into a failure.
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_done() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}
