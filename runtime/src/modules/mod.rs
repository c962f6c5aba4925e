//! The game's code: linked in, or a module that the user has named with `--game`.
//!
//! Nothing else leads here. No server, save, demo or archive can have native code loaded.

mod host;
mod loader;

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs,
    ops::Deref,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use sconce_module::boundary::{LIBRARY, Maker};

pub use self::host::gather_profiles;

#[cfg(not(feature = "realm"))]
static LINKED: sconce_module::Game = sconce_module::Game::new();
#[cfg(feature = "realm")]
static LINKED: sconce_module::Game =
    sconce_module::Game::new().with_server(sconce_realm::register).with_client(sconce_realm::register_effects);

/// Where in a mod's folder its library may be: as it is shipped, or as cargo leaves it.
const PLACES: [&str; 3] = ["", "target/release", "target/debug"];

#[derive(Clone)]
pub struct Module {
    maker: &'static dyn Maker,
    /// As `--game` gave it.
    given: Option<PathBuf>,
}

impl Module {
    /// `given` is a mod's folder, or its library. With none, it is Sconce's own game.
    pub fn open(given: Option<&Path>) -> Result<Self> {
        let Some(given) = given else { return Ok(Self { maker: &LINKED, given: None }) };
        let library = find(given)?;
        let maker = loader::load(&library).with_context(|| format!("the module {} is refused", library.display()))?;
        tracing::info!("loaded the module {}", library.display());
        Ok(Self { maker, given: Some(given.into()) })
    }

    /// As its library is now.
    pub fn reopened(&self) -> Result<Self> {
        Self::open(self.given.as_deref())
    }
}

impl Deref for Module {
    type Target = dyn Maker;

    fn deref(&self) -> &Self::Target {
        self.maker
    }
}

/// Of several, the one that was built last.
fn find(given: &Path) -> Result<PathBuf> {
    if given.is_file() {
        return Ok(given.into());
    }
    ensure!(given.is_dir(), "--game must name a mod's folder or its library, and there is no {}", given.display());
    let name = format!("{DLL_PREFIX}{LIBRARY}{DLL_SUFFIX}");
    let built = |path: PathBuf| Some((fs::metadata(&path).ok()?.modified().ok()?, path));
    let newest = PLACES.iter().filter_map(|place| built(given.join(place).join(&name))).max();
    newest.map(|(_, path)| path).with_context(|| {
        let folder = given.display();
        format!("there is no {name} in {folder} or its target folder: run `cargo build` there, or if it holds only content, use --data")
    })
}
