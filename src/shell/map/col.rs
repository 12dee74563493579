//! COL files: the collision mesh of each model, of which the glass code reads four vertices.

use glam::DVec3;

use super::lines::{Flaw, ModelKey, Place};
use crate::engine::words::text;

const HEADER: usize = 8;
const NAME: std::ops::Range<usize> = 8..30;

#[derive(Debug, Clone, Default)]
pub struct CollisionMesh {
    /// The first four at the most.
    pub vertices: Vec<DVec3>,
    pub faces: usize,
}

/// A damaged record has no mesh. `start` is where `bytes` begin in their file.
pub fn read(
    bytes: &[u8],
    start: u64,
    flaws: &mut Vec<Flaw>,
) -> Vec<(ModelKey, Option<CollisionMesh>)> {
    let (mut records, mut rest) = (Vec::new(), bytes);
    loop {
        let place = Place::Offset(start + (bytes.len() - rest.len()) as u64);
        let mut flaw = |message: String| flaws.push(Flaw { place, message });
        let read_mesh = match rest.get(..4) {
            Some(b"COLL") => first_version,
            Some(b"COL2" | b"COL3") => later_version,
            _ => {
                if rest.iter().any(|&byte| byte != rest[0]) {
                    flaw("no COL record starts here, so the rest is not read".into());
                }
                return records;
            }
        };
        let length = u32_at(rest, 4).map_or(usize::MAX, |size| size.saturating_add(HEADER));
        let (record, after) = rest.split_at(length.min(rest.len()));
        let name = record
            .get(NAME)
            .and_then(|name| name.split(|&byte| byte == 0).next())
            .map(text::decode)
            .unwrap_or_default();
        let mesh = read_mesh(record);
        if mesh.is_none() || record.len() < length {
            flaw(format!(
                "the record `{}` is cut short, or counts more than it holds",
                name.escape_debug()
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
    let (_spheres, _lines, _boxes) = (
        counted::<20>(record, &mut at)?,
        counted::<24>(record, &mut at)?,
        counted::<28>(record, &mut at)?,
    );
    let (vertices, faces) = (counted::<12>(record, &mut at)?, counted::<16>(record, &mut at)?);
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
