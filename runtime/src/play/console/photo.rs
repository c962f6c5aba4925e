//! The commands that take pictures.

use anyhow::{Result, ensure};

use super::{
    Request, Waiting,
    commands::{Builtin, Call, Then},
};
use crate::{
    picture::PictureFile,
    variables::{Kind, Switch},
};

pub const COMMANDS: &[Builtin] = &[
    Builtin::new("screenshot [FILE]", "write the view to a .png or .exr, or to the folder of pictures", screenshot),
    Builtin::new("photo [SWITCH]", "enter or leave photo mode, in which time stops and the view flies", photo),
    Builtin::new("photo_save [FILE]", "render photo mode's view in reference mode, and write it likewise", photo_save),
];

fn screenshot(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    call.game.require_player()?;
    match arguments {
        [] if call.game.is_in_photo_mode() => photo_save(call, arguments),
        [] => Ok(Then::Ask(Request::Snapshot(PictureFile::next("png")?), Waiting::Time(call.game.now()))),
        [path] => take(call, PictureFile::new(path)?, Request::Screenshot),
        _ => call.misused("expected one file"),
    }
}

fn photo(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let is_wanted = match arguments {
        [] => !call.game.is_in_photo_mode(),
        [word] if let Ok(is_on) = Switch.read(word) => is_on,
        _ => return call.misused("expected on or off"),
    };
    if is_wanted {
        call.game.enter_photo_mode()?;
    } else {
        call.game.leave_photo_mode();
    }
    Ok(Then::Ask(Request::Menu(None), Waiting::Time(call.game.now())))
}

fn photo_save(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    ensure!(call.game.is_in_photo_mode(), "this needs photo mode, which `photo` enters");
    let file = match arguments {
        [] => PictureFile::next(call.console.settings.choices().photo.format)?,
        [path] => PictureFile::new(path)?,
        _ => return call.misused("expected one file"),
    };
    take(call, file, Request::Photo)
}

fn take(call: &mut Call, file: PictureFile, request: fn(PictureFile) -> Request) -> Result<Then> {
    file.check()?;
    let is_busy = call.console.jobs.iter().any(|job| matches!(job.waiting, Waiting::Screenshot(_)));
    ensure!(!is_busy, "another picture is being taken");
    Ok(Then::Ask(request(file), Waiting::Screenshot(call.command.origin.clone())))
}
