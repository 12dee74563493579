//! Dividing a batch into its results.
//!
//! A list that a path names in braces gives a file for each of its values. The other lists of a
//! sheet or a sweep stay together, and give its cells.

use super::combinations::{Combination, applied, combinations};
use super::headings::{item_heading, scene_headings};
use super::output_path::{Fields, OutputPath};
use super::request::{Command, Job, Request};
use crate::engine::error::Result;
use crate::engine::picture::Heading;
use crate::engine::scene_file::{Comparison, Key, Labels, List, Several, Value, check_count};
use crate::shell::input::Source;

/// What one figure is made from, and where it goes.
#[derive(Clone)]
pub struct Subject {
    /// Every value that the figure's cells share is written into these scenes. Only a sheet has
    /// more than one.
    pub sources: Vec<Source>,
    /// Each of its lists has several values.
    pub comparison: Comparison,
    pub labels: Labels,
    pub paths: Vec<OutputPath>,
    pub fields: Fields,
    pub place: PlaceInBatch,
}

#[derive(Debug, Clone, Default)]
pub struct PlaceInBatch {
    /// These values tell a result from the others, as "width 2 m" does.
    pub values: Vec<String>,
    /// Results that differ only in theme or page width are editions of one figure, and share this.
    /// It is the index of their first scene, and their other values.
    pub figure: (usize, Vec<String>),
}

pub fn subjects(request: &Request) -> Result<Vec<Subject>> {
    let all_labels = Labels::read(request.sources.iter().map(|source| &source.draft))?;
    let scene_headings = scene_headings(&request.sources, &all_labels);
    let mut subjects = Vec::new();
    // A label may be for anything that is listed, also in a file's list that a flag has replaced.
    let mut listed = Vec::new();
    let mut has_a_sheet = false;
    for Scenes { first, sources, paths } in scenes_together(request) {
        let job = request.job(sources)?;
        has_a_sheet |= job.comparison.is_sheet && job.comparison.span.is_none();
        listed.extend(labelled_lists(&sources[0], &job)?);
        let paths = if paths.is_empty() { vec![default_path(request, &job)?] } else { paths };
        let scene_heading = (sources.len() < request.sources.len()).then(|| &scene_headings[first]);
        let batch = Batch { request, first, sources, job: &job, scene_heading };

        let named_by = |path: &OutputPath| {
            Vec::from_iter(job.comparison.all_lists().map(|list| path.names(&list.key)))
        };
        let mut paths = paths;
        paths.sort_by_key(named_by);
        for alike in paths.chunk_by(|a, b| named_by(a) == named_by(b)) {
            subjects.extend(batch.subjects(alike)?);
            check_count(subjects.len(), "outputs")?;
        }
    }
    let names = Vec::from_iter(request.sources.iter().map(|source| source.name.as_str()));
    if has_a_sheet {
        all_labels.check(&listed, &names)?;
    } else if request.command == Command::Sweep {
        all_labels.of_flags().check(&listed, &names)?;
    }
    Ok(subjects)
}

/// Some scenes that go into one figure, and the paths that are to show just those.
struct Scenes<'a> {
    /// This is the first scene's index among all those of the request.
    first: usize,
    sources: &'a [Source],
    paths: Vec<OutputPath>,
}

/// Only `sheet` puts several scenes together, and only for a path that does not name them.
fn scenes_together(request: &Request) -> Vec<Scenes<'_>> {
    let is_shared = |path: &OutputPath| {
        request.command == Command::Sheet && request.sources.len() > 1 && !path.names_the_scene()
    };
    let (shared, own): (Vec<_>, Vec<_>) = request.paths.iter().cloned().partition(is_shared);
    let mut all = Vec::new();
    if !own.is_empty() || shared.is_empty() {
        let each = request.sources.chunks(1).enumerate();
        all.extend(each.map(|(first, sources)| Scenes { first, sources, paths: own.clone() }));
    }
    if !shared.is_empty() {
        all.push(Scenes { first: 0, sources: &request.sources, paths: shared });
    }
    all
}

fn default_path(request: &Request, Job { comparison, batch }: &Job) -> Result<OutputPath> {
    let mut stem = String::from(match request.command {
        Command::Render | Command::Inspect => "out/{name}",
        Command::Sheet => "out/{name}-sheet",
        Command::Sweep => "out/{name}-sweep",
    });
    let editions = comparison.lists.iter().filter(|list| list.key.makes_editions());
    for list in batch.iter().chain(editions).filter(|list| list.is_several()) {
        stem += &format!("-{{{}}}", list.key.list_name());
    }
    OutputPath::default(stem, request.format)
}

