//! The code has the shape that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::in_project;
use crate::support::source::{SourceFile, library};

/// Each part of the page's table, in order, with the parts that it may import.
fn documented_parts() -> Vec<(String, BTreeSet<String>)> {
    let page = fs::read_to_string(in_project("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.contains("| Imports |")).skip(2);
    let row = |line: &str| {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let path = cells[1].trim_matches(['`', '/']).trim_end_matches(".rs");
        let name = path.split_once('/').unwrap().1.to_owned();
        (name, cells[3].split(", ").filter(|part| !part.is_empty()).map(String::from).collect())
    };
    table.take_while(|line| line.starts_with('|')).map(row).collect()
}

/// A folder or file directly under `engine/` or `shell/`.
fn part_of(module: &str) -> Option<&str> {
    let within =
        ["crate::engine::", "crate::shell::"].iter().find_map(|half| module.strip_prefix(half))?;
    within.split("::").next()
}

fn imported_parts(file: &SourceFile) -> BTreeSet<String> {
    let paths = file.paths.iter().map(|path| path.join("::"));
    paths.filter_map(|path| part_of(&path).map(String::from)).collect()
}

#[test]
fn each_part_imports_just_what_the_page_says_and_only_parts_above_it() {
    let files = library();
    let documented = documented_parts();
    let names: Vec<&str> = documented.iter().map(|(name, _)| name.as_str()).collect();
    let found: BTreeSet<&str> = files.keys().filter_map(|module| part_of(module)).collect();
    assert_eq!(found, names.iter().copied().collect());
    for (place, (name, allowed)) in documented.iter().enumerate() {
        let own = files.iter().filter(|(module, _)| part_of(module) == Some(name));
        let mut used: BTreeSet<String> = own.flat_map(|(_, file)| imported_parts(file)).collect();
        used.remove(name);
        assert_eq!(&used, allowed, "the imports of {name}");
        assert!(used.iter().all(|part| names[..place].contains(&part.as_str())), "{name}");
    }
}

#[test]
fn an_import_is_seen_however_it_is_spelt() {
    for code in [
        "use crate::shell::output;",
        "use crate::shell::output as files;",
        "use crate::shell::{output::{self, save}};",
        "use super::super::super::shell::output::*;",
        "fn f() { crate::shell::output::save(); }",
        "fn f() { println!(\"{}\", crate::shell::output::NAME); }",
    ] {
        let parts = imported_parts(&SourceFile::parse("crate::engine::sim::grid", code));
        assert_eq!(Vec::from_iter(parts), ["output"], "{code}");
    }
}

#[test]
fn the_engine_names_no_file_clock_signal_or_terminal() {
    const BANNED: &str = "crate::shell std::fs std::io std::time std::env std::process std::net \
                          std::thread std::path println eprintln print eprint dbg signal_hook";
    for (module, file) in library().iter().filter(|(module, _)| module.contains("::engine")) {
        for path in file.paths.iter().map(|path| path.join("::") + "::") {
            let is_banned = BANNED.split(' ').any(|name| path.starts_with(&format!("{name}::")));
            assert!(!is_banned, "{module} names {path}");
        }
    }
}

#[test]
fn every_file_is_a_module_that_another_declares() {
    let files = library();
    let declared = BTreeSet::from_iter(files.values().flat_map(|file| &file.children));
    let undeclared = Vec::from_iter(files.keys().filter(|module| !declared.contains(module)));
    assert_eq!(undeclared, ["crate"]);
}

#[test]
fn no_file_imports_itself_by_way_of_others() {
    let files = library();
    let imports_of = |(module, file): (&String, &SourceFile)| {
        let owners = file.paths.iter().filter_map(|path| {
            let prefixes = (1..=path.len()).rev().map(|length| path[..length].join("::"));
            let mut names = prefixes.flat_map(|prefix| [format!("{module}::{prefix}"), prefix]);
            names.find(|name| files.contains_key(name))
        });
        (module.clone(), owners.filter(|owner| owner != module).collect())
    };
    // Whatever imports nothing that is left is taken away, until only cycles remain.
    let mut left: BTreeMap<String, BTreeSet<String>> = files.iter().map(imports_of).collect();
    while let Some(leaf) =
        left.keys().find(|module| left[*module].iter().all(|other| !left.contains_key(other)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "{:#?}", left.keys());
}
