//! A real server and real bots, over QUIC on loopback.
//!
//! `cargo bench -p sconce --bench hosting -- load LEVEL [OPTIONS]` measures the traffic and the tick with 16 bots and
//! with 64. With `soak` in place of `load`, it samples the server's memory through ten minutes of bots that join, leave
//! and are killed, while the level changes. That needs Linux. With `realm`, it measures 50 bots among 1,000 NPCs
//! that never stand still. The options, such as `--data DIR`, go to the server.

use std::{
    env, fs,
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

/// More than the half minute that `status` looks back over.
const LOAD_SECONDS: u64 = 40;
const SOAK: Duration = Duration::from_secs(600);
/// Longer than a time-out, so that each round sees off the clients that the last one killed.
const ROUND_SECONDS: u64 = 12;

struct Server {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
    address: String,
    home: TempDir,
}

fn sconce(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sconce"));
    command.env("SCONCE_HOME", home).env("SCONCE_LOG", "error").stdout(Stdio::piped());
    command
}

impl Server {
    fn start(arguments: &[String]) -> Self {
        let home = TempDir::new().unwrap();
        let mut command = sconce(home.path());
        command.arg("serve").args(arguments).args(["--bind", "127.0.0.1:0"]).stdin(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap()).lines();
        let address = output.next().expect("the server should start").unwrap().rsplit(' ').next().unwrap().into();
        Self { process, output, address, home }
    }

    /// Runs commands, and returns the status after them.
    fn after(&mut self, commands: &str) -> Value {
        self.answer(&format!("{commands}; status json"))
    }

    fn answer(&mut self, commands: &str) -> Value {
        writeln!(self.process.stdin.as_ref().unwrap(), "{commands}").unwrap();
        serde_json::from_str(&self.output.next().expect("the server should be running").unwrap()).unwrap()
    }

    fn bots(&self, folder: &str, count: usize, seconds: u64) -> Child {
        let options = format!("bots {} --count {count} --seconds {seconds} --json", self.address);
        sconce(&self.home.path().join(folder)).args(options.split(' ')).spawn().unwrap()
    }

    fn resident_mib(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).expect("this needs Linux");
        let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
        kib.unwrap_or(f64::NAN) / 1024.0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn load(arguments: &[String]) {
    for count in [16, 64] {
        let mut server = Server::start(arguments);
        let mut bots = server.bots("bots", count, LOAD_SECONDS);
        let playing = |status: &Value| {
            status["players"].as_array().unwrap().iter().filter(|it| it["is_loading"] == false).count()
        };
        while playing(&server.after("")) < count && bots.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(200));
        }
        thread::sleep(Duration::from_secs(LOAD_SECONDS - 2));
        let status = server.after("");
        let deaths: u64 = status["players"].as_array().unwrap().iter().filter_map(|it| it["deaths"].as_u64()).sum();
        let report = String::from_utf8(bots.wait_with_output().unwrap().stdout).unwrap();
        println!("{count} bots, {deaths} deaths\n  clients {}\n  tick {}", report.trim(), status["tick"]);
    }
}

fn soak(arguments: &[String]) {
    let (mut server, started) = (Server::start(arguments), Instant::now());
    let stayers = server.bots("stayers", 4, SOAK.as_secs());
    println!("seconds  players  MiB");
    for round in 0.. {
        // The leavers download everything afresh each time.
        let _ = fs::remove_dir_all(server.home.path().join("leavers"));
        let (mut leavers, mut doomed) = (server.bots("leavers", 6, 4), server.bots("doomed", 6, SOAK.as_secs()));
        thread::sleep(Duration::from_secs(ROUND_SECONDS / 2));
        server.after(&format!("map {}", ["orrery", &arguments[0]][round % 2]));
        thread::sleep(Duration::from_secs(ROUND_SECONDS / 2));
        let players = server.after("")["players"].as_array().unwrap().len();
        doomed.kill().and_then(|()| doomed.wait()).and(leavers.wait()).unwrap();
        println!("{:7}  {players:7}  {:.1}", started.elapsed().as_secs(), server.resident_mib());
        if started.elapsed() >= SOAK {
            break;
        }
    }
    print!("those who stayed: {}", String::from_utf8_lossy(&stayers.wait_with_output().unwrap().stdout));
}

fn realm(arguments: &[String]) {
    const ROAM: &str =
        "function behaviours.roam(npc) npc.next_stroll = 0 return behaviours.wander(npc) end\nreturn behaviours";
    let data = TempDir::new().unwrap();
    let shipped = |name: &str| str::from_utf8(sconce_data::FILES.iter().find(|it| it.0 == name).unwrap().1).unwrap();
    let behaviours = shipped("realm/behaviours.lua").replace("return behaviours", ROAM);
    let breeds = format!("{}\n[roamer]\nbehaviours = ['roam']", shipped("realm/breeds.toml"));
    fs::create_dir(data.path().join("realm")).unwrap();
    fs::write(data.path().join("realm/behaviours.lua"), behaviours).unwrap();
    fs::write(data.path().join("realm/breeds.toml"), breeds).unwrap();
    let options = ["--mode", "realm", "--data", data.path().to_str().unwrap()].map(String::from);
    for radius in [1900, 600] {
        let mut server = Server::start(&[arguments, &options].concat());
        // At any moment, a few are between one walk and the next.
        server.after(&format!("realm populate 1080 {radius} roamer"));
        let mut bots = server.bots("bots", 50, LOAD_SECONDS);
        while server.answer("realm")["players"].as_array().unwrap().len() < 50 && bots.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(200));
        }
        let (first_tick, began) = (server.answer("realm")["tick"].as_f64().unwrap(), Instant::now());
        let mut walking = Vec::from_iter((2..LOAD_SECONDS).map(|_| {
            thread::sleep(Duration::from_secs(1));
            server.answer("realm")["walking"].as_u64().unwrap()
        }));
        walking.sort_unstable();
        let hertz = (server.answer("realm")["tick"].as_f64().unwrap() - first_tick) / began.elapsed().as_secs_f64();
        let (tick, report) = (server.after("")["tick"].take(), bots.wait_with_output().unwrap().stdout);
        println!("NPCs within {radius} units: {} walking at the median, at {hertz:.1} Hz", walking[walking.len() / 2]);
        println!("  clients {}\n  tick {tick}", String::from_utf8_lossy(&report).trim());
    }
}

fn main() {
    match &Vec::from_iter(env::args().skip(1).filter(|argument| argument != "--bench"))[..] {
        [kind, arguments @ ..] if kind == "load" && !arguments.is_empty() => load(arguments),
        [kind, arguments @ ..] if kind == "soak" && !arguments.is_empty() => soak(arguments),
        [kind, arguments @ ..] if kind == "realm" && !arguments.is_empty() => realm(arguments),
        _ => eprintln!("usage: cargo bench -p sconce --bench hosting -- load|soak|realm LEVEL [OPTIONS]"),
    }
}
