//! What a bot does in a realm beside walking: it makes its own account and character, and then talks and fights.

use std::time::Duration;

use sconce_client::Client;
use sconce_shared::ClientGame;

const DOINGS: [&str; 8] =
    ["attack", "attack", "attack", "gather", "take", "cast light", "say Fine weather for it.", "return"];
/// Between two of those, it waits for between these.
const PAUSE_SECONDS: [f32; 2] = [2.0, 9.0];
/// It waits so long after a refusal that may pass, and gives up after so many.
const RETRY: (Duration, u32) = (Duration::from_secs(4), 4);

/// Types for a [`Client`] that is in a realm.
#[derive(Debug)]
pub struct Visitor {
    name: String,
    password: String,
    random: fastrand::Rng,
    /// The title of the window that it last answered.
    answered: String,
    refusals: u32,
    due: Option<Duration>,
}

impl Visitor {
    /// The name is its account's and its character's. Either is made if there is none.
    pub fn new(name: &str, password: &str, seed: u64) -> Self {
        let (name, password, random) = (name.into(), password.into(), fastrand::Rng::with_seed(seed));
        Self { name, password, random, answered: String::new(), refusals: 0, due: None }
    }

    /// Call it after each update. It returns whether it has a character in play, or what it was told that keeps it out.
    pub fn play(&mut self, client: &mut Client, now: Duration) -> Result<bool, String> {
        let (heard, is_playing) = (client.take_heard(), client.panel("gauge").is_some());
        let line = if is_playing { self.pass_time(now) } else { self.get_in(client, heard, now)? };
        if let Some(line) = line {
            client.command(&format!("/{line}"), &[]).map_err(|error| error.to_string())?;
        }
        Ok(is_playing)
    }

    fn pass_time(&mut self, now: Duration) -> Option<String> {
        let pause = PAUSE_SECONDS[0] + (PAUSE_SECONDS[1] - PAUSE_SECONDS[0]) * self.random.f32();
        let is_due = self.due.take_if(|due| now >= *due).is_some();
        self.due.get_or_insert(now + Duration::from_secs_f32(pause));
        self.answered.clear();
        is_due.then(|| DOINGS[self.random.usize(..DOINGS.len())].into())
    }

    fn get_in(&mut self, client: &Client, heard: Vec<String>, now: Duration) -> Result<Option<String>, String> {
        let (Self { name, password, .. }, title) = (&*self, client.panel("page").map_or("", |page| &page.title));
        let [enter, make] = match title {
            "Welcome" => ["login", "register"].map(|verb| format!("{verb} {name} {password}")),
            "Characters" => ["play", "create"].map(|verb| format!("{verb} {name}")),
            _ => Default::default(),
        };
        if title != self.answered || self.due.take_if(|due| now >= *due).is_some() {
            (self.answered, self.due) = (title.into(), None);
            return Ok(Some(enter).filter(|line| !line.is_empty()));
        }
        let Some(refusal) = heard.into_iter().next_back().filter(|_| !title.is_empty()) else { return Ok(None) };
        self.refusals += 1;
        if self.refusals > 2 + RETRY.1 {
            return Err(refusal);
        }
        let is_new = refusal.contains("do not match") || refusal.contains("no character");
        self.due = (!is_new).then_some(now + RETRY.0);
        Ok(is_new.then_some(make))
    }
}
