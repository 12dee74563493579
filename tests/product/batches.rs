//! Batches that can be picked from: sheets that name themselves, and the index beside them.

use crate::support::{Sandbox, printed, said};

fn top_line(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let words = sandbox.words(name).into_iter();
    words
        .filter(|words| words.cell == "surround" && words.layer == "labels")
        .map(|words| words.text)
        .collect()
}

#[test]
fn the_top_line_gives_the_moment_the_seed_and_what_the_batch_varies() {
    let sandbox = Sandbox::new();
    sandbox.run("sheet --variant gta3,vc --width 1,2 --strength tap,smash --seed 7 --at hit,hit+0.05 -o {width}-{strength}-{at}.svg");
    assert_eq!(
        top_line(&sandbox, "2-tap-hit.svg")[..5],
        ["width 2 m", "tap", "height 1.5 m", "at the hit", "20 shards"]
    );
    assert_eq!(
        top_line(&sandbox, "1-smash-hit+0.05.svg")[..5],
        ["width 1 m", "smash", "height 1.5 m", "seed 7", "50 ms after the hit"]
    );
    // What it says stays true when the sheet is made again with another value.
    sandbox.run("sheet 2-tap-hit.svg --width 3 --at 0.5 -o again.svg");
    assert_eq!(
        top_line(&sandbox, "again.svg")[..5],
        ["width 3 m", "tap", "height 1.5 m", "seed 7", "at 0.5 s"]
    );

    sandbox.write("shop.toml", "");
    sandbox.write("bank.toml", "");
    sandbox.run("sheet shop.toml bank.toml --seed 1,2 --at hit -o {name}.svg");
    assert!(
        top_line(&sandbox, "bank.svg")[0] == "bank"
            && sandbox.count_lines("bank.svg", "seed 1") == 1
    );
    sandbox.run("sheet bank.svg -o again.svg");
    assert_eq!(sandbox.text("again.svg"), sandbox.text("bank.svg"));
}

#[test]
fn a_tally_that_cells_share_is_said_once() {
    let sandbox = Sandbox::new();
    for line in ["--at 0.5", "--at 0.5 --page-width 720", "--seed 1:4:1 --strength tap --at hit"] {
        sandbox.run(&format!("sheet {line} -o a.svg"));
        assert_eq!(sandbox.count_lines("a.svg", "%"), 1, "{line}");
    }
    assert_eq!(sandbox.count_lines("a.svg", "shards"), 4);
    sandbox.run("sheet --strength hit,smash --azimuth 0,20,40 --at 0.5 -o a.svg");
    assert_eq!(sandbox.count_lines("a.svg", "%"), 2);
    sandbox.run("sheet --seed 1:4:1 --strength smash --at end -o a.svg");
    assert_eq!(sandbox.count_lines("a.svg", "%"), 4);
}

#[test]
fn a_narrow_cell_keeps_its_number_and_a_heading_has_its_unit() {
    let sandbox = Sandbox::new();
    sandbox.run("sheet --variant gta3 --yaw -40:-10:10 --at hit --page-width 400 --columns 4 --hide inset -o a.svg");
    assert!(
        ["80°", "60°"].iter().all(|angle| sandbox.count_lines("a.svg", angle) == 1),
        "{:?}",
        sandbox.words("a.svg")
    );
    for (list, heading) in [
        ("--vary pane.thickness=0.01,0.02", "pane.thickness 0.01 m"),
        ("--vary hit.push=-2,2", "hit.push −2 m/s"),
        ("--vary hit.time=0.1,0.2", "hit.time 0.1 s"),
        ("--vary physics.gravity=1,2", "physics.gravity 1 m/s²"),
        ("--zoom 1,2", "zoom 2×"),
        ("--elevation 0,30", "elevation 30°"),
    ] {
        sandbox.run(&format!("sheet {list} --at 0 -o a.svg"));
        assert_eq!(sandbox.count_lines("a.svg", heading), 1, "{list}");
    }
}

