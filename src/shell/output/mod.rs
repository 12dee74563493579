//! From frames to files. Each [`Format`] opens a [`Sink`], which takes frames and writes its file.

mod animation;
mod destination;
pub mod embed;
mod encoded_file;
mod format;
pub mod formats;
pub mod index_page;
mod markup;
mod pixels;
mod recipe;
mod sink;
mod vector;
mod write;

pub use destination::Destination;
pub use format::{Content, Format, Load};
pub use pixels::packing::Packing;
pub use pixels::png_encoder::file_bytes as png_bytes;
pub use recipe::{NamedFile, Recipe};
pub use sink::{FrameData, PageContent, Sequence, Sink};
pub use write::frame_files::{frame_index, frames_in};
pub use write::path_entry::{is_stream, make_folder};
pub use write::relative::{folder_of, resolved};
pub use write::seal::FilePurpose;
pub use write::staged::{save, save_new, save_sealed};
pub use write::syntax::Syntax;
pub use write::target::Target;
