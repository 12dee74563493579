//! Text: shaping, wrapping, and the author's own font.

use crate::support::pictures::{difference, ink};
use crate::support::svg::ADVANCE;
use crate::support::{Sandbox, has_program, said};

const STILL: &str = "--at 0 --size 400x300";

fn titled(title: &str) -> Sandbox {
    let sandbox = Sandbox::with("s.toml", format!("title = \"{title}\""));
    sandbox.write("serif.ttf", dejavu::serif::regular());
    sandbox
}

fn lines(title: &str, flags: &str) -> Vec<String> {
    let sandbox = titled(title);
    sandbox.run(&format!("render s.toml {STILL} {flags} -o a.svg"));
    sandbox.words_in("a.svg", "title")
}

#[test]
fn text_wraps_by_its_width_and_keeps_its_line_breaks() {
    let lengths = |word: &str, flags: &str| {
        Vec::from_iter(lines(&[word; 12].join(" "), flags).iter().map(|line| line.chars().count()))
    };
    assert_eq!(lengths("стекло", ""), lengths("window", ""));
    assert!(
        lengths("iiiiii", "--font serif.ttf")[0] > 2 * lengths("MMMMMM", "--font serif.ttf")[0]
    );
    assert_eq!(lines(r"one\r\ntwo\n\nthree", ""), ["one", "two", "three"]);
    for unspaced in ["玻璃".repeat(40), "e\u{301}".repeat(80)] {
        let lines = lines(&unspaced, "");
        assert!(lines.len() > 1 && lines.concat() == unspaced && !lines[1].starts_with('\u{301}'));
    }
}

#[test]
fn an_accent_sits_on_its_letter_however_it_is_encoded() {
    let [composed, decomposed, bare] = ["été", "e\u{301}te\u{301}", "ete"]
        .map(|title| titled(title).still(&format!("s.toml {STILL}")));
    assert!(composed == decomposed && composed != bare);
}

#[test]
fn arabic_is_joined_and_runs_from_the_right_as_another_renderer_has_it() {
    let sandbox = titled("abc مرحبا بالعالم xyz");
    sandbox.run(&format!(
        "render s.toml {STILL} --scale 3 --set output.live_text=true -o a.png -o a.svg"
    ));
    let [png, svg] = [sandbox.picture("a.png"), sandbox.svg("a.svg")]
        .map(|picture| image::imageops::crop_imm(&picture, 300, 0, 600, 75).to_image());
    assert!(difference(&png, &svg) < 0.15 * difference(&png, &image::RgbaImage::new(600, 75)));
}

