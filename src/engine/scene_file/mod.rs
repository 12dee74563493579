//! From a scene's text and its overrides to a `Scene`, with errors that point at what was written.

mod check;
mod comparison;
mod draft;
mod entries;
mod key;
mod labels;
mod list;
mod ranges;
mod recipe;
mod repeated_keys;
mod schema;
mod syntax;
mod times;
mod value;
mod withholding;
mod writing;

pub use check::checked;
pub use comparison::Comparison;
pub use draft::{Assets, Draft};
pub use key::Key;
pub use labels::Labels;
pub use list::{Item, List, Several, Span};
pub use ranges::check_count;
pub use recipe::RecipeKeys;
pub use schema::published_schema;
pub use times::one_time;
pub use value::{Data, Value, split_commas};
pub use withholding::withhold_unseen;
#[cfg(target_family = "wasm")]
pub use writing::given_keys;
pub use writing::{keys_for_a_page, toml_text};
