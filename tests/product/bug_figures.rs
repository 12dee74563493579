//! The layers that show the cause of each of the two bugs, and the legends of all that explain.

use glam::DVec2;

use crate::support::geometry::bounds;
use crate::support::{Sandbox, said};

/// The lines of two points in a layer of `a.svg`, by their width from the widest.
fn lines(sandbox: &Sandbox, layer: &str) -> Vec<Vec<[DVec2; 2]>> {
    let mut figures = sandbox.figures_in("a.svg", layer);
    figures.retain(|figure| figure.width.is_some());
    figures.sort_by(|a, b| b.width.unwrap().total_cmp(&a.width.unwrap()));
    let groups = figures.chunk_by(|a, b| a.width == b.width);
    groups
        .map(|alike| {
            alike
                .iter()
                .flat_map(|figure| &figure.subpaths)
                .map(|ends| [ends[0], ends[1]])
                .collect()
        })
        .collect()
}

#[test]
fn the_vectors_start_at_the_corner_of_the_rebuilt_pane_and_run_along_its_sides() {
    let sandbox = Sandbox::new();
    let flags = "--variant re3 --yaw -35 --at hit --show vectors";
    sandbox.run(&format!("render {flags} -o a.svg"));
    assert_eq!(sandbox.words_in("a.svg", "vectors"), ["right", "up", "pos"]);
    let state = sandbox.states(flags).swap_remove(0);
    let [pos, up, _] = state.shards[0].pixels()[..] else { panic!("a triangle") };
    let right = state.shards[2].pixels()[2];
    let arrows = &lines(&sandbox, "vectors")[0];
    for (&[from, to], along) in arrows.iter().zip([right, up]) {
        assert!(from.distance(pos) < 0.1 && (to - from).angle_to(along - pos).abs() < 1e-3);
    }
    assert_eq!(arrows.len(), 2);
}

#[test]
fn the_box_shows_another_diagonal_only_where_the_game_takes_the_wrong_one() {
    let sandbox = Sandbox::new();
    for (flags, is_wrong) in
        [("gta3 --yaw -35", true), ("gta3 --yaw 35", false), ("vc --yaw -35", false)]
    {
        sandbox.run(&format!("render --variant {flags} --at hit --show box -o a.svg"));
        let legend = sandbox.words_in("a.svg", "legend");
        assert_eq!(legend.contains(&"the one that it should take".into()), is_wrong, "{flags}");
        let [taken, edges] = &lines(&sandbox, "box")[..] else { panic!("two pens") };
        assert_eq!([taken.len(), edges.len()], [1, 12]);
        // GTA III's diagonal always runs away from the camera toward the right, and so up the picture.
        let rise = (taken[0][1] - taken[0][0]).element_product();
        assert_eq!(rise < 0.0, flags.starts_with("gta3"), "{flags}");
        let (lo, hi) = bounds(edges.concat());
        assert!(lo.min_element() > 0.0 && hi.x < 1280.0 && hi.y < 720.0, "{flags}");
    }
}

#[test]
fn an_up_axis_is_as_much_too_short_as_the_shards_are() {
    let sandbox = Sandbox::new();
    for (variant, stretch) in [("gta3", 0.5), ("re3", 1.0)] {
        sandbox.run(&format!("render --variant {variant} --width 3 --at hit --show axes --set camera.fit=pane --size 1200x600 --hide labels -o a.svg"));
        let figures = sandbox.figures_in("a.svg", "axes");
        let tips =
            figures.iter().filter(|figure| figure.width.is_none() && figure.colour == "#ffffff");
        let tips = Vec::from_iter(tips.flat_map(|figure| &figure.subpaths).map(|head| head[0]));
        let [shafts, _, measures] = &lines(&sandbox, "axes")[..] else { panic!("three pens") };
        assert_eq!([shafts.len(), tips.len()], [30; 2]);
        // A segment is 0.75 m high, which is 300 pixels, and a quarter of that is drawn.
        let proper = measures[0][0].distance(measures[0][1]);
        assert!(
            (proper - 75.0).abs() < 0.2
                && (shafts[0][0].distance(tips[0]) / proper - stretch).abs() < 0.01
        );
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
            "--show {layer} --at hit --size 400x300 --set tempered.fragment_size=0.3 -o a.svg"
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
        assert!(sandbox.words_in("a.svg", "legend").is_empty(), "{layer}");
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
