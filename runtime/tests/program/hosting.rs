//! Serving a game, joining one, and keeping order there.

use std::{fs, net::UdpSocket};

use crate::{
    sandbox::{Sandbox, eventually, vector},
    served::{Served, others},
};

#[cfg(unix)]
pub fn signal(process: &std::process::Child, name: &str) {
    assert!(std::process::Command::new("kill").args([name, &process.id().to_string()]).status().unwrap().success());
}

#[test]
fn a_late_guest_sees_the_first_one_move_and_both_follow_a_change_of_level() {
    let mut server = Served::start("--mode coop");
    let mut ann = server.join("Ann");
    ann.state_after("setang 0 0; +forward; wait 20; -forward; wait 20");
    let mut bob = server.join("Bob");
    for _ in 0..2 {
        let there = vector(&ann.state_after("+back; wait 4; -back; wait 30")["origin"]);
        eventually("Bob sees Ann", || others(&mut bob).iter().any(|at| at.distance(there) < 1.0).then_some(()));
    }
    assert_eq!(server.status()["players"].as_array().unwrap().len(), 2);

    server.console.send("map orrery");
    for guest in [&mut ann, &mut bob] {
        eventually("the level changes", || (guest.state_after("")["map"] == "orrery").then_some(()));
    }
    ann.quits();
    server.logs(") left\n");
    let status = server.status();
    assert_eq!((&status["players"][0]["name"], &status["level"]), (&"Bob".into(), &"maps/orrery.map".into()));
    assert!(status["tick"]["p99_ms"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_running_game_hosts_and_its_guest_can_come_home() {
    let sandbox = Sandbox::new();
    let mut host = sandbox.start("maps/yard.map --headless +mode coop", "log");
    let invitation = host.answer("host 127.0.0.1:0");
    let port = invitation.rsplit(':').next().unwrap();
    let script = format!("connect localhost:{port}; wait 4; state; disconnect; reconnect; state; map orrery; state");
    let states = Sandbox::new().play("", &script).succeeds().json();
    assert_eq!(Vec::from_iter(states.iter().map(|state| &state["map"])), ["yard", "yard", "orrery"]);
    assert!(states[1]["tick"].as_u64() > states[0]["tick"].as_u64(), "the host ticks with no line of its script");
    host.quits();
}

#[test]
fn connecting_first_loads_no_level_of_its_own() {
    let (server, guest) = (Served::start(""), Sandbox::new());
    server.visit(&guest, "", "state").succeeds();
    assert!(!guest.path("home/saves").exists());
    server.visit(&guest, "", "fire door").fails(1, &["fire needs a local game"]);
    server.visit(&guest, "", "setpos 0 0 99").fails(1, &["allows cheats"]);
}

#[test]
fn a_server_keeps_its_certificate_and_a_changed_one_must_be_accepted() {
    let (server, guest) = (Served::start(""), Sandbox::new());
    server.visit(&guest, "", "").succeeds();
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&server.sandbox.path("home/server.key").metadata().unwrap()) & 0o77,
        0
    );
    let server = server.restart(|_| {});
    server.visit(&guest, "", "").succeeds();

    let server = server.restart(|sandbox| fs::remove_file(sandbox.path("home/server.key")).unwrap());
    let refused = server.visit(&guest, "", "").fails(1, &["certificate has changed"]);
    let advice = refused.stderr().split('`').nth(1).unwrap();
    server.visit(&guest, advice, "").succeeds();

    server.sandbox.write("home/server.key", "rubbish");
    server.sandbox.run("serve orrery --bind 127.0.0.1:0").fails(1, &["server.key", "delete it"]);
}

#[test]
fn a_password_is_asked_for_and_never_shown() {
    let (mut server, guest) = (Served::start("+password Open-Sesame"), Sandbox::new());
    server.visit(&guest, "", "").fails(1, &["needs a password"]);
    server.visit(&guest, "password open-sesame", "").fails(1, &["password is wrong"]);
    let run = server.visit(&guest, "password Open-Sesame", "password; help").succeeds();
    assert_eq!(server.console.answer("password"), "hidden");
    assert!(![run.stdout(), run.stderr(), &server.sandbox.text("log")].concat().contains("Sesame"));
    assert!(!guest.path("home/settings.cfg").exists());
}

#[test]
fn a_kick_says_why_and_a_ban_outlasts_the_server() {
    let (mut server, guest) = (Served::start(""), Sandbox::new());
    for (command, told) in [("kick ann Be nice", "kicked: Be nice"), ("ban Ann again", "banned")] {
        let mut ann = server.join("Ann");
        server.console.send(command);
        assert_eq!(ann.ends(), Some(1));
        assert!(server.sandbox.text("Ann").contains(told), "{}", server.sandbox.text("Ann"));
    }
    let mut server = server.restart(|_| {});
    server.visit(&guest, "", "").fails(1, &["banned"]);
    assert!(server.console.answer("bans").split_whitespace().eq(["127.0.0.1", "Ann", "again"]));
    server.console.answer("unban 127.0.0.1; echo done");
    server.visit(&guest, "", "").succeeds();
}

#[test]
fn rcon_needs_its_password_and_reaches_only_the_game() {
    let (mut server, guest) = (Served::start(""), Sandbox::new());
    server.visit(&guest, "rcon_password key", "rcon status").fails(1, &["rcon is off"]);
    server.console.answer("rcon_password key; echo done");
    server.visit(&guest, "rcon_password Key", "rcon map orrery").fails(1, &["password is wrong"]);

    server.sandbox.write("elsewhere/far.map", include_str!("yard.map"));
    let forbidden = "rcon save x; rcon exec x; rcon lua 1; rcon set password x; rcon 'status;quit'; rcon quit";
    let run = server.visit(&guest, "rcon_password key", &format!("{forbidden}; rcon map elsewhere/far.map"));
    let run = run.fails(1, &["7 of the script's commands"]);
    assert_eq!(run.stderr().matches("rcon runs only these").count(), 6);
    assert_eq!(server.status()["level"], "maps/yard.map");

    let script = "rcon frag_limit 7; rcon frag_limit; rcon map orrery; rcon status json";
    let printed = server.visit(&guest, "rcon_password key", script).succeeds().json();
    assert_eq!((&printed[0], &printed[1]["level"]), (&7.into(), &"maps/orrery.map".into()));
}

#[cfg(unix)]
#[test]
fn a_server_outlives_mistakes_and_its_input_and_tells_its_guests_when_it_is_stopped() {
    for name in ["-INT", "-TERM"] {
        let mut server = Served::start("");
        server.console.send("dance\nmap nowhere\nconnect localhost\nscreenshot\n\"");
        server.console.close_input();
        server.logs("never closes it");
        let mut ann = server.join("Ann");
        signal(&server.console.process, name);
        assert_eq!((server.console.ends(), ann.ends()), (Some(0), Some(1)));
        assert!(server.sandbox.text("Ann").contains("shutting down"), "{}", server.sandbox.text("Ann"));
    }
}

#[test]
fn a_guest_comes_back_by_itself_to_a_server_that_died() {
    let server = Served::start("");
    let mut ann = server.join("Ann");
    drop(server.console);
    let server = Served::start_in(server.sandbox, &format!("orrery --bind {}", server.address));
    server.logs("Ann (");
    assert_eq!(ann.state_after("")["map"], "orrery");
}

#[test]
fn silence_a_taken_port_and_a_bad_address_are_each_named() {
    let (sandbox, silent) = (Sandbox::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (address, port) = (silent.local_addr().unwrap(), silent.local_addr().unwrap().port());
    sandbox.run(&format!("--headless +connect {address}")).fails(1, &["timed out", &format!("UDP port {port} open")]);
    sandbox.run(&format!("serve orrery --bind {address}")).fails(1, &[&format!("port {port} is in use")]);
    sandbox.run("--headless +connect localhost:many").fails(1, &["is not an address"]);
    sandbox.run("serve orrery --bind 127.0.0.1:0 --mode tag").fails(2, &["coop, deathmatch"]);
}

#[test]
fn net_lag_lengthens_the_way_to_the_server() {
    let server = Served::start("");
    let mut ann = server.join("Ann");
    let mut rename_is_back =
        |lag, name: &str| ann.answer(&format!("net_lag {lag}; name {name}; wait 20; scores")).contains(name);
    assert!(!rename_is_back(2000, "Slow"));
    eventually("it is quick again", || rename_is_back(0, "Quick").then_some(()));
}

#[cfg(unix)]
#[test]
fn bots_share_a_download_and_play_on_through_a_change_of_level() {
    let (mut server, guest) = (Served::start(""), Sandbox::new());
    let bots = format!("bots {} --count 3 --json --seconds", server.address);
    let process = guest.spawn(&format!("{bots} 600"));
    for level in ["yard", "orrery"] {
        eventually("all are in the level", || {
            let status = server.status();
            let playing = status["players"].as_array().unwrap().iter().filter(|it| it["is_loading"] == false);
            (status["level"] == format!("maps/{level}.map") && playing.count() == 3).then_some(())
        });
        server.console.answer("wait 40; map orrery; echo done");
    }
    signal(&process, "-INT");
    let run = crate::sandbox::Run::of_process(process).succeeds();
    let report = &run.json()[0];
    assert!(report["connected"] == 3 && report["corrections_per_s"].is_number(), "{report}");
    assert!(["bytes_down_per_s", "bytes_up_per_s"].iter().all(|rate| report[rate].as_f64().unwrap() > 100.0));
    assert_eq!(run.stderr().matches("downloading").count(), 1);

    server.console.answer("max_players 2; echo done");
    eventually("they have left", || server.status()["players"].as_array().unwrap().is_empty().then_some(()));
    let run = guest.run(&format!("{bots} 0")).fails(1, &["1 of 3", "full"]);
    assert_eq!(run.json()[0]["connected"], 2);
}
