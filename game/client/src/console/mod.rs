//! The client's console commands.

mod company;
mod demo;

use glam::DVec3;
use sconce_shared::message::Order;
use sconce_shared::{ARMOUR, Angles, Button, ClientGame, CommandError, CommandHelp, GridVec, Input, Tick};
use serde::Serialize;

use crate::Client;
use crate::free_view::FreeView;
use crate::overlay::Hud;

type Outcome = Result<String, CommandError>;
type Action = fn(&mut Client, &CommandHelp, &[&str]) -> Outcome;

const COMMANDS: [(CommandHelp, Action); 7] = [
    (CommandHelp { usage: "weapon N", effect: "draw the pistol, shotgun, launcher or flare gun: 1 to 4" }, weapon),
    (CommandHelp { usage: "weapnext", effect: "draw the next weapon that can be fired" }, cycle_weapon),
    (CommandHelp { usage: "weapprev", effect: "draw the one before" }, cycle_weapon),
    (CommandHelp { usage: "setpos X Y Z", effect: "put the player there, at rest (a cheat)" }, setpos),
    (CommandHelp { usage: "setang PITCH YAW", effect: "turn the player; positive pitch looks down" }, setang),
    (CommandHelp { usage: "noclip", effect: "start or stop flying through walls (a cheat)" }, noclip),
    (CommandHelp { usage: "state", effect: "print the player's state as JSON" }, state),
];

/// Each also has a twin that begins with `-` and lets go.
const BUTTONS: [CommandHelp; 8] = [
    CommandHelp { usage: "+forward", effect: "move ahead, until -forward" },
    CommandHelp { usage: "+back", effect: "move backwards, until -back" },
    CommandHelp { usage: "+moveleft", effect: "step left, until -moveleft" },
    CommandHelp { usage: "+moveright", effect: "step right, until -moveright" },
    CommandHelp { usage: "+jump", effect: "jump or fly up, until -jump" },
    CommandHelp { usage: "+crouch", effect: "crouch or fly down, until -crouch" },
    CommandHelp { usage: "+use", effect: "hold the use button, until -use" },
    CommandHelp { usage: "+attack", effect: "fire the weapon, until -attack" },
];

pub(crate) fn help() -> Vec<CommandHelp> {
    BUTTONS.into_iter().chain(all().map(|(help, _)| help)).collect()
}

fn all() -> impl Iterator<Item = (CommandHelp, Action)> {
    COMMANDS.into_iter().chain(company::COMMANDS).chain(demo::COMMANDS)
}

pub(crate) fn run(client: &mut Client, name: &str, arguments: &[&str]) -> Outcome {
    if let Some((help, action)) = all().chain(company::twins(client)).find(|(help, _)| help.name() == name) {
        return action(client, &help, arguments);
    }
    if let Some(name) = name.strip_prefix('/') {
        return company::give_command(client, &[&[name], arguments].concat().join(" "));
    }
    let bare_name = name.strip_prefix(['+', '-']).unwrap_or_default();
    let help = BUTTONS.iter().find(|help| help.name().strip_prefix('+') == Some(bare_name));
    let (help, button) = help.zip(Button::named(bare_name)).ok_or_else(|| CommandError::Unknown(name.into()))?;
    let [] = help.numbers(arguments)?;
    let input = if name == help.name() { Input::Press(button) } else { Input::Release(button) };
    client.input(client.wall_time, input);
    Ok(String::new())
}

fn weapon(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [number] = help.numbers(arguments)?;
    let button = (1..).zip(Button::WEAPONS).find(|&(key, _)| f64::from(key) == number).map(|(_, button)| button);
    tap(client, button.ok_or_else(|| help.misused(format!("expected 1 to {}", Button::WEAPONS.len())))?)
}

fn cycle_weapon(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [] = help.numbers(arguments)?;
    tap(client, if help.name() == "weapnext" { Button::NextWeapon } else { Button::PreviousWeapon })
}

fn tap(client: &mut Client, button: Button) -> Outcome {
    client.input(client.wall_time, Input::Press(button));
    client.input(client.wall_time, Input::Release(button));
    Ok(String::new())
}

fn setpos(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let origin = DVec3::from(help.numbers(arguments)?);
    if origin.abs().max_element() > GridVec::LIMIT {
        return Err(help.misused(format!("each coordinate must be within {} of zero", GridVec::LIMIT)));
    }
    let Some(view) = &mut client.free_view else { return cheat(client, Order::Place(GridVec::nearest(origin))) };
    (view.eye, view.is_cut) = (origin, true);
    Ok(String::new())
}

fn setang(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [pitch, yaw] = help.numbers(arguments)?;
    client.visit.as_mut().ok_or(CommandError::NoLevel)?.eye.cut();
    match &mut client.free_view {
        Some(view) => view.controls.face(client.wall_time, pitch, yaw),
        None => client.controls.face(client.now, pitch, yaw),
    }
    Ok(String::new())
}

fn noclip(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [] = help.numbers(arguments)?;
    let flying = client.pawn().is_some_and(|pawn| !pawn.is_flying());
    cheat(client, Order::Fly(flying))?;
    tracing::info!("noclip is {}", if flying { "on" } else { "off" });
    Ok(String::new())
}

fn cheat(client: &mut Client, order: Order) -> Outcome {
    let outcome = client.in_session(|session, play| session.may_cheat().then(|| session.cheat(order, play)));
    outcome.ok_or(CommandError::NoLevel)?.map(|()| String::new()).ok_or(CommandError::NeedsCheats)
}

#[derive(Serialize)]
struct State<'a> {
    tick: Tick,
    map: &'a str,
    origin: DVec3,
    velocity: DVec3,
    on_ground: bool,
    health: i32,
    armor: u32,
    weapon: &'static str,
    /// There is none for a weapon that needs none.
    ammo: Option<u8>,
    angles: [f64; 3],
    noclip: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'a str>,
    /// In photo mode: X, Y, Z, pitch and yaw.
    #[serde(skip_serializing_if = "Option::is_none")]
    camera: Option<[f32; 5]>,
}

fn state(client: &mut Client, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [] = help.numbers(arguments)?;
    let (visit, hud) = client.visit.as_ref().zip(Hud::of(client)).ok_or(CommandError::NoLevel)?;
    let (pawn, (pitch, yaw)) = (visit.pawn, client.look());
    let angles = Angles::from_degrees(pitch, yaw);
    let Hud { message, hint, .. } = hud;
    let state = State {
        tick: visit.tick(),
        map: visit.level.name(),
        origin: pawn.origin(),
        velocity: pawn.velocity(),
        on_ground: pawn.on_ground(),
        health: visit.health,
        armor: visit.inventory.get(ARMOUR).copied().unwrap_or_default(),
        weapon: pawn.arms().weapon().name,
        ammo: pawn.arms().rounds(pawn.arms().slot()),
        angles: [angles.pitch_degrees(), angles.yaw_degrees(), 0.0],
        noclip: pawn.is_flying(),
        message,
        hint: hint.map(|words| words.concat()),
        outcome: visit.society.terms.outcome.as_deref(),
        camera: client
            .free_view
            .as_ref()
            .map(FreeView::viewpoint)
            .map(|it| [it.eye.x, it.eye.y, it.eye.z, it.pitch, it.yaw]),
    };
    Ok(serde_json::to_string(&state).expect("plain data always has a JSON form"))
}
