//! The limit on how many hits, keys or notes a scene has.

use crate::engine::error::{Error, Result};
use crate::engine::words::numbers::grouped;

/// `things` is a plural noun.
pub fn check_count(count: usize, things: &str, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::input(format!("the scene has {count} {things}; the limit is {}", grouped(limit))))
}