#[test]
fn an_svg_looks_as_its_png_does_in_a_viewer_that_lacks_the_font() {
    let sandbox = titled("Bold, condensed e\u{301}");
    sandbox.write("bold.ttf", dejavu::serif_condensed::bold_italic());
    sandbox.run(&format!("render s.toml {STILL} --font bold.ttf --scale 3 -o a.png -o a.svg"));
    let [png, svg] = [sandbox.picture("a.png"), sandbox.svg("a.svg")]
        .map(|picture| image::imageops::crop_imm(&picture, 300, 0, 600, 75).to_image());
    assert!(difference(&png, &svg) < 0.1 * difference(&png, &image::RgbaImage::new(600, 75)));
    assert_eq!(sandbox.words_in("a.svg", "title"), ["Bold, condensed e\u{301}"]);
    assert!(sandbox.text("a.svg").lines().next().unwrap().contains(r#"direction="ltr""#));
}

#[test]
fn live_text_is_text_alone_and_names_its_face() {
    let sandbox = titled("x");
    sandbox.write("bold.ttf", dejavu::serif_condensed::bold_italic());
    sandbox.run(&format!(
        "render s.toml {STILL} --font bold.ttf --set output.live_text=true -o a.svg"
    ));
    let svg = sandbox.text("a.svg");
    assert!(svg.contains(r#"font-weight="700" font-stretch="semi-condensed" font-style="italic""#));
    assert!(!svg.contains("<use") && !svg.contains(r#"fill-opacity="0""#));
}

#[test]
fn a_variable_font_is_set_at_the_regular_weight() {
    // This font's I is a bar from 100 to 120 at its default weight of 100, and to 180 at 400.
    let sandbox = titled("IIII");
    sandbox.write("thin.ttf", include_bytes!("../data/thin-default.ttf"));
    sandbox.run(&format!(
        "render s.toml {STILL} --scale 4 --font thin.ttf -o a.svg -o a.png -o a.pdf"
    ));
    assert!(sandbox.text("a.svg").contains("M100 0L100 700L180 700L180 0Z"));
    let title = |picture| ink(&image::imageops::crop_imm(&picture, 600, 0, 400, 90).to_image());
    let mut pictures = vec![sandbox.picture("a.png")];
    if has_program("pdftoppm") {
        let png = sandbox.run_tool("pdftoppm -r 96 -png a.pdf");
        pictures.push(image::load_from_memory(&png.stdout).unwrap().into_rgba8());
    }
    for picture in pictures {
        assert!((title(picture) / title(sandbox.svg("a.svg")) - 1.0).abs() < 0.15);
    }
}

#[test]
fn text_size_multiplies_all_text() {
    let sandbox = titled("A title");
    let sizes = |multiple: f64| {
        sandbox.run(&format!("render s.toml --at 0 --show labels --note 0.5,0.5,x --set style.text_size={multiple} -o a.svg"));
        Vec::from_iter(sandbox.words("a.svg").iter().map(|words| words.size / multiple))
    };
    let usual = sizes(1.0);
    let larger = sizes(1.5);
    assert!(usual.len() == 5 && usual.iter().zip(larger).all(|(a, b)| (a - b).abs() < 0.02));
    assert!((ADVANCE * usual[0] - 12.7).abs() < 0.1);
}

#[test]
fn a_character_that_the_font_lacks_is_named_with_its_key() {
    let sandbox = titled("glass 玻");
    let line =
        "sheet s.toml --seed 1,2 --label 2=璃 --note 0.5,0.5,ok --note 0.2,0.2,あ --at 0 -o a.png";
    let message = said(&sandbox.run(line));
    for phrase in [
        "`玻` (U+73BB), in title",
        "`璃` (U+7483), in sheet.labels.2",
        "`あ` (U+3042), in note.1.text",
        "style.font",
    ] {
        assert!(message.contains(phrase), "{message}");
    }
    assert_eq!(message.matches("warning").count(), 3);
    let quiet = said(
        &titled(r"Стекло\te\u0301\u200d\nx")
            .run("render s.toml --variant gta3 --yaw -5 --at 0 -o a.png"),
    );
    assert!(!quiet.contains("warning"), "{quiet}");
}

#[test]
fn a_scenes_font_is_beside_it_and_is_never_overwritten() {
    let sandbox = Sandbox::with("in/s.toml", "title = 'x'\nstyle.font = 'f.png'");
    sandbox.write("in/f.png", dejavu::serif::regular());
    sandbox.run(&format!("render in/s.toml {STILL} -o a.svg"));
    assert!(sandbox.text("a.svg").contains("font-family=\"'DejaVu Serif',"));
    sandbox.refuses("render in/s.toml -o in/f.png", &["is an input"]);
}

#[test]
fn a_damaged_font_is_refused() {
    let sandbox = Sandbox::with("text.ttf", "no font");
    let font = dejavu::serif::regular();
    sandbox.write("cut.ttf", &font[..font.len() - 5000]);
    sandbox.write("blank.ttf", [&font[..400], &vec![0; font.len() - 400]].concat());
    sandbox.write("folder.ttf/a", "");
    for (name, cause) in [
        ("text", "not a TrueType"),
        ("cut", "cut short"),
        ("blank", "damaged"),
        ("folder", "not a file"),
        ("none", "none.ttf"),
    ] {
        sandbox.refuses(&format!("render --font {name}.ttf"), &[cause, ".ttf, .otf"]);
    }
}

#[test]
fn no_damage_to_a_font_is_a_crash() {
    let sandbox = titled("AV fi é 12");
    let font = dejavu::sans::extra_light();
    for stride in [97, 1009, 5003, 20_011, 70_001] {
        let mut damaged = font.to_vec();
        damaged.iter_mut().skip(stride / 2 + 300).step_by(stride).for_each(|byte| *byte ^= 0xd5);
        sandbox.write("d.ttf", damaged);
        let output = sandbox
            .output(&format!("render s.toml {STILL} --font d.ttf -o a.png -o a.pdf -o a.svg"));
        assert!(matches!(output.status.code(), Some(0..=2)), "{}", said(&output));
    }
}
