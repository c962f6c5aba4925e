//! Keeps one `sconce npcs` running beside a server.

use std::{
    env,
    net::{Ipv4Addr, SocketAddr},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use crate::cli::DataArgs;

/// Between one start and the next.
const PAUSE: Duration = Duration::from_secs(3);

pub struct Keeper {
    command: Command,
    /// It ends when its standard input does, and so with this process, however that dies.
    child: Option<Child>,
    due: Instant,
}

impl Keeper {
    pub fn new(mut server: SocketAddr, data: &DataArgs) -> Result<Self> {
        if server.ip().is_unspecified() {
            server.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let mut command = Command::new(env::current_exe().context("cannot find this program's own file")?);
        command.args(["npcs", &server.to_string(), "--kept"]).stdin(Stdio::piped()).stdout(Stdio::null());
        data.all_folders().into_iter().for_each(|folder| _ = command.arg("--data").arg(folder));
        command.env(super::TOKEN_VARIABLE, super::token()?);
        Ok(Self { command, child: None, due: Instant::now() })
    }

    /// `password` is the server's.
    pub fn attend(&mut self, is_wanted: bool, password: &str) {
        self.child.take_if(|child| !matches!(child.try_wait(), Ok(None)));
        if !is_wanted {
            self.end();
        } else if self.child.is_none() && Instant::now() >= self.due {
            self.due = Instant::now() + PAUSE;
            let started = self.command.env("SCONCE_PASSWORD", password).spawn();
            self.child = started.inspect_err(|error| tracing::warn!("cannot start `sconce npcs`: {error}")).ok();
        }
    }

    fn end(&mut self) {
        if let Some(mut child) = self.child.take() {
            drop(child.kill().and_then(|()| child.wait()));
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.end();
    }
}
