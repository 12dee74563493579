//! A renderer keeps what stood still from frame to frame, and that must never show.

use glassshatter::{Renderer, Scene, Seconds, Simulation};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::seeded;

const BREAKS: &[&str] = &[
    "hit.strength = 'hit'",
    "hit.strength = 'smash'",
    "hit.strength = 'explosion'",
    "hit = [{ strength = 'bullet' }, { at = [0.3, 0.6], time = 0.5 }, { at = [0.7, 0.4], time = 1 }]",
    "variant = 'tempered'\ntempered.fragment_size = 0.12",
    "variant = 'laminated'\nhit = [{}, { at = [0.3, 0.6], time = 0.8 }]",
    "variant = 'gta3'",
];

/// Each changes what a still shard's marks depend on.
const OPTIONS: &[&str] = &[
    "pane.yaw = 35",
    "pane.shape = 'ellipse'",
    "pane.wall = false",
    "radial.crack_time = 0.4",
    "style.theme = 'transparent'",
    "style.show = ['bonds', 'hinges', 'support']",
    "key = [{ time = 0.6 }, { time = 0.9, camera = { zoom = 1.5 } }]",
];

const LOOKS: &[&str] = &[
    "",
    "",
    "style.look = 'plain'",
    "style.look = 'diagram'",
    "style.colour_by = 'state'",
    "style.colour_by = 'hit'",
    "style.colour_by = 'release'",
];

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_frame_is_the_same_whichever_frames_were_drawn_before_it(
        seed in 0..1000,
        kind in select(BREAKS),
        options in subsequence(OPTIONS, 0..3),
        look in select(LOOKS),
        steps in prop::collection::vec(prop_oneof![0.002..0.04, 0.1..0.7], 9),
    ) {
        let is_grid = kind.contains("gta3");
        let options = if is_grid { String::new() } else { format!("{look}\n{}", options.join("\n")) };
        let text = format!("seed = {seed}\noutput.size = [320, 180]\n{kind}\n{options}");
        let scene = Scene::from_toml(&text).unwrap();
        let mut simulation = Simulation::new(&scene);
        let mut renderer = Renderer::new(&scene);
        let mut time = 0.19;
        for step in steps {
            time += step;
            let snapshot = simulation.at(Seconds(time));
            let fresh = Renderer::new(&scene).draw(&snapshot);
            prop_assert!(renderer.draw(&snapshot).to_rgba() == fresh.to_rgba(), "at {time}:\n{text}");
        }
    }
}
