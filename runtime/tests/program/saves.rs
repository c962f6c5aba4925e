//! Saving a game, and going on from it in another process.

use std::{fs, process::Command};

use sconce_game_tests::Layout;

use crate::sandbox::{Run, Sandbox};

/// Throws things about at random, by think and by timer.
const JUGGLER: &str = r#"
function OnLevelStart()
    state.throws = 0
    SetTimer(0.3, "Throw", 250)
end
function Throw(speed)
    local crates = FindByClass("misc_crate")
    crates[math.random(#crates)]:SetVelocity(vector.create(math.random(-50, 50), math.random(-50, 50), speed))
    state.throws += 1
    if state.throws % 4 == 0 then
        Spawn("misc_crate", { origin = vector.create(math.random(-300, 300), 400, 200) })
        Message("throw " .. state.throws)
    end
    SetTimer(0.2 + math.random(), "Throw", speed + 1)
end
function OnLevelThink()
    Players()[1]:SetHealth(100 + state.throws)
end
"#;

/// The player starts on a turntable, among a door, a train and a lift that never rest.
fn movers() -> Layout {
    let corner = |layout: Layout, name, next, origin| {
        layout.entity("path_corner", &[("targetname", name), ("target", next), ("origin", origin), ("wait", "0.3")])
    };
    let path = corner(corner(Layout::default().floor(), "a", "b", "200 -300 0"), "b", "a", "500 -200 90");
    path.start([40.0, 0.0, 41.0])
        .box_entity("func_rotating", &[("spawnflags", "1"), ("speed", "37")], [-96.0, -96.0, 0.0], [96.0, 96.0, 16.0])
        .box_entity("func_train", &[("target", "a")], [0.0, 0.0, 0.0], [128.0, 128.0, 16.0])
        .box_entity("func_door", &[("targetname", "gate"), ("wait", "0.4")], [300.0, 0.0, 0.0], [364.0, 16.0, 96.0])
        .box_entity("func_plat", &[("targetname", "gate")], [-400.0, 0.0, 0.0], [-272.0, 128.0, 100.0])
        .entity("func_timer", &[("target", "gate"), ("spawnflags", "1"), ("wait", "2"), ("random", "1")])
}

/// Crates fall on each other and on the movers, and a barrel goes off among them.
fn bodies() -> Layout {
    let places = ["-60 0 60", "-55 8 110", "-66 -4 170", "260 -240 80", "-340 60 140", "0 300 20", "10 310 70"];
    (places.iter().fold(movers(), |layout, origin| layout.entity("misc_crate", &[("origin", origin)])))
        .entity("misc_explobox", &[("origin", "60 330 1"), ("targetname", "barrel")])
        .entity("trigger_always", &[("target", "barrel"), ("delay", "6")])
}

/// Seeded random play, which ends with every button up: those are the player's, and no part of a save.
fn wander(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut script = format!("wait {}\n", random.u32(..100));
    for _ in 0..4 {
        let button = random.choice(["forward", "back", "jump", "crouch", "use", "attack"]).unwrap();
        let (pitch, yaw, ticks) = (random.f64() * 40.0, random.f64() * 360.0, random.u32(1..12));
        script += &format!("wait {}; setang {pitch} {yaw}; +{button}; wait {ticks}; -{button}\n", random.u32(..40));
    }
    script
}

#[track_caller]
fn assert_goes_on_alike(sandbox: &Sandbox, level: &str) {
    const LOOK: &str = "state; entities; progress\n";
    for seed in 0..3 {
        let rest = format!("{LOOK}wait 400; {LOOK}{}{LOOK}", wander(seed + 100));
        let saved = sandbox.play(level, &format!("{}save s\n{rest}", wander(seed))).succeeds();
        assert!(!saved.stderr().contains("error"), "{}", saved.stderr());
        let (saved, loaded) = (saved.json(), sandbox.play("", &format!("load s\n{rest}")).succeeds().json());
        assert_eq!(loaded, saved, "seed {seed}");
        assert_eq!(saved[3]["tick"].as_u64().unwrap(), saved[0]["tick"].as_u64().unwrap() + 400);
        assert_ne!(saved[1], saved[7], "nothing moved");
    }
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_did_on_the_shipped_level() {
    assert_goes_on_alike(&Sandbox::new(), "");
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_did_among_movers_bodies_and_scripts() {
    let sandbox = Sandbox::new();
    sandbox.write("maps/scripts.lua", JUGGLER);
    for (name, layout) in [("movers", movers()), ("bodies", bodies()), ("scripts", bodies())] {
        sandbox.write(&format!("maps/{name}.map"), layout.text());
        assert_goes_on_alike(&sandbox, &format!("maps/{name}.map"));
    }
}

#[test]
fn a_load_returns_to_the_very_tick_in_the_same_game_and_from_another_level() {
    let script = "setang 12.3 45.6; +forward; +jump; wait 13; -forward; -jump; save s; state
                  wait 50; load s; state; map orrery; wait 3; load S; state";
    let states = Sandbox::new().play("maps/yard.map", script).succeeds().json();
    assert_eq!([&states[1], &states[2]], [&states[0]; 2]);
}

#[test]
fn a_save_finds_its_level_from_any_folder_and_says_when_that_is_gone() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/maps/far.map", Layout::field().text());
    sandbox.write("maze.txt", "@..");
    for (level, name) in [("far --data mod", "far"), ("mod/maps/far.map", "far"), ("maze.txt", "maze")] {
        sandbox.play(level, &format!("save {name}")).succeeds();
        let mut elsewhere = sandbox.command(&format!("no-such-level --headless +load {name} +state"));
        assert_eq!(Run::of(elsewhere.current_dir(sandbox.path("maps"))).succeeds().json()[0]["map"], name);
    }
    fs::rename(sandbox.path("mod"), sandbox.path("moved")).unwrap();
    sandbox.run("--headless +load far").fails(1, &["far.sav", "far.map is gone", "--data"]);
    sandbox.run("--headless --data moved +load far").succeeds();
}

#[test]
fn a_damaged_save_is_refused_by_name_and_the_game_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.play("maps/yard.map", "save good").succeeds();
    let good = fs::read(sandbox.path("home/saves/good.sav")).unwrap();
    let with_byte = |index: usize, byte| [&good[..index], &[byte], &good[index + 1..]].concat();
    let script = |load| format!("+forward; wait 9\n{load}\nwait 9; state");
    let undisturbed = sandbox.play("maps/yard.map", &script("")).succeeds().json();
    for (bytes, saying) in [
        (Vec::new(), "cut short"),
        (good[..good.len() - 7].into(), "cut short, by 7 bytes"),
        (with_byte(good.len() / 2, !good[good.len() / 2]), "checksum"),
        (with_byte(8, 9), "newer Sconce"),
        (b"{ \"classname\" \"worldspawn\" }".into(), "not a Sconce save"),
    ] {
        sandbox.write("home/saves/bad.sav", bytes);
        let run = sandbox.play("maps/yard.map", &script("load bad")).fails(1, &["script.cfg:2", "bad.sav", saying]);
        assert_eq!(run.json(), undisturbed);
        assert_eq!(sandbox.run("--headless +load bad +state").fails(1, &["bad.sav", saying]).stdout(), "");
        assert!(sandbox.run("--headless +saves").succeeds().stdout().contains(saying));
    }
    sandbox.run("--headless +load absent").fails(1, &["no save called \"absent\""]);
}

#[test]
fn a_save_with_a_field_from_a_later_version_still_loads() {
    let sandbox = Sandbox::new();
    let saved = sandbox.play("maps/yard.map", "wait 5; save s; state").succeeds().json();
    let file = fs::read(sandbox.path("home/saves/s.sav")).unwrap();
    let mut contents: ciborium::Value = ciborium::from_reader(&file[20..]).unwrap();
    contents.as_map_mut().unwrap().insert(0, ("thumbnail".into(), [1u8, 2, 3][..].into()));
    let mut body = Vec::new();
    ciborium::into_writer(&contents, &mut body).unwrap();
    let lengths = [body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
    sandbox.write("home/saves/s.sav", [&file[..12], lengths.as_flattened(), &body].concat());
    assert_eq!(sandbox.run("--headless +load s +state").succeeds().json(), saved);
}

#[test]
#[cfg(unix)]
fn a_save_that_cannot_be_written_leaves_the_old_one_whole() {
    let sandbox = Sandbox::new();
    let saved = sandbox.play("", "wait 5; save s; state").succeeds().json();
    // A limit on the size of files stands in for a full disk.
    let limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" --headless +wait 50 +save s +state";
    let mut shell = Command::new("sh");
    shell.args(["-c", limited, env!("CARGO_BIN_EXE_sconce")]).env("SCONCE_HOME", sandbox.path("home"));
    assert_eq!(Run::of(&mut shell).fails(1, &["cannot save \"s\"", "s.sav"]).json().len(), 1);
    assert_eq!(sandbox.run("--headless +load s +state").succeeds().json(), saved);
    assert_eq!(fs::read_dir(sandbox.path("home/saves")).unwrap().count(), 2);
}

#[test]
fn a_name_is_never_a_path() {
    let sandbox = Sandbox::new();
    let names = ["../up", "/root", "a\\b", "..", "con", "c:d", "my tower", "ünï", "100%2f"];
    let script: String = names.iter().map(|name| format!("wait; save '{name}'; load '{name}'\n")).collect();
    let run = sandbox.play("maps/yard.map", &(script + "saves")).succeeds();
    for name in names {
        assert!(run.stdout().lines().any(|line| line.starts_with(&format!("{name:24}  yard, "))), "{}", run.stdout());
    }
    assert_eq!(fs::read_dir(sandbox.path("home")).unwrap().count(), 1);
    assert_eq!(fs::read_dir(sandbox.path("home/saves")).unwrap().count(), names.len() + 1);
    for name in ["''", &"x".repeat(81), "a\u{1b}b"] {
        sandbox.play("maps/yard.map", &format!("save {name}")).fails(1, &["a save's name"]);
    }
}

#[test]
fn each_level_is_saved_as_it_begins_and_a_new_game_spares_the_last_ones_progress() {
    let sandbox = Sandbox::new();
    let exit = [("targetname", "exit"), ("map", "yard")];
    sandbox.write("maps/first.map", Layout::field().entity("target_changelevel", &exit).text());
    sandbox.play("maps/first.map", "give key_blue_key; fire exit; wait 20").succeeds();
    sandbox.play("maps/first.map", "wait 20").succeeds();
    let seen = sandbox.play("", "load auto; state; progress; load auto-start; state; progress").succeeds().json();
    assert_eq!((&seen[0]["map"], &seen[1]["items"]["key_blue_key"]), (&"yard".into(), &1.into()));
    assert_eq!((&seen[2]["map"], &seen[2]["tick"]), (&"first".into(), &0.into()));
    assert!(seen[3]["items"]["key_blue_key"].is_null());
}

#[test]
#[cfg(target_os = "linux")]
fn a_headless_game_leaves_the_players_own_folders_alone_unless_it_is_told_to_save() {
    let sandbox = Sandbox::new();
    let run = |arguments| {
        let mut command = sandbox.command(arguments);
        command.env_remove("SCONCE_HOME").env("XDG_DATA_HOME", sandbox.path("user"));
        Run::of(command.env("XDG_CONFIG_HOME", sandbox.path("user"))).succeeds()
    };
    run("maps/yard.map --headless +set skill 2 +bind x quit +wait 2");
    assert!(!sandbox.path("user").exists());
    run("maps/yard.map --headless +save mine");
    assert!(sandbox.path("user/sconce/saves/mine.sav").is_file());
}
