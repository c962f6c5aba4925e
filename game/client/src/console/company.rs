//! The commands for playing with others.

use glam::Vec3;
use sconce_shared::message::{MAX_CHAT_CHARACTERS, MAX_NAME_CHARACTERS, Request, as_line};
use sconce_shared::{BodyId, CommandError, CommandHelp, Figure, Stance};
use serde::Serialize;
use serde_json::json;

use super::{Action, Outcome};
use crate::Client;
use crate::source::Source;

pub(super) const COMMANDS: [(CommandHelp, Action); 8] = [
    (
        CommandHelp {
            usage: "say TEXT",
            effect: "say something to every player, or after a slash, give a realm a command",
        },
        say,
    ),
    (CommandHelp { usage: "say_team TEXT", effect: "say something to the player's own team" }, say),
    (CommandHelp { usage: "heard", effect: "print, as JSON, the chat and notices since it last did" }, heard),
    (CommandHelp { usage: "panels", effect: "print, as JSON, the windows that the server has filled" }, panels),
    (CommandHelp { usage: "spectate", effect: "leave a contest, and fly about it unseen" }, spectate),
    (CommandHelp { usage: "join [TEAM]", effect: "stop spectating, or change teams" }, join),
    (CommandHelp { usage: "scores", effect: "print the players and their scores as JSON" }, scores),
    (CommandHelp { usage: "+scores", effect: "show the scores, until -scores" }, show_scores),
];

/// Those whose help stands with another's. A local server has its own `entities`, which knows more.
pub(super) fn twins(client: &Client) -> impl Iterator<Item = (CommandHelp, Action)> + use<> {
    let is_local = matches!(&client.source, Source::Server(it) if it.session.as_ref().is_none_or(|it| !it.is_remote()));
    let twin = |usage, action: Action| (CommandHelp { usage, effect: "" }, action);
    [twin("-scores", show_scores)]
        .into_iter()
        .chain((client.visit.is_some() && !is_local).then(|| twin("entities [TEXT]", entities)))
}

fn ask(client: &mut Client, request: &Request) -> Outcome {
    let Source::Server(server) = &mut client.source else { return Err(CommandError::NoLevel) };
    server.ask(request);
    Ok(String::new())
}

fn say(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let text = Some(as_line(&arguments.join(" "), MAX_CHAT_CHARACTERS)).filter(|text| !text.is_empty());
    let text = text.ok_or_else(|| help.misused("expected some words"))?;
    match text.strip_prefix('/') {
        Some(line) => give_command(client, line),
        None => ask(client, &Request::Say { text, is_for_team: help.name() == "say_team" }),
    }
}

/// It may hold a password, so it is never sent to a server that would take it for chat.
pub(super) fn give_command(client: &mut Client, line: &str) -> Outcome {
    if !client.visit.as_ref().ok_or(CommandError::NoLevel)?.society.takes_commands {
        return Err(CommandError::Failed("only a realm takes commands that begin with a slash".into()));
    }
    ask(client, &Request::Command(as_line(line, MAX_CHAT_CHARACTERS)))
}

fn heard(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [] = help.numbers(arguments)?;
    Ok(json!(client.take_heard()).to_string())
}

fn panels(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [] = help.numbers(arguments)?;
    Ok(json!(client.visit.as_ref().ok_or(CommandError::NoLevel)?.boards.0).to_string())
}

fn spectate(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [] = help.numbers(arguments)?;
    ask(client, &Request::Spectate)
}

fn join(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    match arguments {
        [] | [_] => ask(client, &Request::Join(as_line(&arguments.concat(), MAX_NAME_CHARACTERS))),
        _ => Err(help.misused(format!("expected at most 1 argument, got {}", arguments.len()))),
    }
}

fn scores(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [] = help.numbers(arguments)?;
    let society = &client.visit.as_ref().ok_or(CommandError::NoLevel)?.society;
    let players = Vec::from_iter(society.ranking().into_iter().map(|(_, member)| member));
    Ok(json!({ "mode": society.terms.mode, "outcome": society.terms.outcome, "players": players }).to_string())
}

fn show_scores(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [] = help.numbers(arguments)?;
    client.shows_scores = help.name() == "+scores";
    Ok(String::new())
}

#[derive(Serialize)]
struct Listed<'a> {
    id: BodyId,
    classname: &'a str,
    targetname: &'a str,
    origin: Vec3,
    angles: Vec3,
    /// A client is told only its own player's.
    health: i32,
}

fn entities(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    if arguments.len() > 1 {
        return Err(help.misused(format!("expected at most 1 argument, got {}", arguments.len())));
    }
    let (visit, text) = (client.visit.as_ref().ok_or(CommandError::NoLevel)?, arguments.concat().to_lowercase());
    let (bodies, ticks) = (visit.solids.bodies(), visit.tick().0 as f64);
    let things = bodies.at(ticks).map(|(id, body)| {
        let key = |key| visit.level.entities.get(id.0 as usize).and_then(|keys| keys.get(key)).unwrap_or_default();
        let Stance { origin, angles } =
            body.rides.map_or(body.course.stance(ticks), |_| bodies.pose(body, ticks).stance());
        Listed { id, classname: key("classname"), targetname: key("targetname"), origin, angles, health: 0 }
    });
    let others =
        visit.crowd.others.iter().filter(|(_, other)| other.is_known).map(|(&id, other)| (id, other.figure, 0));
    let players =
        [(visit.actor, Figure::of(visit.pawn), visit.health)].into_iter().chain(others).map(|(id, figure, health)| {
            let (origin, angles) = (figure.origin.as_vec3(), Vec3::new(figure.pitch as f32, figure.yaw as f32, 0.0));
            Listed { id, classname: "player", targetname: "", origin, angles, health }
        });
    let matches = |it: &Listed| [it.classname, it.targetname].iter().any(|name| name.to_lowercase().contains(&text));
    let listed: Vec<_> = things.chain(players).filter(matches).collect();
    Ok(serde_json::to_string(&listed).expect("plain data always has a JSON form"))
}
