//! Figures that fit a page, and say each thing once.

use proptest::prelude::*;

use crate::support::geometry::{bounds, overlap};
use crate::support::{Sandbox, said, seeded};

const YAWS: &str = "sheet --variant gta3,vice-city --yaw -60:60:15 --at hit";

#[test]
fn every_command_makes_a_picture_of_just_the_pages_width() {
    let sandbox = Sandbox::new();
    for command in [
        "render --at hit",
        YAWS,
        "sheet --seed 1:7:1 --at hit",
        "sweep --variant gta3,re3 --yaw 0:9 --fps 1",
    ] {
        for (page, scale, width) in [(720, 1.0, 720), (361, 2.0, 722), (500, 1.5, 750)] {
            sandbox.run(&format!("{command} --page-width {page} --scale {scale} -o a.png"));
            assert_eq!(sandbox.picture("a.png").width(), width, "{command}");
        }
    }
}

#[test]
fn on_a_page_size_sets_only_a_cells_proportions() {
    let sandbox = Sandbox::new();
    let [small, large] = ["40x30", "4000x3000"]
        .map(|size| sandbox.still(&format!("--at hit --page-width 400 --size {size}")));
    assert!(small.dimensions() == (400, 300) && small == large);
    let height = |size: &str| {
        sandbox.run(&format!("sheet --seed 1,2 --at 0 --page-width 419 --size {size} -o a.png"));
        sandbox.picture("a.png").height()
    };
    assert_eq!(height("10x20") - height("50x50"), 200);
}

#[test]
fn when_two_lists_wrap_the_cells_that_are_compared_stay_together() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{YAWS} --page-width 720 -o a.svg"));
    let glass = sandbox.figures_in("a.svg", "glass");
    let place = |cell: String| {
        bounds(
            glass
                .iter()
                .filter(|figure| figure.cell == cell)
                .flat_map(|figure| figure.subpaths.concat()),
        )
    };
    for yaw in ["−60", "−15", "0", "60"] {
        let [upper, lower] =
            ["GTA III", "Vice City"].map(|variant| place(format!("{variant}, yaw {yaw}°")));
        assert!(
            (upper.0.x - lower.0.x).abs() < 40.0 && (0.0..150.0).contains(&(lower.0.y - upper.1.y)),
            "{yaw}"
        );
    }
    assert!(sandbox.is_column("a.svg", "yaw −60°", "yaw 15°"));
    let (lo, hi) = place("Vice City, yaw 0°".into());
    assert!(hi.x - lo.x > 0.8 * 720.0 / 5.0, "the glass is {} wide", hi.x - lo.x);
}

#[test]
fn what_cells_share_is_said_once() {
    let sandbox = Sandbox::new();
    // Each wrapped band says its rows' facts again.
    for (page, bands) in [("", 1), ("--page-width 720", 2)] {
        sandbox.run(&format!("{YAWS} --roll 0 {page} -o a.svg"));
        for (phrase, times) in [
            ("2.4×1.5 m", 1),
            ("×0.63: gaps", bands),
            ("shards fit", bands),
            ("where the game puts", 1),
            ("yaw −45°", 1),
        ] {
            assert_eq!(sandbox.count_lines("a.svg", phrase), times, "{phrase} {page}");
        }
        assert_eq!(sandbox.count_lines("a.svg", "mirrored"), 4);
    }
    sandbox.run("sheet --yaw -30,-20 --variant gta3,re3 --at hit -o a.svg");
    assert_eq!(
        [
            sandbox.count_lines("a.svg", "×0.63: gaps"),
            sandbox.count_lines("a.svg", "mirrored, 60° off")
        ],
        [1, 1]
    );
}

#[test]
fn an_inset_stands_only_where_there_is_a_fault_and_never_on_the_frame() {
    let sandbox = Sandbox::new();
    for flags in [
        "",
        "--page-width 720",
        "--page-width 360",
        "--size 200x400",
        "--set camera.fit=pane",
        "--pitch 20 --width 5",
    ] {
        sandbox
            .run(&format!("sheet --variant gta3,radial --yaw -45,-5,0 --at hit {flags} -o a.svg"));
        let insets = sandbox.figures_in("a.svg", "inset");
        let frames = sandbox.figures_in("a.svg", "frame");
        assert!(insets.iter().any(|inset| inset.cell == "GTA III, yaw −5°"), "{flags}");
        for inset in &insets {
            assert!(inset.cell.starts_with("GTA III"), "{flags}");
            assert!(
                !frames.iter().any(
                    |frame| frame.cell == inset.cell && overlap(frame.bounds(), inset.bounds())
                ),
                "{flags}"
            );
        }
    }
    let right = "--variant vice-city --yaw -35 --at hit --size 320x240";
    assert!(sandbox.still(right) == sandbox.still(&format!("{right} --hide inset")));
    assert!(sandbox.still(right) != sandbox.still(&format!("{right} --show inset")));
}

