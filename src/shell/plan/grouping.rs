//! Which lists give separate files, and which give the cells within one.
//!
//! A list that a path names in braces gives a file for each of its values. The others stay together.

use super::lists::{Axis, Combination, applied, combinations};
use super::output_path::{Fields, OutputPath};
use super::when::When;
use crate::engine::error::Result;
use crate::shell::input::Source;

/// Some of a list's items, and the paths that are to show just those.
pub struct Division<'a, T> {
    pub paths: Vec<&'a OutputPath>,
    pub items: &'a [T],
}

/// A path that names `field` gets each of `items` alone, and any other gets them all together.
pub fn divided<'a, T>(
    paths: &[&'a OutputPath],
    field: &str,
    items: &'a [T],
) -> Vec<Division<'a, T>> {
    let (apart, together): (Vec<&OutputPath>, Vec<&OutputPath>) =
        paths.iter().partition(|path| items.len() > 1 && path.names(field));
    let mut divisions = Vec::new();
    if !apart.is_empty() {
        divisions.extend(items.chunks(1).map(|items| Division { paths: apart.clone(), items }));
    }
    if !together.is_empty() {
        divisions.push(Division { paths: together, items });
    }
    divisions
}

/// What one figure is made from, and where it goes.
pub struct Group<'a> {
    pub paths: Vec<&'a OutputPath>,
    pub fields: Fields,
    /// These are the values of the lists that the paths name.
    pub named: Combination<'a>,
    /// Those values have been set in these.
    pub sources: Vec<Source>,
    /// These are the other lists, which give the cells.
    pub axes: Vec<&'a Axis>,
}

/// A group for each combination of the lists that a path names. Paths that name the same lists share them.
pub fn groups<'a>(
    paths: &[&'a OutputPath],
    sources: &[Source],
    axes: &'a [Axis],
    times: &[When],
) -> Result<Vec<Group<'a>>> {
    let named_by =
        |path: &OutputPath| Vec::from_iter(axes.iter().map(|axis| path.names(&axis.name())));
    let mut paths = paths.to_vec();
    paths.sort_by_key(|path| named_by(path));
    let only_time = if let [when] = times { Some(*when) } else { None };

    let mut groups = Vec::new();
    for alike in paths.chunk_by(|a, b| named_by(a) == named_by(b)) {
        let (named, unnamed): (Vec<&Axis>, Vec<&Axis>) =
            axes.iter().partition(|axis| alike[0].names(&axis.name()));
        for combination in combinations(&named, "outputs")? {
            let mut sources = sources.to_vec();
            for source in &mut sources {
                source.draft = applied(&source.draft, &combination)?;
            }
            let fields = Fields::new(&sources[0], &combination, only_time);
            groups.push(Group {
                paths: alike.to_vec(),
                fields,
                named: combination,
                sources,
                axes: unnamed.clone(),
            });
        }
    }
    Ok(groups)
}
