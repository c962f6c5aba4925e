//! The overlay's colours: soot, brass and flame.

use epaint::Color32;

pub const SOOT: Color32 = Color32::from_rgb(9, 7, 7);
/// Polished, as it is, and tarnished.
pub const BRIGHT_BRASS: Color32 = Color32::from_rgb(255, 232, 176);
pub const BRASS: Color32 = Color32::from_rgb(204, 158, 88);
pub const DULL_BRASS: Color32 = Color32::from_rgb(112, 86, 52);
/// For whatever should catch the eye.
pub const FLAME: Color32 = Color32::from_rgb(255, 190, 110);
pub const EMBER: Color32 = Color32::from_rgb(240, 126, 36);
/// For words, and for those that matter less.
pub const IVORY: Color32 = Color32::from_rgb(244, 234, 216);
pub const ASH: Color32 = Color32::from_rgb(178, 166, 148);
pub const NIGHT: Color32 = Color32::from_rgb(120, 150, 196);
pub const DANGER: Color32 = Color32::from_rgb(255, 96, 80);

/// A colour that covers only a share of what is behind it.
pub fn veil(color: Color32, opacity: f32) -> Color32 {
    color.gamma_multiply(opacity.clamp(0.0, 1.0))
}
