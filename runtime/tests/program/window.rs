//! The game in a window on Xvfb, played through real key and mouse events.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Instant,
};

use glam::{Vec2, Vec3};

use crate::{
    profile,
    sandbox::{Live, Sandbox, eventually, mean, vector},
    served::Served,
};

const RUN_SPEED: f32 = 300.0;
const DEGREES_PER_COUNT: f32 = 0.066;

/// A game on an X server of its own, with no window manager.
struct Desktop {
    game: Live,
    display: Display,
    sandbox: Sandbox,
}

pub struct Display {
    pub name: String,
    server: Child,
}

impl Display {
    pub fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "640x480x24"]);
        let mut server = server.stdout(Stdio::piped()).spawn().expect("this test needs Xvfb");
        let number = BufReader::new(server.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), server }
    }

    /// Whether a window's title matches a pattern.
    pub fn has_window(&self, title: &str) -> bool {
        let search = Command::new("xdotool").args(["search", "--name", title]).env("DISPLAY", &self.name).output();
        search.expect("this test needs xdotool").status.success()
    }

    /// Returns what it printed.
    pub fn xdotool(&self, arguments: &str) -> String {
        // It would wait for ever for a window that never opens.
        let output = Command::new("timeout")
            .args(["300", "xdotool"])
            .args(arguments.split(' '))
            .env("DISPLAY", &self.name)
            .output();
        let output = output.expect("this test needs xdotool");
        assert!(output.status.success(), "xdotool {arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

impl Desktop {
    fn start(options: &str) -> Self {
        let (sandbox, display) = (Sandbox::new(), Display::start());
        let mut command = sandbox.command(&format!("maps/yard.map --size 96x54 {options}"));
        let mut game = Live::start(command.env("DISPLAY", &display.name));
        eventually("the player lands", || (game.state_after("wait 4")["on_ground"] == true).then_some(()));
        Self { game, display, sandbox }
    }

    /// Holds a key until the player runs, and returns which way.
    fn heading_with(&mut self, key: &str) -> Vec2 {
        self.display.xdotool(&format!("keydown {key}"));
        let velocity = self.until(|velocity| velocity.length() > RUN_SPEED - 2.0, "velocity");
        self.display.xdotool(&format!("keyup {key}"));
        self.until(|velocity| velocity == Vec3::ZERO, "velocity");
        velocity.truncate().normalize()
    }

    /// Waits until a vector of the player's state passes a test.
    fn until(&mut self, test: impl Fn(Vec3) -> bool, field: &str) -> Vec3 {
        eventually(field, || Some(vector(&self.game.state_after("")[field])).filter(|&vector| test(vector)))
    }

    fn screenshot_size(&mut self) -> (u32, u32) {
        self.game.state_after("screenshot a.png");
        let picture = self.sandbox.picture("a.png");
        assert!(mean(&picture).max_element() > 0.05, "the picture is black");
        picture.dimensions()
    }
}

#[test]
fn the_player_walks_and_looks_and_the_window_survives_resizing() {
    let mut desktop = Desktop::start("--profile-out a.puffin");
    assert!(desktop.heading_with("w").abs_diff_eq(Vec2::X, 0.01));
    assert!(desktop.heading_with("Left").abs_diff_eq(Vec2::Y, 0.01));

    desktop.display.xdotool("mousemove_relative 300 0");
    let turned = desktop.heading_with("w");
    let degrees = turned.to_angle().to_degrees();
    assert!((degrees + 300.0 * DEGREES_PER_COUNT).abs() < 0.5, "the mouse turned the player by {degrees}");
    desktop.display.xdotool("key Escape mousemove_relative 200 0 key Escape");
    assert!(desktop.heading_with("w").abs_diff_eq(turned, 0.01), "the menu should free the mouse");
    desktop.heading_with("s");
    desktop.display.xdotool("mousemove_relative -- -300 0");
    assert!(desktop.heading_with("w").abs_diff_eq(Vec2::X, 0.02), "closing it should take the mouse again");

    desktop.game.send("setpos 0 0 25");
    assert_eq!(desktop.screenshot_size(), (96, 54));
    for (width, height) in [(1, 1), (200, 31), (61, 80)] {
        desktop.display.xdotool(&format!("search --name Sconce windowsize %1 {width} {height}"));
    }
    eventually("the picture has the window's size", || (desktop.screenshot_size() == (61, 80)).then_some(()));

    desktop.game.quits();
    let tracks = profile::tracks(&profile::read(&desktop.sandbox, "a.puffin"));
    assert!(["main", "server", "renderer", "GPU"].iter().all(|&track| tracks.contains_key(track)), "{tracks:?}");
}

#[test]
fn the_title_says_that_shaders_are_compiling_until_the_first_frame() {
    // The delay holds the first frame back, however warm the driver's cache.
    let desktop = Desktop::start("--draw-delay 10000");
    let title = || desktop.display.xdotool("search --name Sconce getwindowname %1");
    assert!(title().contains("compiling shaders"));
    eventually("the title is plain", || (title() == "Sconce\n").then_some(()));
}

#[test]
fn the_frame_cap_holds_the_frames_back() {
    let started = Instant::now();
    let mut desktop = Desktop::start("--profile-out a.puffin +max_fps 2 +view albedo");
    eventually("there is a frame", || desktop.display.has_window("^Sconce$").then_some(()));
    desktop.game.state_after("wait 120");
    desktop.game.quits();
    let drawn = profile::read(&desktop.sandbox, "a.puffin").all_uniq().count() as f32;
    assert!(drawn <= 2.0 * started.elapsed().as_secs_f32() + 2.0, "{drawn} frames are too many");
}

#[test]
fn a_key_steps_through_the_debug_views_and_back_to_the_picture() {
    let mut desktop = Desktop::start("+view history");
    for view in ["split", "picture", "albedo"] {
        desktop.display.xdotool("key F3");
        eventually(view, || (desktop.game.answer("view") == view).then_some(()));
    }
}

#[test]
fn the_console_takes_the_keys_while_it_is_open_and_remembers_its_lines() {
    let mut desktop = Desktop::start("");
    let enter = |desktop: &mut Desktop, keys: &str, question: &str, answer: &str| {
        desktop.display.xdotool(&format!("key {keys} Return"));
        eventually(answer, || (desktop.game.answer(question) == answer).then_some(()));
    };
    let start = desktop.game.state_after("")["origin"].clone();
    enter(&mut desktop, "grave w w w ctrl+u d a n c e Return s e n s Tab 7 5 Left period", "sensitivity", "7.5");
    enter(&mut desktop, "Up BackSpace 2", "sensitivity", "7.2");
    enter(&mut desktop, "b i n d space x space plus b a Tab", "bind x", "bind x +back");
    assert_eq!(desktop.game.state_after("")["origin"], start);
    desktop.display.xdotool("key Escape");
    assert!(desktop.heading_with("x").abs_diff_eq(-Vec2::X, 0.01));

    desktop.game.quits();
    let mut command = desktop.sandbox.command("maps/yard.map --size 96x54");
    desktop.game = Live::start(command.env("DISPLAY", &desktop.display.name));
    assert_eq!(desktop.game.answer("sensitivity"), "7.2");
    enter(&mut desktop, "grave Up Up Up", "sensitivity", "7.5");
}

#[test]
fn one_key_saves_and_another_returns_there() {
    let mut desktop = Desktop::start("");
    let saved = vector(&desktop.game.state_after("setpos 70 80 24; wait 8")["origin"]);
    desktop.display.xdotool("key F9 F5");
    eventually("there is a save", || desktop.sandbox.path("home/saves/quick.sav").exists().then_some(()));
    desktop.heading_with("w");
    desktop.display.xdotool("key F9");
    desktop.until(|origin| origin == saved, "origin");
    assert!(desktop.heading_with("a").abs_diff_eq(Vec2::Y, 0.01));
    desktop.game.quits();
}

/// A loaded machine stretches the 200 ms or delays an event, so one clean tap in several is the evidence. If input were
/// read only once a frame, none could be clean: the tap would be lost, or last for a whole 500 ms.
#[test]
fn a_short_tap_moves_the_player_as_far_when_drawing_is_slow() {
    let distances = [0, 500].map(|delay_ms| {
        let started = Instant::now();
        let mut desktop = Desktop::start(&format!("--draw-delay {delay_ms} --profile-out a.puffin"));
        let scripted = desktop.game.state_after("setpos 0 0 25; wait 8; +forward; wait 8; -forward; wait 40");
        let expected = vector(&scripted["origin"]).x;

        let mut taps = Vec::new();
        while !taps.iter().any(|distance: &f32| (distance - expected).abs() <= 0.1 * expected) {
            assert!(taps.len() < 10, "taps moved the player {taps:?}, and not {expected}");
            desktop.game.state_after("setpos 0 0 25; wait 8");
            desktop.display.xdotool("keydown --delay 0 w sleep 0.2 keyup w");
            taps.push(vector(&desktop.game.state_after("wait 40")["origin"]).x);
        }
        desktop.game.quits();
        // The profile's last frame is only the closing.
        let drawn = profile::read(&desktop.sandbox, "a.puffin").all_uniq().count() - 1;
        assert!(drawn as u128 * delay_ms <= started.elapsed().as_millis(), "{drawn} frames are too many");
        expected
    });
    assert!(distances[0] > 0.1 * RUN_SPEED && (distances[0] - distances[1]).abs() < 0.1, "{distances:?}");
}

/// A loaded machine may delay any one line, so one prompt answer in several is the evidence.
#[test]
fn no_time_passes_in_a_level_while_it_loads() {
    let mut desktop = Desktop::start("");
    let saved = desktop.game.state_after("map orrery; save s")["tick"].as_u64().unwrap();
    let mut ticks_lost = || {
        let server_tick: u64 = desktop.game.answer("load s; lua return math.round(Time() * 40)").parse().unwrap();
        let client_tick = desktop.game.state_after("")["tick"].as_u64().unwrap();
        server_tick.max(client_tick).abs_diff(saved)
    };
    assert!((0..10).any(|_| ticks_lost() <= 2));
}

#[test]
fn two_windows_see_each_other_move() {
    let mut host = Desktop::start("+mode coop +cheats on +view albedo");
    let invitation = host.game.answer("host 127.0.0.1:0");
    let mut guest = Desktop::start(&format!("+view albedo +connect {}", invitation.rsplit(' ').next().unwrap()));
    guest.game.state_after("setpos 48 0 25; setang 0 180; wait 20");
    host.game.state_after("setpos 0 0 25; setang 0 0");
    // Below the crosshair there is the other's body, or else the same plain floor as at the picture's edge.
    let is_seen = |desktop: &mut Desktop| {
        desktop.game.state_after("screenshot a.png");
        let picture = desktop.sandbox.picture("a.png");
        let color = |x, y| Vec3::from(picture.get_pixel(x, y).0);
        (38..44).any(|y| (44..52).any(|x| color(x, y).distance(color(8, y)) > 0.15))
    };
    let mut desktops = [host, guest];
    for mover in [0, 1] {
        let [mover, watcher] = desktops.get_disjoint_mut([mover, 1 - mover]).unwrap();
        eventually("one is in the other's picture", || is_seen(watcher).then_some(()));
        let start = vector(&mover.game.state_after("")["origin"]);
        while mover.until(|_| true, "origin").distance(start) < 100.0 {
            mover.heading_with("a");
        }
        eventually("they have run out of it", || (!is_seen(watcher)).then_some(()));
        mover.game.state_after(&format!("setpos {} {} 25", start.x, start.y));
    }
}

#[test]
fn chat_is_only_text_and_a_window_outlives_its_server() {
    let mut server = Served::start("");
    let mut desktop = Desktop::start(&format!("+name Ann +connect {}", server.address));
    desktop.display.xdotool("key t sleep 1 key w semicolon q u i t space quotedbl x BackSpace Return");
    server.logs("Ann: w;quit \"\n");
    desktop.display.xdotool("key grave p a s s w o r d space z z Return Escape");
    eventually("there is a password", || (desktop.game.answer("password") == "hidden").then_some(()));
    assert!(!desktop.sandbox.text("home/history.txt").contains("zz"));

    assert_eq!(desktop.sandbox.text("home/recent_servers.txt").lines().nth(1), Some(&*server.address.to_string()));

    server.console.send("kick Ann");
    server.logs("was sent off");
    assert_eq!(desktop.game.state_after("wait 40; map maps/yard.map")["map"], "yard");
    desktop.game.quits();
}

#[test]
fn running_out_of_video_memory_saves_the_game_and_says_how_to_go_on() {
    let (sandbox, display) = (Sandbox::new(), Display::start());
    let mut command = sandbox.command("maps/yard.map --size 96x54 --scale 1 --gpu-memory 200");
    let log = std::fs::File::create(sandbox.path("log")).unwrap();
    let mut game = Live::start(command.env("DISPLAY", &display.name).stderr(log));
    game.state_after("setpos 40 -30 25; screenshot a.png");
    display.xdotool("search --name Sconce windowsize %1 2000 2000");
    assert_eq!(game.ends(), Some(1));
    for words in ["out of GPU memory", "limit of 200", "--scale", "sconce +load rescue-1"] {
        sandbox.comes_to_say("log", words);
    }
    let state = sandbox.run("--headless +load rescue-1 +state").succeeds().json().remove(0);
    assert_eq!(vector(&state["origin"]).truncate(), Vec2::new(40.0, -30.0));
}

#[test]
fn video_memory_stays_flat_over_fifty_changes_of_level() {
    let (sandbox, display) = (Sandbox::new(), Display::start());
    let mut command = sandbox.command("maps/yard.map --size 32x18 --quality low");
    let log = std::fs::File::create(sandbox.path("log")).unwrap();
    let mut game = Live::start(command.env("DISPLAY", &display.name).env("SCONCE_LOG", "debug").stderr(log));
    let readings = || -> Vec<u32> {
        let log = sandbox.text("log");
        log.lines().filter_map(|line| line.split_once("GPU memory: ")?.1.strip_suffix(" MiB")?.parse().ok()).collect()
    };
    for level in ["orrery", "maps/yard.map"].repeat(25) {
        let before = readings().len();
        game.state_after(&format!("map {level}"));
        eventually("the level is drawn", || (readings().len() > before).then_some(()));
    }
    game.quits();
    let readings = readings();
    let (early, late) = readings.split_at(readings.len() / 4);
    // Memory is taken in blocks, and whether a level has gone before the next comes may cost one more.
    assert!(*late.iter().max().unwrap() <= early.iter().max().unwrap() + 64, "{readings:?}");
}

#[test]
fn photo_mode_is_worked_by_keys_and_a_restart_keeps_the_picture() {
    let mut desktop = Desktop::start("+photo_samples 2 +photo_size 20x30");
    desktop.display.xdotool("key p");
    let first = eventually("photo mode", || desktop.game.state_after("").get("camera").cloned());
    desktop.display.xdotool("keydown s");
    eventually("the view flies", || (desktop.game.state_after("")["camera"] != first).then_some(()));
    desktop.display.xdotool("keyup s key Escape Right Right Escape F12");
    eventually("the aperture opens", || (desktop.game.answer("photo_aperture") == "10").then_some(()));
    let file = "home/pictures/sconce-001.png";
    desktop.sandbox.comes_to_say("home/logs/game.log", file);
    assert_eq!(desktop.sandbox.picture(file).dimensions(), (20, 30));

    assert!(desktop.game.state_after("developer 1; game_restart").get("camera").is_none());
    // The key does nothing until the photograph's renderer has been put away.
    eventually("a screenshot", || {
        desktop.display.xdotool("key F12");
        let pictures = std::fs::read_dir(desktop.sandbox.path("home/pictures")).unwrap().flatten();
        pictures.filter_map(|file| image::image_dimensions(file.path()).ok()).find(|size| *size == (96, 54))
    });
    assert!(desktop.heading_with("w").abs_diff_eq(Vec2::X, 0.01));
    desktop.game.quits();
}
