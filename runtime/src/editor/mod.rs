//! `sconce editor-setup`: a game folder to make levels in, and what TrenchBroom and a Lua editor need to know of it.

mod fgd;
mod ledger;
mod reference;
mod trenchbroom;

use std::{env, path::Path};

use anyhow::{Context, Result};
use sconce_server::LUA_DEFINITIONS;

use self::ledger::Ledger;
use crate::{cli::EditorSetupArgs, modules::Module, terminal};

const LUA_FILE: &str = "sconce.d.luau";
const REFERENCE_FILE: &str = "classes.md";

pub fn run(args: &EditorSetupArgs) -> Result<()> {
    let game = std::path::absolute(&args.folder).context("DIR must name a folder")?;
    let program = env::current_exe().context("cannot find where this program is")?;
    let games = trenchbroom::games_folder();
    let config = match (args.install, &games) {
        (true, games) => games.as_ref().context("there is no home folder to find TrenchBroom's in")?.clone(),
        (false, _) => game.join("trenchbroom"),
    };
    let config = config.join(trenchbroom::NAME);

    let module = args.game.as_deref().map(std::path::absolute).transpose().context("--game must name a folder")?;
    let manuals = Module::open(module.as_deref())?.manuals();
    let manuals = Vec::from_iter(&manuals);
    let (reference, config_files) =
        (reference::write(&manuals), trenchbroom::files(&program, module.as_deref(), fgd::write(&manuals))?);
    let help = [(LUA_FILE, LUA_DEFINITIONS.as_bytes()), (REFERENCE_FILE, reference.as_bytes())];
    fill(&game, sconce_data::FILES.iter().copied().chain(help))?;
    fill(&config, config_files)?;

    let games = games.map_or("TrenchBroom's games folder".into(), |games| games.display().to_string());
    let copy = format!("Copy {} into {games}, or run this again with --install.", config.display());
    let steps = (!args.install).then_some(copy).into_iter().chain([
        format!("Start TrenchBroom. In Preferences > Games > Sconce, set the game path to {}.", game.display()),
        format!("Make a new map for Sconce, and save it in {}.", game.join("maps").display()),
        "Choose Run > Launch Engine to play it. Each save then shows at once.".into(),
        format!("For help with Lua, give luau-lsp {} as a definition file.", game.join(LUA_FILE).display()),
    ]);
    let steps = (1..).zip(steps).map(|(number, step)| format!("\n{number}. {step}"));
    terminal::print(format!("\nNext:{}", String::from_iter(steps)))
}

/// Brings a folder's files up to date, and says what that came to.
fn fill<'a>(folder: &Path, files: impl IntoIterator<Item = (&'a str, impl AsRef<[u8]>)>) -> Result<()> {
    let mut ledger = Ledger::open(folder)?;
    let offered = files.into_iter().try_for_each(|(name, bytes)| ledger.offer(name, bytes.as_ref()));
    // What was written before a failure is still ours.
    let closed = ledger.close();
    offered?;
    let tally = closed?;
    terminal::print(format!("{}: {} files written, {} up to date", folder.display(), tally.written, tally.current))?;
    tally.kept.iter().try_for_each(|name| terminal::print(format!("  kept your {name}; delete it to get Sconce's")))
}
