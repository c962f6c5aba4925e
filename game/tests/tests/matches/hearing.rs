//! What a player hears.

use std::collections::{BTreeMap, BTreeSet};

use sconce_formats::{Contents, MemoryFiles};
use sconce_game_tests::{Layout, Match, assert_near, logged};
use sconce_server::Server;
use sconce_shared::{
    ClientGame, ClipId, MAX_VOICES, Mix, ServerGame, Speakers, TICKS_PER_SECOND, Voice, VoiceId, VoiceKind,
};

use crate::remote::rules;

/// How many hearings a sound that is played once lasts.
const LENGTH: u32 = 20;

/// Speakers that only take notes.
#[derive(Default)]
struct Notes {
    /// By id, without their folder and ending. One that has been removed is `None`.
    clips: Vec<Option<String>>,
    ages: BTreeMap<VoiceId, u32>,
    begun: Vec<String>,
    mix: Mix,
}

impl Speakers for Notes {
    fn add_clip(&mut self, name: &str, _: Vec<u8>) -> ClipId {
        self.clips.push(Some(name.trim_start_matches("sound/").trim_end_matches(".wav").into()));
        ClipId(self.clips.len() as u64 - 1)
    }

    fn remove_clip(&mut self, clip: ClipId) {
        self.clips[clip.0 as usize].take().unwrap();
    }

    fn play(&mut self, mix: &Mix) -> Vec<VoiceId> {
        self.mix = mix.clone();
        for voice in &mix.voices {
            assert!(
                [voice.gain, voice.dullness, voice.pan.abs()].iter().all(|it| (0.0..=1.0).contains(it)),
                "{voice:?}"
            );
            let age = self.ages.entry(voice.id).or_default();
            self.begun.extend((*age == 0).then(|| self.clips[voice.clip.0 as usize].clone().unwrap()));
            *age += 1;
        }
        let over = mix.voices.iter().filter(|voice| voice.kind == VoiceKind::Once && self.ages[&voice.id] >= LENGTH);
        over.map(|voice| voice.id).collect()
    }
}

struct Listener {
    game: Match,
    notes: Notes,
}

/// A level's files, with the shipped sounds.
fn files(layout: &Layout) -> MemoryFiles {
    let sounds = sconce_data::FILES.iter().filter(|(name, _)| name.starts_with("sound/") || name.starts_with("music/"));
    sounds.fold(layout.files(), |files, (name, bytes)| files.with(name, *bytes))
}

impl Listener {
    fn on(layout: &Layout) -> Self {
        let mut listener = Self { game: Match::new(Server::default(), files(layout), "test"), notes: Notes::default() };
        listener.listen(0.1);
        listener
    }

    /// What begins in this time.
    fn listen(&mut self, seconds: f64) -> Vec<String> {
        for _ in 0..(seconds * f64::from(TICKS_PER_SECOND)).round() as u32 {
            self.game.run_ticks(1);
            self.game.player(0).client.hear(&mut self.notes);
        }
        std::mem::take(&mut self.notes.begun)
    }

    /// The same after some console commands, but for footsteps.
    fn after(&mut self, commands: &str, seconds: f64) -> Vec<String> {
        self.game.player(0).run(commands);
        self.listen(seconds).into_iter().filter(|name| !name.starts_with("footsteps/")).collect()
    }

    fn voice(&self, name: &str) -> Option<Voice> {
        let is_named = |voice: &&Voice| self.notes.clips[voice.clip.0 as usize].as_deref() == Some(name);
        self.notes.mix.voices.iter().find(is_named).copied()
    }
}

fn with_hum(layout: Layout, place: [f64; 3]) -> Layout {
    layout.point("target_speaker", place, &[("noise", "ambience/hum"), ("spawnflags", "1"), ("targetname", "hum")])
}

/// The text of a field whose `worldspawn` has a key.
fn field_with(key: &str, value: &str) -> String {
    Layout::field().text().replacen("\"worldspawn\"", &format!("\"worldspawn\" \"{key}\" \"{value}\""), 1)
}

#[test]
fn a_sound_carries_as_far_as_its_attenuation_says() {
    let gain = |distance, attenuation| {
        let keys = [("noise", "world/ignite"), ("attenuation", attenuation), ("targetname", "it")];
        let mut listener = Listener::on(&Layout::field().point("target_speaker", [distance, 0.0, 46.0], &keys));
        listener.game.fire("it", 0.0);
        listener.listen(0.1);
        listener.voice("world/ignite").map(|voice| voice.gain)
    };
    assert_eq!([gain(80.0, "1"), gain(4000.0, "-1")], [Some(1.0); 2]);
    assert_near!(gain(1080.0, "1").unwrap(), gain(580.0, "2").unwrap(), 0.001);
    assert!(gain(1900.0, "1").is_some_and(|gain| gain < 0.05));
    assert_eq!([gain(2080.0, "1"), gain(750.0, "3")], [None; 2]);
}

