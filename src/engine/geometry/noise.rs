//! Smooth noise that depends on a seed and a place alone, so that it can be read in any order.

use glam::DVec2;

use super::blend::{mix, smoothstep};

#[derive(Debug, Clone, Copy, Default)]
pub struct Noise(pub u64);

impl Noise {
    /// Returns new noise, which is unrelated to this and to that of any other `key`.
    pub fn keyed(self, key: u64) -> Self {
        // The golden ratio and the multipliers are SplitMix64's.
        let mut bits = self.0.wrapping_add(key.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// Returns one value from −1 to 1.
    pub fn value(self) -> f64 {
        (self.0 >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    /// Wanders between −1 and 1, with a new value at each whole `place`.
    pub fn along(self, place: f64) -> f64 {
        eased(place, |whole| self.keyed(whole).value())
    }

    pub fn across(self, place: DVec2) -> f64 {
        eased(place.y, |row| self.keyed(row).along(place.x))
    }
}

fn eased(place: f64, value_at: impl Fn(u64) -> f64) -> f64 {
    let whole = place.floor();
    let [low, high] = [0, 1].map(|step| value_at((whole as i64).wrapping_add(step) as u64));
    mix(low, high, smoothstep(0.0, 1.0, place - whole))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_is_smooth_and_fills_its_range() {
        let values = Vec::from_iter((-5000..5000).map(|i| Noise(7).along(f64::from(i) / 100.0)));
        assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.031));
        assert!(values.iter().all(|value| value.abs() <= 1.0));
        assert!(
            values.iter().any(|&value| value > 0.9) && values.iter().any(|&value| value < -0.9)
        );
    }
}
