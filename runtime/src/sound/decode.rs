//! WAV and Ogg Vorbis to samples. Kira's own reader has no limit, and a small Ogg can unpack to gigabytes.

use std::{io::Cursor, ops::RangeInclusive};

use anyhow::{Context, Result, anyhow, ensure};
use kira::{Frame, sound::static_sound::StaticSoundData};
use symphonia::core::{codecs::CodecParameters, formats::TrackType, io::MediaSourceStream};

use crate::crash;

/// 128 MiB once decoded, and six minutes at 44.1 kHz.
pub const MAX_FRAMES: usize = 1 << 24;
/// Mixing costs more with each sample that is stepped over.
const RATES_HZ: RangeInclusive<u32> = 1000..=192_000;
/// A small gap that is spread over this many is too low a sound to hear.
const JOINT_FRAMES: usize = 256;

/// A file that is cut short gives what it has: many of Quake II's claim more than they hold.
pub fn decode(bytes: Vec<u8>) -> Result<StaticSoundData> {
    // With overflow checked, symphonia panics at some headers, such as one that claims 32,768 channels.
    crash::contained(|| read(bytes)).unwrap_or_else(|| Err(anyhow!("it is corrupt")))
}

fn read(bytes: Vec<u8>) -> Result<StaticSoundData> {
    let is_lossy = bytes.starts_with(b"OggS");
    let (stream, unknown) = (Box::new(Cursor::new(bytes)), "it is not a PCM WAV or an Ogg Vorbis file");
    let stream = MediaSourceStream::new(stream, Default::default());
    let probed =
        symphonia::default::get_probe().probe(&Default::default(), stream, Default::default(), Default::default());
    let mut reader = probed.ok().context(unknown)?;
    let track = reader.default_track(TrackType::Audio).context(unknown)?;
    let (track, parameters) =
        (track.id, track.codec_params.as_ref().and_then(CodecParameters::audio).context(unknown)?);
    let sample_rate = parameters.sample_rate.unwrap_or_default();
    ensure!(RATES_HZ.contains(&sample_rate), "it has {sample_rate} samples a second, and must have {RATES_HZ:?}");
    let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
    let mut decoder = decoder.ok().context(unknown)?;

    let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
    while let Ok(Some(packet)) = reader.next_packet() {
        if packet.track_id != track {
            continue;
        }
        let Ok(buffer) = decoder.decode(&packet) else { break };
        let channels = buffer.spec().channels().count();
        ensure!((1..=2).contains(&channels), "it has {channels} channels, and must have 1 or 2");
        buffer.copy_to_vec_interleaved(&mut samples);
        frames.extend(samples.chunks_exact(channels).map(|it| Frame::new(tame(it[0]), tame(it[channels - 1]))));
        ensure!(frames.len() <= MAX_FRAMES, "it is longer than the limit of {MAX_FRAMES} samples");
    }
    ensure!(!frames.is_empty(), "it holds no sound");
    if is_lossy {
        join_ends(&mut frames);
    }
    Ok(StaticSoundData { sample_rate, frames: frames.into(), settings: Default::default(), slice: None })
}

/// The ends of a lossy file do not quite meet, which would tick each time that it went round.
fn join_ends(frames: &mut [Frame]) {
    let gap = frames[0] - frames[frames.len() - 1];
    for (index, frame) in frames.iter_mut().rev().take(JOINT_FRAMES).enumerate() {
        *frame += gap * (1.0 - index as f32 / JOINT_FRAMES as f32);
    }
}

/// A file of floats may hold any number, and one that is not finite would stay in the echo for ever.
fn tame(sample: f32) -> f32 {
    if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) }
}
