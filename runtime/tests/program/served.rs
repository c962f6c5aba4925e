//! A dedicated server on loopback, and its guests.

use glam::Vec3;
use serde_json::Value;

use crate::sandbox::{Live, Run, Sandbox, vector};

pub struct Served {
    pub console: Live,
    pub address: String,
    pub sandbox: Sandbox,
}

impl Served {
    /// On the yard, on any free port.
    pub fn start(options: &str) -> Self {
        Self::start_in(Sandbox::new(), &format!("maps/yard.map --bind 127.0.0.1:0 {options}"))
    }

    pub fn start_in(sandbox: Sandbox, arguments: &str) -> Self {
        let mut console = sandbox.start(&format!("serve {arguments}"), "log");
        let address = console.answer("").strip_prefix("Join with: sconce +connect ").unwrap().into();
        Self { console, address, sandbox }
    }

    /// Stops it, does something to its folder, and starts it on the same port.
    pub fn restart(self, meanwhile: impl FnOnce(&Sandbox)) -> Self {
        self.console.quits();
        meanwhile(&self.sandbox);
        Self::start_in(self.sandbox, &format!("maps/yard.map --bind {}", self.address))
    }

    /// Runs a headless game that sets `before`, connects, and then runs `after`.
    pub fn visit(&self, guest: &Sandbox, before: &str, after: &str) -> Run {
        guest.play("", &format!("{before}\nconnect {}\n{after}", self.address))
    }

    /// A headless player who has arrived. Their log is the file of their name.
    pub fn join(&self, name: &str) -> Live {
        let mut guest = self.sandbox.start(&format!("--headless +name {name} +connect {}", self.address), name);
        guest.state_after("");
        self.logs(&format!("{name} (127.0.0.1:"));
        guest
    }

    pub fn status(&mut self) -> Value {
        serde_json::from_str(&self.console.answer("status json")).unwrap()
    }

    #[track_caller]
    pub fn logs(&self, words: &str) {
        self.sandbox.comes_to_say("log", words);
    }
}

/// Where a remote client has been told that the other players are.
pub fn others(guest: &mut Live) -> Vec<Vec3> {
    let players: Vec<Value> = serde_json::from_str(&guest.answer("entities player")).unwrap();
    players.iter().filter(|it| it["classname"] == "player").skip(1).map(|it| vector(&it["origin"])).collect()
}
