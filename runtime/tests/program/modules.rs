//! Game modules: the example mod, built as its author would build it, and libraries that must be refused.

use std::{
    env::{
        self,
        consts::{DLL_PREFIX, DLL_SUFFIX},
    },
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use glam::Vec3;
use sconce_module::boundary::Fingerprint;

use crate::{
    profile,
    sandbox::{Live, Run, Sandbox, mean, vector},
    served::Served,
};

fn library_name() -> String {
    format!("{DLL_PREFIX}sconce_game{DLL_SUFFIX}")
}

/// A copy of game/mods/wisps. It stays in the target folder, as the first build of what it depends on takes minutes.
struct Wisps(PathBuf);

impl Wisps {
    fn copy() -> Self {
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let copy = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("wisps"));
        for name in ["Cargo.toml", "src/lib.rs", "src/wisp.rs", "src/effects.rs", "maps/wisps.map"] {
            fs::create_dir_all(copy.0.join(name).parent().unwrap()).unwrap();
            fs::copy(repository.join("game/mods/wisps").join(name), copy.0.join(name)).unwrap();
        }
        fs::copy(repository.join("Cargo.lock"), copy.0.join("Cargo.lock")).unwrap();
        copy.edit("Cargo.toml", r#""../../module""#, &format!("{:?}", repository.join("game/module")));
        copy.edit("Cargo.toml", "opt-level = 2", "opt-level = 0");
        copy.rebuild_with(&[]);
        copy
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.0.join(name)).unwrap();
        assert!(text.contains(old), "{name} has no {old:?}");
        fs::write(self.0.join(name), text.replace(old, new)).unwrap();
    }

    fn rebuild_with(&self, edits: &[(&str, &str)]) {
        // Some systems copy a file's time with it, and cargo goes by that.
        self.edit("src/wisp.rs", "\n", "\n");
        edits.iter().for_each(|(old, new)| self.edit("src/wisp.rs", old, new));
        let mut cargo = Command::new(env!("CARGO"));
        Run::of(cargo.args(["build", "--offline", "--target-dir", "target"]).current_dir(&self.0)).succeeds();
    }

    fn command(&self, sandbox: &Sandbox, arguments: &str) -> Command {
        let mut command = sandbox.command(arguments);
        command.arg("--game").arg(&self.0);
        command
    }
}

/// One test, since there is one copy.
#[test]
fn the_example_mod_is_played_changed_and_restarted() {
    let (sandbox, wisps) = (Sandbox::new(), Wisps::copy());
    the_tools_know_its_class(&sandbox, &wisps);
    guests_of_a_restarted_server_come_back(&sandbox, &wisps);

    let mut command = wisps.command(&sandbox, "wisps --headless --size 48x27 --profile-out a.puffin");
    let mut game = Live::start(command.stderr(fs::File::create(sandbox.path("log")).unwrap()));
    game.state_after("wait 8; screenshot a.exr");
    let Vec3 { x: red, y: green, .. } = mean(&sandbox.picture("a.exr"));
    assert!(green > 1.2 * red, "its effect should light the room green: {red}, {green}");

    let touch = "setpos 0 0 25; wait 3";
    let thrown = game.state_after(touch);
    assert!(vector(&thrown["velocity"]).z > 400.0 && thrown["message"] == "A wisp lifts you (1)", "{thrown}");
    let before = game.state_after("setpos -100 50 25; setang 10 33; wait 77; developer 1");

    wisps.rebuild_with(&[("Vec3::Z * self.speed", "Vec3::Z * self.speed / 2.0"), ("lifts you", "nudges you")]);
    assert_eq!(game.state_after("game_restart"), before);
    let nudged = game.state_after(touch);
    assert!((150.0..250.0).contains(&vector(&nudged["velocity"]).z), "{nudged}");
    assert_eq!(nudged["message"], "A wisp nudges you (2)", "the wisp should remember");

    // A field with no default cannot be read from the save, and so the last module plays on.
    let panics = ("me.emit(", "assert_eq!(self.mood, 1, \"a sulky wisp\"); me.emit(");
    wisps.rebuild_with(&[("lifts: u32,", "lifts: u32, mood: u8,"), ("lifts: 0", "lifts: 0, mood: 0"), panics]);
    game.state_after("setpos -100 50 25; wait 77; game_restart");
    sandbox.comes_to_say("log", "the state of misc_wisp");
    assert_eq!(game.state_after(touch)["message"], "A wisp nudges you (3)");

    // Nor does a library that is half written end the game.
    let library = wisps.0.join("target/debug").join(library_name());
    let whole = fs::read(&library).unwrap();
    fs::write(wisps.0.join(library_name()), &whole[..whole.len() / 2]).unwrap();
    game.state_after("setpos -100 50 25; wait 77; game_restart");
    fs::remove_file(wisps.0.join(library_name())).unwrap();
    sandbox.comes_to_say("log", "cut short");
    assert_eq!(game.state_after(touch)["message"], "A wisp nudges you (4)");

    game.send("quit");
    assert_eq!(game.ends(), Some(1));
    let tracks = profile::tracks(&profile::read(&sandbox, "a.puffin"));
    assert!(
        tracks.iter().any(|(name, scopes)| name.starts_with("module") && scopes.iter().any(|it| it.contains("tick")))
    );

    let mut sulking = wisps.command(&sandbox, "wisps --headless +noclip +noclip +setpos 0 0 25 +wait 3");
    Run::of(&mut sulking).fails(101, &["noclip is on", "a sulky wisp", "wisp.rs", "crash-"]);
}

