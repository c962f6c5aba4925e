//! Getting a level's files from its server.

use std::{collections::BTreeSet, fs, io::Cursor, sync::Arc, thread};

use ciborium::{Value, cbor};
use image::{ImageFormat, Rgb, RgbImage};
use ring::digest::{SHA256, digest};
use sconce_net::{
    Link,
    quic::{Arrival, Dial, Identity, Network, Policy},
};
use sconce_shared::{
    LevelId,
    message::{Bulletin, Message, PROTOCOL_VERSION},
};

use crate::{
    sandbox::{Run, Sandbox, eventually},
    served::Served,
};

const YARD: &str = include_str!("yard.map");
const SECRET: &str = "rcon_password hush";

fn floor() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(4, 4, Rgb([200, 30, 30])).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// It names a configuration as if that were a model.
fn level() -> String {
    format!("{YARD}{{\n\"classname\" \"misc_model\"\n\"model\" \"server.cfg\"\n\"origin\" \"99 99 99\"\n}}\n")
}

fn serve(options: &str) -> Served {
    let sandbox = Sandbox::new();
    sandbox.write("maps/yard.map", level());
    sandbox.write("textures/floor.png", floor());
    for name in ["maps/yard.lua", "server.cfg", "maps/other.map", "textures/unused.png"] {
        sandbox.write(name, if name.ends_with("lua") { "-- private" } else { SECRET });
    }
    Served::start_in(sandbox, &format!("yard --data . --bind 127.0.0.1:0 {options}"))
}

fn cached(guest: &Sandbox) -> BTreeSet<Vec<u8>> {
    let files = fs::read_dir(guest.path("home/cache/downloads")).into_iter().flatten();
    files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect()
}

fn encoded(value: Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(&value, &mut bytes).unwrap();
    bytes
}

fn hash(bytes: &[u8]) -> Value {
    Value::Bytes(digest(&SHA256, bytes).as_ref().into())
}

#[test]
fn a_guest_gets_what_the_level_uses_once_and_nothing_else() {
    let (server, guest) = (serve(""), Sandbox::new());
    // Its own yard is another, and its own .ent would be refused if it were read.
    guest.write("maps/yard.ent", "{");
    let visit = || guest.run(&format!("--headless --data . +connect {} +state", server.address)).succeeds();
    assert!(visit().stderr().contains("downloading 2 "));
    assert_eq!(cached(&guest), [level().into_bytes(), floor()].into());
    assert_eq!(guest.text("maps/yard.map"), YARD);
    assert!(!visit().stderr().contains("downloading"));

    let damaged = fs::read_dir(guest.path("home/cache/downloads")).unwrap().next().unwrap().unwrap();
    fs::write(damaged.path(), "bit rot").unwrap();
    assert!(visit().stderr().contains("downloading 1 "));
}

#[test]
fn with_downloads_off_a_guest_says_what_it_lacks() {
    let (server, guest) = (serve("+allow_downloads off"), Sandbox::new());
    server.visit(&guest, "", "").fails(1, &["downloads off", "maps/yard.map, textures/floor.png"]);
    guest.write("maps/yard.map", level());
    let run = guest.run(&format!("--headless --data . +connect {}", server.address)).succeeds();
    assert!(run.stderr().contains("differ here: textures/floor.png") && cached(&guest).is_empty());
}

#[test]
fn the_cache_keeps_to_its_size() {
    let (server, guest) = (serve(""), Sandbox::new());
    server.visit(&guest, "cache_mib 0", "").fails(1, &["needs 1 MiB", "cache_mib"]);
    for (name, byte) in [("older", 1), ("newer", 2)] {
        guest.write(&format!("home/cache/downloads/{name}"), vec![byte; 600 << 10]);
    }
    let older = fs::File::options().write(true).open(guest.path("home/cache/downloads/older")).unwrap();
    older.set_modified(std::time::UNIX_EPOCH).unwrap();
    server.visit(&guest, "cache_mib 1", "").succeeds();
    assert!(cached(&guest) == [level().into_bytes(), floor(), vec![2; 600 << 10]].into());
}

