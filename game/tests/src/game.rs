//! A server and its clients, stepped in turn.

use std::sync::Arc;
use std::time::Duration;

use sconce_client::Client;
use sconce_formats::{Files, Level};
use sconce_net::{Line, LineEnd, VirtualClock};
use sconce_server::{EntityId, Server, World};
use sconce_shared::{ClientGame, GameError, LevelId, Rules, ServerGame, Stance, TICK, TICKS_PER_SECOND, Trust};

use crate::editable::Editable;
use crate::{Layout, Player};

/// A game in virtual time. It begins with one local player, standing in the level, on a perfect line.
pub struct Match {
    /// The authority.
    pub server: Server,
    players: Vec<Player>,
    files: Arc<Editable>,
    clock: VirtualClock,
    line: Line,
    next_tick: Duration,
}

impl Match {
    /// A match on a level made for the test.
    pub fn on(layout: &Layout) -> Self {
        Self::new(Server::default(), layout.files(), "test")
    }

    /// A match on any server and level.
    pub fn new(server: Server, files: impl Files + 'static, level: &str) -> Self {
        let mut game = Self::empty(server, files, level, Line::default());
        game.join(Trust::Local);
        game
    }

    /// A match under some rules with nobody in it yet, whose players will join over this line.
    pub fn hosted(files: impl Files + 'static, level: &str, rules: Rules, line: Line) -> Self {
        let mut server = Server::default();
        server.set_rules(rules);
        Self::empty(server, files, level, line)
    }

    fn empty(server: Server, files: impl Files + 'static, level: &str, line: Line) -> Self {
        crate::log::listen();
        let (players, clock, files) = (Vec::new(), VirtualClock::default(), Arc::new(Editable::new(files)));
        let mut game = Self { server, players, files, clock, line, next_tick: TICK };
        game.change_level(level);
        game
    }

    /// Has the player leave, and join again over this line.
    pub fn with_line(mut self, line: Line) -> Self {
        self.line = line;
        self.players.clear();
        self.join(Trust::Local);
        self
    }

    /// Connects another client, and runs until it is in the level. Returns its number.
    pub fn join(&mut self, trust: Trust) -> usize {
        let link = self.connect(trust);
        self.players.push(Player::new(Client::new(Box::new(link), self.files.clone())));
        self.run_until(|game| game.players.iter().all(|player| player.client.level().is_some()));
        self.players.len() - 1
    }

    /// A connection to the server with no client behind it.
    pub fn connect(&mut self, trust: Trust) -> LineEnd {
        let (near, far) = self.line.connect(&self.clock, self.players.len() as u64);
        self.server.connect(Box::new(far), trust);
        near
    }

    /// Starts a level, and runs until every player is in it.
    pub fn change_level(&mut self, level: &str) {
        let id = self.server.change_level(self.files.clone(), level).unwrap();
        self.run_until_all_are_in(id);
    }

    /// Goes to the level that an exit has asked for, as the runtime would.
    pub fn follow_exit(&mut self) {
        let level = self.server.take_next_level().expect("no exit has been taken");
        self.change_level(&level);
    }

    /// Loads a saved game, and runs until every player is in it.
    pub fn load(&mut self, save: &[u8]) -> Result<(), GameError> {
        let id = self.server.load(self.files.clone(), save)?;
        self.run_until_all_are_in(id);
        Ok(())
    }

    /// Has the server and every client read the running level anew from `files`, and runs until they are in it.
    pub fn edit(&mut self, files: impl Files + 'static) -> Result<(), GameError> {
        self.replace_files(files);
        let id = self.server.reload_level()?;
        self.run_until_all_are_in(id);
        Ok(())
    }

    /// Changes what the server and the clients would read, without telling them.
    pub fn replace_files(&mut self, files: impl Files + 'static) {
        self.files.replace(files);
    }

