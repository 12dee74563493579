//! Every format, decoded again.

use image::{Rgba, RgbaImage};

use crate::support::pictures::{difference, length, shown_at};
use crate::support::{Sandbox, has_ffmpeg, printed, said};

const SMALL: &str = "--strength smash --size 200x120";

#[test]
fn render_alone_writes_numbered_frames_and_says_so() {
    let sandbox = Sandbox::new();
    let output = sandbox.run("render --size 64x36 --duration 0.1 --set hit.0.time=0");
    assert_eq!(sandbox.files(), [0, 1, 2].map(|frame| format!("out/glass/frame_000{frame}.png")));
    assert!(
        said(&output).starts_with("wrote out/glass/: 3 frames (0.1 s), 64×36")
            && output.stdout.is_empty()
    );
    assert_eq!(said(&sandbox.run("render -q --at hit --size 64x36")), "");
    assert_eq!(sandbox.picture("out/glass.png").dimensions(), (64, 36));
}

#[test]
fn frame_k_shows_start_plus_k_times_speed_over_fps() {
    let states = Sandbox::new()
        .states("--set output.start=0.1 --duration 0.3 --fps 10 --speed 0.5 --variant gta3");
    assert_eq!(
        states.iter().map(|state| (state.time * 100.0).round()).collect::<Vec<_>>(),
        [10.0, 15.0, 20.0, 25.0, 30.0, 35.0]
    );
}

#[test]
fn animations_show_the_frames_of_the_sequence_for_as_long_as_it_lasts() {
    for (theme, names) in [
        ("dark", &["a.png", "a.gif"][..]),
        ("light", &["a.apng", "a.gif"]),
        ("transparent", &["a.png"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("render {SMALL} --theme {theme} -o frames -o {}", names.join(" -o ")));
        let frames = sandbox.frames_in("frames");
        for animation in names.iter().map(|name| sandbox.animation(name)) {
            assert!(animation.len() < frames.len(), "identical frames merge");
            assert!((length(&animation) - frames.len() as f64 / 30.0).abs() < 0.0051);
            for (index, frame) in frames.iter().enumerate() {
                assert!(
                    shown_at(&animation, (index as f64 + 0.5) / 30.0) == frame,
                    "{theme}: frame {index}"
                );
            }
        }
    }
}

#[test]
fn the_fallback_still_of_an_animated_png_is_the_broken_pane() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("render {SMALL} -o a.png"));
    assert!(sandbox.picture("a.png") == sandbox.still(&format!("{SMALL} --at hit")));
}

#[test]
fn a_hold_too_long_for_one_delay_still_plays_in_full() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "render --set hit=[] --size 8x8 --hide floor --fps 1.25 --duration 1600 -o a.png -o a.gif",
    );
    assert!(
        ["a.png", "a.gif"]
            .iter()
            .all(|name| (length(&sandbox.animation(name)) - 1600.0).abs() < 1e-6)
    );
}

#[test]
fn a_fast_gif_drops_frames_and_says_so() {
    let sandbox = Sandbox::new();
    assert!(
        said(&sandbox.run(&format!("render {SMALL} --fps 120 --duration 0.81 -o a.gif")))
            .contains("dropped")
    );
    let animation = sandbox.animation("a.gif");
    assert!(
        animation.iter().all(|(_, delay)| *delay >= 0.02)
            && (length(&animation) - 0.82).abs() < 1e-6
    );
}

#[test]
fn no_frame_is_so_short_that_a_browser_would_slow_it_and_the_last_is_kept() {
    let sandbox = Sandbox::new();
    for fps in ["91", "100", "120", "120000/1001", "240"] {
        let output = sandbox
            .run(&format!("render {SMALL} --fps {fps} --duration 0.305 -o f -o a.png -o a.gif"));
        assert!(
            said(&output).contains("animated PNG plays at most 90")
                && !said(&output).contains("; .png and")
        );
        for animation in ["a.png", "a.gif"].map(|name| sandbox.animation(name)) {
            assert!(animation.iter().all(|(_, delay)| *delay >= 0.011), "{fps}");
            assert!((length(&animation) - 0.305).abs() < 0.011, "{fps}");
            assert!(
                animation.last().map(|(last, _)| last) == sandbox.frames_in("f").last(),
                "{fps}"
            );
        }
    }
}

