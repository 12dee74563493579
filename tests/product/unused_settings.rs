//! Nothing that is asked for is ignored in silence.

use crate::support::{Sandbox, said};

#[test]
fn a_repeated_flag_makes_a_list() {
    let sandbox = Sandbox::new();
    let sheet =
        |flags: &str| sandbox.run(&format!("sheet {flags} --size 64x48 -o - --format svg")).stdout;
    for (repeated, listed) in [
        ("--variant gta3 --variant re3 --at hit", "--variant gta3,re3 --at hit"),
        ("--yaw 5 --seed 1,2 --yaw 10:20:10 --at hit", "--yaw 5,10,20 --seed 1,2 --at hit"),
        ("--at hit --at 0.3,0.4", "--at hit,0.3,0.4"),
    ] {
        assert!(sheet(repeated) == sheet(listed), "{repeated}");
    }
}

#[test]
fn a_lone_frame_number_is_refused_with_both_meanings() {
    Sandbox::new().refuses("render --frames 60", &["60:60 for frame 60", "0:59 for the first 60"]);
}

#[test]
fn seeds_too_large_for_a_float_stay_distinct_in_a_range() {
    for first in [(1_u64 << 53) + 1, u64::MAX - 2] {
        let sandbox = Sandbox::new();
        let last = first + 2;
        sandbox.run(&format!("render --seed {first}:{last}:1 --at hit -o {{seed}}.jsonl"));
        assert_eq!(sandbox.files(), [0, 1, 2].map(|step| format!("{}.jsonl", first + step)));
        let alone = sandbox.run(&format!("render --seed {last} --at hit -o - --format jsonl"));
        assert!(sandbox.read(&format!("{last}.jsonl")) == alone.stdout);
    }
}

#[test]
fn a_setting_that_can_have_no_effect_says_so() {
    let corners = "pane.corners = [[0, 0, 0], [2, 0, 0], [2, 0, 1], [0, 0, 1]]";
    let sandbox = Sandbox::with("corners.toml", format!("pane.width = 5\n{corners}"));
    sandbox.write("shard.toml", "[[hit]]\nat = [0.1, 0.1]\nshard = 0");
    for (line, warning) in [
        ("sweep --yaw 0:9 --duration 0.1 --speed 2", "--speed 2 has no effect"),
        ("render --at 0 --label 1=one", "--label 1=one has no effect"),
        ("render --at 0 --reverse", "--reverse true has no effect"),
        ("render --at 0 --theme light --theme dark", "--theme light has no effect"),
        ("render --at 0 --set tempered.fragment_size=0.1", "it is for another variant"),
        ("inspect --variant gta3 --projectile brick", "--projectile brick has no effect"),
        ("inspect --variant gta3 --set hit.from=behind", "it is for another variant"),
        ("inspect --variant gta3 --set physics.bounce=0.5", "it is for another variant"),
        ("inspect --variant tempered --set radial.crack_density=2", "it is for another variant"),
        ("inspect --variant laminated --set radial.bond_strength=2", "it is for another variant"),
        ("inspect --set hit.calibre=0.01", "no hit is a bullet's"),
        ("inspect --size 64x64", "--size 64x64 has no effect"),
        ("render --at 0 --set output.live_text=true -o a.png", "it is for an SVG"),
        ("render --at 0 --set output.exact_gif=true -o a.png", "it is for a GIF"),
        ("render --at 0 --theme light -o a.jsonl", "--theme light has no effect"),
        ("render --at 0 --azimuth 20 -o a.glb", "--azimuth 20 has no effect"),
        ("render --duration 0.3 --set output.loop=false -o f/", "whether it loops"),
        (
            "render --duration 0.3 --note 0.5,0.5,late --set note.from=9 -o a.gif",
            "note 0 never appears",
        ),
        ("inspect --show ids", "--show ids has no effect"),
        ("inspect corners.toml", "pane.width (corners.toml:1) has no effect"),
        ("inspect shard.toml", "hit.0.at (shard.toml:2) has no effect"),
        ("render --duration 0.1", "the hit at 0.2 s has no effect"),
        ("inspect --duration 0.1 --at end", "the hit at 0.2 s has no effect"),
    ] {
        let size =
            if line.contains("inspect") || line.contains("glb") { "" } else { "--size 32x32" };
        let message = said(&sandbox.run(&format!("{line} {size}")));
        assert!(message.contains(warning), "{line}: {message}");
        assert_eq!(message.matches("warning").count(), 1, "{line}: {message}");
    }
}

#[test]
fn a_setting_that_has_an_effect_or_is_for_another_command_passes_quietly() {
    let sandbox =
        Sandbox::with("s.toml", "output.speed = 2\nsheet.labels.1 = 'one'\ngrid.frame_rate = 9");
    for line in [
        "render s.toml --at 0",
        "render --duration 0.3 --speed 2 --fps 5",
        "sheet --variant radial,tempered --set tempered.fragment_size=0.3 --label radial=x --at 0",
    ] {
        let message = said(&sandbox.run(&format!("{line} --size 200x200")));
        assert!(!message.contains("no effect"), "{line}: {message}");
    }
}
