//! A sprite sheet that a game can use as it is.

use image::{RgbaImage, imageops};
use serde_json::Value;

use crate::support::Sandbox;

const SPRITE: &str = "--theme transparent --hide floor,wall,grit --size 192x144 --fps 15";

fn sprites(flags: &str) -> Vec<RgbaImage> {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("render {SPRITE} {flags} --atlas -o x.png"));
    let atlas = sandbox.picture("x.png");
    let index: Value = serde_json::from_str(&sandbox.text("x.json")).unwrap();
    let sprite = |entry: &Value| {
        let [x, y, width, height] =
            ["x", "y", "w", "h"].map(|key| entry["frame"][key].as_u64().unwrap() as u32);
        imageops::crop_imm(&atlas, x, y, width, height).to_image()
    };
    index["frames"].as_object().unwrap().values().map(sprite).collect()
}

#[test]
fn it_starts_on_the_idle_pane_and_ends_on_one_frame_of_the_whole_pile() {
    for flags in ["--strength smash", "--strength smash --seed 5 --yaw 30", "--variant tempered"] {
        let frames = sprites(flags);
        assert!(
            frames[0] == sprites(&format!("{flags} --hide floor,wall,grit,projectile"))[0],
            "{flags}"
        );
        let last = &frames[frames.len() - 1];
        assert!(frames.iter().filter(|frame| *frame == last).count() <= 2, "{flags}");
        let is_on_edge = |x, y| x == 0 || y == 0 || x == last.width() - 1 || y == last.height() - 1;
        assert!(
            last.enumerate_pixels().all(|(x, y, pixel)| !is_on_edge(x, y) || pixel[3] == 0),
            "{flags}"
        );
    }
}
