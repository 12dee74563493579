//! Where everything in a figure goes.

mod captions;
mod cell;
mod columns;
mod figure;
mod insets;
mod legend;
mod margins;
mod sheet;
mod single;
mod slider;

pub use figure::FigureLayout;
pub use sheet::lay_out_sheet;
pub use single::lay_out_single;
pub use slider::Slider;
