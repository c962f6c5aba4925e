//! From one world to the next: by an exit, or through a save.

use std::sync::Arc;

use sconce_formats::Level;
use sconce_shared::{GameError, LevelId, Tick};

use super::Server;
use crate::classes::Exit;
use crate::connection::Connection;
use crate::save::{Save, SaveError};
use crate::script::Sources;
use crate::world::{Setting, Traveller};
use crate::{EntityId, World};

impl Server {
    /// The world that a level is when the players come to it by an exit from the running one.
    pub(super) fn onward(&self, exit: &Exit, level: &Level, setting: Arc<Setting>) -> Result<World, GameError> {
        let left = self.running()?;
        let unit = if exit.ends_unit { Default::default() } else { left.unit.clone() };
        let mut world = match self.visited.get(&level.file).filter(|_| !exit.ends_unit) {
            Some(bytes) => {
                let mut world = World::from_bytes(bytes, setting, left.rules.clone(), &Sources::new())?;
                world.revisit();
                world.unit = unit;
                world
            }
            None => {
                let mut world = World::empty(setting, left.rules.clone(), Tick::default());
                world.unit = unit;
                world.populate(level);
                world
            }
        };
        world.entrance.clone_from(&exit.entrance);
        Ok(world)
    }

    /// Keeps the running level for when the players come back, without them. An exit to the same level starts it anew.
    pub(super) fn shelve(&mut self, exit: &Exit, next_file: &str) -> Result<(), SaveError> {
        match &mut self.world {
            _ if exit.ends_unit => self.visited.clear(),
            Some(left) if left.setting.file != next_file => {
                // If it cannot be kept, it must go on with its players.
                left.scripts.stored().map_err(SaveError::Unwritable)?;
                left.players().map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| left.remove_pawn(id));
                self.visited.insert(left.setting.file.clone(), left.to_bytes()?.into());
            }
            _ => {}
        }
        self.visited.remove(next_file);
        Ok(())
    }

    /// What each client's player would take from the running level.
    pub(super) fn travellers(&self) -> Vec<Option<Traveller>> {
        self.connections.iter().map(|connection| self.world.as_ref()?.traveller(connection.pawn()?)).collect()
    }

    /// Runs a world in place of the last, and brings each client to it with what its player carries.
    pub(super) fn enter(
        &mut self,
        mut world: World,
        mut travellers: Vec<Option<Traveller>>,
        vacant: Vec<EntityId>,
    ) -> LevelId {
        world.id = LevelId(self.world.as_ref().map_or(0, |last| last.id.0.wrapping_add(1)));
        if let Some(left) = &self.world {
            self.connections.iter_mut().for_each(|connection| connection.send_last_words(left));
        }
        self.interest = Default::default();
        travellers.resize_with(self.connections.len(), || None);
        // Players get their own pawns from a save, by name. Any that is left over waits for its player.
        vacant.iter().for_each(|&pawn| world.presence(pawn).is_arriving = true);
        world.vacant = vacant.into();
        let own_pawns: Vec<_> = self.connections.iter().map(|it| world.take_vacant(it.name())).collect();
        for ((connection, traveller), own_pawn) in self.connections.iter_mut().zip(travellers).zip(own_pawns) {
            let is_edit = traveller.as_ref().is_some_and(|traveller| traveller.pawn.is_some());
            let pawn = own_pawn.or_else(|| world.vacant.pop_front()).unwrap_or_else(|| world.welcome(traveller));
            connection.enter(&mut world, pawn, is_edit);
        }
        self.world.insert(world).id
    }

    pub(super) fn to_save(&self) -> Result<Save, GameError> {
        self.refuse_if_served()?;
        let world = self.running()?;
        let (file, mut levels) = (world.setting.file.clone(), self.visited.clone());
        levels.insert(file.clone(), world.to_bytes()?.into());
        let seats = self.connections.iter().filter_map(Connection::pawn).chain(world.vacant.iter().copied()).collect();
        Ok(Save { rules: world.rules.clone(), unit: world.unit.clone(), file, levels, seats })
    }

    /// Takes the level that was being played out of a save.
    pub(super) fn restore(
        &self,
        save: &mut Save,
        setting: Arc<Setting>,
        sources: &Sources,
    ) -> Result<World, SaveError> {
        let bytes = save.levels.remove(&save.file).ok_or_else(|| SaveError::Damaged("it lacks its level".into()))?;
        let mut world = World::from_bytes(&bytes, setting, self.rules.for_game(&save.rules), sources)?;
        world.unit = save.unit.clone();
        Ok(world)
    }
}
