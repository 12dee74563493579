//! A figure in a sentence or two, for a reader who cannot see it.

use indexmap::{IndexMap, IndexSet};

use super::figure::Figure;
use crate::engine::picture::{HeadingList, faults};
use crate::engine::scene::{Glass, Scene, Strength, Variant, WITHHELD};
use crate::engine::units::rounded;

/// A list of more values than this is described by its two ends.
const MOST_NAMED: usize = 5;

/// Returns the scene's own `alt`, or else describes the glass, the blow, what is compared, and any
/// fault that shows.
pub fn of(figure: &Figure) -> String {
    let first = &figure.cells[0].scene;
    if let Some(alt) = &first.written.alt {
        return alt.clone();
    }
    let mut sentences = Vec::from_iter(shared(figure, |scene| scene.cell.title.clone()));
    sentences.push(subject(figure));
    sentences.extend(comparison(figure));
    sentences.extend(what_goes_wrong(figure));
    let closed = |sentence: &String| {
        let sentence = sentence.trim();
        if sentence.ends_with(['.', '?', '!']) {
            sentence.to_owned()
        } else {
            format!("{sentence}.")
        }
    };
    Vec::from_iter(sentences.iter().map(closed)).join(" ")
}

/// Returns the `words` for the cells' scenes, if they are the same for all.
fn shared(figure: &Figure, words: impl Fn(&Scene) -> Option<String>) -> Option<String> {
    let mut all = figure.cells.iter().map(|cell| words(&cell.scene));
    let first = all.next()??;
    all.all(|other| other.as_ref() == Some(&first)).then_some(first)
}

/// Returns words such as "An animation of a pane of tempered glass, 2×1 m, broken by a brick".
fn subject(figure: &Figure) -> String {
    let kind = shared(figure, |scene| match scene.simulation.variant {
        Variant::Radial(Glass::Annealed) => None,
        Variant::Radial(_) => Some(format!("{} glass", scene.simulation.variant)),
        Variant::Grid(_) => Some(format!("glass in {}", scene.simulation.variant.real_name())),
    });
    let opening = if figure.is_still() { "A" } else { "An animation of a" };
    let mut parts = vec![format!("{opening} pane of {}", kind.as_deref().unwrap_or("glass"))];
    let size = |scene: &Scene| {
        let [width, height] = scene.simulation.pane.size().to_array().map(|side| rounded(side, 2));
        Some(format!("{width}×{height} m")).filter(|_| !scene.is_an_effect())
    };
    // A sweep may change the size, so it names none.
    parts.extend(shared(figure, size).filter(|_| figure.sweep.is_none()));
    parts.extend(shared(figure, |scene| {
        let text = scene
            .written
            .pane
            .text
            .as_deref()
            .filter(|text| scene.cell.text.is_some() && *text != WITHHELD)?;
        Some(format!("lettered “{}”", Vec::from_iter(text.split_whitespace()).join(" ")))
    }));
    parts.push(shared(figure, blow).unwrap_or("broken".into()));
    let mut moments = figure.cells.iter().map(|cell| cell.when);
    let moment = figure.cells[0].when.filter(|&first| moments.all(|other| other == Some(first)));
    parts.extend(moment.map(|when| format!("seen {}", when.phrase())));
    parts.join(", ")
}

fn blow(scene: &Scene) -> Option<String> {
    Some(match &scene.simulation.hits[..] {
        [] => "unbroken".into(),
        [hit] => match (hit.strength, scene.simulation.approach(hit).projectile) {
            (_, Some(projectile)) => format!("struck by a {projectile}"),
            (Strength::Explosion, None) => "blown out by an explosion".into(),
            (Strength::Bullet, None) => "struck by a bullet".into(),
            (_, None) => "broken by one blow".into(),
        },
        hits => format!("struck {} times", hits.len()),
    })
}

