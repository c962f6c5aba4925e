//! Where sound goes. A client works out what each sound is like at the player's ears, and speakers only mix.

/// The most voices that a [`Mix`] has.
pub const MAX_VOICES: usize = 48;

/// What a client plays sound on.
pub trait Speakers {
    /// Takes a WAV or Ogg Vorbis file, which may be a stranger's, and returns at once. The name is for a warning.
    fn add_clip(&mut self, name: &str, bytes: Vec<u8>) -> ClipId;

    /// Forgets a clip. The voices that have begun to play it go on.
    fn remove_clip(&mut self, clip: ClipId);

    /// Plays these voices and no others, and returns those of them that are over. A new one begins as soon as its
    /// clip is decoded, and is over if it cannot be. One that has been left out fades away.
    fn play(&mut self, mix: &Mix) -> Vec<VoiceId>;
}

/// Names a file that [`Speakers`] have been given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClipId(pub u64);

/// Names a [`Voice`] from one [`Mix`] to the next. It is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VoiceId(pub u64);

/// All that is heard at a moment.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mix {
    /// What is sounding.
    pub voices: Vec<Voice>,
    /// What all but music rings on in.
    pub echo: Echo,
    /// All but music is held where it is.
    pub is_paused: bool,
    /// The share of its amplitude that the whole keeps, from 0 to 1.
    pub gain: f32,
}

/// How a room rings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Echo {
    /// How long it takes to fall by 60 decibels.
    pub seconds: f32,
    /// How much of it there is, from 0 to 1.
    pub gain: f32,
}

/// One playing of a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Voice {
    /// Which it is.
    pub id: VoiceId,
    /// What it plays.
    pub clip: ClipId,
    /// How it begins and ends.
    pub kind: VoiceKind,
    /// How many times its own speed and pitch it begins at.
    pub speed: f32,
    /// The share of its amplitude that arrives, from 0 to 1.
    pub gain: f32,
    /// From -1 for the left ear alone to 1 for the right.
    pub pan: f32,
    /// How much of its treble is lost, from 0 to 1.
    pub dullness: f32,
}

/// How a [`Voice`] begins and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VoiceKind {
    /// It plays from its start to its end.
    Once,
    /// It fades in anywhere, and goes round.
    Loop,
    /// It fades in slowly at its start, and goes round.
    Music,
}

impl Voice {
    /// Just as its clip is.
    pub fn new(id: VoiceId, clip: ClipId, kind: VoiceKind) -> Self {
        Self { id, clip, kind, speed: 1.0, gain: 1.0, pan: 0.0, dullness: 0.0 }
    }
}
