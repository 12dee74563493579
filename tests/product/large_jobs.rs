//! Sheets with more cells than fit in memory, and scenes that outlast their time.

use std::collections::BTreeSet;

use crate::support::{Sandbox, said};

/// The second scene only looks large: its hits come after all that is shown.
fn small_and_large() -> Sandbox {
    let scene = "[[hit]]\nstrength = 'smash'\n[[hit]]\ntime = 9\n[[hit]]\ntime = 9\n";
    let sandbox = Sandbox::with("small/s.toml", scene);
    sandbox.write("large/s.toml", format!("{scene}{}", "[[hit]]\ntime = 9\n".repeat(200)));
    sandbox
}

#[test]
fn a_sheet_that_is_made_a_few_cells_at_a_time_is_the_same_sheet() {
    let sandbox = small_and_large();
    for (flags, out) in [
        ("--at 0.4", "a.png"),
        ("--at 0.4 --colour-by state", "a.png"),
        ("--duration 0.5 --fps 8", "a.apng"),
        ("--duration 0.5 --fps 8 --reverse", "a.gif"),
    ] {
        let [small, large] = ["small", "large"].map(|size| {
            sandbox.run(&format!("sheet {size}/s.toml --seed 1:5:1 --size 96x64 --set output.recipe=false {flags} -o {out}"));
            sandbox.read(out)
        });
        assert!(small == large, "{flags}");
    }
    let [small, large] = ["small", "large"].map(|size| {
        sandbox.run(&format!(
            "sheet {size}/s.toml --seed 1:5:1 --size 96x64 --at 0.4 -o a.svg -o a.pdf"
        ));
        (sandbox.svg("a.svg"), sandbox.read("a.pdf"))
    });
    assert!(small == large);
    // Each part has a checksum of its own.
    let svg = sandbox.text("a.svg");
    assert!(BTreeSet::from_iter(svg.split(" id=\"").skip(1).map(|id| &id[..9])).len() > 1);
}

#[test]
fn a_pdf_or_a_glb_that_would_not_fit_is_refused_with_the_limit() {
    let line = "sheet --variant tempered --seed 1:1024:1 --size 160x120 --at hit -o o.pdf";
    Sandbox::new().refuses(line, &["the limit is 2 GB", ".svg"]);
    let line = "render --variant tempered --set tempered.fragment_size=0.005 -o o.glb";
    Sandbox::new().refuses(line, &["the limit is 2 GB"]);
}

#[test]
fn frames_that_would_not_fit_are_refused_with_the_limit() {
    let sandbox = Sandbox::new();
    image::GrayImage::new(1, 1).save(sandbox.path("p.png")).unwrap();
    let line = "render --backdrop p.png --size 10000x10000 -o a.apng";
    sandbox.refuses(line, &["the limit is 2 GB", "lower --size"]);
}

#[test]
fn a_picture_that_would_not_fit_is_refused_before_it_is_decoded() {
    // Only the header is true, so decoding it would be another error. The rest stands for its
    // pixels.
    let mut header = Vec::new();
    let mut encoder = png::Encoder::new(&mut header, 10_000, 10_000);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0; 9]).unwrap();
    let sandbox = Sandbox::with("p.png", header);
    let file = std::fs::File::options().write(true).open(sandbox.path("p.png")).unwrap();
    file.set_len(360_000_000).unwrap();
    sandbox.refuses("inspect --image p.png", &["the limit of 2 GB"]);
}

#[test]
fn scenes_that_name_one_picture_share_it() {
    let sandbox = Sandbox::new();
    for name in ["a", "b"] {
        sandbox.write(&format!("{name}/s.toml"), "pane.image = 'p.png'");
        image::GrayImage::new(9, 9).save(sandbox.path(&format!("{name}/p.png"))).unwrap();
    }
    // An SVG embeds each picture that is in memory once.
    sandbox.run("sheet a/s.toml b/s.toml --at 0 -o a.svg");
    assert_eq!(sandbox.text("a.svg").matches("<image").count(), 1);
}

#[test]
fn an_end_with_glass_still_falling_is_warned_of() {
    let sandbox = Sandbox::new();
    for command in [
        "inspect --at end",
        "render --at end -o a.png",
        "render --fps 1 -o a.gif",
        "sheet --seed 1,2 --at end",
    ] {
        for (flags, is_falling) in [
            ("--set pane.sill=1000 --set physics.gravity=1", true),
            ("--variant gta3 --set hit.0.time=3599.9 --set output.start=3599", true),
            ("", false),
        ] {
            let warnings = said(&sandbox.run(&format!("{command} --size 32x18 {flags}")));
            assert_eq!(
                warnings.contains("still falling"),
                is_falling,
                "{command} {flags}: {warnings}"
            );
        }
    }
}

#[test]
fn cells_and_results_that_share_a_simulation_show_what_each_would_alone() {
    let sandbox = Sandbox::new();
    let flags = "--strength smash --size 96x64 --at end";
    sandbox.run(&format!("render -j1 {flags} --vary physics.bounce=0,0.5 --vary camera.azimuth=0,30 -o {{physics.bounce}}-{{camera.azimuth}}.png"));
    for (bounce, azimuth) in [(0.0, 30), (0.5, 0), (0.5, 30)] {
        sandbox.run(&format!("render {flags} --set physics.bounce={bounce} --set camera.azimuth={azimuth} -o alone.png"));
        assert!(sandbox.read("alone.png") == sandbox.read(&format!("{bounce}-{azimuth}.png")));
    }
}

#[test]
fn a_hit_whose_cracks_run_past_the_end_of_the_clock_is_shown_at_that_end() {
    let state = Sandbox::new().inspect("--set hit.0.time=3600 --set radial.crack_time=60 --at hit");
    assert_eq!(state.time, 3600.0);
}
