//! PNG's compressed stream, made from parts that are compressed apart and can be reused.

use std::cell::RefCell;
use std::io;

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy, compress_bound};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// Some rows as deflate blocks that refer to nothing outside them and end on a byte.
pub struct Compressed {
    blocks: Vec<u8>,
    checksum: u32,
    raw_length: usize,
}

struct Workspace {
    /// This one is for ink, where runs are the only repeats worth looking for.
    run_length: Deflate,
    general: Deflate,
    filtered: Vec<u8>,
    compressed: Vec<u8>,
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> = {
        let raw = |level, strategy| Deflate::new_with_config(DeflateConfig { level, strategy, window_bits: -15, ..DeflateConfig::default() });
        RefCell::new(Workspace { run_length: raw(1, Strategy::Rle), general: raw(2, Strategy::Default), filtered: Vec::new(), compressed: Vec::new() })
    };
}

/// Filters and compresses `pixels`, which are whole rows of `row_length` bytes.
pub fn compress(
    pixels: &[u8],
    row_length: usize,
    bytes_per_pixel: usize,
) -> io::Result<Compressed> {
    WORKSPACE.with_borrow_mut(|Workspace { run_length, general, filtered, compressed }| {
        filtered.clear();
        let mut above = None;
        for row in pixels.chunks_exact(row_length) {
            filter(row, above.replace(row), bytes_per_pixel, filtered);
        }
        let deflate = if bytes_per_pixel == 1 { run_length } else { general };
        deflate.reset();
        compressed.resize(compressed.len().max(compress_bound(filtered.len()) + 64), 0);
        deflate
            .compress(filtered, compressed, DeflateFlush::SyncFlush)
            .map_err(|cause| io::Error::other(cause.as_str()))?;
        let blocks = compressed[..deflate.total_out() as usize].to_vec();
        Ok(Compressed { blocks, checksum: adler32(1, filtered), raw_length: filtered.len() })
    })
}

/// Filters make line pictures larger, so only colour gets one: each byte less its neighbour.
fn filter(row: &[u8], above: Option<&[u8]>, bytes_per_pixel: usize, out: &mut Vec<u8>) {
    const NONE: u8 = 0;
    const SUB: u8 = 1;
    const UP: u8 = 2;
    let difference = |(byte, neighbour): (&u8, &u8)| byte.wrapping_sub(*neighbour);
    match above {
        _ if bytes_per_pixel == 1 => {
            out.push(NONE);
            out.extend_from_slice(row);
        }
        Some(above) => {
            out.push(UP);
            out.extend(row.iter().zip(above).map(difference));
        }
        None => {
            out.push(SUB);
            out.extend_from_slice(&row[..bytes_per_pixel]);
            out.extend(row[bytes_per_pixel..].iter().zip(row).map(difference));
        }
    }
}

/// One zlib stream of `parts`, in order.
pub fn join<'a>(parts: impl IntoIterator<Item = &'a Compressed>) -> Vec<u8> {
    let mut stream = ZLIB_HEADER.to_vec();
    let mut checksum = 1;
    for part in parts {
        stream.extend_from_slice(&part.blocks);
        checksum = adler32_combine(checksum, part.checksum, part.raw_length as u64);
    }
    stream.extend(EMPTY_LAST_BLOCK);
    stream.extend(checksum.to_be_bytes());
    stream
}