#[test]
fn an_animation_loops_unless_told_not_to() {
    let sandbox = Sandbox::new();
    for (repeats, plays) in [(true, 0), (false, 1)] {
        sandbox.run(&format!(
            "render {SMALL} --duration 0.3 --set output.loop={repeats} -o a.png -o a.gif"
        ));
        let reader =
            png::Decoder::new(std::io::Cursor::new(sandbox.read("a.png"))).read_info().unwrap();
        assert_eq!(reader.info().animation_control.unwrap().num_plays, plays);
        assert_eq!(sandbox.read("a.gif").windows(8).any(|word| word == b"NETSCAPE"), repeats);
    }
}

#[test]
fn bytes_are_the_same_for_any_jobs_and_for_a_part_of_the_run() {
    for variant in ["radial", "tempered", "gta3"] {
        let runs = [1, 4].map(|jobs| {
            let sandbox = Sandbox::new();
            sandbox.run(&format!("render {SMALL} --variant {variant} --fps 15 --duration 1.2 -j {jobs} -o f -o a.png -o a.gif -o a.jsonl"));
            sandbox
        });
        assert!(
            runs[0].files().iter().all(|file| runs[0].read(file) == runs[1].read(file)),
            "{variant}"
        );

        // A part starts with nothing cached, so this also holds the still layer to the uncached
        // picture.
        let part = Sandbox::new();
        part.run(&format!("render {SMALL} --variant {variant} --fps 15 --duration 1.2 --frames 7:8 -o f -o a.jsonl"));
        assert_eq!(part.files(), ["a.jsonl", "f/frame_0007.png", "f/frame_0008.png"]);
        assert!(part.files()[1..].iter().all(|file| part.read(file) == runs[0].read(file)));
        assert!(part.text("a.jsonl").lines().eq(runs[0].text("a.jsonl").lines().skip(7).take(2)));
    }
}

#[test]
fn jsonl_tells_each_event_once_and_where_each_corner_is_drawn() {
    let sandbox = Sandbox::new();
    let states = sandbox.states("--fps 10 --hide frame,floor");
    assert!(states.iter().flat_map(|state| &state.events).eq(&sandbox.inspect("--at end").events));
    let picture = sandbox.still("--at 0.2 --look plain --hide frame,floor,glint,impact");
    assert!(
        states[2]
            .shards
            .iter()
            .flat_map(|shard| shard.screen.iter().flatten())
            .all(|&[x, y]| picture[(x as u32, y as u32)][0] > 60)
    );
}

#[test]
fn an_svg_drawn_by_another_renderer_matches_its_png() {
    let sandbox = Sandbox::new();
    for command in [
        "render --strength smash --at 0.6",
        "sheet --variant gta3,re3 --yaw -30,0 --theme light --at hit",
    ] {
        sandbox.run(&format!("{command} -o a.svg -o a.png"));
        let svg = sandbox.svg("a.svg");
        let png = sandbox.picture("a.png");
        let blank = RgbaImage::from_pixel(png.width(), png.height(), png[(0, 0)]);
        assert!(
            difference(&svg, &png) < 0.12 * difference(&blank, &png),
            "{command}: {}",
            difference(&svg, &png) / difference(&blank, &png)
        );
    }
}

#[test]
fn a_transparent_picture_is_the_inks_colour_everywhere() {
    let picture = Sandbox::new()
        .still(&format!("{SMALL} --at hit --look plain --theme transparent --set style.ink=#f80"));
    assert!(picture.pixels().all(|Rgba([r, g, b, _])| [r, g, b] == [&255, &136, &0]));
    assert_eq!(
        [
            picture.pixels().map(|pixel| pixel[3]).min(),
            picture.pixels().map(|pixel| pixel[3]).max()
        ],
        [Some(0), Some(255)]
    );
}

#[test]
fn a_shorter_rerun_removes_only_its_own_surplus_frames() {
    let sandbox = Sandbox::with("f/notes.txt", "mine");
    sandbox.run("render --size 16x16 --fps 10 --duration 0.5 -o f");
    RgbaImage::new(1, 1).save(sandbox.path("f/frame_0003.png")).unwrap();
    sandbox.write("f/copy.png", sandbox.read("f/frame_0004.png"));
    sandbox.run("render --size 16x16 --fps 10 --duration 0.2 --frames 0:0 -o f");
    assert_eq!(sandbox.files().len(), 7);
    sandbox.run("render --size 16x16 --fps 10 --duration 0.2 -o f");
    assert_eq!(
        sandbox.files(),
        ["f/copy.png", "f/frame_0000.png", "f/frame_0001.png", "f/frame_0003.png", "f/notes.txt"]
    );
}

