//! What a scene's text and the flags mean.

use crate::support::{Sandbox, said};

#[test]
fn hits_get_their_times_and_flags_change_the_earliest() {
    let sandbox = Sandbox::with(
        "s.toml",
        "variant = 'laminated'\n[[hit]]\ntime = 2\n[[hit]]\n[[hit]]\ntime = 0.5\nshard = 99",
    );
    let times = |flags: &str| -> Vec<(f64, String)> {
        let events = sandbox.inspect(&format!("s.toml --at 4 {flags}")).events.into_iter();
        events
            .filter(|event| ["hit", "miss"].contains(&event.kind.as_str()))
            .map(|event| (event.time, event.kind))
            .collect()
    };
    assert_eq!(times(""), [(0.5, "miss".into()), (2.0, "hit".into()), (3.0, "hit".into())]);
    assert_eq!(times("--impact 0.1,0.1")[0], (0.5, "hit".into()));
    assert_eq!(times("--set hit.0.time=0")[2].0, 1.0);
    assert_eq!(times("--hit 0.5,0.5"), [(0.2, "hit".into())]);
    assert_eq!(times("--set hit=[]"), []);
}

#[test]
fn hits_under_two_spellings_are_all_kept_in_the_order_written() {
    let text = "[[hit]]\nstrength = 'tap'\n[[Hit]]\nat = [0.1, 0.1]\n[[hit]]\nat = [0.9, 0.9]\n";
    let sandbox = Sandbox::with("mixed.toml", text);
    sandbox.write("plain.toml", text.to_lowercase());
    let state = sandbox.inspect("mixed.toml --at 2.3");
    assert_eq!(state.count("hit"), 3);
    assert!(state == sandbox.inspect("plain.toml --at 2.3"));
}

#[test]
fn a_key_under_two_spellings_opens_with_a_warning_that_names_both() {
    for (text, names) in [
        ("[pane]\nwidth = 1\nWidth = 2", "`width` at s.toml:2 and `Width` at s.toml:3"),
        ("[pane]\nwidth = 1\n[Pane]\nwidth = 2", "`width` at s.toml:2 and `width` at s.toml:4"),
        (
            "pane.width = 2\n[[hit]]\ntime = 1\nTIME = 2",
            "`time` at s.toml:3 and `TIME` at s.toml:4",
        ),
    ] {
        let sandbox = Sandbox::with("s.toml", text);
        assert_eq!(sandbox.inspect("s.toml").pane.width, 2.0);
        for command in
            ["inspect s.toml", "render s.toml --at 0", "sheet s.toml --at 0 --size 32x32"]
        {
            let message = said(&sandbox.run(command));
            assert_eq!(message.matches(&format!("warning: {names}")).count(), 1, "{message}");
        }
    }
    let apart = Sandbox::with("s.toml", "[pane]\nwidth = 1\n[Pane]\nheight = 2");
    assert_eq!(said(&apart.run("inspect s.toml --width 3")), "");
}

#[test]
fn a_flag_takes_every_number_that_a_file_does() {
    let sandbox = Sandbox::new();
    for (spelt, plain) in [
        ("--set seed=1_000", "--seed 1000"),
        ("--seed 0xff", "--seed 255"),
        ("--seed 18_446_744_073_709_551_615", "--seed 18446744073709551615"),
        ("--hit 0.2_5,0.5,1_000,0b1 --at 0o1", "--hit 0.25,0.5,1000,1 --at 1"),
    ] {
        assert!(sandbox.inspect(spelt) == sandbox.inspect(plain), "{spelt}");
    }
    sandbox.run("render --seed 1_000:1_001:1,2_000 --size 1_0x1_0 --at 0 -o {seed}.png");
    assert_eq!(sandbox.files(), ["1000.png", "1001.png", "2000.png"]);
    sandbox.refuses("inspect --seed 1__0", &["must be a number"]);
}
