//! Going from one number to another.

/// Returns `from` at a `part` of 0, and `to` at 1.
pub fn mix(from: f64, to: f64, part: f64) -> f64 {
    from + (to - from) * part
}

/// Rises from 0 at `from` to 1 at `to`, level at both ends. `to` may be the smaller.
pub fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
