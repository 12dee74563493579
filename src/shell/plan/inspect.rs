//! The plan of `inspect`: a scene and a moment for each combination of values.

use std::sync::Arc;

use serde_json::Value as Json;

use super::combinations::{applied, combinations};
use super::outcome::Wanted;
use super::request::{Job, Request};
use super::simulations::Simulations;
use super::strip;
use crate::engine::error::Result;
use crate::engine::scene::When;
use crate::engine::scene_file::List;
use crate::shell::input::scene_of;

/// One state to describe.
pub struct Case {
    pub wanted: Wanted,
    /// A case has a value from each list. Where nothing is listed there is one case, with no
    /// values.
    pub values: Vec<ListedValue>,
}

#[derive(Clone)]
pub struct ListedValue {
    /// This is its list's name, as a path's braces take it.
    pub name: String,
    pub label: String,
    pub json: Json,
}

/// `inspect` goes through a sweep in this many equal steps.
const SWEEP_PARTS: u32 = 8;

/// The scene's own lists come first. The last list changes fastest, and the times faster still.
pub fn plan_inspect(request: &Request, simulations: &Simulations) -> Result<Vec<Case>> {
    let Job { comparison, batch } = request.job(&request.sources)?;
    let mut lists = [comparison.lists, batch].concat();
    if let Some(span) = comparison.span {
        let items = (0..=SWEEP_PARTS).map(|part| span.at(f64::from(part) / f64::from(SWEEP_PARTS)));
        lists.push(List { items: items.collect::<Result<_>>()?, key: span.key });
    }
    let mut moments = comparison.moments;
    if let Some(count) = comparison.strip {
        let cases = cases(request, &lists)?;
        let scenes =
            Vec::from_iter(cases.into_iter().map(|case| Arc::unwrap_or_clone(case.wanted.scene)));
        moments = Some(strip::moments(&scenes, count, simulations)?);
    }
    lists.extend(moments);
    cases(request, &lists)
}

fn cases(request: &Request, lists: &[List]) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for combination in combinations(lists, "rows")? {
        let scene = scene_of(applied(&request.sources[0].draft, &combination)?)?;
        let mut values = Vec::new();
        for (List { key, .. }, item) in
            combination.into_iter().filter(|(list, _)| list.is_several())
        {
            values.push(ListedValue {
                name: key.list_name(),
                label: item.label.clone(),
                json: item.json(key)?,
            });
        }
        let when = scene.written.output.at.unwrap_or(When::Hit);
        cases.push(Case { wanted: Wanted { scene: Arc::new(scene), when }, values });
    }
    Ok(cases)
}
