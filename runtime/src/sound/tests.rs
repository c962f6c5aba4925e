//! From a match in virtual time, through the client and the mixer, to a buffer.

use std::{f32::consts::TAU, fs, path::Path};

use anyhow::{Error, Result};
use kira::backend::{Backend, Renderer};
use sconce_client::Bot;
use sconce_formats::SearchPath;
use sconce_game_tests::{Layout, Match, logged};
use sconce_net::Line;
use sconce_server::Server;
use sconce_shared::{ClientGame, Rules, TICKS_PER_SECOND, Trust};

use super::{Click, decode::decode, mixer::Mixer};

const RATE: u32 = 48_000;
/// What the usual volume keeps of full scale.
const USUAL_GAIN: f32 = 0.64;
/// The two notes of the test's sound.
const LOW_HZ: f32 = 200.0;
const HIGH_HZ: f32 = 4000.0;

/// A backend that mixes only when it is asked to.
struct Buffer(Option<Renderer>);

impl Backend for Buffer {
    type Settings = ();
    type Error = Error;

    fn setup((): (), _: usize) -> Result<(Self, u32)> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// A match whose player faces +X, with +Y to their left.
struct Studio {
    game: Match,
    mixer: Mixer<Buffer>,
}

/// What reached the left ear and the right.
struct Recording([Vec<f32>; 2]);

impl Studio {
    /// Where `sound/chord.wav` is a second of two notes.
    fn new(layout: &Layout) -> Self {
        Self::with_file(layout, "sound/chord.wav", chord())
    }

    fn with_file(layout: &Layout, name: &str, bytes: Vec<u8>) -> Self {
        let game = Match::new(Server::default(), layout.files().with(name, bytes), "test");
        Self { game, mixer: Mixer::new(()).unwrap() }
    }

    fn record(&mut self, seconds: f32) -> Recording {
        let ticks = (seconds * TICKS_PER_SECOND as f32) as u32;
        let mut samples = vec![0.0; (2 * ticks * RATE / TICKS_PER_SECOND) as usize];
        for tick in samples.chunks_mut((2 * RATE / TICKS_PER_SECOND) as usize) {
            self.game.run_ticks(1);
            self.game.player(0).client.hear(&mut self.mixer);
            self.mixer.clips.collect_all();
            let renderer = self.mixer.backend().0.as_mut().unwrap();
            renderer.on_start_processing();
            renderer.process(tick, 2);
        }
        Recording([0, 1].map(|ear| samples.iter().copied().skip(ear).step_by(2).collect()))
    }

    /// Once whatever has changed has had time to.
    fn settled(&mut self) -> Recording {
        self.record(1.0);
        self.record(0.25)
    }
}

impl Recording {
    /// The root mean square in each ear.
    fn levels(&self) -> [f32; 2] {
        self.0.each_ref().map(|ear| (ear.iter().map(|it| it * it).sum::<f32>() / ear.len() as f32).sqrt())
    }

    fn level(&self) -> f32 {
        self.levels().into_iter().fold(0.0, f32::hypot)
    }

