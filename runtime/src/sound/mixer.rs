//! Brings kira into line with each [`Mix`].

use std::{collections::HashMap, time::Duration};

use anyhow::{Error, Result};
use kira::{
    AudioManager, AudioManagerSettings, Capacities, Decibels,
    backend::Backend,
    effect::{
        compressor::CompressorBuilder,
        reverb::{ReverbBuilder, ReverbHandle},
    },
    track::{MainTrackBuilder, SendTrackBuilder, SendTrackHandle},
};
use sconce_shared::{ClipId, Echo, MAX_VOICES, Mix, Speakers, Voice, VoiceId, VoiceKind};

use super::{
    Click,
    channel::{Channel, GLIDE, decibels, over},
    clips::{Clip, Clips},
    decode::decode,
};

/// Kira changes its parameters this often: every 3 ms.
const BLOCK_FRAMES: usize = 128;
/// A limiter keeps a battle from crackling. It acts within a sample, and lets a tenth of any excess through.
const LIMIT_DECIBELS: f64 = -4.0;
const LIMIT_RATIO: f64 = 10.0;
const LIMIT_ATTACK: Duration = Duration::from_micros(10);
const LIMIT_RELEASE: Duration = Duration::from_millis(150);
/// The most that the echo adds, as a share of amplitude.
const ECHO_GAIN: f32 = 0.3;
/// How much of its treble the echo loses at each round.
const ECHO_DAMPING: f64 = 0.45;
/// How long a round of kira's reverb takes, on average.
const ECHO_ROUND_SECONDS: f64 = 0.031;
const ECHO_GLIDE: Duration = Duration::from_millis(300);

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    pub(super) clips: Clips,
    channels: HashMap<VoiceId, Channel>,
    echo_track: SendTrackHandle,
    reverb: ReverbHandle,
    /// As they were last told to be.
    echo: Echo,
    gain: f32,
    is_paused: bool,
}

impl<B: Backend<Error = Error>> Mixer<B> {
    pub(super) fn new(backend_settings: B::Settings) -> Result<Self> {
        let limiter = CompressorBuilder::new().threshold(LIMIT_DECIBELS).ratio(LIMIT_RATIO);
        let limiter = limiter.attack_duration(LIMIT_ATTACK).release_duration(LIMIT_RELEASE);
        let mut manager = AudioManager::<B>::new(AudioManagerSettings {
            // With room for as many again that are fading away.
            capacities: Capacities { sub_track_capacity: 2 * MAX_VOICES, ..Capacities::default() },
            // Until a mix says how loud the player wants it.
            main_track_builder: MainTrackBuilder::new().volume(Decibels::SILENCE).with_effect(limiter),
            internal_buffer_size: BLOCK_FRAMES,
            backend_settings,
        })?;
        let mut echo_track = SendTrackBuilder::new().volume(Decibels::SILENCE);
        let reverb = echo_track.add_effect(ReverbBuilder::new().damping(ECHO_DAMPING).mix(kira::Mix::WET));
        let (echo_track, clips) = (manager.add_send_track(echo_track)?, Clips::new()?);
        let (channels, echo, gain, is_paused) = Default::default();
        Ok(Self { manager, clips, channels, echo_track, reverb, echo, gain, is_paused })
    }
}

impl<B: Backend> Mixer<B> {
    /// Holds all but the music from the next mix on, whatever that says.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// These are our own, and short enough to decode on the spot.
    pub fn click(&mut self, click: Click) {
        let file = sconce_data::FILES.iter().find(|(name, _)| *name == click.file());
        if let Some(Ok(data)) = file.map(|(_, bytes)| decode(bytes.to_vec())) {
            _ = self.manager.play(data);
        }
    }

    pub(super) fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// Begins a voice or changes it, and returns whether it is over.
    fn sound(&mut self, voice: Voice, is_held: bool) -> bool {
        if let Some(channel) = self.channels.get_mut(&voice.id) {
            channel.steer(voice, is_held);
            return channel.is_over();
        }
        match self.clips.get(voice.clip) {
            Clip::Unplayable => return true,
            Clip::Ready(data) if !is_held => {
                let channel = Channel::begin(&mut self.manager, self.echo_track.id(), data, voice);
                self.channels.extend(channel.map(|channel| (voice.id, channel)));
            }
            Clip::Ready(_) | Clip::Decoding(_) => {}
        }
        false
    }

    fn set_echo(&mut self, echo: Echo) {
        let feedback = 1e-3_f64.powf(ECHO_ROUND_SECONDS / f64::from(echo.seconds));
        self.reverb.set_feedback(feedback, over(ECHO_GLIDE));
        self.echo_track.set_volume(decibels(ECHO_GAIN * echo.gain), over(ECHO_GLIDE));
    }
}

impl<B: Backend> Speakers for Mixer<B> {
    fn add_clip(&mut self, name: &str, bytes: Vec<u8>) -> ClipId {
        self.clips.add(name, bytes)
    }

    fn remove_clip(&mut self, clip: ClipId) {
        self.clips.remove(clip);
    }

    fn play(&mut self, mix: &Mix) -> Vec<VoiceId> {
        puffin::profile_function!();
        self.clips.collect();
        if std::mem::replace(&mut self.gain, mix.gain) != mix.gain {
            self.manager.main_track().set_volume(decibels(mix.gain), over(GLIDE));
        }
        if std::mem::replace(&mut self.echo, mix.echo) != mix.echo {
            self.set_echo(mix.echo);
        }
        self.channels.retain(|&id, _| mix.voices.iter().any(|voice| voice.id == id));
        let is_paused = mix.is_paused || self.is_paused;
        let is_over = |voice: &&Voice| self.sound(**voice, is_paused && voice.kind != VoiceKind::Music);
        mix.voices.iter().filter(is_over).map(|voice| voice.id).collect()
    }
}
