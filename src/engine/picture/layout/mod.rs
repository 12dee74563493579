//! Where everything in a figure goes.

mod captions;
mod cell;
mod columns;
mod insets;
mod legend;
mod page;
mod sheet;
mod single;
mod slider;

pub use page::Page;
pub use sheet::lay_out_sheet;
pub use single::lay_out_single;
pub use slider::Slider;
