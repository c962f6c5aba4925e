//! Shaders that replace the embedded ones as a program runs, for whoever is editing them.
//!
//! A driver trusts SPIR-V as it would native code, so no safe call can name a folder to load it from. Only the
//! environment can, which already chooses the driver itself.
//!
//! `cargo xtask compile-shaders` writes a manifest after everything else. It has a hash of each file, and one of each
//! thing that Rust was compiled against. The manifest of the embedded shaders is embedded with them.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use xxhash_rust::xxh3::xxh3_64;

use super::{Kind, ShaderStage};

const FOLDER_VARIABLE: &str = "SCONCE_SPIRV";
const MANIFEST: &str = "manifest.txt";
const EMBEDDED: &str = include_str!("../../spirv/manifest.txt");
const FORMAT: &str = "Sconce SPIR-V manifest 1";
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// SPIR-V to use in place of the embedded, by the path of its source under shaders/.
#[derive(Default)]
pub(super) struct Replacements(HashMap<String, Vec<u8>>);

/// Watches the folder that the shader compiler writes to.
pub struct Reloader {
    folder: PathBuf,
    /// The last manifest that was taken or refused.
    seen: String,
    next_poll: Instant,
}

/// Why shaders were left on disk.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("{MANIFEST} is damaged, or from another version of the shader compiler")]
    Manifest,
    #[error("the new ones change {0}, so the program must be built again and restarted")]
    Interface(String),
    #[error("{0}.spv: {1}")]
    Unreadable(String, io::Error),
    #[error("{0}.spv is not the file that {MANIFEST} describes")]
    Mismatch(String),
    #[error(transparent)]
    Driver(#[from] crate::Error),
}

#[derive(Default)]
struct Manifest<'a> {
    interface: BTreeMap<&'a str, u64>,
    files: BTreeMap<&'a str, u64>,
}

impl Refusal {
    pub fn log(&self) {
        tracing::warn!("keeping the old shaders: {self}");
    }
}

impl Replacements {
    /// The code for one stage of the program or hit shader called `name`.
    pub fn spirv(&self, name: &str, stage: &ShaderStage) -> &[u8] {
        let extension = match stage.kind {
            Kind::RAYGEN_KHR => "rgen",
            Kind::MISS_KHR => "rmiss",
            Kind::CLOSEST_HIT_KHR => "rchit",
            Kind::ANY_HIT_KHR => "rahit",
            Kind::VERTEX => "vert",
            Kind::FRAGMENT => "frag",
            _ => "comp",
        };
        self.0.get(&format!("{name}.{extension}")).map_or(stage.spirv, Vec::as_slice)
    }

    /// The shaders whose code differs between the two.
    pub fn changes<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        let names = self.0.keys().chain(other.0.keys().filter(|name| !self.0.contains_key(*name)));
        let mut changed: Vec<_> = names.filter(|name| self.0.get(*name) != other.0.get(*name)).collect();
        changed.sort();
        changed.into_iter().map(String::as_str).collect()
    }
}

impl Reloader {
    /// There is one only if the environment names a folder.
    pub fn from_environment() -> Option<Self> {
        let folder = env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty())?.into();
        let reloader = Self { folder, seen: EMBEDDED.to_owned(), next_poll: Instant::now() };
        if !reloader.folder.join(MANIFEST).is_file() {
            tracing::warn!("{FOLDER_VARIABLE}: {} has no {MANIFEST} to reload shaders by", reloader.folder.display());
        }
        Some(reloader)
    }

    /// If the compiler has finished a new batch: all of it that differs from the embedded, or why none may be used.
    pub(super) fn poll(&mut self) -> Option<Result<Replacements, Refusal>> {
        if Instant::now() < self.next_poll {
            return None;
        }
        self.next_poll = Instant::now() + POLL_INTERVAL;
        self.seen = fs::read_to_string(self.folder.join(MANIFEST)).ok().filter(|text| *text != self.seen)?;
        Some(self.load())
    }

    fn load(&self) -> Result<Replacements, Refusal> {
        let (built, new) = Manifest::parse(EMBEDDED).zip(Manifest::parse(&self.seen)).ok_or(Refusal::Manifest)?;
        // What is only in the new one is of no concern, since nothing in this program can use it.
        let differing = built.interface.iter().filter(|&(name, hash)| new.interface.get(name) != Some(hash));
        let differing: Vec<_> = differing.map(|(&name, _)| name).collect();
        if !differing.is_empty() {
            return Err(Refusal::Interface(differing.join(", ")));
        }

        let mut replacements = Replacements::default();
        for (&name, built_hash) in &built.files {
            let hash = new.files.get(name).ok_or_else(|| Refusal::Interface(format!("the name of {name}")))?;
            if hash != built_hash {
                let spirv = fs::read(self.folder.join(format!("{name}.spv")));
                let spirv = spirv.map_err(|error| Refusal::Unreadable(name.to_owned(), error))?;
                if xxh3_64(&spirv) != *hash {
                    return Err(Refusal::Mismatch(name.to_owned()));
                }
                replacements.0.insert(name.to_owned(), spirv);
            }
        }
        Ok(replacements)
    }
}

impl<'a> Manifest<'a> {
    /// After the format's line, each is `HASH file NAME` or `HASH WHAT NAME`.
    fn parse(text: &'a str) -> Option<Self> {
        let (mut manifest, mut lines) = (Self::default(), text.lines());
        lines.next().filter(|&first| first == FORMAT)?;
        for line in lines {
            let (hash, item) = line.split_once(' ')?;
            let hash = u64::from_str_radix(hash, 16).ok()?;
            match item.strip_prefix("file ") {
                Some(name) => manifest.files.insert(name, hash),
                None => manifest.interface.insert(item, hash),
            };
        }
        Some(manifest)
    }
}
