//! The commands that start, save and end a game, and that pace a script.

use std::{fs, io::ErrorKind, path::PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::HumanDuration;
use sconce_formats::Files;
use sconce_shared::TICK;

use super::{
    Request, Waiting,
    commands::{Builtin, Call, Then},
};
use crate::{
    bounded, home,
    play::menu::Page,
    saves::Slot,
    script::{Command, MAX_FILE_MIB},
    terminal,
};

pub const COMMANDS: &[Builtin] = &[
    Builtin::new("map LEVEL [DIR]", "start a new game on a level: by path, or by name, perhaps in a game folder", map)
        .early(),
    Builtin::new("save NAME", "save the game", save),
    Builtin::new("load NAME", "go on from a save", load).early(),
    Builtin::new("saves", "list the saves, newest first", saves).early(),
    Builtin::new("menu [PAGE]", "open the menu, or close it with `menu off`", menu),
    Builtin::new("wait [N]", "let N ticks pass, or one; a second has 40", wait),
    Builtin::new("exec FILE", "run the commands in a file", exec).early(),
    Builtin::new("echo [TEXT...]", "print the text", echo).early(),
    Builtin::new("quit", "end the game, as `exit` does", |_, _| Ok(Then::Ask(Request::Quit, Waiting::Never))),
];

fn map(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    match arguments {
        [level] => call.game.change_level(level)?,
        [level, folder] => call.game.change_to_level_in(level, folder.as_ref())?,
        _ => return call.misused("expected one level"),
    }
    Ok(Then::Wait(Waiting::Arrival))
}

fn menu(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    call.game.require_player()?;
    let named = |name: &str| Page::NAMED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let page = match *arguments {
        [] => Some(Page::Front),
        [name] if name.eq_ignore_ascii_case("off") => None,
        [name] if let Some((_, page)) = named(name) => Some(page),
        _ => return call.misused(&format!("expected {} or off", Page::NAMED.map(|(name, _)| name).join(", "))),
    };
    if matches!(page, Some(Page::Photo)) {
        call.game.enter_photo_mode()?;
    }
    Ok(Then::Ask(Request::Menu(page), Waiting::Time(call.game.now())))
}

fn save(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [name] = arguments else { return call.misused("expected one name") };
    let slot = Slot::named(name)?;
    if let Err(error) = call.game.save(&slot) {
        return Ok(Then::Setback(error));
    }
    call.announce(format!("Saved \"{}\"", slot.name));
    Ok(Then::GoOn)
}

fn load(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [name] = arguments else { return call.misused("expected one name") };
    let slot = Slot::named(name)?;
    if let Err(error) = call.game.load(&slot) {
        return if call.game.is_occupied() { Ok(Then::Setback(error)) } else { Err(error) };
    }
    call.announce(format!("Loaded \"{}\"", slot.name));
    Ok(Then::Wait(call.resumption()))
}

fn saves(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [] = arguments else { return call.misused("expected no arguments") };
    let slots = Slot::all();
    if slots.is_empty() {
        tracing::info!("there are no saves");
    }
    for (slot, written) in slots {
        let age = HumanDuration(written.elapsed().unwrap_or_default());
        let about = slot.read().map_or_else(|error| format!("{error:#}"), |save| format!("{}, {age} ago", save.level));
        terminal::print(format!("{:24}  {about}", slot.name))?;
    }
    Ok(Then::GoOn)
}

fn wait(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let ticks = match arguments {
        [] => 1,
        [ticks] if let Ok(ticks) = ticks.parse::<u32>() => ticks,
        _ => return call.misused("expected a whole number of ticks"),
    };
    Ok(Then::Wait(Waiting::Time(call.game.now() + TICK * ticks)))
}

fn exec(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [name] = arguments else { return call.misused("expected one file") };
    let (found, bytes) =
        find_script(name, call.game.files()).with_context(|| format!("cannot read the script {name}"))?;
    let commands = Command::all_in_file(&bytes, found.display().to_string(), call.command.origin.interactive)?;
    // One file has many names, and must be known again by any of them.
    let identity = fs::canonicalize(&found).unwrap_or(found);
    call.script.call(identity.display().to_string(), commands)?;
    Ok(Then::GoOn)
}

/// Looks in the working folder, beside the settings, and on the search path. `.cfg` may be left off.
fn find_script(name: &str, files: &dyn Files) -> Result<(PathBuf, Vec<u8>)> {
    for name in [name.to_owned(), format!("{name}.cfg")] {
        let mut paths = [Some(PathBuf::from(&name)), home::config().map(|home| home.join(&name))].into_iter().flatten();
        if let Some(path) = paths.find(|path| path.exists() && !path.is_dir()) {
            return Ok((path.clone(), bounded::read(&path, MAX_FILE_MIB)?));
        }
        match files.read(&name) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            bytes => return Ok((name.into(), bounded::read_stream(&bytes?[..], MAX_FILE_MIB)?)),
        }
    }
    bail!("it is not in the working folder, beside the settings or in a game folder")
}

fn echo(_: &mut Call, words: &[&str]) -> Result<Then> {
    terminal::print(words.join(" ")).map(|()| Then::GoOn)
}
