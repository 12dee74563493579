//! From a scene's text and its overrides to a `Scene`, with errors that point at what was written.

mod check;
mod draft;
mod entries;
mod key;
mod repeated_keys;
mod schema;
mod syntax;
mod value;
mod withholding;
mod writing;

pub use check::checked;
pub use draft::{Assets, Draft};
pub use key::Key;
pub use schema::published_schema;
pub use value::{Data, Value, split_commas};
pub use withholding::withhold_unseen;
pub use writing::{given_keys, keys_for_a_page, remove_key, toml_text};
