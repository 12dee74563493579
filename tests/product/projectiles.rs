//! What strikes the glass: its kind, its side and heading, and its path.

use glam::DVec3;

use crate::support::Sandbox;

fn kinds(flags: &str) -> Vec<String> {
    let projectiles = Sandbox::new().projectiles(&format!("{flags} --at 0.199"));
    projectiles.into_iter().map(|projectile| projectile.kind).collect()
}

fn velocity(flags: &str) -> DVec3 {
    Sandbox::new().projectiles(flags)[0].velocity.into()
}

#[test]
fn the_kind_follows_the_strength_unless_it_is_given() {
    for (flags, kind) in [
        ("--strength tap", "ball"),
        ("", "ball"),
        ("--strength smash", "brick"),
        ("--strength bullet", "bullet"),
        ("--projectile brick", "brick"),
    ] {
        assert_eq!(kinds(flags), [kind], "{flags}");
    }
    for flags in [
        "--strength explosion",
        "--projectile none",
        "--set hit.shard=0",
        "--set pane.framed=false",
        "--variant gta3 --projectile ball",
    ] {
        assert!(kinds(flags).is_empty(), "{flags}");
    }
}

#[test]
fn it_arrives_from_its_side_on_its_heading() {
    let heading = |flags: &str| velocity(&format!("{flags} --at 0.19999")).normalize();
    let (sine, cosine) = libm::sincos(30_f64.to_radians());
    for (flags, expected) in [
        ("--set hit.direction=0,0", DVec3::NEG_Y),
        ("--set hit.direction=30,0 --set hit.from=front", DVec3::new(sine, cosine, 0.0)),
        ("--set hit.direction=0,-30 --set hit.push=2", DVec3::new(0.0, cosine, -sine)),
        ("--set hit.direction=0,0 --variant laminated --yaw 90", DVec3::NEG_X),
        ("--set pane.wall=false", DVec3::Y),
    ] {
        assert!(heading(flags).distance(expected) < 1e-3, "{flags}");
    }
    assert!((heading("").angle_between(DVec3::NEG_Y).to_degrees() - 42.3).abs() < 0.1);
}

#[test]
fn it_loses_speed_in_glass_that_gives_way_and_drops_back_from_glass_that_holds() {
    for (flags, goes_through) in [
        ("", true),
        ("--strength smash", true),
        ("--variant tempered", true),
        ("--strength bullet", true),
        ("--strength tap", false),
        ("--variant laminated --strength smash", false),
    ] {
        let [before, after] =
            ["0.199", "0.23"].map(|time| velocity(&format!("{flags} --at {time}")));
        assert!(
            after.length() < 0.9 * before.length() && (before.y * after.y > 0.0) == goes_through,
            "{flags}"
        );
    }
}

#[test]
fn it_goes_with_a_dent_as_far_as_that_goes() {
    let sandbox = Sandbox::new();
    let flags = "--variant laminated --at 0.224";
    let deepest =
        sandbox.inspect(flags).shards.iter().map(|shard| shard.middle().y).fold(0.0, f64::max);
    let front_of_ball = sandbox.projectiles(flags)[0].position[1] + 0.036;
    assert!(
        deepest > 0.04 && (front_of_ball - deepest).abs() < 0.01,
        "{front_of_ball} and {deepest}"
    );
}

#[test]
fn a_brick_and_a_ball_keep_the_share_of_their_speed_that_real_ones_do_and_their_heading() {
    for (flags, real) in [("--strength smash", 0.71..0.89), ("--strength hit", 0.22..0.5)] {
        let [before, after] =
            ["0.1999", "0.2001"].map(|time| velocity(&format!("{flags} --at {time}")));
        assert!(real.contains(&(after.length() / before.length())), "{flags}");
        assert!(after.angle_between(before) < 0.01, "{flags}");
    }
}

#[test]
fn a_brick_leads_its_spray() {
    let sandbox = Sandbox::new();
    let flags = "--strength smash --at hit+0.1";
    let brick = sandbox.projectiles(flags)[0].position[1];
    for state in sandbox.over_seeds(1..=20, flags) {
        let falling = Vec::from_iter(state.shards.iter().filter(|shard| shard.state == "falling"));
        let ahead = falling.iter().filter(|shard| shard.middle().y < brick).count();
        assert!(brick < -0.3 && (ahead as f64) < 0.3 * falling.len() as f64, "{ahead}");
    }
}

