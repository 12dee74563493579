//! SVG that can be edited, PDF and JPEG.

use std::collections::BTreeSet;

use base64::Engine;
use image::{Rgba, RgbaImage, imageops};
use resvg::usvg::roxmltree::Document;

use crate::support::pictures::difference;
use crate::support::{Sandbox, has_program, printed};

const AWKWARD: &str = "a) \\ <b>&\"(é Ж";

/// Runs one of Poppler's programs, which must have no complaint.
fn poppler(sandbox: &Sandbox, line: &str) -> String {
    let output = sandbox.run_tool(line);
    assert!(output.stderr.is_empty(), "{line}: {output:?}");
    printed(&output)
}

/// Makes a smooth picture with fine grain, so that it packs as badly as a photograph.
fn photograph(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let grain =
            ((x * 7 + y * 13).wrapping_mul(x ^ (y << 3)).wrapping_mul(2_654_435_761) >> 26) as u8;
        Rgba([(x * 190 / width) as u8 + grain, (y * 190 / height) as u8 + grain, 90 + grain, 255])
    })
}

#[test]
fn poppler_draws_the_pdf_as_the_png_is() {
    if !has_program("pdftoppm") {
        return;
    }
    let sandbox = Sandbox::new();
    photograph(300, 200).save(sandbox.path("p.png")).unwrap();
    RgbaImage::from_fn(60, 40, |x, _| Rgba([200, 60, 30, if x < 40 { 255 } else { 0 }]))
        .save(sandbox.path("logo.png"))
        .unwrap();
    // Poppler samples the whole picture again for each shard, so those with a picture have few
    // shards.
    for command in [
        "sheet --variant gta3,re3 --yaw -30,30 --at hit --colour-by fault --set title=Title",
        "render --strength smash --yaw -35 --at 0.5 --theme light --note 0.5,0.5,here",
        "render --strength smash --yaw -35 --at 0.4 --image p.png --set radial.crack_density=0.25",
        "render --strength smash --at 0.4 --image logo.png --set radial.crack_density=0.25",
        "render --strength explosion --set hit.0.push=2 --at 0.6 --look plain --theme transparent --set style.ink=#000",
    ] {
        sandbox.run(&format!("{command} --page-width 400 --scale 4 -o a.png -o a.pdf"));
        poppler(&sandbox, "pdftoppm -r 96 -png -singlefile a.pdf b");
        let png = sandbox.picture("a.png");
        let pdf = sandbox.picture("b.png");
        assert_eq!(png.dimensions(), pdf.dimensions());
        let mut on_paper = RgbaImage::from_pixel(png.width(), png.height(), Rgba([255; 4]));
        imageops::overlay(&mut on_paper, &png, 0, 0);
        let [png, pdf] =
            [on_paper, pdf].map(|picture| imageops::thumbnail(&picture, 200, picture.height() / 8));
        let blank = RgbaImage::from_pixel(200, png.height(), png[(0, 0)]);
        let share = difference(&png, &pdf) / difference(&png, &blank);
        assert!(share < 0.12, "{command}: {share}");
    }
}

#[test]
fn labels_and_notes_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("sheet --seed 1,2 --label '2=L{AWKWARD}' --note '0.5,0.5,N{AWKWARD}' --at 0 -o a.svg -o a.pdf"));
    assert_eq!(sandbox.words_in("a.svg", "headings")[1], format!("L{AWKWARD}"));
    let note = sandbox.words("a.svg").into_iter().rfind(|words| words.layer == "notes").unwrap();
    assert_eq!([note.text, note.cell], [format!("N{AWKWARD}"), format!("L{AWKWARD}")]);
    if has_program("pdftotext") {
        let text = poppler(&sandbox, "pdftotext -enc UTF-8 a.pdf -");
        assert!(
            text.contains(&format!("L{AWKWARD}")) && text.contains(&format!("N{AWKWARD}")),
            "{text}"
        );
        let fonts = poppler(&sandbox, "pdffonts a.pdf");
        assert!(fonts.contains("+DejaVuSansMono") && fonts.contains("yes yes yes"), "{fonts}");
    }
}

