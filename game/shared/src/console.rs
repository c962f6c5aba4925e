//! What the game's console commands have in common.

/// Describes one console command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CommandHelp {
    /// How it is called, name first: `setpos X Y Z`.
    pub usage: &'static str,
    /// What it does.
    pub effect: &'static str,
}

/// Why a console command did nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// This side of the game has no such command. The other side may.
    #[error("there is no command {0:?}")]
    Unknown(String),
    /// The arguments are wrong.
    #[error("{problem}; usage: {usage}")]
    Arguments {
        /// What is wrong with them.
        problem: String,
        /// How the command is called.
        usage: &'static str,
    },
    /// The command needs a level.
    #[error("no level is running; start one with `map LEVEL`")]
    NoLevel,
    /// It was called rightly, and went wrong.
    #[error("{0}")]
    Failed(String),
    /// The command is a cheat, and the server allows none.
    #[error("this needs a local game, or a server that allows cheats")]
    NeedsCheats,
}

impl CommandHelp {
    /// The command's name.
    pub fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    /// The error for a wrong call of this command.
    pub fn misused(&self, problem: impl Into<String>) -> CommandError {
        CommandError::Arguments { problem: problem.into(), usage: self.usage }
    }

    /// Reads arguments that must be exactly `N` finite numbers.
    pub fn numbers<const N: usize>(&self, arguments: &[&str]) -> Result<[f64; N], CommandError> {
        if arguments.len() != N {
            let plural = if N == 1 { "" } else { "s" };
            return Err(self.misused(format!("expected {N} argument{plural}, got {}", arguments.len())));
        }
        let mut numbers = [0.0; N];
        for (number, word) in numbers.iter_mut().zip(arguments) {
            let finite = word.parse().ok().filter(|number: &f64| number.is_finite());
            *number = finite.ok_or_else(|| self.misused(format!("{word:?} is not a number")))?;
        }
        Ok(numbers)
    }
}
