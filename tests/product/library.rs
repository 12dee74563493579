//! The library's public items.

use glassshatter::{
    Aim, Renderer, Scene, Seconds, Shard, ShardId, ShardState, Simulation, Snapshot, Strength,
};

use crate::support::geometry::{bounds, mean_point};
use crate::support::{Sandbox, in_project};

fn vertices(snapshot: &Snapshot) -> Vec<[f64; 3]> {
    snapshot.shards().iter().flat_map(Shard::vertices).collect()
}

#[test]
fn a_frame_is_the_one_that_the_program_writes_with_or_without_the_still_layer() {
    let path = in_project("scenes/smash.toml");
    let scene = Scene::load(&path).unwrap();
    let sandbox = Sandbox::with("s.toml", std::fs::read(&path).unwrap());
    let mut simulation = Simulation::new(&scene);
    let mut renderer = Renderer::new(&scene);
    for time in [0.0, 0.3, 0.9, 1.5] {
        let snapshot = simulation.at(Seconds(time));
        assert!(
            renderer.draw(&snapshot).to_rgba() == Renderer::new(&scene).draw(&snapshot).to_rgba()
        );
    }
    renderer.draw(&simulation.at(Seconds(1.6))).save_png(sandbox.path("library.png")).unwrap();
    sandbox.run("render s.toml --at 1.6 --set output.recipe=false -o program.png");
    assert!(sandbox.read("library.png") == sandbox.read("program.png"));
}

#[test]
fn time_can_go_back_and_is_held_to_the_clock() {
    let mut simulation = Simulation::new(&Scene::from_toml("").unwrap());
    let first = vertices(&simulation.at(Seconds(0.5)));
    assert_eq!(simulation.at(Seconds(f64::INFINITY)).time(), Seconds(3600.0));
    assert_eq!(vertices(&simulation.at(Seconds(0.5))), first);
    let unbroken = simulation.at(Seconds(f64::NAN));
    assert_eq!(
        unbroken.shards().iter().map(|shard| (shard.id(), shard.state())).collect::<Vec<_>>(),
        [(ShardId(0), ShardState::Held)]
    );
}

#[test]
fn an_error_displays_its_place_and_its_hint() {
    let message = Scene::from_toml("sede = 1").unwrap_err().to_string();
    assert!(message.contains("<scene>:1:1") && message.contains("did you mean `seed`"));
}

#[test]
fn a_hit_added_on_the_way_breaks_the_glass_as_it_would_in_the_scene() {
    for variant in ["radial", "tempered", "laminated", "gta3"] {
        let scene = format!(
            "variant = '{variant}'\n[[hit]]\nstrength = 'tap'\n[[hit]]\ntime = 0.6\nat = [0.9, 0.9]\n"
        );
        // The hit is added before the time that has been seen, at another hit, on a step, between
        // two steps, and once all is still.
        for (seen, time) in
            [(0.5, 0.1), (0.2, 0.2), (0.3, 0.3), (0.3, 0.3001), (0.3, 0.6), (9.0, 9.0)]
        {
            let mut live = Simulation::new(&Scene::from_toml(&scene).unwrap());
            live.at(Seconds(seen));
            live.add_hit(Seconds(time), Aim::At([0.2, 0.7]), Strength::Impact(400.0)).unwrap();
            let listed = format!("{scene}[[hit]]\ntime = {time}\nat = [0.2, 0.7]\nstrength = 400");
            let mut listed = Simulation::new(&Scene::from_toml(&listed).unwrap());
            for later in [time + 0.15, time + 0.5].map(Seconds) {
                assert!(
                    vertices(&live.at(later)) == vertices(&listed.at(later)),
                    "{variant} {time}"
                );
            }
        }
    }
}

