//! A figure that has been laid out.

use super::cell::{CellBox, CellLayout};
use crate::engine::drawing::{Group, Rect};
use crate::engine::picture::sizes::Typography;
use crate::engine::units::Size;

#[derive(Debug, Clone)]
pub struct FigureLayout {
    pub size: Size,
    pub cell_layout: CellLayout,
    /// The cells go row by row, as they were listed.
    pub cells: Vec<CellBox>,
    /// The title, the headings and the legend.
    pub surround: Vec<Group>,
    pub slider: Option<(Rect, Typography)>,
}