#[test]
fn a_scene_lists_any_key_as_the_flag_does() {
    let sandbox = Sandbox::with(
        "s.toml",
        "[sheet.vary]\n'camera.azimuth' = [-30, 30]\nradial.crack_density = '1:2:1'",
    );
    sandbox.run("sheet s.toml --at hit --size 90x60 -o file.png");
    sandbox.run(
        "sheet --azimuth -30,30 --vary radial.crack_density=1,2 --at hit --size 90x60 -o flags.png",
    );
    assert!(sandbox.read("file.png") == sandbox.read("flags.png"));
    sandbox.write("s.toml", "[sheet]\nyaw = [1, 2]\nvary.pane.yaw = [3, 4]");
    sandbox.refuses("sheet s.toml", &["yaw is given twice", "s.toml:3"]);
    sandbox.write("s.toml", "sheet.vary.azimuth = [3, 4]");
    sandbox.refuses("sheet s.toml", &["did you mean `camera.azimuth`"]);
}

#[test]
fn the_index_shows_each_result_under_its_values_by_a_relative_link() {
    let sandbox = Sandbox::new();
    sandbox.run("sheet --variant gta3,vc --width 1,2 --label '2=<script>\"' --title '<i>' --at hit --size 60x40 -o 'out/a #?/{width}.png' -o out/{width}.pdf --index out/pages/i.html");
    let page = sandbox.text("out/pages/i.html");
    let first = page.find("<h2>width 1 m</h2>").unwrap();
    let second = page.find("<h2>&lt;script&gt;&quot;</h2>").unwrap();
    assert!(page[first..second].contains(r#"<img src="../a%20%23%3F/1.png""#));
    assert!(page[second..].contains(r#"<a href="../2.pdf">2.pdf</a>"#));
    assert!(!page.contains("<script") && !page.contains("<i>") && page.contains("&lt;i&gt;"));

    sandbox
        .run("render --azimuth 0,9 --at 0 --size 8x8 -o javascript:{azimuth}.png --index i.html");
    assert!(sandbox.text("i.html").contains(r#"<h2>azimuth 9°</h2>"#));
    assert!(sandbox.text("i.html").contains(r#"href="javascript%3A9.png""#));
}

#[test]
fn an_index_that_would_lose_a_file_or_show_nothing_is_refused() {
    let sandbox = Sandbox::with("s.toml", "");
    sandbox.refuses("render --index s.toml -o a.gif", &[".html"]);
    sandbox.refuses("render -o a.html --index a.html", &["share one path"]);
    sandbox.refuses("render -o - --format jsonl --index a.html", &["no file to show"]);
}

#[test]
fn the_flags_that_people_reach_for_work_or_lead_to_the_right_one() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("render --title -5 --zoom 2 --azimuth -20 --elevation 30 -o - --format toml").stdout,
        sandbox.run("render --set title=-5 --set camera={zoom=2,azimuth=-20,elevation=30} -o - --format toml").stdout
    );
    for (given, meant) in [
        ("--time 1", "'--at'"),
        ("--resolution=9x9", "'--size'"),
        ("--transparent", "'--theme transparent'"),
    ] {
        sandbox.refuses(&format!("sheet {given}"), &[meant]);
    }
    assert!(!said(&sandbox.output("render --time 1")).contains("--image"));
    assert!(said(&sandbox.run("render --size 8x8 --duration 0.1")).contains("-o break.gif"));
    assert!(
        !said(&sandbox.run("render --size 8x8 --duration 0.1 -o f/ -o a.gif"))
            .contains("-o break.gif")
    );
}

#[test]
fn each_commands_help_lists_just_the_formats_that_it_writes() {
    let sandbox = Sandbox::new();
    image::RgbImage::new(8, 8).save(sandbox.path("i.png")).unwrap();
    for line in [
        "render --at 0",
        "sheet --yaw 0,1 --at 0",
        "sweep --yaw 0:1 --duration 0.1",
        "transition i.png --at 0",
    ] {
        let help = printed(&sandbox.run(&format!("{} -h", line.split(' ').next().unwrap())));
        let listed = &help[help.find("A folder").unwrap()..help.find("May be").unwrap()];
        for extension in
            [".png", ".gif", ".jpg", ".svg", ".pdf", ".glb", ".html", ".jsonl", ".toml"]
        {
            let is_written =
                sandbox.output(&format!("{line} --size 16x16 -o a{extension}")).status.success();
            assert_eq!(listed.contains(extension), is_written, "{line}: {extension}");
        }
    }
}
