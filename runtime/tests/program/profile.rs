//! Profiles, read back as puffin_viewer reads them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    net::{Ipv4Addr, TcpListener},
};

use puffin::{FrameView, Reader};

use crate::sandbox::{Live, Sandbox, eventually};

/// The names of the outermost scopes on each track.
pub fn tracks(view: &FrameView) -> BTreeMap<String, BTreeSet<String>> {
    let mut tracks = BTreeMap::<_, BTreeSet<_>>::new();
    for frame in view.all_uniq() {
        for (thread, stream) in &frame.unpacked().unwrap().thread_streams {
            for scope in Reader::from_start(&stream.stream) {
                let details = view.scope_collection().fetch_by_id(&scope.unwrap().id).expect("a scope has no name");
                tracks.entry(thread.name.clone()).or_default().insert(details.name().to_string());
            }
        }
    }
    tracks
}

pub fn read(sandbox: &Sandbox, name: &str) -> FrameView {
    FrameView::read(&mut File::open(sandbox.path(name)).unwrap()).unwrap()
}

#[test]
fn a_profile_holds_both_cpu_and_gpu_scopes() {
    let sandbox = Sandbox::new();
    for tool in ["bench --frames 2", "render --spp 2 --out a.png"] {
        sandbox.run(&format!("{tool} maps/yard.map --size 32x18 --profile-out a.puffin")).succeeds();
        let tracks = tracks(&read(&sandbox, "a.puffin"));
        assert!(tracks["main"].contains("Scene::open") && !tracks["GPU"].is_empty(), "{tracks:?}");
    }
}

#[test]
fn a_long_game_keeps_a_bounded_profile_with_all_its_names() {
    let sandbox = Sandbox::new();
    sandbox.run("maps/yard.map --headless --profile-out a.puffin +wait 5000").succeeds();
    let view = read(&sandbox, "a.puffin");
    assert!((1000..=1256).contains(&view.all_uniq().count()));
    assert!(tracks(&view)["main"].iter().any(|name| name.contains("tick")), "{:?}", tracks(&view));
}

#[test]
fn a_viewer_can_watch_on_loopback() {
    let sandbox = Sandbox::new();
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = taken.local_addr().unwrap();
    let arguments = format!("maps/yard.map --headless --profile --profile-port {}", address.port());
    sandbox.run(&arguments).fails(1, &[&address.to_string(), "--profile-port"]);
    drop(taken);

    let mut game = Live::start(&mut sandbox.command(&arguments));
    game.state_after("");
    let viewer = puffin_http::Client::new(address.to_string());
    eventually("the viewer has a frame", || {
        game.state_after("wait 1");
        tracks(&viewer.frame_view()).remove("main")
    });
    game.quits();
}
