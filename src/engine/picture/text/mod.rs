//! A figure's words: what they say, and setting them in boxes.

pub mod fact;
pub mod facts;
pub mod game_facts;
pub mod layout_box;
pub mod lettering;
pub mod missing_glyphs;
