//! The Lua that decides what NPCs do. It comes from a server, so it has no way out, and a budget.
//!
//! The file returns a table of behaviours. Each is given the NPC, and returns a plan, or nothing to let the next try.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::{IVec3, Vec3};
use mlua::{Function, Lua, LuaOptions, StdLib, Table, Vector, VmState};
use sconce_formats::printable;
use sconce_shared::message::{MAX_CHAT_CHARACTERS, as_line};

use super::wire::{Charge, Report, Sighting};
use crate::Error;
use crate::lore::MAX_NPCS;

pub(crate) const BEHAVIOURS: &str = "realm/behaviours.lua";
const MAX_MEMORY_BYTES: usize = 64 << 20;
/// For one NPC's thought. A step is a call, a return or a turn of a loop.
const MAX_STEPS: u32 = 100_000;
const WALKING_PACE: f32 = 0.3;

#[derive(Default)]
pub(super) struct Plan {
    pub walk: Option<IVec3>,
    pub pace_percent: u8,
    pub face: Option<IVec3>,
    pub command: Option<String>,
}

pub(crate) struct Minds {
    behaviours: Table,
    npcs: BTreeMap<u32, (Table, Vec<String>)>,
    /// Those that have failed, and are not run again.
    broken: BTreeSet<String>,
    steps: Arc<AtomicU32>,
    lua: Lua,
}

impl Minds {
    pub fn new(source: &str) -> Result<Self, Error> {
        let steps = Arc::new(AtomicU32::new(0));
        let start = || {
            let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::VECTOR, LuaOptions::new())?;
            ["require", "loadstring", "getfenv", "setfenv", "print"]
                .iter()
                .try_for_each(|it| lua.globals().raw_remove(*it))?;
            lua.sandbox(true)?;
            lua.set_memory_limit(MAX_MEMORY_BYTES)?;
            let steps = Arc::clone(&steps);
            lua.set_interrupt(move |_| match steps.fetch_add(1, Relaxed) {
                ..MAX_STEPS => Ok(VmState::Continue),
                _ => Err(mlua::Error::runtime("it ran too long")),
            });
            let behaviours = lua.load(source).set_name("=line").set_mode(mlua::chunk::ChunkMode::Text).eval()?;
            Ok((lua, behaviours))
        };
        let (lua, behaviours) = start().map_err(fault)?;
        Ok(Self { behaviours, npcs: BTreeMap::new(), broken: BTreeSet::new(), steps, lua })
    }

    pub fn has(&self, behaviour: &str) -> bool {
        self.behaviours.raw_get::<Function>(behaviour).is_ok()
    }

    pub(super) fn adopt(&mut self, Charge { number, home, route, behaviours, lines }: Charge) -> Result<(), Error> {
        let npc = self.lua.create_table().map_err(fault)?;
        let fill = || {
            npc.raw_set("home", vector(home))?;
            npc.raw_set("route", Vec::from_iter(route.into_iter().map(vector)))?;
            npc.raw_set("lines", lines)
        };
        fill().map_err(fault)?;
        self.npcs.insert(number % MAX_NPCS, (npc, behaviours));
        Ok(())
    }

    pub(super) fn think(&mut self, seconds: f64, report: &Report) -> Plan {
        let Some((npc, behaviours)) = self.npcs.get(&report.number) else { return Plan::default() };
        self.steps.store(0, Relaxed);
        let mut told = self.tell(npc, seconds, report);
        for name in behaviours {
            if self.broken.contains(name) {
                continue;
            }
            let run =
                |()| self.behaviours.raw_get::<Function>(&**name)?.call::<Option<Table>>(npc)?.map(plan).transpose();
            match std::mem::replace(&mut told, Ok(())).and_then(run) {
                Ok(Some(plan)) => return plan,
                Ok(None) => {}
                Err(error) => {
                    tracing::warn!("{}; {} is not run again", fault(error), printable(name));
                    self.broken.insert(name.clone());
                    break;
                }
            }
        }
        Plan::default()
    }

    fn tell(&self, npc: &Table, seconds: f64, report: &Report) -> mlua::Result<()> {
        let seen = |Sighting { name, at }: &Sighting| {
            let table = self.lua.create_table()?;
            table.raw_set("name", &**name)?;
            table.raw_set("at", vector(*at)).map(|()| table)
        };
        let heard = |(speaker, text): &(Sighting, String)| {
            seen(speaker).and_then(|it| it.raw_set("text", &**text).map(|()| it))
        };
        npc.raw_set("now", seconds)?;
        npc.raw_set("at", vector(report.at))?;
        npc.raw_set("health", f32::from(report.health_percent) / 100.0)?;
        npc.raw_set("is_walking", report.is_walking)?;
        npc.raw_set("is_fighting", report.is_fighting)?;
        npc.raw_set("player", report.player.as_ref().map(seen).transpose()?)?;
        npc.raw_set("foe", report.foe.as_ref().map(seen).transpose()?)?;
        npc.raw_set("heard", report.heard.as_ref().map(heard).transpose()?)
    }
}

fn plan(table: Table) -> mlua::Result<Plan> {
    let place = |key: &str| {
        Ok::<_, mlua::Error>(
            table.raw_get::<Option<Vector>>(key)?.map(|it| Vec3::new(it.x(), it.y(), it.z()).round().as_ivec3()),
        )
    };
    Ok(Plan {
        walk: place("walk")?,
        pace_percent: (table.raw_get::<Option<f32>>("pace")?.unwrap_or(WALKING_PACE) * 100.0) as u8,
        face: place("face")?,
        command: table.raw_get::<Option<String>>("command")?.map(|line| as_line(&line, MAX_CHAT_CHARACTERS)),
    })
}

fn vector(at: IVec3) -> Vector {
    Vector::new(at.x as f32, at.y as f32, at.z as f32)
}

fn fault(error: mlua::Error) -> Error {
    let problem = printable(&format!("{:.300}", error.to_string().lines().next().unwrap_or_default()));
    Error::Data { file: BEHAVIOURS.into(), problem }
}
