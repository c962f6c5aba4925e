//! `sconce serve`: the same game and console, with no player.

use anyhow::Result;

use super::{
    console::{Console, Venue},
    game::Game,
    real_time,
};
#[cfg(feature = "realm")]
use crate::realm::{self, Keeper};
use crate::{
    cli::{self, ServeArgs},
    interrupts::Interrupts,
    script::Script,
    settings::{Setting, Settings},
};

pub fn serve(args: &ServeArgs) -> Result<()> {
    let interrupts = Interrupts::catch()?;
    let mut game = Game::dedicated(&args.data)?;
    #[cfg(feature = "realm")]
    let hosting =
        args.mode.eq_ignore_ascii_case(sconce_realm::MODE).then(|| realm::hosting(&args.realm)).transpose()?;
    #[cfg(feature = "realm")]
    game.extend_hosting(hosting.iter().flatten().map(|(name, value)| (name.clone(), value.clone())));
    // Its settings are its script's, whoever else plays on this machine.
    let mut settings = Settings::load(None, &game.modes(), |_| {});
    settings.apply(&Setting::variable("mode", &args.mode)).unwrap_or_else(|error| cli::refuse(format!("--{error}")));
    let mut console = Console::new(settings, Venue::Dedicated);
    // The variables that lead the script are set before anyone can call.
    console.launch(&mut game, Script::open(args.script.iter().filter(|source| !source.is_input()))?, &args.level)?;
    game.host(&args.bind.clone().unwrap_or_default())?;
    let (socket, way_in) = game.as_host(|host, _| Ok((host.address(), host.ways_in().into_iter().next())))?;
    let address = args.public.as_ref().map_or_else(|| way_in.unwrap_or(socket).to_string(), ToString::to_string);
    game.extend_hosting([("address".into(), address)]);
    #[cfg(feature = "realm")]
    let mut keeper = (hosting.is_some() && !args.realm.no_npcs).then(|| Keeper::new(socket, &args.data)).transpose()?;
    console.begin(game.now(), Script::of_operator());
    // With no player to take a screenshot or to chat, the only request is to quit.
    real_time::run(&mut game, &interrupts, |game, now| {
        #[cfg(feature = "realm")]
        keeper.iter_mut().for_each(|it| it.attend(game.mode() == Some(sconce_realm::MODE), game.password()));
        Ok(console.advance(game, now)?.is_none())
    })
}
