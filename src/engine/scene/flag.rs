//! The flag that sets a key, which the key declares in its schema as `x-flag`.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Flag {
    pub name: &'static str,
    /// This stands for its value in the help. A switch has none.
    pub placeholder: &'static str,
    pub group: FlagGroup,
    /// Whether it may be a list or a range, which gives several cells or results.
    pub takes_list: bool,
    /// Whether the short help has it.
    pub is_common: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FlagGroup {
    Break,
    Camera,
    Time,
    Sheet,
    Look,
}

impl FlagGroup {
    pub const fn flag(self, name: &'static str, placeholder: &'static str) -> Flag {
        Flag { name, placeholder, group: self, takes_list: false, is_common: false }
    }

    pub const fn list(self, name: &'static str, placeholder: &'static str) -> Flag {
        Flag { takes_list: true, ..self.flag(name, placeholder) }
    }
}

impl Flag {
    pub const fn common(self) -> Self {
        Self { is_common: true, ..self }
    }
}
