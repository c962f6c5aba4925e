//! One script's Luau machine.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use mlua::chunk::ChunkMode;
use mlua::{Error, Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Table, Value};
use sconce_formats::printable;

use super::api::{self, Host};
use super::budget::{Budget, words_of};
use super::plain::Graph;
use super::{CONSOLE, Hook};
use crate::{EntityId, World};

/// The global that outlasts the machine.
const STATE: &str = "state";
/// More than fits in a script's memory.
const MAX_STATE_BYTES: usize = 128 << 20;

/// Its errors are sentences that begin with a file and a line, and are safe to print. Its clones are the same machine.
#[derive(Clone)]
pub(super) struct Machine {
    lua: Lua,
    budget: Arc<Budget>,
    file: Arc<str>,
}

impl Machine {
    pub fn new(file: &str, memory_bytes: usize, spent_by_all: Arc<AtomicUsize>) -> Result<Self, String> {
        let make = || -> mlua::Result<Self> {
            let libraries = StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT | StdLib::MATH | StdLib::VECTOR;
            let lua = Lua::new_with(libraries, LuaOptions::new())?;
            let budget = Budget::impose(&lua, memory_bytes, spent_by_all)?;
            api::install(&lua, file, &budget)?;
            lua.globals().raw_set(STATE, lua.create_table()?)?;
            Ok(Self { lua, budget, file: file.into() })
        };
        make().map_err(|error| printable(&format!("{file}: {}", words_of(&error))))
    }

    pub fn refuel(&self) {
        self.budget.refill();
    }

    pub fn function(&self, name: &str) -> Option<Function> {
        self.lua.globals().raw_get::<Value>(name).ok()?.as_function().cloned()
    }

    /// Runs the top level of its file. That runs again after each load, so it may look at the world but not change it.
    pub fn run_top(&self, world: &mut World, source: &[u8]) -> Result<(), String> {
        let top = self.compile(&self.file, source).map_err(|error| self.explain(&error, None))?;
        let outcome = self.lend(world, None, true, || top.call::<()>(()));
        outcome.map_err(|error| self.explain(&error, Some(&top)))?;
        let misspelt = self.lua.globals().pairs::<Value, Value>().flatten().find_map(|(name, function)| {
            let (name, function) = (name.as_string()?.to_string_lossy(), function.as_function()?);
            let hook = Hook::meant_by(&name).filter(|hook| self.function(hook).is_none())?;
            Some(self.explain(&Error::runtime(format!("{name} would never be called: write {hook}")), Some(function)))
        });
        misspelt.map_or(Ok(()), Err)
    }

    pub fn call(
        &self,
        world: &mut World,
        activator: Option<EntityId>,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<Value, String> {
        puffin::profile_function!();
        let outcome = self.lend(world, activator, false, || function.call(arguments));
        outcome.map_err(|error| self.explain(&error, Some(function)))
    }

    /// Calls a timer's function.
    pub fn ring(&self, world: &mut World, by: Option<EntityId>, name: &str, arguments: &Graph) -> Result<(), String> {
        let missing = || printable(&format!("{}: a timer has run out, and there is no function {name}", self.file));
        let arguments = arguments.revive(&self.lua, None).map_err(|error| self.explain(&error, None))?;
        self.call(world, by, &self.function(name).ok_or_else(missing)?, MultiValue::from_vec(arguments)).map(drop)
    }

    /// Runs an expression or some statements, on a budget of their own, and returns their values as text.
    pub fn evaluate(&self, world: &mut World, code: &str) -> Result<String, String> {
        let player = world.players().next().map(|(id, _)| id);
        self.refuel();
        let outcome = self.lend(world, player, false, || {
            let expression = self.compile(CONSOLE, format!("return {code}").as_bytes());
            api::shown(&self.lua, expression.or_else(|_| self.compile(CONSOLE, code.as_bytes()))?.call(())?)
        });
        self.refuel();
        // What a failed hog left behind must not count against the level's script.
        self.lua.gc_collect().and(outcome).map_err(|error| self.explain(&error, None))
    }

    pub fn state(&self) -> Result<Graph, String> {
        let state = self.lua.globals().raw_get(STATE).map_err(|error| self.explain(&error, None))?;
        let (graph, left_out) = Graph::capture(vec![state], MAX_STATE_BYTES)
            .map_err(|error| printable(&format!("{}: `state` cannot be kept: {}", self.file, words_of(&error))))?;
        if let Some(kind) = left_out {
            tracing::warn!("{}: `state` holds a {kind}, which is not kept", printable(&self.file));
        }
        Ok(graph)
    }

    /// Fills the table that `state` now is, since the top of the file may have kept it in a local.
    pub fn set_state(&self, state: &Graph, keeps_defaults: bool) -> Result<(), String> {
        let set = || -> mlua::Result<()> {
            let table: Option<Table> = self.lua.globals().raw_get::<Value>(STATE)?.as_table().cloned();
            table.as_ref().filter(|_| !keeps_defaults).map(Table::clear).transpose()?;
            self.lua.globals().raw_set(STATE, state.revive(&self.lua, table)?.pop())
        };
        let outcome = set().map_err(|error| self.explain(&error, None));
        self.refuel();
        outcome
    }

    /// Never from bytecode, which Luau trusts.
    fn compile(&self, name: &str, source: &[u8]) -> mlua::Result<Function> {
        self.lua.load(source).set_name(format!("={name}")).set_mode(ChunkMode::Text).into_function()
    }

    /// The functions that a script calls outlive any borrow, so the world is moved to where they can find it, and back.
    fn lend<T>(&self, world: &mut World, activator: Option<EntityId>, is_loading: bool, run: impl FnOnce() -> T) -> T {
        let mut swap = || {
            let mut host = Host::of(&self.lua);
            std::mem::swap(&mut host.world, world);
            (host.activator, host.is_loading) = (activator, is_loading);
        };
        swap();
        let outcome = run();
        swap();
        outcome
    }

    /// It is placed where its own words say, else at the innermost line of the script on the stack, else where the
    /// function that was called begins.
    fn explain(&self, error: &Error, called: Option<&Function>) -> String {
        let (file, words) = (&self.file, words_of(error));
        let line_in = |text: &str, name: &str| -> Option<usize> {
            text.trim_start().strip_prefix(name)?.strip_prefix(':')?.split(':').next()?.parse().ok()
        };
        if line_in(&words, file).or(line_in(&words, CONSOLE)).is_some() {
            return printable(&format!("{words:.1000}"));
        }
        let words = line_in(&words, "[C]").and(words.splitn(3, ':').nth(2)).unwrap_or(&words).trim_start();
        let traceback = error.to_string();
        let place = traceback.lines().find_map(|text| {
            [&**file, CONSOLE].into_iter().find_map(|name| Some(format!("{name}:{}", line_in(text, name)?)))
        });
        let begins = || Some(format!("{file}:{}", called?.info().line_defined?));
        printable(&format!("{}: {words:.1000}", place.or_else(begins).unwrap_or_else(|| file.to_string())))
    }
}
