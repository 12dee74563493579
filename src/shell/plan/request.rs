//! What a command was asked for, and how its flags are written into what a scene compares.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::output_path::OutputPath;
use crate::engine::error::{Error, Result};
use crate::engine::scene_file::{Comparison, Key, List, Several, Span, Value, one_time};
use crate::shell::input::Source;
use crate::shell::output::Format;

const DEFAULT_YAWS: &str = "-60:60:15";

/// `transition` is `render` of a scene that it has made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Render,
    Sheet,
    Sweep,
    Inspect,
}

pub struct Request {
    pub command: Command,
    /// There is at least one.
    pub sources: Vec<Source>,
    /// The flags' lists are in the order in which they were named. One with a single value simply
    /// overrides the scene.
    pub lists: Vec<List>,
    pub spans: Vec<Span>,
    /// These are the values of `--at`.
    pub at: Vec<Value>,
    /// These are the values of `-o`.
    pub paths: Vec<OutputPath>,
    /// This is the value of `--format`.
    pub format: Option<&'static Format>,
    pub is_atlas: bool,
    /// This is the value of `--frames`.
    pub only_frames: Option<RangeInclusive<usize>>,
}

/// What some scenes compare, once the flags are written in.
pub struct Job {
    pub comparison: Comparison,
    /// These lists are no part of the figure, so each of their values gets a result of its own.
    pub batch: Vec<List>,
}

impl Request {
    pub fn new(command: Command, sources: Vec<Source>) -> Self {
        Self {
            command,
            sources,
            lists: Vec::new(),
            spans: Vec::new(),
            at: Vec::new(),
            paths: Vec::new(),
            format: None,
            is_atlas: false,
            only_frames: None,
        }
    }

    pub fn add(&mut self, several: Several) {
        match several {
            Several::List(list) => self.lists.push(list),
            Several::Span(span) => self.spans.push(span),
        }
    }

    /// Writes the flags into what `sources` compare. Those are the scenes of one figure, and only
    /// the first one's `[sheet]` and `[sweep]` count.
    pub fn job(&self, sources: &[Source]) -> Result<Job> {
        let draft = &sources[0].draft;
        let mut comparison = Comparison::read(draft)?;
        match self.command {
            Command::Sheet => comparison.span = None,
            // The lists of a plain sheet were not written with a sweep in mind.
            Command::Sweep if comparison.span.is_none() => comparison = Comparison::default(),
            _ => {}
        }
        let had_a_list = comparison.lists.iter().any(List::is_several) || sources.len() > 1;
        comparison.is_sheet |= self.command == Command::Sheet;
        comparison.drop_overridden(draft);
        if !comparison.is_sheet {
            comparison.moments = None;
        }
        self.write_span(&mut comparison)?;
        if !self.at.is_empty() {
            let takes_several = self.command == Command::Inspect
                || (comparison.is_sheet && self.command != Command::Sweep);
            comparison.set_moments(self.moments(takes_several)?, draft)?;
        }
        let batch = self.write_lists(&mut comparison);

        let has_a_list = had_a_list
            || comparison.strip.is_some()
            || comparison.all_lists().any(|list| list.is_several() && !list.key.makes_editions());
        let yaw = Key::known("pane.yaw")?;
        if self.command == Command::Sheet
            && !has_a_list
            && comparison.lists.iter().all(|list| list.key != yaw)
        {
            comparison
                .lists
                .push(Several::read(yaw, &Value::typed(DEFAULT_YAWS, "--yaw"))?.into_list()?);
        }
        Ok(Job { comparison, batch })
    }

    /// The times of `--at`. Where several cannot be shown, `0,5` is more likely a slip than a list.
    fn moments(&self, takes_several: bool) -> Result<List> {
        if !takes_several && let Some(last) = self.at.last() {
            let all = Vec::from_iter(self.at.iter().map(Value::spelling)).join(",");
            one_time("--at", &last.retyped(&all))?;
        }
        Several::joined(&Key::moment()?, &self.at)?.into_list()
    }

