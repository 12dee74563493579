//! The library's public items.

use glassshatter::{Renderer, Scene, Seconds, Shard, ShardId, ShardState, Simulation, Snapshot};

use crate::support::{Sandbox, in_project};

fn vertices(snapshot: &Snapshot) -> Vec<[f64; 3]> {
    snapshot.shards().iter().flat_map(Shard::vertices).collect()
}

#[test]
fn a_frame_is_the_one_that_the_program_writes_with_or_without_the_still_layer() {
    let path = in_project("scenes/smash.toml");
    let (scene, sandbox) =
        (Scene::load(&path).unwrap(), Sandbox::with("s.toml", std::fs::read(&path).unwrap()));
    let (mut simulation, mut renderer) = (Simulation::new(&scene), Renderer::new(&scene));
    for time in [0.0, 0.3, 0.9, 1.5] {
        let snapshot = simulation.at(Seconds(time));
        assert!(
            renderer.draw(&snapshot).to_rgba() == Renderer::new(&scene).draw(&snapshot).to_rgba()
        );
    }
    renderer.draw(&simulation.at(Seconds(1.6))).save_png(sandbox.path("library.png")).unwrap();
    sandbox.run("render s.toml --at 1.6 -o program.png");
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