#[test]
fn an_added_hit_is_held_to_the_ranges_and_the_limit_of_a_scene() {
    let mut simulation = Simulation::new(&Scene::from_toml("").unwrap());
    let mut add = |time, at, strength| {
        simulation.add_hit(Seconds(time), Aim::At([at, 0.5]), Strength::Impact(strength))
    };
    for (outcome, cause) in [
        (add(-1.0, 0.5, 60.0), "time"),
        (add(1.0, f64::NAN, 60.0), "place"),
        (add(1.0, 0.5, 0.0), "strength"),
        ((0..1000).try_for_each(|_| add(1.0, 0.5, 60.0)), "1001 hits"),
    ] {
        assert!(outcome.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_pixel_gives_the_nearest_shard_under_it_and_an_aim_that_strikes_it() {
    let text = "style.look = 'plain'\npane.yaw = 30\noutput.start = 0.45\noutput.duration = 0.01\nhit.strength = 'smash'\nhit.from = 'front'\nstyle.hide = ['wall', 'frame']";
    let state = Sandbox::with("s.toml", text).states("s.toml").remove(0);
    let scene = Scene::from_toml(text).unwrap();
    let renderer = Renderer::new(&scene);
    let snapshot = Simulation::new(&scene).at(Seconds(0.45));
    assert_eq!(renderer.shard_at(&snapshot, [2.0, 2.0]), None);
    let mut held = 0;
    let mut loose = 0;
    let mut hidden = 0;
    for shard in state.shards.iter().filter(|shard| shard.area() > 0.005) {
        let pick = renderer.shard_at(&snapshot, mean_point(&shard.pixels()).into()).unwrap();
        if pick.shard != ShardId(shard.id) {
            // Loose glass flies away from the camera, so it never hides what has not moved.
            let other = state.shard(pick.shard.0).unwrap();
            assert!(shard.state != "held" || other.release != Some(0.2));
            hidden += 1;
            continue;
        }
        *(if matches!(pick.aim, Aim::At(_)) { &mut held } else { &mut loose }) += 1;
        let mut struck = Simulation::new(&scene);
        struck.add_hit(Seconds(0.45), pick.aim, Strength::Impact(60.0)).unwrap();
        assert!(struck.at(Seconds(0.45)).shards().iter().all(|left| left.id() != pick.shard));
    }
    assert!(held > 5 && loose > 5 && hidden > 5, "{held} {loose} {hidden}");
}

#[test]
fn a_pixel_of_the_wall_gives_none_of_the_glass_behind_it() {
    let text = "hit = { strength = 'smash', from = 'front', push = 1 }\npane.sill = 1\n";
    let picks_below_sill = |more: &str| {
        let text = format!("{text}{more}");
        let whole = Sandbox::with("s.toml", &text).states("s.toml --at 0").remove(0);
        let (_, foot) = bounds(whole.shards[0].pixels());
        let scene = Scene::from_toml(&text).unwrap();
        let (renderer, snapshot) =
            (Renderer::new(&scene), Simulation::new(&scene).at(Seconds(5.0)));
        let pixels = (foot.y as u32 + 40..720).map(|y| [foot.x - 250.0, y.into()]);
        let picks = pixels.filter_map(|pixel| renderer.shard_at(&snapshot, pixel));
        let is_behind = |id| {
            snapshot
                .shards()
                .iter()
                .any(|shard| shard.id() == id && shard.vertices().all(|[_, y, _]| y > 0.0))
        };
        picks.filter(|pick| is_behind(pick.shard)).count()
    };
    assert!(picks_below_sill("") == 0 && picks_below_sill("style.hide = ['wall']") > 10);
}

#[test]
fn a_pixel_of_cracked_glass_is_aimed_at_where_it_is_drawn() {
    let scene = Scene::from_toml("camera.fit = 'pane'\noutput.size = [960, 600]").unwrap();
    let snapshot = Simulation::new(&scene).at(Seconds(0.2));
    for x in (5..960).step_by(50).map(f64::from) {
        let pick = Renderer::new(&scene).shard_at(&snapshot, [x, 6.0]).unwrap();
        let Aim::At([u, v]) = pick.aim else { panic!("the glass at {x} is in the frame") };
        assert!((u - x / 960.0).abs() < 1e-6 && (v - 0.99).abs() < 1e-6);
        let mut struck = Simulation::new(&scene);
        struck.add_hit(Seconds(0.2), pick.aim, Strength::Bullet).unwrap();
        assert!(struck.at(Seconds(0.2)).shards().iter().all(|shard| shard.id() != pick.shard));
    }
}
