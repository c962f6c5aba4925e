//! One voice as kira plays it: a sound on a track of its own, which has a low-pass filter and feeds the echo.

use std::time::Duration;

use kira::{
    AudioManager, Decibels, Panning, Tween,
    backend::Backend,
    effect::filter::{FilterBuilder, FilterHandle},
    sound::{
        PlaybackPosition, PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
    track::{SendTrackId, TrackBuilder, TrackHandle},
};
use sconce_shared::{Voice, VoiceKind};

/// The filter's corner for a voice that is clear, and for the dullest. Between them it goes evenly by octaves.
const CUTOFFS_HZ: [f64; 2] = [16_000.0, 400.0];
/// A little over a tick, so that what changes once a tick does not change in steps.
pub const GLIDE: Duration = Duration::from_millis(30);
const LOOP_FADE: Duration = Duration::from_millis(150);
const MUSIC_FADE: Duration = Duration::from_secs(2);
/// Loops begin this share of the way on from each other, so that no two flames flicker as one.
const GOLDEN_SHARE: f64 = 0.618_034;

/// It fades away when it is dropped.
pub struct Channel {
    /// As it was last told to be.
    voice: Voice,
    is_held: bool,
    sound: StaticSoundHandle,
    filter: FilterHandle,
    _track: TrackHandle,
}

impl Channel {
    /// `None` if kira has no room for it.
    pub fn begin<B: Backend>(
        manager: &mut AudioManager<B>,
        echo: SendTrackId,
        data: &StaticSoundData,
        voice: Voice,
    ) -> Option<Self> {
        let mut track = TrackBuilder::new().sound_capacity(1).sub_track_capacity(1).persist_until_sounds_finish(true);
        let filter = track.add_effect(FilterBuilder::new().cutoff(cutoff_hz(voice.dullness)));
        if voice.kind != VoiceKind::Music {
            track = track.with_send(echo, Decibels::IDENTITY);
        }
        let mut data = data.volume(decibels(voice.gain)).panning(Panning(voice.pan));
        data = data.playback_rate(f64::from(voice.speed));
        if voice.kind != VoiceKind::Once {
            data = data.loop_region(..).fade_in_tween(fade(voice.kind));
        }
        if voice.kind == VoiceKind::Loop {
            let share = (voice.id.0 as f64 * GOLDEN_SHARE).fract();
            data = data.start_position(PlaybackPosition::Samples((share * data.num_frames() as f64) as usize));
        }
        let mut track = manager.add_sub_track(track).ok()?;
        Some(Self { voice, is_held: false, sound: track.play(data).ok()?, filter, _track: track })
    }

    pub fn steer(&mut self, voice: Voice, is_held: bool) {
        if std::mem::replace(&mut self.voice, voice) != voice {
            self.sound.set_volume(decibels(voice.gain), over(GLIDE));
            self.sound.set_panning(Panning(voice.pan), over(GLIDE));
            self.filter.set_cutoff(cutoff_hz(voice.dullness), over(GLIDE));
        }
        match (std::mem::replace(&mut self.is_held, is_held), is_held) {
            (false, true) => self.sound.pause(over(GLIDE)),
            (true, false) => self.sound.resume(over(GLIDE)),
            _ => {}
        }
    }

    pub fn is_over(&self) -> bool {
        self.sound.state() == PlaybackState::Stopped
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.sound.stop(fade(self.voice.kind));
    }
}

pub fn over(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}

/// Of a share of an amplitude.
pub fn decibels(gain: f32) -> Decibels {
    if gain > 0.0 { Decibels((20.0 * gain.log10()).clamp(Decibels::SILENCE.0, 0.0)) } else { Decibels::SILENCE }
}

fn fade(kind: VoiceKind) -> Tween {
    over(match kind {
        VoiceKind::Music => MUSIC_FADE,
        VoiceKind::Loop => LOOP_FADE,
        _ => GLIDE,
    })
}

fn cutoff_hz(dullness: f32) -> f64 {
    CUTOFFS_HZ[0] * (CUTOFFS_HZ[1] / CUTOFFS_HZ[0]).powf(dullness.into())
}
