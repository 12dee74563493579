//! Where the cracks go, and how they divide the glass.
//!
//! `annealed` and `laminated` each describe a `star`, which grows cracks among the `obstacles` that
//! earlier hits left. `tempered` dices a whole pane, and a `blast` cracks all of it. The `cutter`
//! turns cracks into convex tiles, and gives each cut its curve through the pane's one bend.

pub mod across;
pub mod annealed;
pub mod blast;
pub mod collar;
pub mod cutter;
pub mod laminated;
pub mod obstacles;
pub mod star;
pub mod tempered;