    fn peak(&self) -> f32 {
        self.0.iter().flatten().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// The amplitude of one note in the left ear.
    fn note(&self, hz: f32) -> f32 {
        let turned = self.0[0].iter().zip(0..).map(|(&sample, index): (_, u32)| {
            glam::Vec2::from_angle(TAU * (hz * index as f32 / RATE as f32).fract()) * sample
        });
        2.0 * turned.sum::<glam::Vec2>().length() / self.0[0].len() as f32
    }

    fn brightness(&self) -> f32 {
        self.note(HIGH_HZ) / self.note(LOW_HZ)
    }
}

/// A mono file in one of WAV's encodings.
fn wav(encoding: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let format = [
        [encoding, 1].map(u16::to_le_bytes).concat(),
        [rate, rate * u32::from(bits / 8)].map(u32::to_le_bytes).concat(),
        [bits / 8, bits].map(u16::to_le_bytes).concat(),
    ];
    chunk(b"RIFF", &[b"WAVE".into(), chunk(b"fmt ", &format.concat()), chunk(b"data", data)].concat())
}

/// With 8 bits to a sample, as most of Quake II's have.
fn chord() -> Vec<u8> {
    let note = |hz: f32, index: u16| (TAU * (hz * f32::from(index) / 22_050.0).fract()).sin();
    let samples = (0..22_050).map(|index| (128.5 + 20.0 * (note(LOW_HZ, index) + note(HIGH_HZ, index))) as u8);
    wav(1, 22_050, 8, &Vec::from_iter(samples))
}

fn shipped(name: &str) -> Vec<u8> {
    sconce_data::FILES.iter().find(|(file, _)| *file == name).unwrap().1.into()
}

fn looping_at(place: [f64; 3]) -> Layout {
    Layout::field().point("target_speaker", place, &[("noise", "chord"), ("spawnflags", "1"), ("targetname", "it")])
}

#[test]
fn a_sound_is_louder_in_the_nearer_ear() {
    let mut studio = Studio::new(&looping_at([0.0, 200.0, 46.0]));
    let [left, right] = studio.settled().levels();
    assert!(left > 2.5 * right && right > 0.0, "{left} {right}");

    studio.game.player(0).run("setang 0 180");
    let [left, right] = studio.settled().levels();
    assert!(right > 2.5 * left, "{left} {right}");

    studio.game.player(0).run("setang 0 90");
    let [left, right] = studio.settled().levels();
    assert!((left / right - 1.0).abs() < 0.01, "{left} {right}");
}

#[test]
fn a_sound_is_quieter_and_duller_behind_a_wall() {
    let open = looping_at([200.0, 0.0, 46.0]);
    let walled = open.clone().block([96.0, -512.0, 0.0], [112.0, 512.0, 512.0]);
    let [open, walled] = [open, walled].map(|layout| Studio::new(&layout).settled());
    assert!((0.1..0.35).contains(&(walled.level() / open.level())), "{} {}", walled.level(), open.level());
    assert!(open.brightness() > 0.8 && walled.brightness() < 0.1, "{} {}", open.brightness(), walled.brightness());
}

#[test]
fn a_sound_is_dull_under_water() {
    let pool = Layout::default().block([-64.0, -64.0, 0.0], [64.0, 64.0, 256.0]).filled(0x20, 0);
    let layout = looping_at([200.0, 0.0, 46.0]).brush_entity("func_group", &[], pool);
    let heard = Studio::new(&layout).settled();
    assert!(heard.note(LOW_HZ) > 0.01 && heard.brightness() < 0.1, "{}", heard.brightness());
}

#[test]
fn a_hall_rings_for_longer_than_a_cell_and_a_field_does_not_ring() {
    let tail = |half_width: Option<f64>| {
        let mut layout = Layout::field();
        if let Some(w) = half_width {
            layout = layout.block([-w, -w, w], [w, w, w + 16.0]);
            for edge in [-w - 16.0, w] {
                layout = layout.block([edge, -w, 0.0], [edge + 16.0, w, w]).block([-w, edge, 0.0], [w, edge + 16.0, w]);
            }
        }
        let mut studio = Studio::new(&layout);
        studio.settled();
        studio.game.lua("PlaySound('chord')");
        studio.record(1.5);
        studio.record(0.25).level()
    };
    let [field, cell, hall] = [None, Some(80.0), Some(512.0)].map(tail);
    assert!(field == 0.0 && cell > 0.0 && hall > 5.0 * cell, "{field} {cell} {hall}");
}

#[test]
fn a_pause_holds_a_sound_where_it_is_and_the_music_goes_on() {
    let mut studio = Studio::new(&Layout::field());
    studio.game.lua("PlaySound('chord')");
    let level = studio.record(0.5).level();
    studio.mixer.set_paused(true);
    assert_eq!(studio.settled().level(), 0.0);
    studio.mixer.set_paused(false);
    assert!(studio.record(0.25).level() > 0.8 * level && level > 0.05);
    assert_eq!(studio.settled().level(), 0.0);

    let layout = Layout::field();
    let text = layout.text().replacen("\"worldspawn\"", "\"worldspawn\" \"music\" \"foundry\"", 1);
    let layout = layout.file("maps/test.map", &text);
    let mut studio = Studio::with_file(&layout, "music/foundry.ogg", shipped("music/foundry.ogg"));
    studio.mixer.set_paused(true);
    studio.record(2.0);
    assert!(studio.settled().level() > 0.005);
}

#[test]
fn a_loop_begins_and_ends_without_a_click() {
    let hum = (0..22_050_u16).flat_map(|index| ((8e3 * (TAU * f32::from(index) / 441.0).sin()) as i16).to_le_bytes());
    let hum = wav(1, 22_050, 16, &Vec::from_iter(hum));
    let mut studio = Studio::with_file(&looping_at([32.0, 0.0, 46.0]), "sound/chord.wav", hum);
    let [mut samples, _] = studio.record(1.5).0;
    studio.game.fire("it", 0.0);
    samples.extend(&studio.record(0.5).0[0]);
    let largest = |numbers: &mut dyn Iterator<Item = f32>| numbers.map(f32::abs).fold(0.0, f32::max);
    let (peak, step) =
        (largest(&mut samples.iter().copied()), largest(&mut samples.windows(2).map(|it| it[1] - it[0])));
    assert!(peak > 0.1 && step < 2.0 * peak * TAU * 50.0 / RATE as f32, "{peak} {step}");
    assert_eq!(studio.record(0.1).level(), 0.0);
}

#[test]
fn a_crowd_of_sounds_does_not_clip() {
    let mut studio = Studio::with_file(&Layout::field(), "sound/chord.wav", shipped("sound/effects/explosion.wav"));
    let mut peak = 0.0_f32;
    for _ in 0..20 {
        studio.game.lua("PlaySound('chord')");
        peak = peak.max(studio.record(0.025).peak());
    }
    assert!((0.3..USUAL_GAIN).contains(&peak), "{peak}");
}

#[test]
fn a_fight_in_the_arena_finds_every_file_and_does_not_clip() {
    let mut rules = Rules::default();
    rules.mode = "deathmatch".into();
    let mut game = Match::hosted(SearchPath::new(sconce_data::FILES), "crucible", rules, Line::default());
    for number in 0..8 {
        game.join(Trust::Remote);
        game.player(number).bot = Some(Bot::new(number as u64));
    }
    let heard = Studio { game, mixer: Mixer::new(()).unwrap() }.record(20.0);
    assert!(heard.level() > 0.02 && heard.peak() < USUAL_GAIN, "{} {}", heard.level(), heard.peak());
    assert_eq!(logged().iter().find(|line| line.contains("not played")), None);
}

#[test]
fn a_corrupt_file_is_one_warning() {
    let mut studio = Studio::with_file(&looping_at([32.0, 0.0, 46.0]), "sound/chord.wav", b"RIFF and so on".into());
    logged();
    studio.game.lua("PlaySound('chord')");
    assert_eq!(studio.settled().level(), 0.0);
    assert_eq!(logged(), ["sound/chord.wav is not played: it is not a PCM WAV or an Ogg Vorbis file"]);
}

#[test]
fn each_click_sounds_even_in_a_pause() {
    let mut studio = Studio::new(&Layout::field());
    studio.mixer.set_paused(true);
    for click in [Click::Move, Click::Accept, Click::Back] {
        assert_eq!(studio.settled().level(), 0.0);
        studio.mixer.click(click);
        assert!(studio.record(0.1).level() > 0.01, "{click:?}");
    }
}

#[test]
fn a_file_that_could_do_harm_is_refused_or_tamed() {
    let refusal = |bytes| decode(bytes).unwrap_err().to_string();
    assert!(refusal(wav(1, 22_050, 8, &[])).contains("no sound"));
    assert!(refusal(wav(1, 2_000_000, 8, &[0; 64])).contains("samples a second"));
    assert!(refusal(wav(1, 22_050, 8, &vec![0; super::decode::MAX_FRAMES + 2])).contains("longer than the limit"));

    let floats = [f32::NAN, f32::INFINITY, -1e30, 0.5].map(f32::to_le_bytes).concat();
    let frames = decode(wav(3, 22_050, 32, &floats)).unwrap().frames;
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.left)), [0.0, 1.0, -1.0, 0.5]);
}

