//! How much work a script may do. It is counted and never timed, so a script is stopped at the same place on any machine.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use mlua::debug::Debug;
use mlua::{Error, Lua, Result, Value, VmState};

/// For each script, each tick. A step is a call, a return or a turn of a loop; dearer things count as many.
const STEPS: usize = 2_000_000;
/// Once all of a level's scripts together have taken the first in a tick, each may take only the second.
const CROWDED_STEPS: [usize; 2] = [4 * STEPS, STEPS / 100];
/// Making or scanning this many bytes counts as a step.
const BYTES_PER_STEP: usize = 64;
/// What Luau says when it may have no more.
const NO_MEMORY: &str = "not enough memory";

/// Once it is overdrawn, every step fails. So catching the error gains a script nothing.
#[derive(Default)]
pub(super) struct Budget {
    spent: AtomicUsize,
    /// By all the scripts of the level.
    spent_by_all: Arc<AtomicUsize>,
    is_out_of_memory: AtomicBool,
    /// The size of the heap at the last step.
    heap_bytes: AtomicUsize,
}

impl Budget {
    pub fn impose(lua: &Lua, memory_bytes: usize, spent_by_all: Arc<AtomicUsize>) -> Result<Arc<Self>> {
        let budget = Arc::new(Self { spent_by_all, ..Self::default() });
        let (on_work, on_catch, on_step) = (budget.clone(), budget.clone(), budget.clone());
        let spend = lua.create_function(move |_, steps: f64| on_work.spend(steps as usize))?;
        let caught = lua.create_function(move |lua, error: Value| on_catch.caught(lua, error))?;
        lua.load(include_str!("prelude.luau")).set_name("=[C]").call::<()>((spend, caught))?;
        lua.set_memory_limit(memory_bytes)?;
        lua.set_interrupt(move |lua| {
            let (now, before) = (lua.used_memory(), on_step.heap_bytes.load(Relaxed));
            on_step.heap_bytes.store(now, Relaxed);
            let outcome = on_step.spend(1 + now.saturating_sub(before) / BYTES_PER_STEP);
            outcome.map(|()| VmState::Continue).map_err(|error| placed(lua, error))
        });
        Ok(budget)
    }

    pub fn refill(&self) {
        self.spent.store(0, Relaxed);
        self.spent_by_all.store(0, Relaxed);
        self.is_out_of_memory.store(false, Relaxed);
    }

    pub fn spend(&self, steps: usize) -> Result<()> {
        let [own, all] = [&self.spent, &*self.spent_by_all].map(|count| {
            count.store(count.load(Relaxed).saturating_add(steps), Relaxed);
            count.load(Relaxed)
        });
        if self.is_out_of_memory.load(Relaxed) {
            Err(Error::MemoryError(NO_MEMORY.into()))
        } else if own > STEPS {
            Err(Error::runtime(format!("it ran too long: a script may take {STEPS} steps in a tick")))
        } else if all > CROWDED_STEPS[0] && own > CROWDED_STEPS[1] {
            let most = CROWDED_STEPS[0];
            Err(Error::runtime(format!("it ran too long: a level's scripts may take {most} steps in a tick in all")))
        } else {
            Ok(())
        }
    }

    /// Sees each error that a script catches, and gives it the game's own as plain text.
    fn caught(&self, lua: &Lua, error: Value) -> Result<Value> {
        let is_out_of_memory = match &error {
            Value::String(text) => *text == NO_MEMORY,
            Value::Error(error) => matches!(root_cause(error), Error::MemoryError(_)),
            _ => false,
        };
        self.is_out_of_memory.fetch_or(is_out_of_memory, Relaxed);
        self.spend(0)?;
        match error {
            Value::Error(error) => lua.create_string(words_of(&error)).map(Value::String),
            own => Ok(own),
        }
    }
}

/// An error from an interrupt has no traceback, so this says in it which line of the script was running.
fn placed(lua: &Lua, error: Error) -> Error {
    let place_of =
        |frame: &Debug| Some(format!("{}:{}", frame.source().source?.strip_prefix('=')?, frame.current_line()?));
    let mut places = (0..).map_while(|level| lua.inspect_stack(level, place_of)).flatten();
    places.find(|place| !place.starts_with("[C]")).map_or(error.clone(), |place| match error {
        Error::RuntimeError(words) => Error::runtime(format!("{place}: {words}")),
        other => other,
    })
}

fn root_cause(error: &Error) -> &Error {
    match error {
        Error::CallbackError { cause, .. } => root_cause(cause),
        cause => cause,
    }
}

/// What went wrong, with no traceback.
pub(super) fn words_of(error: &Error) -> String {
    match root_cause(error) {
        Error::MemoryError(_) => "it has used all the memory that a script may".into(),
        Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => {
            text.split("\nstack traceback:").next().unwrap_or_default().into()
        }
        Error::BadArgument { pos, cause, .. } => format!("bad argument #{pos}: {}", words_of(cause)),
        Error::FromLuaConversionError { from, to, .. } => format!("expected {to}, got {from}"),
        other => other.to_string(),
    }
}