#[test]
fn a_sheet_is_wrapped_or_transposed_to_the_shortest_that_can_be_read() {
    let sandbox = Sandbox::new();
    let strip = "sheet --variant gta3 --width 3 --height 3 --strength bullet,smash --at hit,hit+0.08,hit+0.16,hit+0.24";
    for width in (300..=460).step_by(32) {
        sandbox.run(&format!("{strip} --page-width {width} -o a.png"));
        assert!(sandbox.picture("a.png").height() < 1100, "{width}");
    }
    sandbox.run(
        "sheet --variant gta3,vice-city --yaw -45,-20,0,20,45 --at hit --page-width 328 -o a.svg",
    );
    assert!(
        sandbox.is_row("a.svg", "GTA III", "Vice City")
            && sandbox.place_of("a.svg", "yaw 45°").y > 600.0
    );
    sandbox.check_text_is_clear("a.svg");
    for page in ["", "--page-width 720"] {
        sandbox.run(&format!("sheet --seed 1:5:1 --at 0 {page} -o a.svg"));
        assert!(sandbox.is_row("a.svg", "seed 1", "seed 5"), "{page}");
    }
}

#[test]
fn a_caption_agrees_with_its_picture_and_an_animations_shared_tally_is_said_once() {
    let sandbox = Sandbox::new();
    sandbox.run("sheet --strength tap,hit,smash --at hit,end -o a.svg");
    let at_hit = sandbox.place_of("a.svg", "at the hit").x;
    let words = sandbox.words("a.svg");
    let shares = words
        .iter()
        .filter(|words| words.text.contains('%') && words.lo.x < at_hit && words.hi.y < 120.0);
    assert_eq!(Vec::from_iter(shares.map(|words| &words.text)), ["51 shards, 100% in the frame"]);

    // With no caption of their own, the cells are alike wherever the labels are.
    let cells = |flags: &str| {
        sandbox.run(&format!("sheet --azimuth 0,10 --fps 1 --size 300x200 {flags} -o f/"));
        let frame = sandbox.frames_in("f").pop().unwrap();
        image::imageops::crop_imm(&frame, 0, frame.height() - 205, frame.width(), 205).to_image()
    };
    // They stand at another height in the picture, so a line's edge may round the other way.
    let [labelled, bare] = ["", "--hide labels"].map(cells);
    assert!(labelled.pixels().zip(bare.pixels()).filter(|(a, b)| a != b).count() < 4);
}

#[test]
fn a_sweep_of_the_size_has_a_floor_that_holds_still() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "sweep --variant gta3 --width 1:4 --height 2 --size 400x300 --hide labels --fps 4 -o f/",
    );
    let corner =
        |frame: &image::RgbaImage| image::imageops::crop_imm(frame, 0, 280, 60, 20).to_image();
    let corners = Vec::from_iter(sandbox.frames_in("f").iter().map(corner));
    assert!(
        corners[0].pixels().any(|pixel| pixel[0] > 0)
            && corners.iter().all(|each| *each == corners[0])
    );
    let rows =
        crate::support::printed(&sandbox.run("inspect --variant gta3 --set sweep.width=1:4 --csv"));
    assert!(rows.contains("\n1.38,"), "{rows}");
}

#[test]
fn lines_thin_with_the_cell() {
    let sandbox = Sandbox::new();
    let width = |size: &str| {
        sandbox.run(&format!("sheet --variant gta3,re3 --at hit --size {size} -o a.svg"));
        sandbox.figures_in("a.svg", "glass").iter().find_map(|figure| figure.width).unwrap()
    };
    assert_eq!([width("480x360"), width("120x90")], [1.25, 0.625]);
}

#[test]
fn a_label_heads_a_value_however_that_is_spelt() {
    let sandbox = Sandbox::with(
        "s.toml",
        "[sheet.labels]\nvc = 'VC'\n22.5 = 'a bit'\n'yaw 0' = 'square'\n'GTA III' = 'old'",
    );
    sandbox.run("sheet s.toml --variant gta3,vice-city --yaw 0,22.50,-45 --label 'gta3=III = 2001' --label -45.0=back --at hit --hide labels -o a.svg");
    assert_eq!(
        sandbox.words_in("a.svg", "headings"),
        ["square", "a bit", "back", "III = 2001", "VC"]
    );
    sandbox.write("one.toml", "");
    sandbox.write("two.toml", "");
    sandbox.run("sheet one.toml two.toml --at hit,hit+0.05,hit+1500ms,250ms --label two=2 --set sheet.labels.hit=bang --hide labels -o a.svg");
    assert_eq!(
        sandbox.words_in("a.svg", "headings"),
        ["bang", "+50 ms", "+1.5 s", "0.25 s", "one", "2"]
    );
}

