//! A picture's recipe and a page hold no word that they do not show.

use crate::support::{Sandbox, said};

fn holds(sandbox: &Sandbox, file: &str, word: &str) -> bool {
    String::from_utf8_lossy(&sandbox.read(file)).contains(word)
}

#[test]
fn words_on_the_glass_are_carried_only_where_they_can_be_read() {
    let sandbox = Sandbox::new();
    // The last of each row says whether the picture has scraps of them, so that it needs them
    // again.
    for (flags, is_carried, is_needed) in [
        ("--at 0", true, false),
        ("--at hit+0.05 --strength smash", true, false),
        ("--at hit --variant gta3 --yaw -30", true, false),
        ("--fps 2", true, false),
        ("--at end --variant gta3", false, false),
        ("--at 0 --zoom 40 --set camera.target=0,1", false, false),
        ("--at 0 --zoom 4", false, true),
        ("--at 0 --zoom 0.01", false, true),
        ("--at end --variant tempered --set camera.fit=floor", false, true),
    ] {
        sandbox.run(&format!("render --text SECRET --size 320x180 {flags} -o a.png"));
        assert_eq!(holds(&sandbox, "a.png", "SECRET"), is_carried, "{flags}");
        if is_needed {
            sandbox.refuses("render a.png -o b.png", &["cannot be read", "--text"]);
        }
        sandbox.run(&format!(
            "render a.png -o b.png {}",
            if is_needed { "--text SECRET" } else { "" }
        ));
        assert!(sandbox.read("a.png") == sandbox.read("b.png"), "{flags}");
    }
}

#[test]
fn a_text_that_is_cut_short_is_carried_only_so_far() {
    let sandbox = Sandbox::new();
    let texts = ["word ".repeat(150), "line\n\n".repeat(20), "x".repeat(1000)];
    for text in texts.map(|start| format!("{start} SECRET")) {
        for (command, flags) in [
            ("render", format!("--title '{text}' --page-width 160")),
            ("render", format!("--title '{text}' --size 100x400")),
            ("render", format!("--note '0.5,0.5,{text}' --size 300x2400")),
            ("sheet", format!("--seed 1,2 --label '2={text}' --page-width 300")),
        ] {
            sandbox.run(&format!("{command} {flags} --at hit -o a.png -o a.svg"));
            let is_shown = sandbox.words("a.svg").iter().any(|words| words.text.contains("SECRET"));
            assert!(
                ["a.png", "a.svg"].iter().all(|file| holds(&sandbox, file, "SECRET") == is_shown),
                "{flags}"
            );
            sandbox.run(&format!("{command} a.png -o b.png"));
            assert!(sandbox.read("a.png") == sandbox.read("b.png"), "{flags}");
        }
    }
}

#[test]
fn a_list_of_words_that_do_not_show_leaves_no_recipe() {
    let sandbox = Sandbox::new();
    let line = "sheet --variant gta3 --vary pane.text=SECRET,OTHER --at end -o a.png";
    sandbox.run(line);
    assert!(holds(&sandbox, "a.png", "SECRET"), "its heading shows it");
    sandbox.run(&format!("{line} --label SECRET=one"));
    assert!(!holds(&sandbox, "a.png", "SECRET"));
}

#[test]
fn a_page_holds_only_the_notes_and_the_words_that_it_shows() {
    let note = |text: &str, keys: &str| format!("[[note]]\ntext = '{text}'\n{keys}\n");
    let notes = [
        note("SECRET over", "at = [0.1, 0.9]\nuntil = 0.05"),
        note("SECRET outside", "at = [0.9, 0.1]"),
        note("comes late", "at = [0.1, 0.9]\nfrom = 20"),
    ];
    let camera =
        "output.start = 0.1\ncamera.zoom = 12\ncamera.target = [0.1, 0.9]\npane.text = 'SECRET'\n";
    let sandbox = Sandbox::with("s.toml", camera.to_owned() + &notes.concat());
    let message = said(&sandbox.run("render s.toml -o a.html"));
    assert!(holds(&sandbox, "a.html", "comes late") && !holds(&sandbox, "a.html", "SECRET"));
    assert!(
        message.contains("note 0 never appears") && message.contains("note 1 points outside"),
        "{message}"
    );
}