fn the_tools_know_its_class(sandbox: &Sandbox, wisps: &Wisps) {
    let problems = |mut command: Command| Run::of(&mut command).succeeds().json()[0][0]["problems"].to_string();
    assert_eq!(problems(wisps.command(sandbox, "check wisps --json")), "[]");
    // Its folder as content alone, with the library in it, runs none of its code.
    let mut without = sandbox.command("check wisps --json --data");
    without.arg(&wisps.0);
    assert!(problems(without).contains("misc_wisp"));

    Run::of(&mut wisps.command(sandbox, "editor-setup game")).succeeds();
    assert!(sandbox.text("game/classes.md").contains("misc_wisp"));
    assert!(sandbox.text("game/trenchbroom/Sconce/GameEngineProfiles.cfg").contains("--game"));
}

fn guests_of_a_restarted_server_come_back(sandbox: &Sandbox, wisps: &Wisps) {
    let mut command = wisps.command(sandbox, "serve wisps --bind 127.0.0.1:0 --mode coop +cheats on");
    let mut console = Live::start(command.stderr(std::process::Stdio::null()));
    let address = console.answer("").strip_prefix("Join with: sconce +connect ").unwrap().into();
    let mut server = Served { console, address, sandbox: Sandbox::new() };
    let visit = |server: &Served, script| server.visit(&server.sandbox, "name Ada", script);

    // The guest has no module, and is sent none.
    let mut guest = server.sandbox.start(&format!("--headless +name Ada +connect {}", server.address), "guest");
    let stood = guest.state_after("setpos -100 50 25; wait 40")["origin"].clone();
    server.console.answer("developer 1; game_restart; echo done");
    server.sandbox.comes_to_say("guest", "its game is restarting");
    assert_eq!(visit(&server, "wait 4; state").succeeds().json()[0]["origin"], stood);
}

#[test]
fn a_module_that_does_not_fit_is_refused_and_says_why() {
    let sandbox = Sandbox::new();
    // It has no second entry point, so getting past the fingerprint would be another error.
    let source = r#"#[unsafe(no_mangle)]
        extern "C" fn sconce_module_fingerprint() -> *const std::ffi::c_char {
            std::ffi::CString::new(std::fs::read("fingerprint").unwrap()).unwrap().into_raw()
        }"#;
    let library = format!("mod/{}", library_name());
    let build = |source: &str| {
        sandbox.write("mod/sconce_game.rs", source);
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        Run::of(rustc.args(["--crate-type=cdylib", "sconce_game.rs"]).current_dir(sandbox.path("mod"))).succeeds();
    };
    let play = || sandbox.run("maps/yard.map --headless --game mod");
    play().fails(1, &["there is no mod"]);
    sandbox.write("mod/maps/a.map", "");
    play().fails(1, &["cargo build", "--data"]);

    build(source);
    let own = Fingerprint::own;
    for (theirs, words) in [
        (Fingerprint { api: "0 of Sconce 0.0.1".into(), ..own() }, "for API 0 of Sconce 0.0.1"),
        (Fingerprint { compiler: "rustc 1.0.0".into(), ..own() }, "built by rustc 1.0.0"),
        (Fingerprint { layout: "0123".into(), ..own() }, "type layout is 0123"),
        (Fingerprint::parse("\u{1b}[2J"), "for API unknown"),
    ] {
        sandbox.write("fingerprint", theirs.to_string());
        play().fails(1, &[&library_name(), "is refused", words]);
    }

    let whole = fs::read(sandbox.path(&library)).unwrap();
    for length in [0, 100, whole.len() / 20] {
        sandbox.write(&library, &whole[..length]);
        play().fails(1, &["is refused"]);
    }
    build("");
    play().fails(1, &["export!"]);
}

#[test]
fn the_linked_game_restarts_too_with_its_bots_but_only_for_a_developer() {
    let sandbox = Sandbox::new();
    sandbox.play("maps/yard.map", "game_restart").fails(1, &["developer 1"]);
    let script = "bots 2; wait 40; state; developer 1; game_restart; state; wait 20; entities player";
    let printed = sandbox.play("maps/yard.map +mode coop", script).succeeds().json();
    assert_eq!(printed[0], printed[1]);
    assert_eq!(printed[2].as_array().unwrap().iter().filter(|it| it["classname"] == "player").count(), 3);
}