#[test]
fn a_files_labels_outlive_a_flag_that_replaces_their_list() {
    let sandbox = Sandbox::with("s.toml", "[sheet]\nseed = [1, 2]\nlabels = { 2 = 'two' }");
    sandbox.run("sheet s.toml --seed 3,4 --at 0 --size 90x60 -o a.png");
    sandbox.run("render s.toml --set sheet= --at 0 --size 90x60 -o a.png");
    assert_eq!(sandbox.picture("a.png").dimensions(), (90, 60));
}

#[test]
fn a_listed_title_is_printed_once() {
    let sandbox = Sandbox::with("one.toml", "title = 'Alpha'");
    sandbox.write("two.toml", "title = 'Beta'");
    for lists in [
        "--vary title=Alpha,Beta",
        "--vary title=Alpha,Beta --seed 1,2",
        "one.toml two.toml",
        "one.toml two.toml --seed 1,2",
        "one.toml two.toml --label one=1",
        "one.toml two.toml --hide headings",
    ] {
        sandbox.run(&format!("sheet {lists} --at 0 -o a.svg"));
        assert_eq!(
            [sandbox.count_lines("a.svg", "Alpha"), sandbox.count_lines("a.svg", "Beta")],
            [1, 1],
            "{lists}"
        );
    }
}

#[test]
fn labels_and_headings_are_hidden_apart() {
    let sandbox = Sandbox::new();
    let layers = |hidden: &str| {
        sandbox.run(&format!(
            "sheet --variant gta3 --yaw -30,30 --at hit --hide inset,{hidden} -o a.svg"
        ));
        ["headings", "labels", "legend"].map(|layer| !sandbox.words_in("a.svg", layer).is_empty())
    };
    assert_eq!([layers("labels"), layers("headings")], [[true, false, false], [false, true, true]]);

    let sweep = |hidden: &str| {
        sandbox.run(&format!(
            "sweep --variant gta3 --yaw 0:9 --page-width 320 --fps 1 --hide {hidden} -o a.png"
        ));
        sandbox.picture("a.png").height()
    };
    // On a page, a slider adds its strip to the picture's 16 by 9.
    assert_eq!([sweep("labels"), sweep("inset")], [180, 219]);
}

#[test]
fn a_sheet_whose_cells_just_fit_the_limit_loses_its_headings_and_not_its_cells() {
    let sandbox = Sandbox::new();
    let output =
        sandbox.run("sheet --variant gta3 --seed 1:45:1 --yaw 0,10 --size 40x360 --at 0 -o a.png");
    assert!(
        said(&output).contains("headings are left out")
            && sandbox.picture("a.png").height() > 45 * 360
    );
}

#[test]
fn a_time_may_count_from_the_hit_or_be_in_milliseconds() {
    let time =
        |at: &str| Sandbox::new().inspect(&format!("--set radial.crack_time=0.1 --at '{at}'")).time;
    assert_eq!(["hit+0.05", "HIT + 50ms", "250ms", "250 ms"].map(time), [0.35, 0.35, 0.25, 0.25]);
}

#[test]
fn a_figure_that_cannot_be_made_says_why() {
    let sandbox = Sandbox::new();
    for (line, phrases) in [
        (
            "sheet --variant gta3,re3 --label gta4=IV",
            ["`gta4`, which is not listed", "did you mean `gta3`"],
        ),
        ("sweep --variant gta3,re3 --yaw 0:9 --label sa=x", ["`sa`", "gta3, re3"]),
        ("sheet --label gta3", ["VALUE=TEXT", "for example"]),
        (
            "sheet --seed 1:9:1 --columns 9 --page-width 360",
            ["too narrow for 9 columns", "to 602 or more"],
        ),
        ("sheet --page-width 50", ["from 120", "room for one cell"]),
        ("render --page-width 16000 --scale 2", ["16,384", "--page-width"]),
        ("render --at hit+-1", ["from 0 to", "hit+-1"]),
        ("render --at hit-1", ["unknown time", "hit+0.05"]),
        ("render --colour-by stat", ["unknown colouring", "`state`"]),
        ("sheet --vary style.text_size=1,2", ["cannot vary", "use render"]),
    ] {
        sandbox.refuses(line, &phrases);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn on_any_page_text_is_readable_and_clear_of_other_text(
        page in prop_oneof![120..400_u32, 400..1400_u32],
        text_size in prop_oneof![Just(1.0), 0.5..1.6_f64],
        command in prop::sample::select(vec![
            "sheet --variant gta3,san-andreas --yaw -60:60:30 --pitch 20",
            "sheet --yaw -40,-10 --variant gta3,vc,exact --colour-by fault --show segments",
            "sheet --strength tap,smash --show ruler,support,hinges --colour-by state",
            "render --variant gta3 --yaw -35 --roll 5 --show delays,ruler --colour-by release",
        ]),
    ) {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{command} --at hit --page-width {page} --set style.text_size={text_size} --set 'title=A title of some length' -o a.svg"));
        sandbox.check_text_is_clear("a.svg");
        prop_assert!(sandbox.words("a.svg").iter().all(|words| words.size >= 11.0));
    }
}
