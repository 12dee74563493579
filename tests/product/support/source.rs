//! The crate's own source, parsed: what each file names and what it defines.

use std::collections::BTreeMap;

use syn::visit::{self, Visit};
use syn::{Attribute, ItemMod, Macro, UseTree};

use super::in_project;

/// A path that starts at this crate's root, or at another crate's name.
pub type ItemPath = Vec<String>;

#[derive(Debug, Default)]
pub struct SourceFile {
    module: ItemPath,
    /// Every path that it imports or spells out. Those of this crate start with `crate`.
    pub paths: Vec<ItemPath>,
    /// The modules that it declares and that have files of their own.
    pub children: Vec<String>,
}

impl SourceFile {
    /// `module` is the file's own path, as in `crate::engine::sim`. Its tests are left out.
    pub fn parse(module: &str, code: &str) -> Self {
        let mut file =
            Self { module: module.split("::").map(String::from).collect(), ..Self::default() };
        file.visit_file(&syn::parse_file(code).unwrap());
        file
    }

    fn note(&mut self, path: ItemPath) {
        let ups = path.iter().take_while(|segment| *segment == "super").count();
        let base = if ups > 0 { &self.module[..self.module.len() - ups] } else { &[] };
        self.paths.push([base, &path[ups..]].concat());
    }

    fn note_tree(&mut self, mut path: ItemPath, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.note_tree(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.note_tree(path.clone(), tree));
            }
            UseTree::Name(name) => path.push(name.ident.to_string()),
            UseTree::Rename(rename) => path.push(rename.ident.to_string()),
            UseTree::Glob(_) => {}
        }
        self.note(path);
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Mod(ItemMod { ident, .. }) if ident == "tests" => return,
            syn::Item::Mod(ItemMod { ident, content: None, .. }) => {
                self.children.push(format!("{}::{ident}", self.module.join("::")))
            }
            syn::Item::Use(import) => self.note_tree(Vec::new(), &import.tree),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        // Most macros take expressions, which can be read as the items of an array.
        if let Ok(arguments) = syn::parse_str(&format!("[{}]", call.tokens)) {
            self.visit_expr(&arguments);
        }
        visit::visit_macro(self, call);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_attribute(&mut self, _: &Attribute) {}
}

/// Every file of the library, under its module's path.
pub fn library() -> BTreeMap<String, SourceFile> {
    let root = in_project("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let parsed = files.filter_map(|file| {
        let name = file.strip_prefix(&root).unwrap().to_str()?.replace('\\', "/");
        let name = format!("crate/{}", name.strip_suffix(".rs").filter(|name| *name != "main")?);
        let module = name.trim_end_matches("/mod").trim_end_matches("/lib").replace('/', "::");
        let file = SourceFile::parse(&module, &std::fs::read_to_string(file).unwrap());
        Some((module, file))
    });
    parsed.collect()
}
