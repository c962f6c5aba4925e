//! Stereo Ogg Vorbis files.

use std::num::NonZero;

use vorbis_rs::{VorbisBitrateManagementStrategy::QualityVbr, VorbisEncoderBuilder, VorbisError};

use super::wave::{RATE, Wave};

/// From -0.2 to 1. Slow notes need little: this is about 23 kilobits a second.
const QUALITY: f32 = -0.05;
/// The encoder is slow if it is given much more at once.
const BLOCK_SAMPLES: usize = 1024;

pub fn encode([left, right]: [Wave; 2]) -> Vec<u8> {
    let encode = || -> Result<_, VorbisError> {
        let (rate, channels) = const { (NonZero::new(RATE as u32).unwrap(), NonZero::new(2).unwrap()) };
        // A fixed serial number, so that the same music is the same file.
        let mut builder = VorbisEncoderBuilder::new_with_serial(rate, channels, Vec::new(), 1);
        let mut encoder = builder.bitrate_management_strategy(QualityVbr { target_quality: QUALITY }).build()?;
        for (left, right) in left.samples.chunks(BLOCK_SAMPLES).zip(right.samples.chunks(BLOCK_SAMPLES)) {
            encoder.encode_audio_block([left, right])?;
        }
        encoder.finish()
    };
    encode().expect("the settings are valid, and memory can be written")
}
