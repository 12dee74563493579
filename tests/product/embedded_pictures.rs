//! A picture that goes inside another file holds only what is seen, and filters cleanly.

use base64::Engine;
use image::{Rgba, RgbaImage};

use crate::support::Sandbox;

const SEEN: Rgba<u8> = Rgba([20, 160, 40, 255]);
const SECRET: Rgba<u8> = Rgba([255, 0, 255, 255]);

/// The pictures in a `.glb`, or in the data URLs of a text file. A page's own still comes first.
fn pictures_in(sandbox: &Sandbox, name: &str) -> Vec<RgbaImage> {
    let decoded = |bytes: &[u8]| image::load_from_memory(bytes).unwrap().into_rgba8();
    if name.ends_with(".glb") {
        let file = gltf::Gltf::from_slice(&sandbox.read(name)).unwrap();
        let gltf::image::Source::View { view, .. } = file.images().next().unwrap().source() else {
            panic!("it is embedded")
        };
        return vec![decoded(&file.blob.as_ref().unwrap()[view.offset()..][..view.length()])];
    }
    let text = sandbox.text(name);
    let data =
        text.split("data:image/png;base64,").skip(1).map(|rest| rest.split('"').next().unwrap());
    data.map(|data| decoded(&base64::engine::general_purpose::STANDARD.decode(data).unwrap()))
        .collect()
}

#[test]
fn what_a_shape_cuts_away_is_not_in_the_file() {
    let sandbox = Sandbox::new();
    // The triangle is the half below the diagonal from the top left.
    let photo = RgbaImage::from_fn(200, 200, |x, y| if x > y + 4 { SECRET } else { SEEN });
    photo.save(sandbox.path("p.png")).unwrap();
    let flags = "--image p.png --set pane.shape=[[0,0],[1,0],[0,1]] --at hit";
    sandbox.run(&format!("render {flags} -o a.html -o a.glb -o a.svg"));
    for name in ["a.html", "a.glb", "a.svg"] {
        let picture = pictures_in(&sandbox, name).pop().unwrap();
        assert!(picture.pixels().all(|pixel| *pixel == SEEN), "{name}");
    }
    let whole = "render --image p.png --variant gta3 --at 0 -o a.glb";
    sandbox.run(whole);
    assert!(pictures_in(&sandbox, "a.glb") == [photo]);
}

#[test]
fn what_is_cropped_from_a_backdrop_is_not_in_the_file() {
    let sandbox = Sandbox::new();
    let photo =
        RgbaImage::from_fn(200, 300, |_, y| if (98..202).contains(&y) { SEEN } else { SECRET });
    photo.save(sandbox.path("p.png")).unwrap();
    sandbox.run("render --backdrop p.png --size 400x200 --at 0 -o a.html -o a.svg");
    // A page would show all that it holds, so it keeps no fringe for filtering.
    for (name, heights) in [("a.html", 100..=100), ("a.svg", 100..=104)] {
        let picture = pictures_in(&sandbox, name).pop().unwrap();
        assert!(picture.width() == 200 && heights.contains(&picture.height()), "{name}");
        assert!(picture.pixels().all(|pixel| *pixel == SEEN), "{name}");
    }
}

#[test]
fn a_logos_colour_goes_on_under_its_clear_pixels() {
    let sandbox = Sandbox::new();
    let is_logo = |x: u32, y: u32| x.abs_diff(50) < 10 && y.abs_diff(50) < 10;
    let logo = RgbaImage::from_fn(100, 100, |x, y| if is_logo(x, y) { SEEN } else { Rgba([0; 4]) });
    logo.save(sandbox.path("p.png")).unwrap();
    sandbox.run("render --image p.png --at 0 -o a.glb");
    for (x, y, pixel) in pictures_in(&sandbox, "a.glb")[0].enumerate_pixels() {
        assert_eq!(pixel.0, [20, 160, 40, if is_logo(x, y) { 255 } else { 0 }]);
    }
    let flags = "--theme transparent --set camera.fit=pane --size 100x100 --at 0";
    sandbox.run(&format!("render --image p.png {flags} --atlas -o a.png"));
    let atlas = sandbox.picture("a.png");
    let first_visible = (0..100).find(|&x| atlas[(x, 51)][3] > 0).unwrap();
    assert_eq!(atlas[(first_visible - 1, 51)].0, [20, 160, 40, 0]);
}