#[test]
fn a_pdf_has_the_same_bytes_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let bytes = |threads: u32| {
        sandbox.run(&format!("sheet --seed 1,2 --at 0.4 -j {threads} -o - --format pdf")).stdout
    };
    assert!(bytes(1).starts_with(b"%PDF") && bytes(1) == bytes(3));
}

#[test]
fn an_svg_has_a_group_for_each_cell_and_layer_and_ids_of_its_own() {
    let sandbox = Sandbox::new();
    let ids = |flags: &str| {
        sandbox.run(&format!(
            "sheet --variant gta3,radial --yaw -30 --at 0.4 --theme transparent {flags} -o a.svg"
        ));
        let source = sandbox.text("a.svg");
        let document = Document::parse(&source).unwrap();
        let named = |name: &str| {
            document.descendants().find(|node| node.attribute("data-name") == Some(name)).unwrap()
        };
        let layers = |cell: &str| {
            BTreeSet::from_iter(
                named(cell).children().filter_map(|node| node.attribute("data-name")),
            )
        };
        assert_eq!(
            layers("GTA III"),
            ["floor", "frame", "ghost", "glass", "grit", "impact", "inset", "labels"].into()
        );
        assert_eq!(
            layers("radial"),
            ["floor", "frame", "glass", "grit", "labels", "projectile", "streaks", "wall"].into()
        );
        let ids = Vec::from_iter(
            document.descendants().filter_map(|node| node.attribute("id")).map(String::from),
        );
        assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len());
        BTreeSet::from_iter(ids)
    };
    assert!(ids("").is_disjoint(&ids("--seed 2")));
}

#[test]
fn a_picture_is_embedded_at_the_size_that_it_is_seen() {
    let sandbox = Sandbox::new();
    photograph(2400, 1500).save(sandbox.path("p.png")).unwrap();
    for (flags, most) in [
        ("--strength smash --at 0.35", 520),
        ("--set camera.fit=pane --at 0", 640),
        ("--set camera.fit=pane --set camera.zoom=3 --at 0", 660),
    ] {
        sandbox.run(&format!(
            "render --image p.png --size 640x400 {flags} -o a.svg -o a.pdf -o a.png"
        ));
        let source = sandbox.text("a.svg");
        let [_, data] = source.split("base64,").collect::<Vec<_>>()[..] else {
            panic!("one picture")
        };
        let bytes = base64::engine::general_purpose::STANDARD
            .decode(data.split('"').next().unwrap())
            .unwrap();
        let width = image::load_from_memory(&bytes).unwrap().width();
        assert!((most * 2 / 3..=most).contains(&width), "{flags}: {width}");
        assert!(bytes.len() < 250_000 && sandbox.read("a.pdf").len() < 700_000, "{flags}");
        let [png, svg] = [sandbox.picture("a.png"), sandbox.svg("a.svg")]
            .map(|picture| imageops::thumbnail(&picture, 160, 100));
        assert!(difference(&png, &svg) < 3.0, "{flags}");
    }
}

#[test]
fn a_jpeg_is_the_png_and_holds_neither_motion_nor_transparency() {
    let sandbox = Sandbox::new();
    sandbox.run("render --at 0.4 --colour-by state --size 481x271 -o a.png -o a.jpg -o b.JPEG");
    assert!(
        sandbox.read("a.jpg").starts_with(b"\xff\xd8")
            && sandbox.read("a.jpg") == sandbox.read("b.JPEG")
    );
    assert!(difference(&sandbox.picture("a.png"), &sandbox.picture("a.jpg")) < 1.5);
    sandbox.refuses("render -o c.jpg", &["a .jpg cannot hold an animation", "--at"]);
    sandbox.refuses("render -o c.pdf", &["a .pdf cannot hold an animation", "--at"]);
    sandbox.refuses("render --at 0 --theme transparent -o c.jpg", &["transparent", ".png"]);
}
