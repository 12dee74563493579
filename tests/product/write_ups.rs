//! One command makes every figure of a write-up: each scene says what figure it is, and `--embed`
//! shows them.

use resvg::usvg::roxmltree;

use crate::support::{Sandbox, printed, said};

const SMALL: &str = "--page-width 240 --fps 5";

fn with_figures() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("sheet --variant gta3,vice-city --yaw -30,30 {SMALL} -o img/yaw.gif"));
    sandbox
        .run(&format!("sweep --variant gta3 --yaw -60:60 --duration 1 {SMALL} -o img/turn.apng"));
    sandbox.run("sheet --strength smash --strip 2 --page-width 240 -o img/smash.svg");
    sandbox
}

#[test]
fn render_makes_each_figure_again_in_every_edition_and_in_its_own_format() {
    let sandbox = with_figures();
    let figures = ["yaw.gif", "turn.apng", "smash.svg"];
    let inputs = figures.map(|name| format!("img/{name}")).join(" ");
    sandbox.run(&format!("render {inputs} --theme dark,light --page-width 240,200 -o site/{{theme}}-{{page_width}}-{{name}}.{{ext}}"));
    assert_eq!(sandbox.files().len(), 3 + 3 * 4);
    for name in figures {
        assert!(
            sandbox.read(&format!("site/dark-240-{name}")) == sandbox.read(&format!("img/{name}")),
            "{name}"
        );
    }
    sandbox.run("sheet --variant gta3,vice-city --yaw -30,30 --fps 5 --theme light --page-width 200 -o direct.gif");
    assert!(sandbox.read("direct.gif") == sandbox.read("site/light-200-yaw.gif"));
}

#[test]
fn a_scene_file_says_whether_it_is_a_sheet_or_a_sweep_and_in_what_format() {
    let sandbox = Sandbox::with(
        "a.toml",
        "variant = 'gta3'\noutput.format = 'svg'\n[sheet]\nyaw = [0, 30]\nat = 'hit'",
    );
    sandbox.write(
        "b.toml",
        "output = { size = [64, 36], fps = 2 }\n[sweep]\n'camera.azimuth' = '-40:40'",
    );
    sandbox.run("render a.toml b.toml");
    assert_eq!(sandbox.files(), ["a.toml", "b.toml", "out/a.svg", "out/b.gif"]);
    assert!(sandbox.is_row("out/a.svg", "yaw 0°", "yaw 30°"));
    assert_eq!(sandbox.animation("out/b.gif").len(), 8);

    // A flag replaces the scene's list of its setting, and any other list gives a result for each
    // value.
    sandbox.run("render a.toml --yaw 5,10 --width 1,2 -o {width}.{ext}");
    assert!(["1.svg", "2.svg"].iter().all(|name| sandbox.is_row(name, "yaw 5°", "yaw 10°")));
    assert!(
        sandbox.still("b.toml --set sweep= --at 0.3") == sandbox.still("--size 64x36 --at 0.3")
    );
}

#[test]
fn inspect_gives_a_row_for_each_cell_of_a_picture() {
    let sandbox = with_figures();
    let rows = |flags: &str| printed(&sandbox.run(&format!("inspect {flags} --csv")));
    assert_eq!(rows("img/yaw.gif"), rows("--variant gta3,vice-city --yaw -30,30"));
    assert_eq!(rows("img/turn.apng"), rows("--variant gta3 --yaw -60:60:15"));
    assert_eq!(rows("img/smash.svg"), rows("--strength smash --at hit,end"));
}

#[test]
fn a_transition_and_a_page_carry_their_recipes_too() {
    let sandbox = Sandbox::new();
    image::RgbImage::from_pixel(48, 32, image::Rgb([200, 40, 0]))
        .save(sandbox.path("a.png"))
        .unwrap();
    sandbox.run("transition a.png --duration 0.3 -o t.gif -o t.toml");
    sandbox.run("render t.gif --image a.png -o carried.{ext}");
    sandbox.run("render t.toml -o saved.gif");
    assert!(
        ["carried.gif", "saved.gif"].iter().all(|name| sandbox.read(name) == sandbox.read("t.gif"))
    );

    sandbox.run("render --variant tempered --title Dice -o p.html");
    sandbox.run("render p.html -o again.{ext}");
    assert!(sandbox.read("again.html") == sandbox.read("p.html"));
}

