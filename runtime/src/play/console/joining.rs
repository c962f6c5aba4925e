//! The commands for playing on a remote server, and for demos.

use anyhow::{Result, ensure};

use super::{
    Request, Venue, Waiting,
    commands::{Builtin, Call, Then},
};
use crate::online::pins;

pub const COMMANDS: &[Builtin] = &[
    Builtin::new("connect ADDR", "leave this game, and join the server at HOST or HOST:PORT", connect).early(),
    Builtin::new("reconnect", "join the last server again", reconnect),
    Builtin::new("disconnect", "leave the server, the demo or the local game", disconnect),
    Builtin::new("trust ADDR CERTIFICATE", "accept a server's new certificate", trust).early(),
    Builtin::new("rcon COMMAND...", "have the server run one of its host's commands", rcon),
    Builtin::new("chat", "begin a line to say to every player", chat),
    Builtin::new("chat_team", "begin a line to say to the player's own team", chat),
    Builtin::new("record NAME", "record a demo, by name or to a FILE.demo", record),
    Builtin::new("stop", "finish the demo that is being recorded", stop),
    Builtin::new("demo NAME", "play a demo, by name or by path", demo).early(),
];

fn connect(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [address] = arguments else { return call.misused("expected one address") };
    call.game.connect(address.parse()?)?;
    Ok(journey(call))
}

fn reconnect(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [] = arguments else { return call.misused("expected no arguments") };
    call.game.reconnect()?;
    Ok(journey(call))
}

fn disconnect(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [] = arguments else { return call.misused("expected no arguments") };
    call.game.require_player()?;
    call.game.disconnect();
    Ok(Then::GoOn)
}

fn trust(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [address, certificate] = arguments else { return call.misused("expected an address and a certificate") };
    pins::set(&address.parse()?, certificate.parse()?).map(|()| Then::GoOn)
}

fn rcon(call: &mut Call, words: &[&str]) -> Result<Then> {
    if words.is_empty() {
        return call.misused("expected a command");
    }
    Ok(Then::Wait(Waiting::Answer(call.game.rcon(words)?, call.command.origin.clone())))
}

fn chat(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [] = arguments else { return call.misused("expected no arguments") };
    ensure!(call.console.venue == Venue::Window, "this needs a window; use `say TEXT`");
    Ok(Then::Ask(Request::Chat { is_for_team: call.command.name == "chat_team" }, Waiting::Turn))
}

fn record(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [name] = arguments else { return call.misused("expected one name") };
    call.game.record(name).map(|()| Then::GoOn)
}

fn stop(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [] = arguments else { return call.misused("expected no arguments") };
    Ok(call.game.stop_recording().map_or_else(Then::Setback, |()| Then::GoOn))
}

fn demo(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [name] = arguments else { return call.misused("expected one name") };
    call.game.play_demo(name)?;
    Ok(journey(call))
}

fn journey(call: &Call) -> Then {
    Then::Wait(Waiting::Journey(call.command.origin.clone()))
}
