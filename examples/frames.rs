//! Builds a scene, steps it, reads its shards and saves its frames.
//!
//! `cargo run --release --example frames`

use glassshatter::{Renderer, Scene, Seconds, ShardState, Simulation};

fn main() -> Result<(), glassshatter::Error> {
    let scene = Scene::from_toml("pane.yaw = -25\nhit.strength = 'smash'")?;
    let (mut simulation, mut renderer) = (Simulation::new(&scene), Renderer::new(&scene));
    for step in 0..10 {
        let snapshot = simulation.at(Seconds(0.2 + 0.1 * f64::from(step)));
        let falling = snapshot.shards().iter().filter(|shard| shard.state() == ShardState::Falling);
        println!("{:.1} s: {} shards are falling", snapshot.time().0, falling.count());
        renderer.draw(&snapshot).save_png(format!("out/example/{step}.png"))?;
    }
    Ok(())
}