#[test]
fn a_strip_runs_from_the_hit_to_the_end_and_is_closest_where_most_changes() {
    let sandbox = Sandbox::new();
    let lines = printed(&sandbox.run("inspect --strength smash --strip 5 --json"));
    let time = |line: &str| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["time"].as_f64().unwrap()
    };
    let times = Vec::from_iter(lines.lines().map(time));
    assert_eq!(
        (times.len(), times[0], times[4]),
        (5, 0.2, sandbox.inspect("--strength smash --at end").time)
    );
    let steps = Vec::from_iter(times.windows(2).map(|pair| pair[1] - pair[0]));
    assert!(steps.iter().all(|&step| step > 0.0) && 3.0 * steps[1] < steps[3], "{times:?}");
    sandbox.refuses("sheet --strip 3 --at hit", &["a strip picks its own moments"]);
}

#[test]
fn embed_gives_one_picture_for_the_editions_of_each_figure_at_its_size_on_the_page() {
    let sandbox = Sandbox::new();
    let line =
        "render --seed 1,2 --at hit --theme dark,light --page-width 240,160 --scale 2 --embed";
    let markup = printed(&sandbox.run(&format!("{line} -o {{seed}}-{{theme}}-{{page_width}}.png")));
    let markup = format!("<body>{markup}</body>");
    let document = roxmltree::Document::parse(&markup).unwrap();
    let pictures = Vec::from_iter(
        document.root_element().children().filter(|node| node.has_tag_name("picture")),
    );
    assert_eq!(pictures.len(), 2);
    for (seed, picture) in (1..).zip(pictures) {
        let editions = Vec::from_iter(picture.children().filter(|node| node.is_element()));
        assert_eq!(editions.len(), 4);
        for edition in editions {
            let name = edition.attribute("src").or(edition.attribute("srcset")).unwrap();
            let (width, height) = sandbox.picture(name).dimensions();
            let given = ["width", "height"]
                .map(|side| edition.attribute(side).unwrap().parse::<u32>().unwrap());
            assert!(
                name.starts_with(&format!("{seed}-")) && given == [width / 2, height.div_ceil(2)],
                "{markup}"
            );
        }
    }
}

#[test]
fn a_title_a_name_and_a_description_stay_text_in_the_markup() {
    let sandbox = Sandbox::with("s.toml", r#"title = '"><script>{{ a }}&'"#);
    let image = |flags: &str| {
        let markup =
            printed(&sandbox.run(&format!("render s.toml --at 0 --size 64x36 --embed {flags}")));
        let document = roxmltree::Document::parse(&markup).unwrap();
        ["src", "alt"].map(|name| document.root_element().attribute(name).unwrap().to_owned())
    };
    let [source, alt] = image("-o 'my site/a&b #1,é.png'");
    assert_eq!(source, "my%20site/a%26b%20%231%2C%C3%A9.png");
    assert!(alt.starts_with(r#""><script>{{ a }}&. A pane of glass"#), "{alt}");
    assert_eq!(image("--set 'alt=a <b> & \"c\"' -o a.png")[1], "a <b> & \"c\"");
}

#[test]
fn what_cannot_be_embedded_or_swept_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::with("s.toml", "[sweep]\nyaw = '0:9'\nwidth = '1:2'");
    sandbox.refuses(
        "render --embed -o a.gif -o - --format gif",
        &["--embed prints to standard output"],
    );
    sandbox.refuses("render --at 0 --embed -o a.png -o a.pdf", &["a.pdf", "no browser shows"]);
    sandbox.refuses("render s.toml", &["both yaw and width", "s.toml:3"]);
    sandbox.refuses("sweep --yaw 0:9 --width 1:2", &["exactly one setting"]);
}

#[test]
fn a_later_theme_replaces_an_earlier_one() {
    let sandbox = Sandbox::new();
    let output = sandbox.run("render --theme dark --at 0 --size 32x32 --theme light -o a.png");
    assert!(said(&output).contains("--theme light replaces it"));
    assert!(sandbox.picture("a.png") == sandbox.still("--at 0 --size 32x32 --theme light"));
}