    /// Settles which setting is swept. A flag's span replaces the scene's span of the same setting,
    /// and a flag's list of that setting removes it.
    fn write_span(&self, comparison: &mut Comparison) -> Result<()> {
        let is_a_sweep = self.command == Command::Sweep || comparison.span.is_some();
        if !is_a_sweep {
            return self.spans.first().map_or(Ok(()), |span| Err(span.outside_a_sweep()));
        }
        let mut spans = self.spans.clone();
        if let Some(own) = comparison.span.take() {
            let is_listed = self.lists.iter().find(|list| list.key == own.key);
            match is_listed {
                Some(list) if list.is_several() => comparison.add_list(list.clone()),
                Some(_) => {}
                None if spans.iter().all(|span| span.key != own.key) => spans.push(own),
                None => {}
            }
        }
        if spans.len() > 1 || (spans.is_empty() && self.command == Command::Sweep) {
            let message = format!(
                "a sweep needs exactly one setting as FROM:TO, and {} were given",
                spans.len()
            );
            return Err(Error::input(message)
                .hint("for example, --yaw -60:60 or --vary camera.azimuth=-40:40"));
        }
        comparison.span = spans.pop();
        comparison
            .lists
            .retain(|list| comparison.span.as_ref().is_none_or(|span| span.key != list.key));
        Ok(())
    }

    /// Each flag's list replaces the scene's list of that setting. `sheet` and `sweep` add the
    /// others to the figure, and `render` leaves them for a batch, which is returned.
    fn write_lists(&self, comparison: &mut Comparison) -> Vec<List> {
        let is_replaced = |own: &List| self.lists.iter().any(|list| list.key == own.key);
        let own_keys = Vec::from_iter(comparison.lists.iter().map(|list| list.key.clone()));
        // Where the flags replace every list, they say which gives the rows too.
        if comparison.lists.iter().all(is_replaced) {
            comparison.lists.clear();
        }
        let mut batch = Vec::new();
        for list in self.lists.iter().cloned() {
            if matches!(self.command, Command::Sheet | Command::Sweep)
                || own_keys.contains(&list.key)
            {
                comparison.add_list(list);
            } else {
                batch.push(list);
            }
        }
        batch
    }

    /// The scene files, and the files that they and the lists name.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = Vec::from_iter(self.sources.iter().flat_map(Source::files));
        for list in self.lists.iter().filter(|list| list.key.names_a_file()) {
            inputs.extend(list.items.iter().map(|item| PathBuf::from(&item.label)));
        }
        inputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::plan::testing::request;

    /// The names of the figure's lists, and of the batch's.
    fn names(command: Command, scene: &str, flags: &[(&str, &str)]) -> [String; 2] {
        let request = request(command, scene, flags);
        let Job { comparison, batch } = request.job(&request.sources).unwrap();
        let names = |lists: Vec<&List>| {
            Vec::from_iter(lists.iter().map(|list| list.key.list_name())).join(" ")
        };
        [names(comparison.all_lists().collect()), names(batch.iter().collect())]
    }

    #[test]
    fn render_replaces_the_scenes_lists_and_makes_a_batch_of_the_others() {
        let scene = "[sheet]\nvariant = ['gta3', 're3']\nyaw = [0, 5]";
        let flags = [("seed", "1,2"), ("pane.yaw", "1,2,3")];
        assert_eq!(names(Command::Render, scene, &flags), ["variant yaw", "seed"]);
        assert_eq!(names(Command::Sheet, scene, &flags), ["variant yaw seed", ""]);
        assert_eq!(names(Command::Render, "", &flags), ["", "seed yaw"]);
    }

    #[test]
    fn a_sheet_with_nothing_to_compare_gets_the_default_yaws() {
        assert_eq!(
            names(Command::Sheet, "", &[("style.theme", "dark,light")]),
            ["style.theme yaw", ""]
        );
        assert_eq!(names(Command::Sheet, "sheet.at = ['hit', 'end']", &[]), ["at", ""]);
        assert_eq!(names(Command::Render, "sheet.at = 'hit'", &[]), ["", ""]);
    }

    #[test]
    fn a_sweep_keeps_the_lists_of_a_scene_only_if_that_is_a_sweep_too() {
        let (sheet, flags) = ("sheet.seed = [1, 2]\n", [("pane.yaw", "0:9")]);
        assert_eq!(names(Command::Sweep, sheet, &flags), ["", ""]);
        assert_eq!(
            names(Command::Sweep, &format!("{sheet}sweep.yaw = '0:1'"), &flags),
            ["seed", ""]
        );
    }
}
