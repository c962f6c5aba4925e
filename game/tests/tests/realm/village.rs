//! Servers of the shipped village on one database, with their players and their drivers of NPCs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::DVec3;
use sconce_client::Client;
use sconce_formats::MemoryFiles;
use sconce_game_tests::{Player, Postgres};
use sconce_net::{Line, LineEnd, VirtualClock};
use sconce_realm::Driver;
use sconce_server::Server;
use sconce_shared::{ClientGame, GameError, Panel, Rules, ServerGame, TICK, Trust};
use serde_json::Value;
use tempfile::TempDir;

pub const TOKEN: &str = "a token for the tests";
pub const PASSWORD: &str = "open sesame";

pub const SQUARE: &str = "-150 0 30";
pub const STALL: &str = "-350 -250 30";
pub const FORGE: &str = "290 430 30";
pub const VEIN: &str = "-420 1340 30";
pub const MEADOW: &str = "1420 -300 30";
pub const LAIR: &str = "1500 1100 30";
pub const SHRINE: &str = "260 -1200 30";
pub const PORTAL: &str = "-1480 70 30";

pub enum Database {
    File(TempDir),
    Postgres(Postgres),
}

impl Database {
    pub fn file() -> Self {
        Self::File(TempDir::new().unwrap())
    }

    pub fn postgres() -> Self {
        Self::Postgres(Postgres::start())
    }

    pub fn place(&self) -> String {
        match self {
            // A name that means something else in a URL.
            Self::File(folder) => folder.path().join("new folder/100% #1 é.sqlite").to_str().unwrap().into(),
            Self::Postgres(server) => server.url(),
        }
    }

    pub fn server(&self) -> &Postgres {
        let Self::Postgres(server) = self else { panic!("it is a file") };
        server
    }
}

pub struct Guest {
    pub player: Player,
    /// All that they have been told, and how much of it a test has passed.
    pub heard: Vec<String>,
    read: usize,
    pub farewell: Option<String>,
    pub server: usize,
}

pub struct Village {
    pub guests: Vec<Option<Guest>>,
    pub drivers: Vec<Driver>,
    pub servers: Vec<Server>,
    pub database: Database,
    pub files: Arc<MemoryFiles>,
    pub clock: VirtualClock,
}

pub fn shipped() -> MemoryFiles {
    MemoryFiles::embedded(sconce_data::FILES)
}

impl Village {
    pub fn new(database: Database) -> Self {
        Self::of(database, shipped())
    }

    pub fn of(database: Database, files: MemoryFiles) -> Self {
        let (guests, drivers, servers, clock) = Default::default();
        let mut village = Self { guests, drivers, servers, database, files: files.into(), clock };
        village.add_server().unwrap();
        village
    }

    /// Its address is its number.
    pub fn add_server(&mut self) -> Result<(), GameError> {
        let (mut server, mut rules) = (sconce_realm::register(Server::builder()).build(), Rules::default());
        let hosting =
            [("db", self.database.place()), ("token", TOKEN.into()), ("address", self.servers.len().to_string())];
        (rules.mode, rules.hosting) =
            (sconce_realm::MODE.into(), hosting.map(|(key, value)| (key.into(), value)).into());
        server.set_rules(rules);
        server.change_level(self.files.clone(), "village")?;
        self.servers.push(server);
        Ok(())
    }

    pub fn restart(&mut self) {
        self.servers.clear();
        (self.guests, self.drivers) = Default::default();
        self.add_server().unwrap();
    }

    pub fn link(&mut self, server: usize) -> LineEnd {
        let (near, far) = Line::default().connect(&self.clock, 0);
        self.servers[server].connect(Box::new(far), Trust::Remote);
        near
    }

    pub fn add_driver(&mut self) {
        let link = self.link(0);
        self.drivers.push(Driver::new(Box::new(link), TOKEN));
        self.until("the driver is taken on", |village| village.drivers.iter().all(Driver::is_driving));
    }

    /// One who has not logged in.
    pub fn arrive(&mut self, server: usize) -> usize {
        let client = sconce_realm::register_effects(Client::new(Box::new(self.link(server)), self.files.clone()));
        self.guests.push(Some(Guest {
            player: Player::new(client),
            heard: Vec::new(),
            read: 0,
            farewell: None,
            server,
        }));
        let who = self.guests.len() - 1;
        self.until("they are greeted", |village| village.panel(who, "page").is_some());
        who
    }

    /// With an account and a character of this name.
    pub fn newcomer(&mut self, name: &str) -> usize {
        let who = self.arrive(0);
        self.say(who, &format!("/register {name} {PASSWORD}"), "You are logged in");
        self.say(who, &format!("/create {name}"), "Welcome");
        who
    }

    pub fn regular(&mut self, name: &str, server: usize) -> usize {
        let who = self.arrive(server);
        self.say(who, &format!("/login {name} {PASSWORD}"), "You are logged in");
        self.say(who, &format!("/play {name}"), "Welcome");
        who
    }