#[test]
fn a_loop_sounds_while_it_is_on_and_in_earshot() {
    let mut listener = Listener::on(&with_hum(Layout::field(), [100.0, 0.0, 46.0]));
    assert_eq!(listener.listen(2.0), [""; 0]);
    assert_eq!(listener.voice("ambience/hum").unwrap().kind, VoiceKind::Loop);
    listener.after("setpos 900 0 24", 0.1);
    assert_eq!(listener.voice("ambience/hum"), None);
    assert_eq!(listener.after("setpos 0 0 24", 0.1), ["ambience/hum"]);
    listener.game.fire("hum", 0.1);
    listener.listen(0.1);
    assert_eq!(listener.voice("ambience/hum"), None);
}

#[test]
fn a_pillar_muffles_less_than_a_shut_door_which_is_heard_to_open() {
    let open = with_hum(Layout::field(), [200.0, 0.0, 46.0]);
    let gain = |listener: &Listener| listener.voice("ambience/hum").unwrap().gain;
    let clear = gain(&Listener::on(&open));
    let round = gain(&Listener::on(&open.clone().block([88.0, -16.0, 0.0], [120.0, 16.0, 512.0])));
    let keys = [("targetname", "door"), ("angle", "-2"), ("speed", "2000"), ("wait", "-1")];
    let mut listener = Listener::on(&open.box_entity("func_door", &keys, [96.0, -512.0, 0.0], [112.0, 512.0, 512.0]));
    let shut = gain(&listener);
    assert!(shut < 0.5 * round && round < 0.9 * clear, "{shut} {round} {clear}");

    listener.game.fire("door", 0.0);
    let gains = Vec::from_iter((0..60).map(|_| (listener.listen(0.025), gain(&listener)).1));
    assert!(gains.windows(2).all(|pair| (1.0..1.2).contains(&(pair[1] / pair[0]))), "{gains:?}");
    assert_near!(gains[59], clear, 0.01);
}

#[test]
fn movers_are_heard_to_start_run_and_stop() {
    let heard = |class, keys: &[(&str, &str)]| {
        let keys = [keys, &[("targetname", "it"), ("wait", "0.5")]].concat();
        let mut listener =
            Listener::on(&Layout::field().box_entity(class, &keys, [96.0, 0.0, 0.0], [160.0, 64.0, 64.0]));
        listener.game.fire("it", 0.0);
        let mut heard = listener.listen(5.0);
        assert_eq!(listener.notes.mix.voices, []);
        heard.iter_mut().for_each(|name| *name = name.replace("movers/", ""));
        heard
    };
    assert_eq!(heard("func_door", &[]), ["door_run", "door_start", "door_stop"].repeat(2));
    assert_eq!(heard("func_plat", &[]), ["lift_run", "lift_start", "lift_stop"]);
    assert_eq!(heard("func_button", &[]), ["button"]);
    assert_eq!(heard("func_door", &[("sounds", "1")]), [""; 0]);
}

#[test]
fn the_player_is_heard_to_jump_land_wade_suffer_and_die() {
    let pool = Layout::default().block([200.0, -64.0, 0.0], [400.0, 64.0, 40.0]).filled(Contents::WATER.bits(), 0);
    let mut listener = Listener::on(&pool.floor().start([0.0, 0.0, 24.0]));
    assert_eq!(listener.after("+jump", 1.0), ["player/jump", "player/land"]);
    assert_eq!(listener.after("-jump; +forward", 0.9), ["effects/splash"]);
    listener.after("-forward; setpos 0 0 24", 1.0);
    // Alone, a player begins again without ever lying dead.
    listener.game.server.set_rules(rules("coop"));
    listener.game.change_level("test");
    listener.listen(0.5);
    for (damage, sound) in [(10, "player/pain"), (1000, "player/death")] {
        listener.game.lua(&format!("Players()[1]:Damage({damage})"));
        assert_eq!(listener.listen(0.5), [sound]);
    }
}

#[test]
fn a_floor_sounds_as_its_material_says_or_else_as_its_name_suggests() {
    let steps = |layout: Layout| {
        let mut listener = Listener::on(&layout);
        listener.game.player(0).run("+forward");
        let steps = listener.listen(3.0);
        assert!(steps.len() > 6 && steps.windows(2).all(|pair| pair[0] != pair[1]), "{steps:?}");
        let grounds = steps.iter().map(|name| name.replace("footsteps/", "").replace(char::is_numeric, ""));
        Vec::from_iter(grounds.collect::<BTreeSet<_>>()).join(" ")
    };
    let floor = |texture| Layout::field().textured(texture);
    assert_eq!(["sandstone", "works/Iron_Grate", "plate"].map(floor).map(steps), ["stone", "grate", "metal"]);
    assert_eq!(steps(floor("plate").file("materials/a.mat", "plate:\n footsteps wood")), "wood");

    let (min, max) = ([400.0, -64.0, 0.0], [2000.0, 64.0, 8.0]);
    let deck = Layout::default().block(min, max);
    assert_eq!(steps(floor("dirt").brush_entity("func_wall", &[], deck.clone().textured("planks"))), "earth wood");
    assert_eq!(
        steps(floor("dirt").brush_entity("func_group", &[], deck.filled(Contents::WATER.bits(), 0))),
        "earth water"
    );
}

