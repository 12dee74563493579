//! Shards that are asked for by what they do, and one hinge by itself.

use crate::support::state::largest;
use crate::support::svg::{BLUE, ORANGE};
use crate::support::{Sandbox, said};

fn followed(sandbox: &Sandbox, flags: &str) -> u32 {
    sandbox.run(&format!("render {flags} --show labels --at hit -o a.svg"));
    let words = sandbox.words_in("a.svg", "labels");
    words.iter().find_map(|words| words.strip_prefix("shard ")?.parse().ok()).unwrap()
}

#[test]
fn a_shard_can_be_asked_for_by_what_it_does_or_where_it_is() {
    let sandbox = Sandbox::new();
    for seed in 1..=3 {
        let flags = format!("--strength smash --seed {seed}");
        let [first, last] =
            ["hit", "end"].map(|time| sandbox.inspect(&format!("{flags} --at {time}")));
        for (word, kind) in [("snaps", "snap"), ("splits", "split")] {
            let doers = last
                .events
                .iter()
                .filter(|event| event.kind == kind)
                .filter_map(|event| first.shard(event.shard?));
            let expected = largest(doers).id;
            assert_eq!(followed(&sandbox, &format!("{flags} --shard {word}")), expected, "{word}");
        }
        let there = first.shard(followed(&sandbox, &format!("{flags} --shard 0.25,0.6"))).unwrap();
        assert!(there.contains(glam::DVec2::new(0.6, 0.9)));
    }
    let id = followed(&sandbox, "--strength smash --shard snaps");
    let noted = |shard: String| {
        sandbox.still(&format!(
            "--strength smash --at 0.4 --size 320x200 --set note.text=x --set note.shard={shard}"
        ))
    };
    assert!(noted("snaps".into()) == noted(id.to_string()));
    assert!(sandbox.recipe("render --strength smash --shard snaps").contains("shard = \"snaps\""));
}

#[test]
fn a_strip_of_a_hinge_bends_snaps_and_ends_just_after() {
    let sandbox = Sandbox::new();
    for flags in ["--seed 1", "--seed 2 --yaw 40", "--seed 3 --width 1.2 --height 0.9"] {
        sandbox.run(&format!("sheet --strength smash --shard snaps --show hinges --strip 5 --page-width 720 {flags} -o a.svg"));
        let captions = sandbox.words_in("a.svg", "labels");
        let degrees = |caption: &str, lead: &str| {
            caption.strip_prefix(lead).unwrap().trim_end_matches('°').parse::<u32>().unwrap()
        };
        let angles = [
            degrees(&captions[1], "bends "),
            degrees(&captions[2], "bends "),
            degrees(&captions[3], "snaps at "),
        ];
        assert!(captions[0] == "held on one line" && captions[4].contains("fall"), "{captions:?}");
        assert!(angles.is_sorted() && (20..=27).contains(&angles[2]), "{captions:?}");

        let cells = |colour: &str| {
            let figures = sandbox
                .figures_in("a.svg", "hinges")
                .into_iter()
                .filter(|figure| figure.colour == colour);
            std::collections::BTreeSet::from_iter(figures.map(|figure| figure.cell)).len()
        };
        assert_eq!([cells(BLUE), cells(ORANGE)], [3, 1]);
        assert!(
            ["glass", "frame", "floor"]
                .iter()
                .all(|layer| sandbox.figures_in("a.svg", layer).is_empty())
        );
        sandbox.check_text_is_clear("a.svg");
    }
}

#[test]
fn a_shard_that_cannot_be_found_is_refused_with_a_setting_that_would_work() {
    let sandbox = Sandbox::new();
    for flags in ["--variant tempered", "--variant gta3", "--strength bullet"] {
        for deed in ["snaps", "splits"] {
            sandbox.refuses(
                &format!("render {flags} --shard {deed}"),
                &[&format!("no shard {deed}"), "--variant radial --strength smash"],
            );
        }
    }
    sandbox.refuses(
        "render --set pane.shape=ellipse --shard 0.02,0.02",
        &["no glass at [0.02, 0.02]", "[0.50, 0.50]"],
    );
    sandbox.refuses("render --shard snap", &["did you mean `snaps`"]);
    let output =
        sandbox.run("render --strength tap --shard 0.1,0.1 --show hinges --at hit -o a.png");
    assert!(said(&output).contains("never hangs on a hinge"));
}