#[test]
fn a_ball_and_a_brick_come_to_rest_on_the_floor() {
    for flags in ["", "--strength smash", "--variant laminated", "--strength tap"] {
        let projectile = Sandbox::new().projectiles(&format!("{flags} --at 20")).remove(0);
        assert!(
            projectile.velocity == [0.0; 3] && (0.03..0.051).contains(&projectile.position[2]),
            "{flags}: {projectile:?}"
        );
    }
}

#[test]
fn a_brick_that_lies_on_a_windscreen_stays_there() {
    let flags = "--variant laminated --pitch -60 --projectile brick";
    let [soon, late] =
        ["3.3", "60"].map(|at| Sandbox::new().projectiles(&format!("{flags} --at {at}")));
    assert!(soon == late && late[0].position[2] > 0.3, "{late:?}");
}

#[test]
fn a_ball_on_a_skylight_falls_when_a_blast_takes_the_glass_from_under_it() {
    let flags = "--pitch -90 --set pane.sill=1.5 --hit 0.5,0.5,tap --hit 0.2,0.5,explosion,5 \
                 --set hit.from=front";
    let [before, after] = ["4.9", "end"]
        .map(|at| Sandbox::new().projectiles(&format!("{flags} --at {at}")).remove(0));
    assert!(
        before.velocity == [0.0; 3] && (before.position[2] - 1.536).abs() < 0.005,
        "{before:?}"
    );
    assert!(after.velocity == [0.0; 3] && after.position[2] < 0.08, "{after:?}");
}

#[test]
fn one_that_finds_no_glass_flies_on_at_its_full_speed() {
    let flags = "--hit 0.5,0.5,smash --hit 0.5,0.5,hit,5";
    let [before, after] = ["4.999", "5.001"]
        .map(|time| Sandbox::new().projectiles(&format!("{flags} --at {time}")).remove(1));
    assert!(after.hit == 1 && DVec3::from(before.velocity).distance(after.velocity.into()) < 0.1);
}

#[test]
fn none_keeps_a_sequence_from_ending() {
    for flags in [
        "--set physics.floor=false --projectile brick",
        "--strength tap --set physics.friction=0.05",
        "--variant laminated --set physics.gravity=0 --hide grit",
        "--strength bullet",
    ] {
        assert!(Sandbox::new().inspect(&format!("{flags} --at end")).time < 12.0, "{flags}");
    }
}

#[test]
fn one_that_has_left_the_picture_is_not_waited_for() {
    let end = |more: &str| Sandbox::new().inspect(&format!("--at end {more}")).time;
    assert_eq!(end(""), end("--hide projectile"));
    // One that drops back from the glass rolls on in view.
    assert!(end("--variant laminated") > end("--variant laminated --hide projectile"));
}

#[test]
fn keys_that_cannot_all_be_true_are_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--set hit.direction=90,0", "along the pane"),
        ("--set hit.direction=80,-80", "along the pane"),
        ("--set hit.direction=120,0", "from -90 to 90"),
        ("--set hit.from=behind --set hit.push=2", "contradicts"),
        ("--set hit.from=front --set hit.push=-2", "push = 2"),
        ("--set hit.shard=0 --set hit.projectile=ball", "aimed at a shard"),
        ("--projectile brik", "did you mean `brick`"),
    ] {
        sandbox.refuses(&format!("render {flags}"), &[cause]);
    }
}

#[test]
fn a_bullet_goes_through_a_hole_or_is_stopped() {
    let sandbox = Sandbox::new();
    for (flags, has_hole) in [
        ("--variant laminated", false),
        ("--strength 5", false),
        ("--variant laminated --strength bullet", true),
        ("--strength smash", true),
    ] {
        let flags = format!("{flags} --projectile bullet --set hit.from=front --at hit+0.01");
        let bullet = sandbox.projectiles(&flags).remove(0);
        assert_eq!(sandbox.inspect(&flags).fallen() > 0.0, has_hole, "{flags}");
        assert_eq!(bullet.velocity[1] > 100.0, has_hole, "{flags}: {bullet:?}");
    }
    let spent = sandbox.projectiles("--variant laminated --projectile bullet --at end").remove(0);
    assert!(spent.position[1] < 0.0 && spent.velocity == [0.0; 3], "{spent:?}");
}

#[test]
fn the_flag_for_a_projectile_wins_over_set() {
    for key in ["hit.projectile", "hit.0.projectile"] {
        let flags = format!("--projectile ball --set {key}=brick --at 0.1");
        assert_eq!(Sandbox::new().projectiles(&flags)[0].kind, "ball", "{key}");
    }
}