#[test]
fn a_wav_with_any_byte_damaged_is_refused_or_is_no_longer_than_its_file() {
    let whole = wav(1, 22_050, 16, &[7; 24]);
    for (place, byte) in (0..whole.len()).flat_map(|place| [0, 1, 128, 255].map(|byte| (place, byte))) {
        let mut bytes = whole.clone();
        bytes[place] = byte;
        assert!(decode(bytes).ok().is_none_or(|sound| sound.num_frames() < whole.len()), "{byte} at {place}");
    }
}

#[test]
fn a_file_that_is_cut_short_plays_as_far_as_it_goes() {
    assert!((9000..11_000).contains(&decode(chord()[..11_000].into()).unwrap().num_frames()));
}

#[test]
fn every_shipped_sound_decodes_with_room_under_its_peak_and_no_click_between_its_ends() {
    let is_heard = |name: &str| name.starts_with("sound/") || name.starts_with("music/");
    let files = || sconce_data::FILES.iter().filter(|(name, _)| is_heard(name));
    assert!((1_000_000..1_900_000).contains(&files().map(|(_, bytes)| bytes.len()).sum::<usize>()));
    for (name, bytes) in files() {
        let samples = Vec::from_iter(decode(bytes.to_vec()).unwrap().frames.iter().map(|frame| frame.left));
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        // A click is a sharper bend than any within it.
        let bend =
            |samples: &[f32]| samples.windows(3).fold(0.0, |most, it| (it[0] - 2.0 * it[1] + it[2]).abs().max(most));
        let (seam, within) = (bend(&[&samples[samples.len() - 2..], &samples[..2]].concat()), bend(&samples));
        assert!((0.03..0.99).contains(&peak) && seam <= within, "{name}: {peak} {seam} {within}");
    }
}

#[test]
fn music_ends_where_it_begins() {
    let frames = decode(shipped("music/observatory.ogg")).unwrap().frames;
    assert!((frames[0] - frames[frames.len() - 1]).as_mono().left.abs() < 1e-6 && frames[0] != kira::Frame::ZERO);
}

#[test]
fn sounds_from_other_games_decode() {
    let Some(shared) = std::env::var_os("SCONCE_SHARED") else { return };
    let corpus = Path::new(&shared).join("corpus");
    let eight_bits = "librequake/sound/items/armor1.wav";
    for name in [eight_bits, "librequake/sound/doors/doormv1.wav", "models/gltf/kenney/blaster.ogg"] {
        let sound = decode(fs::read(corpus.join(name)).unwrap()).unwrap();
        assert!(sound.duration().as_secs_f32() > 0.1 && sound.frames.iter().any(|it| it.left > 0.1), "{name}");
    }
}
