//! A client whose server is the test itself, to see how it draws what it is told.

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use sconce_client::Client;
use sconce_formats::MemoryFiles;
use sconce_game_tests::{Layout, Match};
use sconce_net::{Event, Link, loopback};
use sconce_scene::{Frame, Recorder};
use sconce_shared::message::{Arrival, Bulletin, Change, Message};
use sconce_shared::{ClientGame, Screen, TICK, Tick, Trust};

/// It stands at the origin of a field, facing +X. Of the shipped models, it lacks only the player's own.
pub struct Audience {
    pub stage: Recorder,
    client: Client,
    server: Box<dyn Link>,
    now: Duration,
}

impl Audience {
    pub fn new() -> Self {
        Self::prepared(|client| client, |_| {})
    }

    /// With a say in how its client is made, and in what that is first told.
    pub fn prepared(client: impl FnOnce(Client) -> Client, edit: impl FnOnce(&mut Arrival)) -> Self {
        let Some(Event::Reliable(bytes)) = Match::on(&Layout::field()).connect(Trust::Local).poll() else { panic!() };
        let Ok(Bulletin::Arrival(mut arrival)) = Bulletin::decode(&bytes) else { panic!("the server sent no level") };
        edit(&mut arrival);
        let (near, mut server) = loopback();
        server.send_reliable(&Bulletin::Arrival(arrival).encode());
        let client = client(Client::new(Box::new(near), Arc::new(files())));
        let mut audience = Self { stage: Recorder::default(), client, server: Box::new(server), now: Duration::ZERO };
        audience.after(0.0);
        audience
    }

    /// What it draws once it has heard of these changes, and two ticks have passed.
    pub fn told(&mut self, changes: impl IntoIterator<Item = Change>) -> Frame {
        let now = Tick(self.frame().time_seconds.div_euclid(TICK.as_secs_f64()) as u64);
        self.server.send_reliable(&Bulletin::Changes(now, changes.into_iter().collect()).encode());
        self.after(0.051)
    }

    /// What it draws after a while. A client that is never answered stands still after three seconds in all.
    pub fn after(&mut self, seconds: f64) -> Frame {
        let end = self.now + Duration::from_secs_f64(seconds);
        loop {
            self.now = end.min(self.now + TICK);
            self.client.update(self.now).unwrap();
            if self.now == end {
                return self.frame();
            }
        }
    }

    fn frame(&mut self) -> Frame {
        self.client.draw(&mut self.stage, Screen::new(UVec2::new(1280, 720))).unwrap();
        self.stage.frame.take().unwrap()
    }
}

fn files() -> MemoryFiles {
    let is_wanted = |name: &str| name.starts_with("models/") && !name.contains("player") && !name.contains("weapons/");
    let models = sconce_data::FILES.iter().filter(|(name, _)| is_wanted(name));
    models.fold(Layout::field().files(), |files, &(name, bytes)| files.with(name, bytes))
}
