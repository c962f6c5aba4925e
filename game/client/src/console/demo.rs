//! The commands that steer a demo.

use sconce_shared::{CommandError, CommandHelp};

use super::{Action, Outcome};
use crate::Client;
use crate::demo::Playback;
use crate::source::Source;

const MAX_SPEED: f64 = 32.0;

pub(super) const COMMANDS: [(CommandHelp, Action); 3] = [
    (
        CommandHelp { usage: "demo_seek SECONDS", effect: "go to a moment of the demo; with + or -, go on or back" },
        seek,
    ),
    (CommandHelp { usage: "demo_pause", effect: "hold the demo, or let it go on" }, pause),
    (CommandHelp { usage: "demo_speed FACTOR", effect: "play the demo faster or slower" }, speed),
];

fn steer(client: &mut Client, change: impl FnOnce(&mut Playback)) -> Outcome {
    let Source::Demo(playback) = &mut client.source else {
        return Err(CommandError::Failed("no demo is playing".into()));
    };
    change(playback);
    Ok(String::new())
}

fn seek(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [seconds] = help.numbers(arguments)?;
    let is_relative = arguments[0].starts_with(['+', '-']);
    steer(client, |it| it.seek(seconds + if is_relative { it.time().as_secs_f64() } else { 0.0 }))?;
    // The next command sees the new moment.
    client.follow_source().map(|()| String::new()).map_err(|error| CommandError::Failed(error.to_string()))
}

fn pause(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [] = help.numbers(arguments)?;
    steer(client, |playback| playback.is_paused ^= true)
}

fn speed(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    match help.numbers(arguments)? {
        [factor @ 0.0..=MAX_SPEED] => steer(client, |playback| playback.speed = factor),
        _ => Err(help.misused(format!("the factor must be from 0 to {MAX_SPEED}"))),
    }
}
