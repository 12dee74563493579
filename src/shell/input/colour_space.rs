//! Bringing a picture's colours into sRGB, in which everything is drawn and written.

use std::io::Cursor;
use std::sync::Arc;

use image::{DynamicImage, Rgba, RgbaImage};
use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout,
    MatrixCoefficients, TransferCharacteristics, Transform16BitExecutor, TransformOptions,
};
use png::{CodingIndependentCodePoints, ScaledFloat};
use rayon::prelude::*;

/// A profile that moves no colour by more levels than this is one of the many spellings of sRGB.
const SRGB_TOLERANCE: u8 = 1;
/// This many rows are converted at a time, which bounds the memory that it takes.
const STRIP_ROWS: u32 = 16;

/// What a file says its colours mean. As in a browser, a profile that cannot be read is passed
/// over.
pub fn profile(file: &[u8], icc: Option<&[u8]>) -> Option<ColorProfile> {
    let icc = icc.and_then(|icc| ColorProfile::new_from_slice(icc).ok());
    let Ok(png) = png::Decoder::new(Cursor::new(file)).read_info() else { return icc };
    // A PNG has four ways to say it, and this is the order in which they count.
    let info = png.info();
    if let Some(profile) = info.coding_independent_code_points.and_then(of_code_points).or(icc) {
        return Some(profile);
    }
    if info.srgb.is_some() {
        return None;
    }
    of_gamma_and_primaries(info)
}

/// Returns `None` for high dynamic range, which needs the tone mapping of the profile that goes
/// with it.
fn of_code_points(points: CodingIndependentCodePoints) -> Option<ColorProfile> {
    use TransferCharacteristics::{Hlg, Smpte2084};
    let transfer = points.transfer_function.try_into().ok()?;
    if matches!(transfer, Smpte2084 | Hlg) {
        return None;
    }
    let profile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: points.color_primaries.try_into().ok()?,
        transfer_characteristics: transfer,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    });
    profile.red_trc.is_some().then_some(profile)
}

fn of_gamma_and_primaries(info: &png::Info<'_>) -> Option<ColorProfile> {
    /// Programs that write a gamma in this range mean sRGB's own curve.
    const SRGB_GAMMA: std::ops::Range<f32> = 2.1..2.3;
    let gamma = info.gama_chunk?.into_value().recip();
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    if let Some(given) = info.chrm_chunk {
        let point =
            |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity::new(x.into_value(), y.into_value());
        let primaries = ColorPrimaries {
            red: point(given.red),
            green: point(given.green),
            blue: point(given.blue),
        };
        profile.update_rgb_colorimetry(point(given.white).to_xyyb(), primaries);
    }
    if gamma.is_finite() && !SRGB_GAMMA.contains(&gamma) {
        let curve = Some(moxcms::curve_from_gamma(gamma));
        profile.red_trc = curve.clone();
        profile.green_trc = curve.clone();
        profile.blue_trc = curve;
    }
    Some(profile)
}

/// A picture that is in sRGB already keeps every value, so that a transition starts on it exactly.
pub fn to_srgb(picture: DynamicImage, profile: Option<&ColorProfile>) -> RgbaImage {
    let conversion = profile.and_then(|profile| Conversion::new(profile, &picture));
    let converted =
        conversion.filter(Conversion::changes_colours).and_then(|to| to.apply(&picture));
    converted.unwrap_or_else(|| picture.into_rgba8())
}

/// A conversion works in 16 bits, so that a deep picture loses nothing on the way.
struct Conversion {
    transform: Arc<Transform16BitExecutor>,
    is_from_grey: bool,
}

impl Conversion {
    /// Returns `None` for a profile that does not describe the decoded pixels, as a CMYK JPEG's
    /// does not.
    fn new(profile: &ColorProfile, picture: &DynamicImage) -> Option<Self> {
        let layout = match profile.color_space {
            DataColorSpace::Rgb => Layout::Rgba,
            DataColorSpace::Gray if !picture.color().has_color() => Layout::GrayAlpha,
            _ => return None,
        };
        let srgb = ColorProfile::new_srgb();
        let options = TransformOptions::default();
        let transform =
            profile.create_transform_16bit(layout, &srgb, Layout::Rgba, options).ok()?;
        Some(Self { transform, is_from_grey: layout == Layout::GrayAlpha })
    }

    /// Whether the conversion moves any colour visibly. It is tried on a ramp of each primary, each
    /// secondary, and grey, over a grey that is not black:
    /// next to black, the least rounding in a profile would move a channel by several levels.
    fn changes_colours(&self) -> bool {
        const FLOOR: u8 = 64;
        let ramps = RgbaImage::from_fn(256, 7, |level, ramp| {
            let channel = |bit: u32| {
                if self.is_from_grey || (ramp + 1) & bit != 0 { level as u8 } else { FLOOR }
            };
            Rgba([channel(1), channel(2), channel(4), 255])
        });
        let Some(converted) = self.apply(&ramps.clone().into()) else { return false };
        let is_moved = |(&before, &after): (&u8, &u8)| {
            before >= FLOOR && before.abs_diff(after) > SRGB_TOLERANCE
        };
        ramps.iter().zip(converted.iter()).any(is_moved)
    }

    fn apply(&self, picture: &DynamicImage) -> Option<RgbaImage> {
        let mut converted = RgbaImage::new(picture.width(), picture.height());
        let strip_length = 4 * (STRIP_ROWS * picture.width()) as usize;
        converted.par_chunks_mut(strip_length).enumerate().try_for_each(|(index, bytes)| {
            let strip = picture.crop_imm(0, index as u32 * STRIP_ROWS, picture.width(), STRIP_ROWS);
            let before = if self.is_from_grey {
                strip.into_luma_alpha16().into_raw()
            } else {
                strip.into_rgba16().into_raw()
            };
            let mut after = vec![0; bytes.len()];
            self.transform.transform(&before, &mut after).ok()?;
            for (byte, level) in bytes.iter_mut().zip(after) {
                *byte = ((u32::from(level) + 128) / 257) as u8;
            }
            Some(())
        })?;
        Some(converted)
    }
}