    /// A player, in order of joining.
    pub fn player(&mut self, number: usize) -> &mut Player {
        &mut self.players[number]
    }

    /// Has the last player to join leave, and returns them.
    pub fn part(&mut self) -> Player {
        self.players.pop().unwrap()
    }

    /// Takes back one who was [parted](Self::part) with, and is still connected.
    pub fn seat(&mut self, player: Player) {
        self.players.push(player);
    }

    /// The pawn on the server of the client that was the `number`th to come and is still there.
    pub fn entity_of(&self, number: usize) -> EntityId {
        let name = &self.server.clients()[number].member.name;
        self.world().players().map(|(id, _)| id).find(|&id| &self.world().member(id).unwrap().name == name).unwrap()
    }

    /// The level as the server has it.
    pub fn world(&self) -> &World {
        self.server.world().unwrap()
    }

    /// Where the first entity with a name is on the server.
    pub fn stance(&self, name: &str) -> Stance {
        self.world().stance(self.world().named(name).next().unwrap()).unwrap()
    }

    /// Runs the server's `fire` command with these words, and lets some time pass.
    pub fn fire(&mut self, words: &str, seconds: f64) {
        self.server.command("fire", &words.split(' ').collect::<Vec<_>>()).unwrap();
        self.run_seconds(seconds);
    }

    /// What the server's `lua` command prints, which must work.
    pub fn lua(&mut self, code: &str) -> String {
        self.server.command("lua", &[code]).unwrap_or_else(|error| panic!("{code}: {error}"))
    }

    /// What its `progress` command does.
    pub fn progress(&mut self) -> serde_json::Value {
        serde_json::from_str(&self.server.command("progress", &[]).unwrap()).unwrap()
    }

    /// Where each entity of a class is, the oldest first.
    pub fn all(&self, classname: &str) -> Vec<Stance> {
        let wanted = self.world().entities().filter(|(_, entity)| entity.common().classname == classname);
        wanted.filter_map(|(id, _)| self.world().stance(id)).collect()
    }

    /// What `sconce check` would say of the entities and scripts of the level `test`.
    pub fn problems(&self) -> Vec<String> {
        self.server.problems_of(&Level::load(&*self.files, "test").unwrap(), self.files.clone())
    }

    /// The first player's health on the server.
    pub fn health(&self) -> i32 {
        self.world().entity(self.world().players().next().unwrap().0).unwrap().common().health
    }

    /// The virtual time.
    pub fn now(&self) -> Duration {
        self.clock.now()
    }

    /// Runs with the clients updated once a tick.
    pub fn run_ticks(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.run_frame(TICK));
    }

    /// The same, for a length of time.
    pub fn run_seconds(&mut self, seconds: f64) {
        self.run_ticks((seconds * f64::from(TICKS_PER_SECOND)).round() as u32);
    }

    /// Lets time pass, through which the server keeps its tick, and then updates the clients once.
    pub fn run_frame(&mut self, length: Duration) {
        let end = self.now() + length;
        while self.next_tick < end {
            self.tick_server();
        }
        self.clock.advance(end - self.now());
        self.players.iter_mut().for_each(|player| player.update(end, self.files.clone()));
        if self.next_tick == end {
            self.tick_server();
        }
    }

    /// Has the server miss its next ticks, as on a machine that is overloaded.
    pub fn stall_server(&mut self, ticks: u32) {
        self.next_tick += TICK * ticks;
    }

    fn tick_server(&mut self) {
        self.clock.advance(self.next_tick - self.now());
        self.server.tick();
        self.next_tick += TICK;
    }

    fn run_until_all_are_in(&mut self, level: LevelId) {
        self.run_until(|game| game.players.iter().all(|player| player.client.level() == Some(level)));
    }

    fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = self.now() + Duration::from_secs(10);
        while !done(self) {
            assert!(self.now() < deadline, "a player never arrived");
            self.run_ticks(1);
        }
    }
}
