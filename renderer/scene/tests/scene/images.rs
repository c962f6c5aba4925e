//! Image files to textures.

use std::io::Cursor;

use image::{ImageFormat, Rgb32FImage};
use proptest::prelude::*;
use sconce_scene::{
    ColorSpace, DecodeError, Texture, TextureError,
    glam::{UVec2, vec4},
};

use crate::{damage::seeded, file::encode};

const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Tga, ImageFormat::Hdr, ImageFormat::OpenExr];

#[test]
fn each_format_is_read_and_only_integers_are_srgb() {
    for format in FORMATS {
        // The name misleads for all but TGA, which has no signature to go by.
        let texture = Texture::decode("WALL.TGA", &encode([255, 128, 0, 255], format), ColorSpace::Srgb).unwrap();
        let green = if matches!(format, ImageFormat::Hdr | ImageFormat::OpenExr) { 0.502 } else { 0.216 };
        let texel = texture.texel(UVec2::ZERO);
        assert!(texel.abs_diff_eq(vec4(1.0, green, 0.0, 1.0), 0.02), "{format:?}: {texel}");
    }
}

#[test]
fn floats_keep_their_range_but_not_what_cannot_be_light() {
    let mut bytes = Cursor::new(Vec::new());
    Rgb32FImage::from_pixel(1, 1, [5000.0, f32::NAN, -1.0].into()).write_to(&mut bytes, ImageFormat::OpenExr).unwrap();
    let texture = Texture::decode("sky", bytes.get_ref(), ColorSpace::Srgb).unwrap();
    assert_eq!(texture.texel(UVec2::ZERO), vec4(5000.0, 0.0, 0.0, 1.0));
}

#[test]
fn a_huge_image_is_refused_by_its_header() {
    let claiming = |side: u16| {
        let mut bytes = encode([0; 4], ImageFormat::Tga);
        bytes[12..16].copy_from_slice(&[side.to_le_bytes(); 2].concat());
        Texture::decode("a.tga", &bytes, ColorSpace::Srgb).unwrap_err()
    };
    assert!(matches!(claiming(16_384), DecodeError::TooLarge(_)));
    assert!(matches!(claiming(16_385), DecodeError::Texture(TextureError::Size(_))));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_image_is_decoded_or_refused_in_plain_text(
        format in prop::sample::select(&FORMATS[..]),
        (at, byte, cut) in any::<(prop::sample::Index, u8, bool)>(),
    ) {
        let mut bytes = encode([200, 100, 50, 255], format);
        let at = at.index(bytes.len());
        if cut { bytes.truncate(at) } else { bytes[at] = byte }
        if let Err(error) = Texture::decode("a.tga", &bytes, ColorSpace::Linear) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
