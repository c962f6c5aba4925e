//! The noises that are sounding. When there are too many, the loudest are kept.

use sconce_shared::collision::Solids;
use sconce_shared::{ClipId, MAX_VOICES, Voice, VoiceId, VoiceKind};

use super::ear::Ear;
use super::noises::Noise;
use super::walls::obstruction;

const MAX_LOOPS: usize = 16;
/// One voice is left for the music.
const MAX_ONCE: usize = MAX_VOICES - MAX_LOOPS - 1;
/// 54 decibels down.
const MIN_GAIN: f32 = 0.002;
/// The same sound at once from two places this near is one: a double door, or the pellets of one shot.
const MERGING_UNITS: f32 = 128.0;
/// A sound's claim to its voice halves in this time, as most die away.
const HALF_LIFE_TICKS: f32 = 12.0;
/// How many voices have their walls looked for in a tick, in turn. It bounds the cost of a battle.
const PROBES_PER_TICK: usize = 4;
/// The share of a change in obstruction that is still to come after a tick. A door is heard to open in about 0.3 s.
const OBSTRUCTION_KEPT: f32 = 0.85;

pub(super) struct Voices {
    sounding: Vec<Sounding>,
    /// How many have been given an id.
    count: u64,
    /// Whose turn it is to be probed.
    turn: usize,
    random: fastrand::Rng,
}

struct Sounding {
    voice: Voice,
    noise: Noise,
    age_ticks: u64,
    /// As it was last found, and as it is heard on its way there.
    found_obstruction: f32,
    obstruction: f32,
}

impl Default for Voices {
    fn default() -> Self {
        Self { sounding: Vec::new(), count: 0, turn: 0, random: fastrand::Rng::with_seed(0) }
    }
}

impl Voices {
    pub fn new_voice(&mut self, clip: ClipId, kind: VoiceKind) -> Voice {
        self.count += 1;
        Voice::new(VoiceId(self.count), clip, kind)
    }

    /// Plays a noise once, if it would be heard.
    pub fn begin(&mut self, noise: Noise, ear: &Ear, solids: &Solids, clip_of: impl FnOnce(&str) -> Option<ClipId>) {
        let (kind, gain) = (VoiceKind::Once, ear.gain(&noise, VoiceKind::Once));
        let once = || self.sounding.iter().enumerate().filter(|(_, other)| other.voice.kind == kind);
        if gain < MIN_GAIN || once().any(|(_, other)| other.age_ticks == 0 && is_same(&other.noise, &noise)) {
            return;
        }
        let claims = once().map(|(index, other)| (index, other.claim(ear)));
        let weakest = claims.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| once().count() >= MAX_ONCE);
        if weakest.is_none_or(|(_, claim)| claim < gain)
            && let Some(clip) = clip_of(&noise.sound.file)
        {
            weakest.into_iter().for_each(|(index, _)| drop(self.sounding.remove(index)));
            self.add(noise, clip, kind, ear, solids);
        }
    }

    /// Loops the loudest of these, and no others. One that goes on is known by its body and its file.
    pub fn keep_looping(
        &mut self,
        mut loops: Vec<Noise>,
        ear: &Ear,
        solids: &Solids,
        mut clip_of: impl FnMut(&str) -> Option<ClipId>,
    ) {
        let kind = VoiceKind::Loop;
        loops.retain(|noise| ear.gain(noise, kind) >= MIN_GAIN);
        loops.sort_by(|a, b| ear.gain(b, kind).total_cmp(&ear.gain(a, kind)));
        let mut last: Vec<_> = self.sounding.extract_if(.., |other| other.voice.kind == kind).collect();
        let playable = loops.into_iter().filter_map(|noise| Some((clip_of(&noise.sound.file)?, noise)));
        for (clip, noise) in playable.take(MAX_LOOPS) {
            match last.iter().position(|other| (other.voice.clip, other.noise.body) == (clip, noise.body)) {
                Some(index) => self.sounding.push(Sounding { noise, ..last.swap_remove(index) }),
                None => self.add(noise, clip, kind, ear, solids),
            }
        }
        // In a steady order, each gets its turn to be probed.
        self.sounding.sort_by_key(|sounding| sounding.voice.id);
    }

    /// Lets time pass, in which the player moves and doors open.
    pub fn age(&mut self, ticks: u64, ear: &Ear, solids: &Solids) {
        for _ in 0..PROBES_PER_TICK.min(self.sounding.len()) {
            self.turn = (self.turn + 1) % self.sounding.len();
            let sounding = &mut self.sounding[self.turn];
            sounding.found_obstruction = obstruction(&sounding.noise, ear, solids);
        }
        for Sounding { age_ticks, found_obstruction, obstruction, .. } in &mut self.sounding {
            *age_ticks = age_ticks.saturating_add(ticks);
            *obstruction += (*found_obstruction - *obstruction) * (1.0 - OBSTRUCTION_KEPT.powf(ticks as f32));
        }
    }

    pub fn as_heard(&self, ear: &Ear) -> Vec<Voice> {
        let heard = |&Sounding { mut voice, ref noise, obstruction, .. }: &Sounding| {
            ear.shape(&mut voice, noise, obstruction);
            voice
        };
        self.sounding.iter().map(heard).collect()
    }

    /// A loop is over only if its clip is corrupt. It is kept, or it would begin again in every tick.
    pub fn forget(&mut self, over: &[VoiceId]) {
        self.sounding.retain(|Sounding { voice, .. }| voice.kind == VoiceKind::Loop || !over.contains(&voice.id));
    }

    pub fn clear(&mut self) {
        self.sounding.clear();
    }

    fn add(&mut self, noise: Noise, clip: ClipId, kind: VoiceKind, ear: &Ear, solids: &Solids) {
        let (mut voice, obstruction) = (self.new_voice(clip, kind), obstruction(&noise, ear, solids));
        voice.speed += noise.pitch_spread * (2.0 * self.random.f32() - 1.0);
        self.sounding.push(Sounding { voice, noise, age_ticks: 0, found_obstruction: obstruction, obstruction });
    }
}

impl Sounding {
    fn claim(&self, ear: &Ear) -> f32 {
        ear.gain(&self.noise, self.voice.kind) * 0.5_f32.powf(self.age_ticks as f32 / HALF_LIFE_TICKS)
    }
}

fn is_same(a: &Noise, b: &Noise) -> bool {
    let is_near = a.origin.zip(b.origin).map_or(a.origin == b.origin, |(a, b)| a.distance(b) < MERGING_UNITS);
    is_near && a.sound.file == b.sound.file
}
