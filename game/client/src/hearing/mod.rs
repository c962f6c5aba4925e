//! What the player hears.
//!
//! Whatever makes a noise puts it in the visit's [`Noises`]. Each hearing turns those, the level's loops and its music
//! into one [`Mix`], with every voice as loud, as far to the side and as dull as it is at the player's ears.

mod clips;
mod ear;
mod footsteps;
mod movers;
mod noises;
mod player;
mod room;
mod voices;
mod walls;

use sconce_shared::{Mix, Shape, Speakers, TICKS_PER_SECOND, Tick, Voice, VoiceKind};

use self::clips::Clips;
use self::ear::Ear;
use self::footsteps::Footsteps;
use self::movers::Movers;
use self::noises::Noise;
pub(crate) use self::noises::Noises;
use self::player::Player;
use self::room::Room;
use self::voices::Voices;
use crate::Client;
use crate::source::Source;
use crate::visit::Visit;

/// After a longer gap, such as a seek or a stall, what was missed is not played all at once.
const MAX_GAP_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;

/// What lasts from one level to the next.
#[derive(Default)]
pub(crate) struct Hearing {
    clips: Clips,
    voices: Voices,
    music: Option<Voice>,
    watch: Option<Watch>,
}

/// What is followed through one visit, to hear how it changes.
struct Watch {
    /// The last that was heard.
    tick: Tick,
    player: Player,
    movers: Movers,
    footsteps: Footsteps,
    room: Room,
}

impl Client {
    pub(crate) fn play_sound(&mut self, speakers: &mut dyn Speakers) {
        puffin::profile_function!();
        let (look, preferences, hearing) = (self.look(), &self.controls.preferences, &mut self.hearing);
        let mut mix = Mix::default();
        mix.gain = gain_of(preferences.volume);
        mix.is_paused = matches!(&self.source, Source::Demo(playback) if playback.is_paused);
        if let Some(visit) = &mut self.visit {
            hearing.follow(visit, matches!(self.source, Source::Demo(_)), speakers);
            hearing.listen(visit, &Ear::new(visit, look), speakers, &mut mix);
            hearing.music.iter_mut().for_each(|music| music.gain = gain_of(preferences.music_volume));
            mix.voices.extend(hearing.music);
        } else {
            hearing.music = None;
        }
        hearing.voices.forget(&speakers.play(&mix));
    }
}

impl Hearing {
    /// Begins anew wherever the visit does not go on from what was last heard.
    fn follow(&mut self, visit: &mut Visit, is_demo: bool, speakers: &mut dyn Speakers) {
        let is_new = visit.noises.is_first_hearing();
        if is_new {
            self.clips.renew(&*visit.files, speakers);
            self.choose_music(visit, speakers);
            self.watch = Some(Watch::new(visit));
        }
        let Some(watch) = &mut self.watch else { return };
        let has_skipped = visit.tick().0.abs_diff(watch.tick.0) > MAX_GAP_TICKS;
        if has_skipped || (is_new && is_demo) {
            visit.noises.clear();
            (watch.player, watch.movers) = (Player::new(visit), Movers::new(visit));
        }
        if is_new || (has_skipped && is_demo) {
            self.voices.clear();
        }
    }

    /// If it is the track that is playing, that goes on.
    fn choose_music(&mut self, Visit { level, files, .. }: &Visit, speakers: &mut dyn Speakers) {
        let clip = level.music(&**files).and_then(|name| self.clips.get(&name, &**files, speakers));
        if self.music.map(|music| music.clip) != clip {
            self.music = clip.map(|clip| self.voices.new_voice(clip, VoiceKind::Music));
        }
    }

    fn listen(&mut self, visit: &mut Visit, ear: &Ear, speakers: &mut dyn Speakers, mix: &mut Mix) {
        let Some(watch) = &mut self.watch else { return };
        let ticks = visit.tick().0.saturating_sub(std::mem::replace(&mut watch.tick, visit.tick()).0);
        let mut noises = std::mem::take(&mut visit.noises.waiting);
        watch.player.follow(visit, &mut noises);
        let steps = std::mem::take(&mut visit.noises.steps).into_iter();
        noises.extend(steps.filter_map(|step| watch.footsteps.noise(step, ear, visit)));

        let mut clip_of = |file: &str| self.clips.get(file, &*visit.files, speakers);
        // Bodies change only from tick to tick, and there may be thousands.
        if ticks > 0 {
            let mut loops = loops_of_bodies(visit);
            watch.movers.follow(visit, ear, &mut noises, &mut loops);
            self.voices.keep_looping(loops, ear, &visit.solids, &mut clip_of);
            self.voices.age(ticks, ear, &visit.solids);
            watch.room.probe(ear, &visit.solids);
        }
        noises.into_iter().for_each(|noise| self.voices.begin(noise, ear, &visit.solids, &mut clip_of));
        mix.voices = self.voices.as_heard(ear);
        mix.echo = watch.room.echo(ear);
    }
}

impl Watch {
    fn new(visit: &Visit) -> Self {
        Self {
            // So that the first hearing finds the loops, even in a demo that is paused.
            tick: visit.steps[0].tick,
            player: Player::new(visit),
            movers: Movers::new(visit),
            footsteps: Footsteps::new(visit),
            room: Room::default(),
        }
    }
}

fn loops_of_bodies(visit: &Visit) -> Vec<Noise> {
    let (bodies, ticks) = (visit.solids.bodies(), visit.body_ticks());
    let looping = bodies.at(ticks).filter(|(_, body)| body.is_present).filter_map(|(id, body)| {
        let sound = if let Shape::Sound(sound) = &body.shape { sound } else { body.hum.as_ref()? };
        Some(Noise::new(sound.clone(), Some(bodies.pose(body, ticks).origin.as_vec3())).made_by(id))
    });
    looping.collect()
}

/// Squared, so that each part of a slider changes the loudness about as much.
fn gain_of(volume: f32) -> f32 {
    volume.clamp(0.0, 1.0).powi(2)
}
