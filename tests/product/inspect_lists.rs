//! `inspect` with lists, as a table, as CSV and as lines of JSON.

use serde_json::{Value, json};

use crate::support::{Sandbox, printed};

fn inspected(flags: &str) -> String {
    printed(&Sandbox::new().run(&format!("inspect {flags}")))
}

#[test]
fn each_combination_has_a_row_with_the_measures_of_its_variant() {
    assert_eq!(
        inspected("--variant gta3,vc --width 3 --yaw -30,30 --csv"),
        "variant,yaw,stretch,angle_error\ngta3,-30,0.5,60\ngta3,30,0.5,0\nvice-city,-30,1,0\nvice-city,30,1,0\n"
    );
    let table = inspected("--variant gta3,radial --width 3 --yaw -30 --at 0");
    let rows =
        Vec::from_iter(table.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    assert_eq!(
        rows,
        ["variant shards fallen stretch angle error", "gta3 1 - 0.5 60°", "radial 1 0% - -"]
    );
}

#[test]
fn the_lines_of_json_are_the_single_states_with_their_values_on_any_number_of_threads() {
    let flags = "--strength smash --seed 1:20:1 --at hit,0.5";
    let lines = inspected(&format!("{flags} --json"));
    assert!(lines == inspected(&format!("{flags} --json -j 1")) && lines.lines().count() == 40);
    let mut state: Value = serde_json::from_str(lines.lines().nth(5).unwrap()).unwrap();
    assert_eq!(
        state.as_object_mut().unwrap().remove("values"),
        Some(json!({ "seed": 3, "at": 0.5 }))
    );
    let single = inspected("--strength smash --seed 3 --at 0.5 --json");
    assert!(state == serde_json::from_str::<Value>(&single).unwrap());

    let measured = Sandbox::new().inspect("--strength smash --seed 3 --at 0.5");
    assert!((state["fallen"].as_f64().unwrap() - measured.fallen()).abs() < 1e-9);
    let csv = inspected(&format!("{flags} --csv"));
    let row = Vec::from_iter(
        csv.lines().nth(6).unwrap().split(',').map(|cell| cell.parse::<f64>().unwrap()),
    );
    assert!(
        csv.starts_with("seed,at,shards,fallen\n")
            && row[..3] == [3.0, 0.5, measured.shards.len() as f64]
    );
    assert!((row[3] - measured.fallen()).abs() < 1e-6);
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let csv = inspected(r#"--at 0 --vary 'title==1+1,-2,@x,"a, b"' --csv"#);
    assert_eq!(csv, "title,shards,fallen\n'=1+1,1,0\n'-2,1,0\n'@x,1,0\n\"a, b\",1,0\n");
}

#[test]
fn a_bad_value_anywhere_in_a_list_is_refused_before_any_row() {
    let sandbox = Sandbox::new();
    sandbox.refuses("inspect --width 1,200 --json", &["from 0.01 to 100"]);
    sandbox.refuses("inspect --seed 1:600:1 --at hit,end", &["too many rows"]);
    sandbox.refuses("inspect --csv --json", &["cannot be used with"]);
}
