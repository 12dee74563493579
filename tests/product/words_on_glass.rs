//! Words that are lettered on the glass, and the backdrop that is seen through it.

use glam::DVec2;
use image::{Rgb, RgbImage, RgbaImage};

use crate::support::geometry::bounds;
use crate::support::pictures::difference;
use crate::support::{Sandbox, said};

const SQUARE_ON: &str = "--set camera.fit=pane --size 800x500 --hide frame,impact,grit";

/// The pixels inside letters. No line is wide enough to have any.
fn lettered(picture: &RgbaImage) -> Vec<DVec2> {
    let is_bright =
        |x: u32, y: u32| picture.get_pixel_checked(x, y).is_some_and(|pixel| pixel[0] > 110);
    let pixels = picture
        .enumerate_pixels()
        .filter(|&(x, y, _)| (0..16).all(|step| is_bright(x + step % 4, y + step / 4)));
    pixels.map(|(x, y, _)| DVec2::new(x.into(), y.into()) + 2.0).collect()
}

#[test]
fn the_words_are_centred_as_large_as_fits_and_keep_their_line_breaks() {
    let sandbox = Sandbox::new();
    let extent = |text: &str| {
        let (lo, hi) =
            bounds(lettered(&sandbox.still(&format!("--text {text} {SQUARE_ON} --at 0"))));
        assert!(lo.midpoint(hi).distance(DVec2::new(400.0, 250.0)) < 4.0, "{text}");
        hi - lo
    };
    let line = extent("HHHH");
    assert!((600.0..640.0).contains(&line.x) && line.y < 250.0, "{line}");
    let column = extent(r"H\nH\nH");
    assert!((375.0..400.0).contains(&column.y) && column.x < 100.0, "{column}");
}

#[test]
fn a_letter_has_no_seams_and_the_picture_stays_one_byte_a_pixel() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("render --text OS8 {SQUARE_ON} --at 0 -o a.png -o a.svg"));
    assert_eq!(
        image::load_from_memory(&sandbox.read("a.png")).unwrap().color(),
        image::ColorType::L8
    );
    let picture = sandbox.picture("a.png");
    let tones =
        Vec::from_iter(lettered(&picture).iter().map(|at| picture[(at.x as u32, at.y as u32)][0]));
    assert!(
        tones.len() > 20_000
            && tones.iter().filter(|&&tone| tone < 215).count() < tones.len() / 500
    );
    assert!(difference(&picture, &sandbox.svg("a.svg")) < 1.0);
}

#[test]
fn the_words_crack_and_fall_with_the_glass_and_change_no_shard() {
    let sandbox = Sandbox::new();
    for flags in ["--strength explosion", "--variant tempered", "--variant gta3"] {
        let count = |time: &str| {
            lettered(
                &sandbox.still(&format!("--text HH {flags} {SQUARE_ON} --hide labels --at {time}")),
            )
            .len()
        };
        let [whole, cracked, gone] = ["0", "hit", "end"].map(count);
        assert!(
            cracked < whole * 9 / 10 && cracked > whole / 10 && gone < whole / 50,
            "{flags}: {whole} {cracked} {gone}"
        );
    }
    assert_eq!(
        sandbox.inspect("--text HH --at end"),
        sandbox.inspect("--set hit.time=1.2 --at end")
    );
}

#[test]
fn the_shards_of_a_gltf_share_out_the_lettering() {
    let sandbox = Sandbox::new();
    let [whole, broken] = ["0", "end"].map(|time| {
        sandbox.run(&format!("render --text OK --strength smash --at {time} -o a.glb"));
        let file = gltf::Gltf::from_slice(&sandbox.read("a.glb")).unwrap();
        let mut area = 0.0;
        for part in file
            .meshes()
            .flat_map(|mesh| mesh.primitives())
            .filter(|part| part.material().name() == Some("lettering"))
        {
            let reader = part.reader(|_| file.blob.as_deref());
            let corners = Vec::from_iter(reader.read_positions().unwrap().map(glam::Vec3::from));
            let indices = Vec::from_iter(reader.read_indices().unwrap().into_u32());
            for triangle in indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| corners[index as usize]);
                area += (b - a).cross(c - a).length() / 2.0;
            }
        }
        area
    });
    assert!(whole > 0.3 && (broken / whole - 1.0).abs() < 0.03, "{whole} and {broken}");
}

#[test]
fn text_that_cannot_be_read_gets_a_message() {
    let sandbox = Sandbox::new();
    for count in [100, 2000] {
        sandbox.refuses(
            &format!("render --text {}", "x".repeat(count)),
            &["too long to read on the pane"],
        );
    }
    assert!(
        said(&sandbox.run("render --text 硝 --at 0 -o a.png"))
            .contains("lacks `硝` (U+785D), in pane.text")
    );
    assert!(sandbox.still("--text ' ' --at 0") == sandbox.still("--at 0"));
}

#[test]
fn refraction_shifts_the_backdrop_behind_broken_glass_and_nowhere_else() {
    let sandbox = Sandbox::new();
    let chequer = |x: u32, y: u32| Rgb([0, 200 * ((x / 20 + y / 20) % 2) as u8, 0]);
    RgbImage::from_fn(640, 360, chequer).save(sandbox.path("b.png")).unwrap();
    let [whole, broken] = ["0", "hit"].map(|time| {
        ["0", "0.3", "1"].map(|amount| {
            sandbox.still(&format!("--backdrop b.png --strength smash --set style.refraction={amount} --size 640x360 --at {time}"))
        })
    });
    assert!(whole[0] == whole[2]);
    let [slight, full] = [1, 2].map(|index| difference(&broken[0], &broken[index]));
    assert!(slight > 0.1 && full > 2.0 * slight, "{slight} and {full}");
    assert!((0..360).all(|y| (0..100).all(|x| broken[0][(x, y)] == broken[2][(x, y)])));
    assert!(
        said(&sandbox.run("render --set style.refraction=1 --at 0 -o a.png"))
            .contains("needs --backdrop")
    );
}