/// Every list that a label may be for.
fn labelled_lists(Source { draft, .. }: &Source, job: &Job) -> Result<Vec<List>> {
    let own = Comparison::read(draft)?;
    let mut lists = Vec::from_iter(
        own.all_lists().chain(job.comparison.all_lists()).chain(&job.batch).cloned(),
    );
    for key in own.captioned.iter().chain([&Key::moment()?]) {
        lists.extend(draft.value_of(key)?);
    }
    if job.comparison.strip.is_some() {
        lists
            .push(Several::read(Key::moment()?, &Value::typed("hit,end", "--strip"))?.into_list()?);
    }
    Ok(lists)
}

/// The results of one scene, or of several that stand together.
struct Batch<'a> {
    request: &'a Request,
    first: usize,
    sources: &'a [Source],
    job: &'a Job,
    /// This is its scene's title or name, where other scenes have results of their own.
    scene_heading: Option<&'a Heading>,
}

impl Batch<'_> {
    /// Returns a subject for each combination of the lists that `paths` name. They must all name
    /// the same lists.
    fn subjects(&self, paths: &[OutputPath]) -> Result<Vec<Subject>> {
        let mut comparison = self.job.comparison.clone();
        let taken = comparison.take_lists(|list| !list.is_several() || paths[0].names(&list.key));
        self.name_on_top_line(&mut comparison, &taken);
        if comparison.span.is_some() {
            comparison.is_sheet = !comparison.lists.is_empty() || comparison.moments.is_some();
        }
        let labels = Labels::read(self.sources.iter().map(|source| &source.draft))?;
        let lists = [&self.job.batch[..], &taken].concat();
        let mut subjects = Vec::new();
        for combination in combinations(&lists, "outputs")? {
            let mut sources = self.sources.to_vec();
            for source in &mut sources {
                source.draft = applied(&source.draft, &combination)?;
                if comparison.span.is_some() {
                    source.draft.take_duration_as_length()?;
                }
            }
            subjects.push(Subject {
                fields: Fields::new(&sources[0], &combination),
                place: self.place_of(&combination, &labels),
                sources,
                comparison: comparison.clone(),
                labels: labels.clone(),
                paths: paths.to_vec(),
            });
        }
        Ok(subjects)
    }

    /// Puts on a sheet's top line the values that tell it from the others of its batch. A sheet
    /// that is made again from its recipe gains no words.
    fn name_on_top_line(&self, comparison: &mut Comparison, taken: &[List]) {
        if self.sources.len() > 1 {
            // What the first scene says of itself need not hold for the others.
            comparison.captioned.clear();
            comparison.name = None;
        }
        if comparison.span.is_some() {
            return;
        }
        for List { key, .. } in taken.iter().filter(|list| list.is_several()) {
            if !key.makes_editions() && !key.is_the_moment() && !comparison.captioned.contains(key)
            {
                comparison.captioned.push(key.clone());
            }
        }
        // A title is on the sheet already, and so is a value that has a heading.
        let is_listed = |key: &Key| comparison.lists.iter().any(|list| list.key == *key);
        comparison.captioned.retain(|key| !key.covers("title") && !is_listed(key));
        if let Some(Heading { text, source }) = self.scene_heading
            && self.request.command == Command::Sheet
            && self.sources[0].carrier.is_none()
        {
            comparison.name = (source != "title").then(|| text.clone());
        }
    }

    fn place_of(&self, combination: &Combination<'_>, labels: &Labels) -> PlaceInBatch {
        let mut place = PlaceInBatch { values: Vec::new(), figure: (self.first, Vec::new()) };
        place.values.extend(self.scene_heading.map(|heading| match self.request.command {
            Command::Sheet => heading.text.clone(),
            _ => self.sources[0].name.clone(),
        }));
        for (list, item) in combination.iter().filter(|(list, _)| list.is_several()) {
            place.values.push(item_heading(list, item, labels).text);
            if !list.key.makes_editions() {
                place.figure.1.push(item.label.clone());
            }
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::plan::testing::request;

    #[test]
    fn a_list_that_a_path_names_gives_results_and_the_others_give_cells() {
        let flags = [("pane.width", "1,2"), ("pane.yaw", "0,5,10"), ("style.theme", "dark,light")];
        let mut request = request(Command::Sheet, "", &flags);
        request.paths = vec![OutputPath::parse("{width}-{theme}.png".as_ref(), None).unwrap()];
        let subjects = subjects(&request).unwrap();
        let figures =
            Vec::from_iter(subjects.iter().map(|subject| subject.place.figure.1.concat()));
        assert_eq!(figures, ["1", "1", "2", "2"]);
        assert_eq!(subjects[1].place.values, ["width 1 m", "theme light"]);
        let Comparison { lists, captioned, .. } = &subjects[1].comparison;
        assert_eq!((lists.len(), lists[0].items.len()), (1, 3));
        assert_eq!(*captioned, [Key::known("pane.width").unwrap()]);
    }
}
