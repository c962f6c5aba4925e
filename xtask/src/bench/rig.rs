//! What the benchmarks measure with: a release build, and the yardstick if it is to be had.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{self, Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{
    cargo::{self, Programs},
    install::{lavapipe, system},
    process,
};

/// A pass is listed if it takes this share of the frame.
const LEAST_SHARE: f64 = 0.005;

pub struct Rig {
    pub size: [u32; 2],
    /// For what the benchmarks make, and for the game's settings, so that the user's own play no part.
    pub folder: PathBuf,
    sconce: PathBuf,
    environment: process::Environment,
    /// The folder that has the yardstick and its levels.
    shared: Option<PathBuf>,
}

/// A level on which the time of a bare ray has just been measured.
pub struct Course {
    pub level: String,
    pub ns_per_ray: f64,
}

/// The means of what `sconce bench` says of some views, by its names. Passes are grouped by their folder.
#[derive(Default)]
pub struct Figures {
    totals: BTreeMap<String, f64>,
    passes: BTreeMap<String, f64>,
}

impl Rig {
    pub fn new(size: [u32; 2]) -> Result<Self> {
        system::require(&[&[system::VULKAN_LOADER], system::GAME_BUILD].concat())?;
        let sconce = Programs::build(&["--release", "--package", "sconce"])?.path("sconce")?.to_owned();
        let environment = lavapipe::environment_if_needed(&sconce, &[])?;
        let folder = cargo::target_dir()?.join("bench");
        fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        let shared = env::var_os("SCONCE_SHARED").map(path::absolute).transpose()?;
        let rig = Self { size, folder, sconce, environment, shared };

        let first: Value =
            serde_json::from_str(&process::read(&mut rig.sconce("bench orrery --size 64x36 --frames 1 --json"))?)?;
        let [device, driver] = ["device", "driver"].map(|key| first[key].as_str().unwrap_or_default());
        let tracing = if first["ray_queries"] == true { "ray queries" } else { "the ray-tracing pipeline" };
        println!("{device}, {driver}, by {tracing}, at {}", rig.size_text());
        Ok(rig)
    }

    pub fn size_text(&self) -> String {
        self.size.map(|side| side.to_string()).join("x")
    }

    /// `sconce` with some arguments, which have no spaces of their own.
    pub fn sconce(&self, words: &str) -> Command {
        let mut command = Command::new(&self.sconce);
        command.args(words.split_whitespace()).current_dir(&self.folder).envs(self.environment.clone());
        command.env("SCONCE_HOME", self.folder.join("home")).env_remove("SCONCE_VALIDATE");
        command
    }

    /// The mean of `sconce bench SCENE` with each of `views`.
    pub fn measure(&self, scene: &str, views: &[String]) -> Result<Figures> {
        let mut figures = Figures::default();
        for view in views {
            let mut bench = self.sconce(&format!("bench --json {view}"));
            if !view.contains("--size") {
                bench.args(["--size", &self.size_text()]);
            }
            let report: Value = serde_json::from_str(&process::read(bench.arg(scene))?)?;
            for (sums, object) in [(&mut figures.totals, &report), (&mut figures.passes, &report["passes"])] {
                for (name, value) in object.as_object().into_iter().flatten() {
                    let group = name.split('/').next().unwrap_or(name).to_owned();
                    *sums.entry(group).or_default() += value.as_f64().unwrap_or(0.0) / views.len() as f64;
                }
            }
        }
        Ok(figures)
    }

    /// The path of one of the yardstick's levels. Without it, this says how to get the figure.
    pub fn level(&self, name: &str) -> Option<String> {
        let level = self.shared.as_ref().map(|shared| shared.join(format!("corpus/action/maps/{name}.bsp")));
        if level.is_none() {
            println!("{name}: not measured, as SCONCE_SHARED names no folder with the yardstick and its levels");
        }
        level.map(|level| level.to_string_lossy().into_owned())
    }

    pub fn course(&self, name: &str) -> Result<Option<Course>> {
        let Some((level, shared)) = self.level(name).zip(self.shared.as_deref()) else { return Ok(None) };
        let mut yardstick = Command::new(self.build_yardstick(shared)?);
        let report = process::read(yardstick.arg(&level).arg(self.size_text()).envs(self.environment.clone()))?;
        let ns_per_ray =
            serde_json::from_str::<Value>(&report)?["ns_per_ray"].as_f64().context("the yardstick gave no time")?;
        println!("{name}: a bare ray takes {ns_per_ray:.3} ns");
        Ok(Some(Course { level, ns_per_ray }))
    }

    fn build_yardstick(&self, shared: &Path) -> Result<PathBuf> {
        let [manifest, target] = [shared.join("yardstick/Cargo.toml"), self.folder.join("yardstick")]
            .map(|path| path.to_string_lossy().into_owned());
        let built = Programs::build(&["--quiet", "--release", "--manifest-path", &manifest, "--target-dir", &target])?;
        Ok(built.path("yardstick")?.to_owned())
    }

    /// What a millisecond of a frame comes to, in bare rays per pixel.
    pub fn rays_per_ms(&self, course: &Course) -> f64 {
        1e6 / (f64::from(self.size[0]) * f64::from(self.size[1]) * course.ns_per_ray)
    }
}

/// How long a command takes, in milliseconds.
pub fn time(command: &mut Command) -> Result<f64> {
    let started = Instant::now();
    process::read(command)?;
    Ok(started.elapsed().as_secs_f64() * 1e3)
}

impl Figures {
    pub fn get(&self, name: &str) -> f64 {
        self.totals.get(name).copied().unwrap_or(f64::NAN)
    }

    /// With `rays_per_ms`, times are in bare rays per pixel too.
    pub fn print(&self, title: &str, rays_per_ms: Option<f64>) {
        let [frame, p99, cpu, memory] = ["frame_ms", "p99_ms", "cpu_ms", "gpu_memory_mb"].map(|name| self.get(name));
        println!("{title}: 99th percentile {p99:.2} ms, CPU {cpu:.2} ms, GPU memory {memory:.0} MiB");
        let mut passes: Vec<_> = self.passes.iter().map(|(name, &ms)| (name.as_str(), ms)).collect();
        passes.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (name, ms) in [("frame", frame)].into_iter().chain(passes).filter(|(_, ms)| *ms >= LEAST_SHARE * frame) {
            let rays = rays_per_ms.map(|rate| format!(" {:7.2} bare rays per pixel", ms * rate));
            println!("  {name:10} {ms:10.2} ms{}", rays.unwrap_or_default());
        }
    }
}
