//! Ogg Vorbis files, in mono and at half the rate. In the same room, a second channel would double the encoder's noise.

use std::num::NonZero;

use vorbis_rs::{VorbisBitrateManagementStrategy::QualityVbr, VorbisEncoderBuilder, VorbisError};

use super::wave::{RATE, Wave};

/// From -0.2 to 1. Slow notes need little: this is about 25 kilobits a second.
const QUALITY: f32 = 0.33;
/// The encoder is slow if it is given much more at once.
const BLOCK_SAMPLES: usize = 1024;

pub fn encode(wave: Wave) -> Vec<u8> {
    let samples = Vec::from_iter(wave.lower_half().into_iter().step_by(2));
    let encode = || -> Result<_, VorbisError> {
        let (rate, channels) = const { (NonZero::new(RATE as u32 / 2).unwrap(), NonZero::<u8>::MIN) };
        // A fixed serial number, so that the same music is the same file.
        let mut builder = VorbisEncoderBuilder::new_with_serial(rate, channels, Vec::new(), 1);
        let mut encoder = builder.bitrate_management_strategy(QualityVbr { target_quality: QUALITY }).build()?;
        for block in samples.chunks(BLOCK_SAMPLES) {
            encoder.encode_audio_block([block])?;
        }
        encoder.finish()
    };
    encode().expect("the settings are valid, and memory can be written")
}
