//! A scratch folder to run the program in, and the ways to read what it did.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, Command, Output, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use glam::Vec3;
use image::Rgb32FImage;
use serde_json::Value;
use tempfile::TempDir;

/// Only a hang takes this long, even while a loaded machine compiles shaders on its CPU.
const PATIENCE: Duration = Duration::from_secs(300);

/// Holds `maps/yard.map`: a floor with its top at 0, a lamp, a player start that faces +X, and two deathmatch starts.
pub struct Sandbox(TempDir);

/// A run that has ended.
pub struct Run(Output);

/// A game that takes its commands from a pipe. It is killed when dropped.
pub struct Live {
    pub process: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("maps/yard.map", include_str!("yard.map"));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Copies in `NAME.glb` and `NAME.exr` from the truth scenes.
    pub fn with_truth(self, name: &str) -> Self {
        for file in [format!("{name}.glb"), format!("{name}.exr")] {
            let truth = Path::new(env!("CARGO_MANIFEST_DIR")).join("../captures/truth");
            fs::copy(truth.join(&file), self.path(&file)).unwrap();
        }
        self
    }

    /// `sconce` with these space-separated arguments, under validation, with no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sconce"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("SCONCE_HOME", self.path("home")).env("SCONCE_VALIDATE", "1");
        command.env_remove("SCONCE_LOG").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// For [`Run::of_process`].
    #[cfg(unix)]
    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs these lines in a headless game.
    pub fn play(&self, arguments: &str, script: &str) -> Run {
        self.write("script.cfg", script);
        self.run(&format!("{arguments} --headless --exec script.cfg"))
    }

    /// Starts `sconce` on a pipe, with its standard error going to the file `log`.
    pub fn start(&self, arguments: &str, log: &str) -> Live {
        Live::start(self.command(arguments).stderr(fs::File::create(self.path(log)).unwrap()))
    }

    /// Waits until a file holds these words.
    #[track_caller]
    pub fn comes_to_say(&self, name: &str, words: &str) {
        eventually(&format!("{name} says {words:?}"), || {
            fs::read_to_string(self.path(name)).ok()?.contains(words).then_some(())
        });
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Rgb32FImage {
        image::open(self.path(name)).unwrap().into_rgb32f()
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        Self(command.output().unwrap())
    }

    #[cfg(unix)]
    pub fn of_process(process: Child) -> Self {
        Self(process.wait_with_output().unwrap())
    }

    pub fn stdout(&self) -> &str {
        str::from_utf8(&self.0.stdout).unwrap()
    }

    pub fn stderr(&self) -> &str {
        str::from_utf8(&self.0.stderr).unwrap()
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert!(self.0.status.success(), "{}:\n{}", self.0.status, self.stderr());
        self
    }

    #[track_caller]
    pub fn fails(self, status: i32, saying: &[&str]) -> Self {
        assert_eq!(self.0.status.code(), Some(status), "{}", self.stderr());
        for words in saying {
            assert!(self.stderr().contains(words), "{words:?} is not in:\n{}", self.stderr());
        }
        self
    }

    /// Every line of standard output, each of which must be JSON.
    pub fn json(&self) -> Vec<Value> {
        self.stdout().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Live {
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.args(["--exec", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (process.stdin.take(), BufReader::new(process.stdout.take().unwrap()));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { process, input, lines }
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.input.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for it to end, and returns its exit status.
    pub fn ends(&mut self) -> Option<i32> {
        eventually("the game exits", || self.process.try_wait().unwrap()).code()
    }

    /// Runs `commands`, and returns the player's state after them.
    pub fn state_after(&mut self, commands: &str) -> Value {
        serde_json::from_str(&self.answer(&format!("{commands}; state"))).unwrap()
    }

    /// Runs `commands`, and returns the line that they print.
    pub fn answer(&mut self, commands: &str) -> String {
        self.send(commands);
        self.lines.recv_timeout(PATIENCE).expect("the game should answer")
    }

    #[track_caller]
    pub fn quits(mut self) {
        self.send("quit");
        assert_eq!(self.ends(), Some(0));
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Tries `attempt` until it gives something.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(outcome) = attempt() {
            return outcome;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

pub fn vector(value: &Value) -> Vec3 {
    serde_json::from_value(value.clone()).unwrap()
}

pub fn mean(picture: &Rgb32FImage) -> Vec3 {
    picture.pixels().map(|pixel| Vec3::from(pixel.0)).sum::<Vec3>() / picture.pixels().len() as f32
}
