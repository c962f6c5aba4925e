//! Running the level's service, if its mode has one.

use std::collections::BTreeMap;
use std::mem;

use sconce_formats::Level;
use sconce_shared::message::Bulletin;
use sconce_shared::{CommandError, CommandHelp, GameError};

use super::Server;
use crate::World;
use crate::service::{Brief, Hall, Mailroom, Service};

impl Server {
    /// Stops the running level's, and starts that of a world that is about to take its place. The last must have let go
    /// of what it holds before the next can begin, so if the next then fails, there is no level.
    pub(super) fn change_service(&mut self, world: &mut World, level: &Level) -> Result<(), GameError> {
        let had_service = self.stop_service();
        let brief = Brief { level: level.name(), files: &world.setting.files, rules: &world.rules };
        let started = world.setting.mode.service(&brief).transpose();
        self.service = started.inspect_err(|_| drop(self.world.take_if(|_| had_service)))?;
        world.mailroom = self.service.is_some().then(Mailroom::default);
        Ok(())
    }

    /// Its helpers go with it. False if there was none.
    pub(super) fn stop_service(&mut self) -> bool {
        let Some((mut service, world)) = self.service.take().zip(self.world.as_mut()) else { return false };
        tick(&mut *service, world);
        service.stop(Hall(world));
        for mut helper in self.connections.extract_if(.., |connection| connection.is_helper) {
            helper.tell(&Bulletin::Farewell("the level is over".into()));
        }
        true
    }

    pub(super) fn tick_service(&mut self) {
        let Some((service, world)) = self.service.as_mut().zip(self.world.as_mut()) else { return };
        puffin::profile_function!();
        tick(&mut **service, world);
        let mut by_client = BTreeMap::<_, Vec<_>>::new();
        for (client, dispatch) in world.mailroom.iter_mut().flat_map(|mailroom| mailroom.dispatches.drain(..)) {
            by_client.entry(client).or_default().push(dispatch);
        }
        self.connections.retain_mut(|it| it.obey(by_client.remove(&it.id).into_iter().flatten(), world));
    }

    /// `None` unless the command has the name of a mode whose service is running.
    pub(super) fn command_service(&mut self, name: &str, arguments: &[&str]) -> Option<Result<String, CommandError>> {
        let world = self.world.as_mut().filter(|world| world.setting.mode.name() == name)?;
        Some(self.service.as_mut()?.command(Hall(world), arguments))
    }

    pub(super) fn service_help(&self) -> Option<CommandHelp> {
        let usage = self.service.as_ref().and(self.world.as_ref())?.setting.mode.name();
        Some(CommandHelp { usage, effect: "print how this mode stands, or with more words, give it a command" })
    }

    pub(super) fn refuse_if_served(&self) -> Result<(), GameError> {
        if self.service.is_some() {
            Err("a level in this mode keeps itself, and is neither saved nor reloaded".into())
        } else {
            Ok(())
        }
    }
}

fn tick(service: &mut dyn Service, world: &mut World) {
    let calls = world.mailroom.as_mut().map(|mailroom| mem::take(&mut mailroom.calls)).unwrap_or_default();
    service.tick(Hall(world), calls);
}

impl Drop for Server {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.stop_service();
        }
    }
}