#[test]
fn an_explosion_is_heard() {
    let mut listener =
        Listener::on(&Layout::field().point("target_explosion", [500.0, 0.0, 46.0], &[("targetname", "it")]));
    listener.game.fire("it", 0.0);
    assert_eq!(listener.listen(0.2), ["effects/explosion"]);
}

#[test]
fn the_loudest_sounds_are_kept_when_there_are_too_many() {
    let layout = (0..100).fold(Layout::field(), |layout, index| with_hum(layout, [300.0, f64::from(index), 46.0]));
    let flame = [("noise", "world/flame"), ("spawnflags", "1")];
    let mut listener = Listener::on(&layout.point("target_speaker", [100.0, 0.0, 46.0], &flame));
    listener
        .game
        .lua("for i = 0, 99 do PlaySound('world/ignite', vector.create(i % 10 * 130, i // 10 * 130, 200)) end");
    listener.game.lua("PlaySound('world/receiver')");
    listener.listen(0.1);
    assert!((MAX_VOICES - 1..=MAX_VOICES).contains(&listener.notes.mix.voices.len()));
    assert!(listener.voice("world/flame").is_some() && listener.voice("world/receiver").is_some());
}

#[test]
fn a_missing_file_is_one_warning() {
    let mut listener = Listener::on(&Layout::field());
    logged();
    for _ in 0..2 {
        listener.game.lua("PlaySound('absent') PlaySound('../maps/test.map')");
        assert_eq!(listener.listen(0.2), [""; 0]);
        listener.game.change_level("test");
        listener.listen(0.1);
    }
    let warnings = Vec::from_iter(logged().into_iter().filter(|line| line.contains("not played")));
    let wrong = "sound/../maps/test.map is not played: a sound must be a .wav or an .ogg";
    assert_eq!(warnings, ["sound/absent.wav is not played: no game folder has it", wrong]);
}

#[test]
fn music_goes_on_into_a_level_that_has_the_same_and_all_else_stops() {
    let layout = (Layout::field().file("music/track07.ogg", "seven").file("music/own.wav", "own"))
        .file("maps/test.map", &field_with("music", "foundry"))
        .file("maps/old.map", &field_with("sounds", "7"))
        .file("maps/own.map", &field_with("music", "Own"))
        .file("maps/quiet.map", &field_with("sounds", "0"));
    let mut listener = Listener::on(&layout);
    let music = listener.voice("music/foundry.ogg").unwrap();
    listener.game.lua("PlaySound('world/receiver')");
    assert_eq!(listener.listen(0.1), ["world/receiver"]);
    listener.game.change_level("test");
    listener.listen(0.025);
    assert_eq!(listener.notes.mix.voices, [music]);

    for (level, track) in [("old", "music/track07.ogg"), ("own", "music/own")] {
        listener.game.change_level(level);
        assert_eq!((listener.listen(0.1), listener.notes.mix.voices.len()), (vec![track.into()], 1));
    }
    listener.game.change_level("quiet");
    listener.listen(0.1);
    assert_eq!(listener.notes.mix.voices, []);
    assert_eq!(Vec::from_iter(listener.notes.clips.iter().flatten()), ["music/own"]);
}

#[test]
fn what_nobody_listened_to_is_not_played_later() {
    let mut listener = Listener::on(&Layout::field());
    listener.game.lua("PlaySound('world/receiver')");
    listener.game.run_seconds(2.0);
    assert_eq!(listener.listen(0.5), [""; 0]);
}

#[test]
fn a_demo_is_heard_but_not_what_a_seek_passes_over() {
    let mut listener = Listener::on(&with_hum(Layout::field(), [100.0, 0.0, 46.0]));
    listener.game.player(0).client.set_recording(true);
    for name in ["ignite", "respawn", "receiver"] {
        listener.listen(1.0);
        listener.game.lua(&format!("PlaySound('world/{name}')"));
    }
    listener.listen(1.0);
    let client = &mut listener.game.player(0).client;
    client.set_recording(false);
    let parts = client.take_recording();
    client.play_demo(parts).unwrap();

    assert_eq!(listener.listen(1.3), ["ambience/hum", "world/ignite"]);
    assert_eq!(listener.after("demo_seek 2.5", 0.1), ["ambience/hum"]);
    assert_eq!(listener.voice("world/ignite"), None);
    assert_eq!(listener.listen(1.0), ["world/receiver"]);
    assert_eq!(listener.after("demo_seek 1.5", 1.0), ["ambience/hum", "world/respawn"]);
    listener.after("demo_pause", 0.1);
    assert!(listener.notes.mix.is_paused);
}
