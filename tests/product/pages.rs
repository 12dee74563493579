//! What an interactive page carries. `tests/page/` uses one in a browser.

use serde_json::Value;

use crate::support::{Sandbox, printed, said};

fn scene_in(page: &str) -> String {
    let data =
        page.split("type=\"application/json\">").nth(1).unwrap().split("</script>").next().unwrap();
    let data: Value = serde_json::from_str(data).unwrap();
    let mut keys = serde_json::from_str(data["scene"].as_str().unwrap()).unwrap();
    remove_nulls(&mut keys);
    toml::to_string(&keys).unwrap()
}

fn remove_nulls(value: &mut Value) {
    match value {
        Value::Object(table) => {
            table.retain(|_, value| !value.is_null());
            table.values_mut().for_each(remove_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}

#[test]
fn its_scene_has_the_flags_worked_in_and_draws_the_same_picture() {
    let sandbox = Sandbox::with(
        "k.toml",
        "[[key]]\ntime = 0\ncamera = { zoom = 2, target = [0, 1] }\n[style]\nhide = ['grit', 'floor']",
    );
    image::RgbImage::new(30, 7).save(sandbox.path("p.png")).unwrap();
    for flags in [
        "--set hit=[] --set style.ink=#f80 --set style.background=#123",
        "k.toml --show floor --hit 0.2,0.3,smash --hit 0.5,0.5,77,0.1 --strength bullet --note 0.1,0.1,é",
        "--variant vc --set pane.corners=[[0,1,0],[2,0,0],[2,0,1],[0,1,1]] --width 4",
        "--image p.png --height 1 --set pane.shape=[[0,0],[1,0],[0,1]] --seed 18446744073709551615",
    ] {
        let flags = format!("{flags} --size 160x90");
        sandbox.write(
            "copy.toml",
            scene_in(&printed(&sandbox.run(&format!("render {flags} -o - --format html")))),
        );
        assert!(
            sandbox.still("copy.toml --at 0.3") == sandbox.still(&format!("{flags} --at 0.3")),
            "{flags}"
        );
    }
}

#[test]
fn it_is_under_a_megabyte_and_names_no_folder_of_its_authors() {
    let sandbox = Sandbox::new();
    for flags in [
        "",
        "--variant tempered --size 3840x2160 --at 0.6",
        "--variant laminated --strength smash",
        "--variant tempered --colour-by release --at 0.7",
    ] {
        sandbox.run(&format!("render {flags} -o a.html"));
        assert!(
            sandbox.read("a.html").len() < 1_000_000,
            "{flags}: {}",
            sandbox.read("a.html").len()
        );
    }
    sandbox.write("private/f.ttf", dejavu::sans::extra_light());
    sandbox.run("render --font private/f.ttf -o a.html");
    assert!(scene_in(&sandbox.text("a.html")).contains("font = \"f.ttf\""));
}

#[test]
fn a_sheet_or_a_sweep_points_to_render() {
    for command in ["sheet", "sweep --yaw 0:9"] {
        Sandbox::new().refuses(
            &format!("{command} -o a.html"),
            &["a .html cannot hold a sheet or a sweep", "use render"],
        );
    }
}

#[test]
fn what_a_page_cannot_do_gets_a_warning() {
    let message = said(&Sandbox::new().run("render --reverse -o a.html"));
    assert!(message.contains("a page cannot play backward"), "{message}");
}
