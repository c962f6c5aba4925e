//! The commands of a game that others join.

use std::net::{IpAddr, SocketAddr};

use anyhow::{Context, Result};
use sconce_shared::{
    ClientId, Member, ServerGame,
    message::{MAX_CHAT_CHARACTERS, as_line},
};
use serde::Serialize;

use super::commands::{Builtin, Call, Then};
use crate::{
    online::{Bind, Host, bans},
    play::game::TickTimes,
    terminal,
};

pub const COMMANDS: &[Builtin] = &[
    Builtin::new("host [ADDR]", "let others join this game", host),
    Builtin::new("bots [N]", "have bots join or leave until there are N, or print how many there are", bots),
    Builtin::new("status [json]", "list the players, and say how long a tick takes", status),
    Builtin::new("kick PLAYER [REASON...]", "send a player off, by number or by name", kick),
    Builtin::new("ban PLAYER|IP [NOTE...]", "send a player off, and turn their address away from now on", ban).early(),
    Builtin::new("unban IP", "let an address in again", unban).early(),
    Builtin::new("bans", "list the banned addresses", list_bans).early(),
];

#[derive(Serialize)]
struct Status {
    address: SocketAddr,
    certificate: String,
    level: String,
    tick: TickTimes,
    players: Vec<Player>,
}

#[derive(Serialize)]
struct Player {
    id: u64,
    /// The host's own player and bots have none.
    address: Option<SocketAddr>,
    is_loading: bool,
    #[serde(flatten)]
    member: Member,
}

fn host(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let bind = match arguments {
        [] => Bind::default(),
        [address] => address.parse()?,
        _ => return call.misused("expected one address"),
    };
    call.game.host(&bind).map(|()| Then::GoOn)
}

fn bots(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    match arguments {
        [] => terminal::print(call.game.bot_count())?,
        [count] if let Ok(count) = count.parse() => call.game.set_bots(count)?,
        _ => return call.misused("expected a whole number"),
    }
    Ok(Then::GoOn)
}

fn status(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let ([] | ["json"]) = arguments else { return call.misused("expected `json` or nothing") };
    let tick = call.game.server.tick_times();
    let status = call.game.as_host(|host, server| {
        let (address, certificate) = (host.address(), host.certificate.to_string());
        Ok(Status {
            address,
            certificate,
            level: server.level_file().unwrap_or_default(),
            tick,
            players: players(host, server),
        })
    })?;
    terminal::print(if arguments.is_empty() { status.table() } else { serde_json::to_string(&status)? })?;
    Ok(Then::GoOn)
}

fn kick(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [who, reason @ ..] = arguments else { return call.misused("expected a player") };
    let reason = match as_line(&reason.join(" "), MAX_CHAT_CHARACTERS) {
        reason if reason.is_empty() => "kicked".into(),
        reason => format!("kicked: {reason}"),
    };
    call.game.as_host(|host, server| {
        let (meant, ..) = guest(host, server, who)?;
        host.guests.dismiss(server, &reason, |client, _| client == meant);
        Ok(Then::GoOn)
    })
}

fn ban(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [who, note @ ..] = arguments else { return call.misused("expected a player or an address") };
    let (address, name) = match who.parse() {
        Ok(address) => (address, String::new()),
        Err(_) => {
            call.game.as_host(|host, server| guest(host, server, who)).map(|(_, address, name)| (address, name))?
        }
    };
    bans::add(address, &as_line(&format!("{name} {}", note.join(" ")), MAX_CHAT_CHARACTERS))?;
    enforce_bans(call)
}

fn unban(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [address] = arguments else { return call.misused("expected one address") };
    bans::remove(address.parse().with_context(|| format!("{address:?} is not an IP address"))?)?;
    enforce_bans(call)
}

fn list_bans(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [] = arguments else { return call.misused("expected no arguments") };
    let bans = bans::all()?;
    if bans.is_empty() {
        tracing::info!("no address is banned");
    }
    bans.iter().try_for_each(|(address, note)| terminal::print(format!("{address:24}  {note}").trim_end()))?;
    Ok(Then::GoOn)
}

fn enforce_bans(call: &mut Call) -> Result<Then> {
    if call.game.is_hosting() {
        call.game.as_host(Host::enforce_bans)?;
    }
    Ok(Then::GoOn)
}

fn players(host: &Host, server: &dyn ServerGame) -> Vec<Player> {
    let player = |client: sconce_shared::ClientSummary| Player {
        id: client.id.0,
        address: host.guests.address_of(client.id),
        is_loading: client.is_loading,
        member: client.member,
    };
    server.clients().into_iter().map(player).collect()
}

/// A number counts before a name, so that nobody can hide behind another's number.
fn guest(host: &Host, server: &dyn ServerGame, who: &str) -> Result<(ClientId, IpAddr, String)> {
    let (players, lowered) = (players(host, server), who.to_lowercase());
    let player = (players.iter().find(|player| who.parse() == Ok(player.id)))
        .or_else(|| players.iter().find(|player| player.member.name == who))
        .or_else(|| players.iter().find(|player| player.member.name.to_lowercase() == lowered))
        .with_context(|| format!("there is no player {who:?}; `status` lists them"))?;
    let address = player.address.context("that is the host's own player, or one of its `bots`")?;
    Ok((ClientId(player.id), address.ip(), player.member.name.clone()))
}

impl Status {
    fn table(&self) -> String {
        let Self { address, certificate, level, tick: TickTimes { ticks, mean_ms, p99_ms }, players } = self;
        let mut lines = vec![
            format!("{level} on {address}, with the certificate {certificate}"),
            format!("tick: {mean_ms:.2} ms mean and {p99_ms:.2} ms at the 99th percentile, over the last {ticks}"),
            format!("players: {}", players.len()),
        ];
        for Player { id, address, is_loading, member } in players {
            let Member { name, score, ping_ms, .. } = member;
            let address = address.map_or("local".into(), |address| address.to_string());
            let standing = match (is_loading, member.is_spectator) {
                (true, _) => "loading",
                (_, true) => "spectating",
                _ => &member.team,
            };
            let line = format!("{id:4}  {name:24}  {address:21}  {ping_ms:4} ms  score {score:<4}  {standing}");
            lines.push(line.trim_end().into());
        }
        lines.join("\n")
    }
}
