//! The author's notes, each of which points at something.

use super::hit::Aim;
use super::pane::Pane;
use super::pane_text::WITHHELD;
use super::settings::{NoteSettings, check_count};
use super::when::{NamedTimes, When};
use crate::engine::error::{Error, Result};
use crate::engine::geometry::polygon;
use crate::engine::units::{Seconds, limits};

#[derive(Debug, Clone)]
pub struct Note {
    /// Its place among the scene's notes as they were written, from 0.
    pub index: usize,
    pub text: String,
    pub aim: Aim,
    pub from: Seconds,
    pub until: Seconds,
    /// Where its author has put its text, in fractions of the picture from the bottom left.
    pub place: Option<[f64; 2]>,
}

impl Note {
    pub fn is_due(&self, time: Seconds) -> bool {
        time.has_reached(self.from) && self.until.has_reached(time)
    }
}

pub(super) fn checked(
    written: &[NoteSettings],
    pane: &Pane,
    names: NamedTimes,
) -> Result<Vec<Note>> {
    check_count(written.len(), "notes", limits::NOTES)?;
    let notes =
        written.iter().enumerate().map(|(index, settings)| note(index, settings, pane, names));
    // A picture's recipe keeps the place of a note that it does not show, and that note stays
    // unseen.
    notes.filter(|note| !note.as_ref().is_ok_and(|note| note.text == WITHHELD)).collect()
}

fn note(index: usize, settings: &NoteSettings, pane: &Pane, names: NamedTimes) -> Result<Note> {
    /// A point may be this many metres outside the glass, so that one on its edge is on it.
    const ROUNDING: f64 = 1e-6;
    let refuse = |key: &str, fault: &str, hint: &str| {
        Err(Error::in_key(format!("note.{index}{key}"), format!("note {index} {fault}")).hint(hint))
    };
    let Some(text) = settings.text.clone().filter(|text| !text.trim().is_empty()) else {
        return refuse("", "has no text", "give it some, as in text = \"first shot\"");
    };
    let aim = match (settings.shard, settings.at) {
        (Some(choice), _) => Aim::Shard(choice.id_so_far()),
        (_, Some(at)) if polygon::depth(&pane.outline, at.vector() * pane.size()) > -ROUNDING => {
            Aim::At(at.0)
        }
        (_, Some(_)) => return refuse(".at", "is off the pane", "move it inside the pane's shape"),
        (None, None) => {
            return refuse("", "points at nothing", "give it at = [u, v], or shard = ID");
        }
    };
    let time = |when: Option<When>| when?.time(names);
    let from = time(settings.from).unwrap_or_default();
    let until = time(settings.until).unwrap_or(Seconds(limits::CLOCK_SECONDS));
    if until < from {
        return refuse(
            ".until",
            "ends before it starts",
            "both from and until are on the scene's clock",
        );
    }
    Ok(Note { index, text, aim, from, until, place: settings.place.map(|place| place.0) })
}