fn comparison(figure: &Figure) -> Vec<String> {
    let named = |list: &HeadingList| {
        in_words(&Vec::from_iter(list.headings.iter().map(|heading| heading.text.as_str())))
    };
    let mut sentences = Vec::new();
    if let Some(headings) = figure.headings.as_ref().filter(|_| figure.cells.len() > 1) {
        sentences.push(match &headings.rows {
            Some(rows) => {
                format!("It compares {}, each for {}", named(rows), named(&headings.columns))
            }
            None => format!("It compares {}", named(&headings.columns)),
        });
    }
    if let Some(sweep) = &figure.sweep
        && let [Ok(from), Ok(to)] = [0.0, 1.0].map(|position| sweep.span.at(position))
    {
        sentences.push(format!("It goes from {} to {} and back", from.heading, to.heading));
    }
    sentences
}

/// Returns a sentence about each game. Where only some of its cells have a fault, it names them.
fn what_goes_wrong(figure: &Figure) -> Vec<String> {
    /// Each cell of one game, or each end of its sweep, has its name and its faults.
    type Cases = Vec<(String, Vec<&'static str>)>;
    let mut games: IndexMap<String, Cases> = IndexMap::new();
    for (index, cell) in
        figure.cells.iter().enumerate().filter(|(_, cell)| cell.scene.simulation.is_grid())
    {
        let game = cell.scene.simulation.variant.real_name();
        let headings = figure.headings.iter().flat_map(|headings| headings.of_cell(index));
        let mut name = Vec::from_iter(
            headings.map(|heading| heading.text.clone()).filter(|text| *text != game),
        );
        let cases = games.entry(game).or_default();
        let Some(sweep) = &figure.sweep else {
            cases.push((name.join(", "), faults(&cell.scene)));
            continue;
        };
        for position in [0.0, 1.0] {
            if let (Ok(scene), Ok(item)) = (sweep.scene(index, position), sweep.span.at(position)) {
                name.push(item.heading);
                cases.push((name.join(", "), faults(&scene)));
                name.pop();
            }
        }
    }
    let sentence = |(game, cases): (&String, &Cases)| {
        let clause = |fault: &str| {
            let having = cases.iter().filter(|(_, faults)| faults.contains(&fault));
            let names = Vec::from_iter(having.map(|(name, _)| name.as_str()));
            if names.len() == cases.len() {
                fault.to_owned()
            } else {
                format!("{fault} at {}", in_words(&names))
            }
        };
        let all = IndexSet::<&str>::from_iter(
            cases.iter().flat_map(|(_, faults)| faults.iter().copied()),
        );
        let clauses = Vec::from_iter(all.into_iter().map(clause));
        format!(
            "In {game} {}",
            if clauses.is_empty() {
                "the shards fit the window".into()
            } else {
                clauses.join(", and ")
            }
        )
    };
    games.iter().map(sentence).collect()
}

fn in_words(names: &[&str]) -> String {
    match names {
        [first, .., last] if names.len() > MOST_NAMED => {
            format!("{} values from {first} to {last}", names.len())
        }
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

#[cfg(test)]
mod tests {
    use crate::shell::plan::testing::task;

    #[test]
    fn a_figure_is_described_by_its_glass_its_blow_its_lists_and_its_faults() {
        let alt = |scene: &str| super::of(&task(scene).figure);
        assert_eq!(
            alt("variant = 'tempered'\nhit.strength = 'smash'\noutput.at = 'hit'"),
            "A pane of tempered glass, 2.4×1.5 m, struck by a brick, seen at the hit."
        );
        assert_eq!(
            alt("[sheet]\nvariant = ['gta3', 'vice-city']\nyaw = [-30, 30]"),
            "An animation of a pane of glass, 2.4×1.5 m, broken by one blow. It compares GTA III and Vice City, each \
             for yaw −30° and yaw 30°. In GTA III the shards are too short and leave gaps, and the pane is mirrored \
             at yaw −30°. In Vice City the shards fit the window."
        );
        assert_eq!(alt("alt = 'Mine'\noutput.at = 0"), "Mine");
    }
}
