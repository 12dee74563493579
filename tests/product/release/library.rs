//! Every public item of the release's library, with its signature and its traits.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;
use std::process::ExitCode;

use glassshatter::{
    Error, Frame, Renderer, Scene, Seconds, Shard, ShardId, ShardState, Simulation, Snapshot,
};
use serde::Serialize;

use super::with_released_scenes;

#[test]
fn its_functions_keep_their_signatures_and_meanings() {
    let sandbox = with_released_scenes();
    let _: fn() -> ExitCode = glassshatter::run_command_line;
    let missing: Result<Scene, Error> = Scene::load(Path::new("missing.toml"));
    assert!(missing.unwrap_err().to_string().contains("missing.toml"));
    let loaded: Scene = Scene::load(sandbox.path("scenes/slide.toml")).unwrap();
    assert_eq!(Simulation::new(&loaded).at(Seconds(0.5)).shards().len(), 1);

    let scene: Scene = Scene::from_toml("hit.strength = 'smash'\noutput.size = [64, 36]").unwrap();
    let mut simulation: Simulation = Simulation::new(&scene);
    let whole: Snapshot = simulation.at(Seconds::default());
    let [pane]: &[Shard] = whole.shards() else { panic!("an unbroken pane is one shard") };
    let (ShardId(id), state, area): (ShardId, ShardState, f64) =
        (pane.id(), pane.state(), pane.area());
    assert_eq!((id, state), (0_u32, ShardState::Held));
    assert!((area - 3.6).abs() < 1e-12);
    let corners: Vec<[f64; 3]> = pane.vertices().collect();
    assert!(corners.len() == 4 && corners.iter().any(|[_, _, z]| (z - 0.3).abs() < 1e-12));

    let broken = simulation.at(Seconds(1.0) - Seconds(0.75) + Seconds(0.25));
    let Seconds(time): Seconds = broken.time();
    assert_eq!(time, 0.5_f64);
    let mut renderer: Renderer = Renderer::new(&scene);
    let frame: Frame = renderer.draw(&broken);
    let (width, height, rgba): (u32, u32, Vec<u8>) =
        (frame.width(), frame.height(), frame.to_rgba());
    let saved: Result<(), Error> = frame.save_png(sandbox.path("new/frame.png"));
    saved.unwrap();
    assert_eq!((width, height), (64, 36));
    assert!(sandbox.picture("new/frame.png").into_raw() == rgba);
}

#[test]
fn its_types_keep_their_traits() {
    fn is_shared<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    fn is_key<T: Copy + Debug + Ord + Hash + Serialize>() {}
    fn is_number<T: Copy + Debug + Default + PartialOrd + Serialize>() {}
    fn is_error<T: std::error::Error + Display + Send + Sync + 'static>() {}
    fn is_sent<T: Send + 'static>() {}
    fn is_sync<T: Sync>() {}
    let _ = [is_shared::<Scene>, is_shared::<Snapshot>, is_shared::<Shard>, is_shared::<Frame>];
    let _ = [is_key::<ShardId>, is_key::<ShardState>, is_number::<Seconds>, is_error::<Error>];
    let _ = [is_sent::<Simulation>, is_sent::<Renderer>, is_sync::<Renderer>];

    use ShardState::{Falling, Held, Hinged, Resting, Waiting};
    let states = [Held, Hinged, Waiting, Falling, Resting];
    assert!(states.is_sorted());
    assert_eq!(
        serde_json::to_string(&(states, ShardId(3), Seconds(0.5))).unwrap(),
        r#"[["held","hinged","waiting","falling","resting"],3,0.5]"#
    );
}
