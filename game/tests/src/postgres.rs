//! A real PostgreSQL of a test's own, on loopback.

use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

/// A server, which is stopped and deleted when this is dropped.
pub struct Postgres {
    folder: TempDir,
    port: u16,
}

impl Postgres {
    /// Makes an empty one, and starts it.
    pub fn start() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let server = Self { folder: TempDir::new().unwrap(), port };
        #[cfg(unix)]
        std::os::unix::fs::chown(&server.folder, server.user(), None).unwrap();
        run(server.tool("initdb").args([
            "--no-sync",
            "--auth=trust",
            "--username=sconce",
            "--encoding=UTF8",
            "--no-locale",
        ]));
        let settings = format!("port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n");
        fs::write(server.folder.path().join("data/postgresql.auto.conf"), settings).unwrap();
        server.resume();
        server
    }

    /// What `--db` takes.
    pub fn url(&self) -> String {
        format!("postgres://sconce@127.0.0.1:{}/postgres", self.port)
    }

    /// Stops it as a crash would.
    pub fn halt(&self) {
        run(self.tool("pg_ctl").args(["stop", "--mode=immediate"]));
    }

    /// Starts it again.
    pub fn resume(&self) {
        run(self.tool("pg_ctl").args(["start", "--log=log"]));
    }

    /// Runs a statement, and returns its rows, with `|` between their fields.
    pub fn query(&self, sql: &str) -> String {
        let output = self.tool("psql").args(["-XAtc", sql, &self.url()]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// It will not run as root, so root has it run as nobody.
    #[cfg(unix)]
    fn user(&self) -> Option<u32> {
        const NOBODY: u32 = 65_534;
        let owner = std::os::unix::fs::MetadataExt::uid(&self.folder.path().metadata().unwrap());
        [0, NOBODY].contains(&owner).then_some(NOBODY)
    }

    /// From `PGBIN`, or where Debian keeps it, or else from the path.
    fn tool(&self, name: &str) -> Command {
        let debian = || fs::read_dir("/usr/lib/postgresql").ok()?.flatten().map(|it| it.path().join("bin")).max();
        let mut tool =
            Command::new(env::var_os("PGBIN").map(PathBuf::from).or_else(debian).unwrap_or_default().join(name));
        tool.current_dir(&self.folder).env("PGDATA", self.folder.path().join("data")).env_remove("LD_LIBRARY_PATH");
        #[cfg(unix)]
        self.user().into_iter().for_each(|user| _ = std::os::unix::process::CommandExt::uid(&mut tool, user));
        tool
    }
}

fn run(tool: &mut Command) {
    let status = tool.stdout(Stdio::null()).status();
    assert!(
        status.as_ref().is_ok_and(|it| it.success()),
        "{tool:?}: {status:?}; `cargo xtask test` installs PostgreSQL"
    );
}

impl Drop for Postgres {
    fn drop(&mut self) {
        drop(self.tool("pg_ctl").args(["stop", "--mode=immediate"]).output());
    }
}
