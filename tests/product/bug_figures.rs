//! The layers that show the cause of each of the two bugs, and the legends of all that explain.

use glam::DVec2;

use crate::support::geometry::distance_from;
use crate::support::svg::{BLUE, ORANGE};
use crate::support::{Sandbox, said};

#[test]
fn the_vectors_run_along_the_sides_of_the_rebuilt_pane_just_outside_it() {
    let sandbox = Sandbox::new();
    let flags = "--variant re3 --yaw -35 --at hit --show vectors --page-width 720";
    sandbox.run(&format!("render {flags} -o a.svg"));
    assert_eq!(sandbox.words_in("a.svg", "vectors"), ["right", "up", "pos"]);
    let state = sandbox.states(flags).swap_remove(0);
    let [pos, up, _] = state.shards[0].pixels()[..] else { panic!("a triangle") };
    let right = state.shards[2].pixels()[2];
    let arrows = sandbox.drawn_in("vectors", "#ffffff", true);
    assert_eq!(arrows.len(), 2);
    for (arrow, along) in arrows.iter().zip([right, up]) {
        assert!((distance_from((pos, along), arrow[0]) - 10.0).abs() < 0.1);
        assert!((arrow[1] - arrow[0]).angle_to(along - pos).abs() < 1e-3);
    }
}

#[test]
fn the_box_shows_another_diagonal_only_where_the_game_takes_the_wrong_one() {
    let sandbox = Sandbox::new();
    for (flags, is_wrong) in
        [("gta3 --yaw -35", true), ("gta3 --yaw 35", false), ("vc --yaw -35", false)]
    {
        sandbox.run(&format!(
            "render --variant {flags} --at hit --show box,vectors --page-width 720 -o a.svg"
        ));
        let words = sandbox.words_in("a.svg", "box");
        assert!(
            words.starts_with(&["min = pos".into(), "max".into()])
                && words.contains(&"the window".into())
        );
        let dashes = sandbox.drawn_in("box", ORANGE, true);
        assert_eq!([!dashes.is_empty(), words.contains(&"70°".into())], [is_wrong; 2], "{flags}");
        // GTA III's diagonal always runs away from the camera toward the right, and so up the
        // picture.
        assert!(dashes.iter().all(|dash| (dash[1] - dash[0]).element_product() < 0.0));
        assert!(
            sandbox.figures_in("a.svg", "glass").iter().all(|figure| figure.width.is_none()),
            "no shards"
        );
        sandbox.check_text_is_clear("a.svg");
    }
}

#[test]
fn an_up_axis_is_as_much_too_short_as_the_shards_are() {
    let sandbox = Sandbox::new();
    for (variant, colour, stretch) in [("gta3", ORANGE, 0.5), ("re3", BLUE, 1.0)] {
        let flags = format!(
            "--variant {variant} --width 3 --at hit --show axes --fit pane --size 1200x600 --hide labels"
        );
        sandbox.run(&format!("render {flags} -o a.svg"));
        let tips = sandbox.drawn_in("axes", colour, false);
        let shards = sandbox.states(&flags).swap_remove(0).shards;
        assert_eq!(tips.len(), 30);
        // A segment is 0.75 m high, which is 300 pixels, and a quarter of that is drawn.
        for (shard, head) in shards.iter().zip(tips) {
            let centre = shard.pixels().iter().sum::<DVec2>() / 3.0;
            let is_cut_off = centre.y < 75.0;
            assert!(
                is_cut_off || (centre.distance(head[0]) - 75.0 * stretch).abs() < 0.5,
                "{variant}"
            );
        }
    }
}

#[test]
fn every_explaining_layer_has_a_legend_or_a_warning() {
    let sandbox = Sandbox::new();
    for (layer, has_it, lacks_it) in [
        ("vectors", "gta3", "radial"),
        ("box", "san-andreas", "exact"),
        ("axes", "exact", "laminated"),
        ("segments", "re3", "tempered"),
        ("delays", "tempered", "radial"),
        ("bonds", "radial", "gta3"),
        ("support", "radial", "gta3"),
        ("hinges", "radial", "tempered"),
    ] {
        let line = format!(
            "--show {layer} --at hit --size 200x150 --set tempered.fragment_size=0.3 -o a.svg"
        );
        let warning = format!("`{layer}` has nothing to show in {lacks_it}: ");
        assert!(
            !said(&sandbox.run(&format!("sheet --variant {has_it},{lacks_it} {line}")))
                .contains("nothing to show")
        );
        assert!(!sandbox.words_in("a.svg", "legend").is_empty(), "{layer}");
        assert!(
            said(&sandbox.run(&format!("render --variant {lacks_it} {line}"))).contains(&warning),
            "{layer}"
        );
        assert!(
            sandbox.words_in("a.svg", "legend").iter().all(|words| words == "the window"),
            "{layer}"
        );
    }
}

#[test]
fn nothing_stray_is_drawn_and_colours_keep_their_legend() {
    let sandbox = Sandbox::new();
    for (flags, layer, is_drawn) in [
        ("--show bonds --at 0", "bonds", false),
        ("--variant gta3 --at hit", "impact", false),
        ("--variant gta3 --at hit --show impact", "impact", true),
        ("--variant gta3 --at hit+0.05", "impact", true),
    ] {
        sandbox.run(&format!("render {flags} -o a.svg"));
        assert_eq!(!sandbox.figures_in("a.svg", layer).is_empty(), is_drawn, "{flags}");
    }
    sandbox.run("render --colour-by hit --show bonds --hide labels --at hit -o a.svg");
    assert_eq!(sandbox.words_in("a.svg", "legend"), ["first hit"]);
}