    pub fn leave(&mut self, who: usize) {
        self.guests[who] = None;
        self.run_seconds(0.2);
    }

    pub fn guest(&mut self, who: usize) -> &mut Guest {
        self.guests[who].as_mut().unwrap()
    }

    pub fn origin(&mut self, who: usize) -> DVec3 {
        self.guest(who).player.pawn().origin()
    }

    pub fn health(&mut self, who: usize) -> i64 {
        self.guest(who).player.state()["health"].as_i64().unwrap()
    }

    pub fn panel(&mut self, who: usize, name: &str) -> Option<Panel> {
        self.guest(who).player.client.panel(name).cloned()
    }

    /// Types a line of chat, no faster than the server allows.
    pub fn send(&mut self, who: usize, line: &str) {
        self.guest(who).player.client.command("say", &[line]).unwrap();
        self.run_seconds(0.25);
    }

    /// The same, and waits for a line with these words, which it returns.
    #[track_caller]
    pub fn say(&mut self, who: usize, line: &str, answer: &str) -> String {
        self.guest(who).read = self.guest(who).heard.len();
        self.send(who, line);
        self.hears(who, answer)
    }

    #[track_caller]
    pub fn hears(&mut self, who: usize, words: &str) -> String {
        let position = |guest: &Guest| guest.heard[guest.read..].iter().position(|line| line.contains(words));
        self.until(words, |village| position(village.guest(who)).is_some());
        let guest = self.guest(who);
        guest.read += position(guest).unwrap() + 1;
        guest.heard[guest.read - 1].clone()
    }

    pub fn has_heard(&mut self, who: usize, words: &str) -> bool {
        self.guest(who).heard.iter().any(|line| line.contains(words))
    }

    /// The rows of the window that a command opens, with a space between their sides.
    #[track_caller]
    pub fn page(&mut self, who: usize, line: &str) -> Vec<String> {
        self.send(who, "/close");
        self.send(who, line);
        self.until(line, |village| village.panel(who, "page").is_some());
        self.panel(who, "page").unwrap().rows.iter().map(|row| row.join(" ")).collect()
    }

    #[track_caller]
    pub fn inventory(&mut self, who: usize) -> String {
        self.page(who, "/inventory").join(", ")
    }

    #[track_caller]
    pub fn farewell(&mut self, who: usize) -> String {
        self.until("they are dropped", |village| village.guest(who).farewell.is_some());
        self.guest(who).farewell.clone().unwrap()
    }

    /// At a server's own console.
    #[track_caller]
    pub fn decree(&mut self, server: usize, line: &str) {
        self.servers[server].command("realm", &Vec::from_iter(line.split(' '))).unwrap();
        self.run_seconds(0.25);
    }

    #[track_caller]
    pub fn put(&mut self, name: &str, place: &str) {
        self.decree(0, &format!("teleport {name} {place}"));
    }

    pub fn status(&mut self, server: usize) -> Value {
        serde_json::from_str(&self.servers[server].command("realm", &[]).unwrap()).unwrap()
    }

    /// Where the NPCs of a name are on the first server, and their health.
    pub fn npcs(&self, name: &str) -> Vec<(DVec3, i32)> {
        let world = self.servers[0].world().unwrap();
        let named = world.players().filter(|(id, _)| world.member(*id).unwrap().name == name);
        named.map(|(id, pawn)| (pawn.origin(), world.entity(id).unwrap().common().health)).collect()
    }

    /// The database works in real time, so this lets some of that pass too.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_so(self) {
            let heard = || Vec::from_iter(self.guests.iter().flatten().map(|it| (&it.heard[it.read..], &it.farewell)));
            assert!(began.elapsed() < Duration::from_secs(40), "gave up on {what:?}; they heard {:#?}", heard());
            self.tick();
            std::thread::sleep(Duration::from_millis(3));
        }
    }

    pub fn run_seconds(&mut self, seconds: f64) {
        (0..(seconds / TICK.as_secs_f64()) as u32).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        self.clock.advance(TICK);
        let now = self.clock.now();
        for who in 0..self.guests.len() {
            let Some(guest) = self.guests[who].as_mut().filter(|guest| guest.farewell.is_none()) else { continue };
            let Player { client, bot, .. } = &mut guest.player;
            guest.farewell = client.update(now).err().map(|error| error.to_string());
            guest.heard.extend(client.take_heard());
            bot.iter_mut().for_each(|bot| bot.play(client));
            if client.wanted_level().is_some() {
                client.set_files(self.files.clone());
            }
            if let Some(server) = client.take_referral().map(|address| address.parse().unwrap()) {
                let link = self.link(server);
                self.guest(who).player.client.connect(Box::new(link));
                self.guest(who).server = server;
            }
        }
        for driver in &mut self.drivers {
            driver.update(now).and_then(|()| driver.set_files(&*self.files)).unwrap();
        }
        self.servers.iter_mut().for_each(Server::tick);
    }
}
