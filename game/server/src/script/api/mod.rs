//! All that a script can call. `sconce.d.luau` declares the same, and a test holds the two together.

mod entity;
mod level;

use std::sync::Arc;

use mlua::{AppDataRefMut, Error, FromLuaMulti, IntoLuaMulti, LightUserData, Lua, MultiValue, Result, Table, Value};
use sconce_formats::printable;

use super::Handle;
use super::budget::Budget;
use crate::{EntityId, Me, World};

/// How many values a line shows, and how many fields of a table.
const MAX_SHOWN: usize = 64;

/// What a function does, and so how many steps it counts as.
#[derive(Clone, Copy)]
enum Cost {
    Looks(usize),
    Changes(usize),
}

/// What those functions act on.
pub(super) struct Host {
    /// Empty between calls.
    pub world: World,
    /// Whoever caused the running hook to be called. What the hook does is put down to them.
    pub activator: Option<EntityId>,
    /// The top of the file is running.
    pub is_loading: bool,
    file: String,
    budget: Arc<Budget>,
}

impl Host {
    pub fn of(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().expect("every machine is made with a host")
    }

    /// The entity that a handle names. One that is gone is an error.
    fn living(&self, Handle(id): Handle) -> Result<EntityId> {
        self.world.entity(id).map(|_| id).ok_or_else(|| Error::runtime("this entity has been removed"))
    }

    fn label(&self, id: EntityId) -> String {
        self.world.entity(id).map_or("a removed entity".into(), |entity| entity.common.label())
    }

    fn me(&mut self, id: EntityId) -> Me<'_> {
        Me { world: &mut self.world, id, activator: self.activator }
    }
}

/// A table that functions are being added to.
struct Shelf<'a> {
    lua: &'a Lua,
    table: Table,
}

impl Shelf<'_> {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        cost: Cost,
        body: impl Fn(&mut Host, A) -> Result<R> + Send + 'static,
    ) -> Result<()> {
        self.add_with_lua(name, cost, move |_, host, arguments| body(host, arguments))
    }

    /// `body` must run no Lua code.
    fn add_with_lua<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        cost: Cost,
        body: impl Fn(&Lua, &mut Host, A) -> Result<R> + Send + 'static,
    ) -> Result<()> {
        let function = self.lua.create_function(move |lua, arguments: A| {
            let mut host = Host::of(lua);
            match cost {
                Cost::Changes(_) if host.is_loading => Err(Error::runtime(format!(
                    "{name} cannot be called at the top of a file, which runs again after every save; \
                     call it from OnLevelStart or OnEntitySpawn"
                ))),
                Cost::Looks(steps) | Cost::Changes(steps) => host.budget.spend(steps),
            }?;
            body(lua, &mut host, arguments)
        })?;
        self.table.raw_set(name, function)
    }

    /// A method of entities.
    fn method<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        cost: Cost,
        body: impl Fn(&mut Host, EntityId, A) -> Result<R> + Send + 'static,
    ) -> Result<()> {
        self.add(name, cost, move |host, (handle, arguments): (Handle, A)| body(host, host.living(handle)?, arguments))
    }
}

pub(super) fn install(lua: &Lua, file: &str, budget: &Arc<Budget>) -> Result<()> {
    let world = World::empty(Arc::default(), Default::default(), Default::default());
    lua.set_app_data(Host { world, activator: None, is_loading: false, file: file.into(), budget: Arc::clone(budget) });

    let (globals, math) = (lua.globals(), lua.globals().raw_get("math")?);
    level::install(&Shelf { lua, table: globals.clone() })?;
    level::install_random(&Shelf { lua, table: math })?;
    globals.raw_set("print", lua.create_function(print)?)?;

    let (methods, meta) = (Shelf { lua, table: lua.create_table()? }, Shelf { lua, table: lua.create_table()? });
    entity::install(&methods)?;
    meta.add("__tostring", Cost::Looks(4), |host, Handle(id)| Ok(host.label(id)))?;
    meta.add("__newindex", Cost::Looks(0), |_, ()| -> Result<()> {
        Err(Error::runtime("an entity has no fields of its own; keep what you know of it in state[entity]"))
    })?;
    meta.table.raw_set("__index", methods.table)?;
    lua.set_type_metatable::<LightUserData>(Some(meta.table));
    Ok(())
}

fn print(lua: &Lua, values: MultiValue) -> Result<()> {
    const STEPS: usize = 1000;
    let (text, host) = (shown(lua, values)?, Host::of(lua));
    host.budget.spend(STEPS)?;
    if !host.world.scripts.is_quiet {
        tracing::info!("{text:.4096}");
    }
    Ok(())
}

/// Values as one line that is safe to print.
pub(super) fn shown(lua: &Lua, values: MultiValue) -> Result<String> {
    let words = values.iter().take(MAX_SHOWN).map(|value| Ok(printable(&text_of(lua, value, true)?)));
    Ok(words.collect::<Result<Vec<_>>>()?.join(" "))
}

/// Only the outermost table is opened.
fn text_of(lua: &Lua, value: &Value, is_outermost: bool) -> Result<String> {
    Ok(match value {
        Value::LightUserData(data) => Host::of(lua).label(Handle::from(*data).0),
        Value::Table(table) if is_outermost && table.metatable().is_none() => {
            let field = |pair: Result<(Value, Value)>| {
                let (key, value) = pair?;
                Ok(format!("{:.64} = {:.64}", text_of(lua, &key, false)?, text_of(lua, &value, false)?))
            };
            format!("{{{}}}", table.pairs().take(MAX_SHOWN).map(field).collect::<Result<Vec<_>>>()?.join(", "))
        }
        Value::Table(_) if !is_outermost => "{...}".into(),
        other => format!("{:.4096}", other.to_string()?),
    })
}
