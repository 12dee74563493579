//! What the glass, the frame and the projectiles are made of.

use std::io;

use gltf_json::extensions::material::{self as extensions, Transmission, TransmissionFactor};
use gltf_json::image::MimeType;
use gltf_json::material::{AlphaMode, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf_json::texture::{Info, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Image, Index, Material};

use super::document::GlbFile;
use crate::engine::solid::Baked;
use crate::shell::output::pixels::embedded::Picture;

// Linear red, green, blue and alpha.
const GLASS: [f32; 4] = [0.82, 0.94, 0.92, 1.0];
const FRAME: [f32; 4] = [0.08, 0.08, 0.09, 1.0];
const LETTERING: [f32; 4] = [0.9, 0.9, 0.9, 1.0];
const PROJECTILE: [f32; 4] = [0.45, 0.16, 0.1, 1.0];
const PROJECTILE_ROUGHNESS: f32 = 0.8;
const GLASS_ROUGHNESS: f32 = 0.04;
const PICTURE_ROUGHNESS: f32 = 0.15;
const FRAME_ROUGHNESS: f32 = 0.6;
/// Every graphics card takes a texture whose sides have this many pixels.
const LONGEST_SIDE: f64 = 4096.0;

/// Adds the glass's material. With a picture on it, the glass is as opaque as the picture is.
pub fn glass(file: &mut GlbFile, baked: &Baked) -> io::Result<Index<Material>> {
    let material = match &baked.picture {
        Some(picture) => {
            let mut material =
                dielectric("glass", [1.0; 4], PICTURE_ROUGHNESS, picture.is_opaque());
            let picture = Picture::masked(picture, &baked.picture_outline, LONGEST_SIDE)?;
            material.pbr_metallic_roughness.base_color_texture = Some(texture(file, picture));
            material
        }
        None => {
            file.root.extensions_used.push("KHR_materials_transmission".into());
            let transmission = Some(Transmission {
                transmission_factor: TransmissionFactor(1.0),
                ..Transmission::default()
            });
            // Light passes by transmission. Blending as well would fade its reflections.
            Material {
                extensions: Some(extensions::Material { transmission }),
                ..dielectric("glass", GLASS, GLASS_ROUGHNESS, true)
            }
        }
    };
    Ok(file.root.push(material))
}

/// Adds the letters' material. It has two sides, since letters show from behind through the glass.
pub fn lettering(file: &mut GlbFile) -> Index<Material> {
    file.root.push(Material {
        double_sided: true,
        ..dielectric("lettering", LETTERING, FRAME_ROUGHNESS, true)
    })
}

pub fn frame(file: &mut GlbFile) -> Index<Material> {
    file.root.push(dielectric("frame", FRAME, FRAME_ROUGHNESS, true))
}

pub fn projectile(file: &mut GlbFile) -> Index<Material> {
    file.root.push(dielectric("projectile", PROJECTILE, PROJECTILE_ROUGHNESS, true))
}

fn dielectric(name: &str, colour: [f32; 4], roughness: f32, is_opaque: bool) -> Material {
    Material {
        name: Some(name.into()),
        alpha_mode: Valid(if is_opaque { AlphaMode::Opaque } else { AlphaMode::Blend }),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor(colour),
            metallic_factor: StrengthFactor(0.0),
            roughness_factor: StrengthFactor(roughness),
            ..PbrMetallicRoughness::default()
        },
        ..Material::default()
    }
}

fn texture(file: &mut GlbFile, Picture { bytes, encoding, .. }: Picture) -> Info {
    let buffer_view = Some(file.view(bytes, None));
    let mime_type = Some(MimeType(encoding.media_type().into()));
    let source = file.root.push(Image {
        buffer_view,
        mime_type,
        uri: None,
        name: None,
        extensions: None,
        extras: Default::default(),
    });
    let clamped = Valid(WrappingMode::ClampToEdge);
    let sampler =
        Some(file.root.push(Sampler { wrap_s: clamped, wrap_t: clamped, ..Sampler::default() }));
    let index = file.root.push(gltf_json::Texture {
        source,
        sampler,
        name: None,
        extensions: None,
        extras: Default::default(),
    });
    Info { index, tex_coord: 0, extensions: None, extras: Default::default() }
}
