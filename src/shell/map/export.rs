//! An audited window as a scene file.

use std::path::Path;

use glam::DVec2;

use super::audit::AuditedPane;
use crate::engine::geometry::Attitude;
use crate::engine::scene::{GridVariant, is_allowed_size};
use crate::engine::sim::Rebuilt;

/// Returns a scene file's text, or `None` for a pane that is too small or too large to be a scene.
pub fn scene_text(pane: &AuditedPane, variant: GridVariant) -> Option<String> {
    let window = &pane.collision.window;
    if !is_allowed_size(window.quad.size) {
        return None;
    }
    let Attitude { yaw, pitch, roll } = Attitude::from_rotation(window.pose.rotation);
    let [yaw, pitch, roll] =
        [yaw, pitch, roll].map(|angle| crate::engine::units::rounded(angle.0, 10));
    let corners =
        window.quad.vertices.map(|vertex| format!("    {:?},\n", vertex.0.to_array())).concat();
    let place =
        format!("{}, line {}", file_part(&pane.listing.file, Path::file_name), pane.listing.line);
    let title = toml::Value::from(format!("{} ({place})", pane.listing.model));
    let azimuth = azimuth(pane, variant);
    let elevation = if window.placement().front().z.abs() > 0.7 { 35 } else { 12 };
    Some(format!(
        "version = 1\nvariant = \"{variant}\"\ntitle = {title}\n\n\
         [pane]\ncorners = [\n{corners}]\nyaw = {yaw}\npitch = {pitch}\nroll = {roll}\n\n\
         [camera]\nazimuth = {azimuth}\nelevation = {elevation}\n"
    ))
}

/// A view from which neither the window nor the rebuilt pane is edge-on, and a lean between them
/// shows.
fn azimuth(pane: &AuditedPane, variant: GridVariant) -> f64 {
    let window = &pane.collision.window;
    let [true_front, rebuilt_front] = [window.placement(), Rebuilt::new(variant, window).pane]
        .map(|plane| plane.front().truncate());
    let facing = true_front.normalize_or(DVec2::NEG_Y);
    let between =
        (facing + rebuilt_front * rebuilt_front.dot(facing).signum()).normalize_or(facing);
    let aside = if between.dot(facing) > 0.95 { 35.0 } else { 10.0 };
    (DVec2::NEG_Y.angle_to(between).to_degrees() + aside).round() + 0.0
}

/// A name that stays inside its folder, whatever the model is called. It has no extension.
pub fn file_name(pane: &AuditedPane) -> String {
    let safe = |text: &str| -> String {
        text.chars()
            .take(60)
            .map(|c| if c.is_ascii_alphanumeric() || c == '@' { c } else { '_' })
            .collect()
    };
    format!(
        "{}-{}-{}",
        safe(&pane.listing.model),
        safe(&file_part(&pane.listing.file, Path::file_stem)),
        pane.listing.line
    )
}

fn file_part(path: &str, part: fn(&Path) -> Option<&std::ffi::OsStr>) -> String {
    part(Path::new(path)).unwrap_or_default().to_string_lossy().into_owned()
}
