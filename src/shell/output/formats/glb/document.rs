//! A glTF document with its one buffer, and the container that holds the two.

use std::io;

use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Target, View};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Buffer, Index, Root};
use serde_json::json;

use crate::shell::output::write::syntax::KEPT_BYTES;

/// Every view and every chunk starts on a multiple of this many bytes.
const ALIGNMENT: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum BufferUse {
    Positions,
    Attribute,
    Times,
    Keys,
}

#[derive(Default)]
pub struct GlbFile {
    pub root: Root,
    buffer: Vec<u8>,
}

impl GlbFile {
    pub fn view(
        &mut self,
        bytes: impl IntoIterator<Item = u8>,
        target: Option<Target>,
    ) -> Index<View> {
        let start = self.buffer.len();
        self.buffer.extend(bytes);
        let length = self.buffer.len() - start;
        self.buffer.resize(self.buffer.len().next_multiple_of(ALIGNMENT), 0);
        self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(start.into()),
            byte_length: length.into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    pub fn floats<const N: usize>(
        &mut self,
        items: &[[f32; N]],
        purpose: BufferUse,
    ) -> Index<Accessor> {
        let target = matches!(purpose, BufferUse::Positions | BufferUse::Attribute)
            .then_some(Target::ArrayBuffer);
        let view =
            self.view(items.as_flattened().iter().flat_map(|number| number.to_le_bytes()), target);
        let bound = |pick: fn(f32, f32) -> f32| {
            let bound = (0..N).map(|axis| items.iter().map(|item| item[axis]).reduce(pick));
            matches!(purpose, BufferUse::Positions | BufferUse::Times)
                .then(|| json!(Vec::from_iter(bound)))
        };
        let shape = [Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4][N - 1];
        self.root.push(Accessor {
            min: bound(f32::min),
            max: bound(f32::max),
            ..accessor(view, items.len(), ComponentType::F32, shape)
        })
    }

    pub fn indices(&mut self, indices: &[u32]) -> Index<Accessor> {
        let is_short = indices.iter().all(|&index| index < u16::MAX.into());
        let (component, size) =
            if is_short { (ComponentType::U16, 2) } else { (ComponentType::U32, 4) };
        let bytes = indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(size));
        let view = self.view(bytes, Some(Target::ElementArrayBuffer));
        self.root.push(accessor(view, indices.len(), component, Type::Scalar))
    }

    pub fn into_bytes(mut self) -> io::Result<Vec<u8>> {
        const VERSION: u32 = 2;
        /// These are the bytes in the file's header, and in each chunk's.
        const HEADER: usize = 12;
        const CHUNK_HEADER: usize = 8;
        self.root.asset.generator = Some(env!("CARGO_PKG_NAME").into());
        self.buffer.extend([0; KEPT_BYTES]);
        self.root.push(Buffer {
            byte_length: self.buffer.len().into(),
            uri: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        });
        let mut json = std::mem::take(&mut self.root).to_vec()?;
        json.resize(json.len().next_multiple_of(ALIGNMENT), b' ');
        let chunks = [(b"JSON", &json), (b"BIN\0", &self.buffer)];
        let length = HEADER + chunks.len() * CHUNK_HEADER + json.len() + self.buffer.len();
        let length =
            u32::try_from(length).map_err(|_| io::Error::other("a .glb holds 4 GiB at most"))?;
        let mut bytes = Vec::with_capacity(length as usize);
        bytes.extend([*b"glTF", VERSION.to_le_bytes(), length.to_le_bytes()].concat());
        for (kind, chunk) in chunks {
            bytes.extend([(chunk.len() as u32).to_le_bytes(), *kind].concat());
            bytes.extend_from_slice(chunk);
        }
        Ok(bytes)
    }
}

fn accessor(view: Index<View>, count: usize, component: ComponentType, shape: Type) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(shape),
        min: None,
        max: None,
        normalized: false,
        sparse: None,
        name: None,
        extensions: None,
        extras: Default::default(),
    }
}
