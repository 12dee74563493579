//! One thing that there is to say about a cell, in wordings of several lengths.

use crate::engine::picture::line_code::Meaning;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Title,
    /// What a plan or a lone hinge is a view of.
    View,
    Variant,
    Size,
    Yaw,
    Pitch,
    Roll,
    /// The way that the camera has been moved round, where nobody asked for it.
    Bearing,
    Seed,
    /// The shard that the camera follows.
    Shard,
    /// How a game comes by its box.
    Method,
    /// The count of a game's shards, which is known without simulating.
    Pieces,
    Stretch,
    Placement,
    /// The count of shards and the share of glass in the frame, together.
    Tally,
    /// This and the next are the halves of the tally, for cells that share only one of them.
    Count,
    Held,
    Bend,
}

impl Topic {
    /// Whether it is a setting, which is short enough to share a line.
    pub fn is_setting(self) -> bool {
        (Self::View..=Self::Shard).contains(&self)
    }

    /// Whether only a simulation can tell it, so that it changes with time.
    pub fn is_simulated(self) -> bool {
        self >= Self::Tally
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fact {
    pub topic: Topic,
    /// The fullest comes first. The shortest keeps the number, which is what differs between cells.
    pub wordings: Vec<Wording>,
    pub meaning: Meaning,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Wording {
    pub text: String,
    /// This is the text with its numbers at their widest. Room is judged by this, or an animation
    /// would flicker.
    pub gauge: String,
}

impl Fact {
    pub fn fixed(topic: Topic, texts: &[&str], meaning: Meaning) -> Self {
        Self::worded(topic, texts, ["", ""], meaning)
    }

    /// Each `#` in `patterns` stands for a number, which is given as it is and at its widest.
    pub fn worded(
        topic: Topic,
        patterns: &[&str],
        [number, widest]: [&str; 2],
        meaning: Meaning,
    ) -> Self {
        let fill = |pattern: &str, with: &str| {
            if with.is_empty() { pattern.into() } else { pattern.replace('#', with) }
        };
        let wording =
            |pattern: &&str| Wording { text: fill(pattern, number), gauge: fill(pattern, widest) };
        Self { topic, wordings: patterns.iter().map(wording).collect(), meaning }
    }

    /// Whether it only says that nothing is wrong.
    pub fn is_reassurance(&self) -> bool {
        self.topic == Topic::Stretch && self.meaning != Meaning::Wrong
    }

    pub fn text(&self) -> &str {
        &self.wordings[0].text
    }
}