#[test]
fn names_get_a_fifth_digit_only_past_ten_thousand_frames() {
    let sandbox = Sandbox::new();
    sandbox.run("render --size 8x8 --fps 100 --duration 100 --frames 5:5 -o a");
    sandbox.run("render --size 8x8 --fps 100 --duration 100.01 --frames 5:5 -o b");
    assert_eq!(sandbox.files(), ["a/frame_0005.png", "b/frame_00005.png"]);
}

#[test]
fn ffmpeg_reads_back_every_animation_and_video() {
    if !has_ffmpeg() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.run("render --strength smash --size 201x121 --fps 10 --duration 1 -o f -o a.apng -o a.gif -o '-a %d.mp4' -o a.webm");
    let frames = sandbox.frames_in("f");
    for (name, padding, tolerance) in
        [("a.apng", 0, 0.0), ("a.gif", 0, 0.0), ("-a %d.mp4", 1, 3.0), ("a.webm", 1, 3.0)]
    {
        let line = format!("ffmpeg -i 'file:{name}' -vf fps=10 -f rawvideo -pix_fmt rgba -");
        let raw = sandbox.run_tool(&line).stdout;
        let (width, height) = (201 + padding, 121 + padding);
        assert_eq!(raw.len(), frames.len() * (width * height * 4) as usize, "{name}");
        for (bytes, frame) in raw.chunks(raw.len() / frames.len()).zip(&frames) {
            let decoded = RgbaImage::from_raw(width, height, bytes.to_vec()).unwrap();
            assert!(
                difference(&image::imageops::crop_imm(&decoded, 0, 0, 201, 121).to_image(), frame)
                    <= tolerance,
                "{name}"
            );
        }
    }
}

#[test]
fn standard_output_gets_the_bytes_that_a_file_would() {
    let sandbox = Sandbox::new();
    for (format, flags) in
        [("gif", "--duration 0.3"), ("apng", "--duration 0.3"), ("svg", "--at hit")]
    {
        assert_eq!(
            sandbox
                .run(&format!("render {SMALL} {flags} -o - --format {format} -o a.{format}"))
                .stdout,
            sandbox.read(&format!("a.{format}"))
        );
    }
    assert!(printed(&sandbox.run("render --at 0 -o - --format jsonl")).ends_with("}\n"));
}

#[test]
fn a_format_that_cannot_hold_the_result_is_refused_with_the_way_out() {
    let sandbox = Sandbox::new();
    for (line, way_out) in [
        ("render -o a.svg", "--at"),
        ("render --at 1 -o a.mp4", ".png"),
        ("render --theme transparent -o a.gif", "APNG"),
        ("render -o a.tiff", "png, apng, gif"),
        ("render -o -", "--format"),
        ("render --frames 0:3 -o a.gif", "folders and .jsonl"),
        ("render --duration 1 --frames 30:40", "0 to 29"),
        ("sheet -o a.jsonl", "use render"),
    ] {
        sandbox.refuses(line, &[way_out]);
    }
}

#[test]
fn a_page_and_a_model_have_no_frames_to_count_or_report() {
    let sandbox = Sandbox::new();
    sandbox.refuses("render --speed 0.0001 -o a.gif", &["frames; the limit is"]);
    for file in ["a.html", "a.glb"] {
        let message = said(&sandbox.run(&format!("render --speed 0.0001 -o {file}")));
        assert!(message.starts_with(&format!("wrote {file}: ")), "{message}");
        assert!(!message.contains("frame") && !message.contains('×'), "{message}");
    }
}

#[test]
fn a_large_gif_of_the_real_look_has_few_tones_unless_it_must_be_exact() {
    let sandbox = Sandbox::new();
    let [rounded, exact] = ["false", "true"].map(|is_exact| {
        let flags = format!("--strength smash --fps 10 --set output.exact_gif={is_exact}");
        sandbox.run(&format!("render {flags} -o smash.gif"));
        sandbox.read("smash.gif").len() as f64
    });
    assert!(rounded < 0.58 * exact, "{rounded} and {exact}");
    for (flags, most_error) in [("", 38), ("--set output.exact_gif=true", 0), ("--look plain", 0)] {
        sandbox.run(&format!("render --strength smash --at 0.3 {flags} -o a.gif -o a.png"));
        let [gif, png] = ["a.gif", "a.png"].map(|name| sandbox.picture(name));
        let errors = gif.pixels().zip(png.pixels()).map(|(a, b)| a[0].abs_diff(b[0]));
        assert!(errors.max().unwrap() <= most_error, "{flags}");
    }
}
