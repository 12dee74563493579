//! A file for each format, and writes that appear whole or not at all.

mod apng;
mod atlas;
mod bleed;
mod change;
mod deflate;
mod embedded;
mod ffmpeg;
mod folder;
mod folder_lock;
mod format;
mod frame_files;
mod gif;
mod glb;
mod html;
mod jpeg;
mod jsonl;
mod lzw;
mod packing;
mod palette;
mod pdf;
mod png;
mod seal;
mod sink;
mod spot;
mod staged;
mod svg;
mod target;
mod thinning;
mod vector;
mod video;
mod whole;

pub use format::Format;
pub use frame_files::{frame_index, frames_in};
pub use packing::Packing;
pub use seal::{FilePurpose, Syntax};
pub use sink::{FrameData, PageContent, Sequence, Sink};
pub use spot::{is_stream, make_folder};
pub use staged::{save_new, save_sealed};
pub use target::{Destination, Target};
pub use video::check_encoder;

use crate::engine::error::Result;
use whole::Whole;

pub fn open(
    Destination { target, format }: &Destination,
    sequence: &Sequence,
) -> Result<Box<dyn Sink>> {
    Ok(match format {
        Format::Frames => Box::new(folder::Folder::create(target, sequence)?),
        Format::Png => Box::new(png::Still::create(target)?),
        Format::Apng => Box::new(apng::Apng::create(target, sequence)?),
        Format::Gif => Box::new(gif::Gif::create(target, sequence)?),
        Format::Jpeg => Box::new(jpeg::Jpeg::create(target)?),
        Format::Svg => Box::new(svg::Svg::create(target, sequence)?),
        Format::Pdf => Box::new(pdf::Pdf::create(target)?),
        Format::Atlas => Box::new(atlas::Atlas::create(target, sequence)?),
        Format::Mp4 | Format::Webm | Format::Mov => {
            Box::new(video::Video::create(target, *format, sequence)?)
        }
        Format::Glb => Box::new(Whole::create(target, sequence.baked.as_deref().map(glb::encode))?),
        Format::Html => {
            Box::new(Whole::create(target, sequence.page.as_deref().map(html::encode))?)
        }
        Format::Jsonl => Box::new(jsonl::Jsonl::create(target)?),
    })
}
