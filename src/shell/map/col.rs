//! COL files: the collision mesh of each model, of which the glass code reads four vertices.

use glam::DVec3;

use super::lines::{Flaw, ModelKey, Place};
use crate::engine::words::text;

const HEADER: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct CollisionMesh {
    /// Only the first four vertices are kept, since the glass code reads no more.
    pub vertices: Vec<DVec3>,
    pub faces: usize,
}

/// Reads each model's record. A damaged one has no mesh. `start` is where `bytes` begin in their
/// file, and the last `slack` of them may be left over from something else.
pub fn read(
    bytes: &[u8],
    start: u64,
    slack: usize,
    flaws: &mut Vec<Flaw>,
) -> Vec<(ModelKey, Option<CollisionMesh>)> {
    let mut records = Vec::new();
    let mut rest = bytes;
    let mut has_told_of_version = false;
    loop {
        let place = Place::Offset(start + (bytes.len() - rest.len()) as u64);
        let mut flaw = |message: String| flaws.push(Flaw { place, message });
        let may_be_leftovers = rest.len() <= slack && !records.is_empty();
        let is_first_version = match rest.get(..4) {
            Some(b"COLL") => true,
            Some(b"COL2" | b"COL3") => false,
            _ => {
                if !may_be_leftovers && rest.iter().any(|&byte| byte != rest[0]) {
                    flaw("no COL record starts here, so the rest is not read".into());
                }
                return records;
            }
        };
        let length = u32_at(rest, 4).map_or(usize::MAX, |size| size.saturating_add(HEADER));
        if may_be_leftovers && length > rest.len() {
            return records;
        }
        let (record, after) = rest.split_at(length.min(rest.len()));
        let (name_bytes, mesh) = if is_first_version {
            (24, first_version(record))
        } else {
            (22, later_version(record))
        };
        let name = record
            .get(HEADER..HEADER + name_bytes)
            .and_then(|name| name.split(|&byte| byte == 0).next());
        let name = name.map(|name| text::decode(name).text).unwrap_or_default();
        let shown = name.escape_debug();
        if mesh.is_none() || record.len() < length {
            flaw(format!("the record `{shown}` is cut short, or counts more than it holds"));
        } else if !is_first_version && !std::mem::replace(&mut has_told_of_version, true) {
            let code = record[..4].escape_ascii();
            flaw(format!(
                "`{shown}` is a {code} record: it is read, but the game will not load it or any like it; export as COLL"
            ));
        }
        records.push((ModelKey::new(&name), mesh));
        rest = after;
    }
}

fn bytes_at<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

fn u32_at(bytes: &[u8], at: usize) -> Option<usize> {
    bytes_at(bytes, at).map(|bytes| u32::from_le_bytes(bytes) as usize)
}

/// `count` items of `N` bytes, if they are all there.
fn items_at<const N: usize>(bytes: &[u8], at: usize, count: usize) -> Option<&[[u8; N]]> {
    bytes.get(at..)?.as_chunks().0.get(..count)
}

/// Takes a count and that many items from `at`, and moves `at` past them.
fn counted<'a, const N: usize>(record: &'a [u8], at: &mut usize) -> Option<&'a [[u8; N]]> {
    let items = items_at(record, *at + 4, u32_at(record, *at)?)?;
    *at += 4 + items.len() * N;
    Some(items)
}

fn first_version(record: &[u8]) -> Option<CollisionMesh> {
    let mut at = 72;
    let _spheres = counted::<20>(record, &mut at)?;
    let _lines = counted::<24>(record, &mut at)?;
    let _boxes = counted::<28>(record, &mut at)?;
    let vertices = counted::<12>(record, &mut at)?;
    let faces = counted::<16>(record, &mut at)?;
    let vertex = |bytes: &[u8; 12]| {
        DVec3::from(std::array::from_fn(|axis| {
            f32::from_le_bytes(bytes.as_chunks().0[axis]).into()
        }))
    };
    Some(CollisionMesh {
        vertices: vertices.iter().take(4).map(vertex).collect(),
        faces: faces.len(),
    })
}

fn later_version(record: &[u8]) -> Option<CollisionMesh> {
    let count = u16::from_le_bytes(bytes_at(record, 76)?).into();
    if count == 0 {
        return Some(CollisionMesh::default());
    }
    let offset = |at| u32_at(record, at)?.checked_add(4);
    let faces = items_at::<8>(record, offset(100)?, count)?;
    let highest = faces
        .iter()
        .flat_map(|face| &face.as_chunks().0[..3])
        .map(|&index| u16::from_le_bytes(index))
        .max()?;
    let vertices = items_at::<6>(record, offset(96)?, usize::from(highest) + 1)?;
    let vertex = |bytes: &[u8; 6]| {
        DVec3::from(std::array::from_fn(|axis| {
            i16::from_le_bytes(bytes.as_chunks().0[axis]).into()
        })) / 128.0
    };
    Some(CollisionMesh { vertices: vertices.iter().take(4).map(vertex).collect(), faces: count })
}