#[test]
fn a_server_sends_only_the_levels_files_and_not_for_ever() {
    let (mut server, network) = (serve(""), Network::start().unwrap());
    let port = server.address.rsplit(':').next().unwrap().parse().unwrap();
    let mut call = network.dial(Dial::new("127.0.0.1", port, PROTOCOL_VERSION));
    let mut link = eventually("it answers", || call.wait(Default::default())).unwrap();
    let level = eventually("it invites", || match link.poll()? {
        sconce_net::Event::Reliable(bytes) if let Ok(Bulletin::Invitation(level, _)) = Bulletin::decode(&bytes) => {
            Some(level.0)
        }
        _ => None,
    });
    let ask = |question: Value| {
        let mut answer = link.peer().ask(encoded(question), 1 << 20);
        eventually("it answers", || answer.wait(std::time::Duration::from_secs(1))).map_err(|error| error.to_string())
    };
    let file = |bytes: &[u8]| ask(cbor!({ "File" => [level, hash(bytes)] }).unwrap());
    ask(cbor!({ "Manifest" => level }).unwrap()).unwrap();
    assert_eq!(file(&floor()), Ok(floor()));
    assert_eq!(file(SECRET.as_bytes()).unwrap_err(), "the level has no such file");
    server.console.answer("allow_downloads off; echo done");
    assert!(file(&floor()).unwrap_err().contains("turned downloads off"));
    server.console.answer("allow_downloads on; echo done");
    assert!((0..100).find_map(|_| file(&floor()).err()).unwrap().contains("too many downloads"));
    server.visit(&Sandbox::new(), "", "").succeeds();
}

/// Connects to a stand-in for a server, which lists one file and sends `sent` for it.
fn visit_stand_in(guest: &Sandbox, name: &str, listed: &[u8], sent: &[u8]) -> Run {
    let network = Network::start().unwrap();
    let (identity, policy) = (Identity::generate().unwrap(), Policy::new(PROTOCOL_VERSION));
    let listener = network.listen("127.0.0.1:0".parse().unwrap(), &identity, policy).unwrap();
    let entry = cbor!({ "hash" => hash(listed), "bytes" => listed.len(), "is_vital" => true }).unwrap();
    let manifest = encoded(cbor!({ "files" => { name => entry }, "is_on_offer" => true }).unwrap());
    let (mut answers, mut links) = (vec![sent.to_vec(), manifest], Vec::new());
    let arguments = format!("--headless +connect {}", listener.address());
    thread::scope(|scope| {
        let run = scope.spawn(|| guest.run(&arguments));
        eventually("the guest gives up", || {
            match listener.poll() {
                Some(Arrival::Link(mut link)) => {
                    link.send_reliable(&Bulletin::Invitation(LevelId(1), "maps/yard.map".into()).encode());
                    links.push(link);
                }
                Some(Arrival::Question(question)) => question.reply(Ok(Arc::new(answers.pop().unwrap()))),
                _ => {}
            }
            run.is_finished().then_some(())
        });
        run.join().unwrap()
    })
}

#[test]
fn a_false_hash_a_path_and_a_script_are_refused_and_nothing_is_kept() {
    for (name, sent, saying) in [
        ("maps/yard.map", "tampered", "does not match its hash"),
        ("maps/yard.map", "longer than was said", "too long"),
        ("../../maps/yard.map", "original", "not a level's data"),
        ("/textures/floor.png", "original", "not a level's data"),
        ("autoexec.cfg", "original", "not a level's data"),
        ("maps/yard.lua", "original", "not a level's data"),
    ] {
        let guest = Sandbox::new();
        visit_stand_in(&guest, name, b"original", sent.as_bytes()).fails(1, &[saying]);
        assert!(cached(&guest).is_empty() && guest.text("maps/yard.map") == YARD);
    }
}
