//! The aliases and files that a script is in the middle of.

use std::collections::VecDeque;

use anyhow::{Result, ensure};

use super::Command;

const MAX_DEPTH: usize = 16;
/// Sixteen aliases that each run the next ten times have no cycle, and would still never end.
const MAX_COMMANDS: usize = 250_000;

#[derive(Default)]
pub struct Calls {
    /// Each by its name. One stays until its last command has run, so that a call from there is seen to be inside it.
    stack: Vec<(String, VecDeque<Command>)>,
    /// How many the outermost call has led to.
    commands: usize,
}

impl Calls {
    /// One call that has no name.
    pub fn of(commands: VecDeque<Command>) -> Self {
        Self { commands: commands.len(), stack: vec![(String::new(), commands)] }
    }

    pub fn push(&mut self, name: String, commands: Vec<Command>) -> Result<()> {
        let names = || self.stack.iter().map(|(name, _)| name.as_str());
        let cycle: Vec<_> = names().skip_while(|&other| other != name).collect();
        ensure!(cycle.is_empty(), "{name} runs itself, and would never end: {} > {name}", cycle.join(" > "));
        ensure!(self.stack.len() < MAX_DEPTH, "aliases and files may run one another only {MAX_DEPTH} deep");
        let outermost = names().next();
        self.commands = outermost.map_or(0, |_| self.commands) + commands.len();
        ensure!(self.commands <= MAX_COMMANDS, "{} leads to over {MAX_COMMANDS} commands", outermost.unwrap_or(&name));
        self.stack.push((name, commands.into()));
        Ok(())
    }

    pub fn peek(&self) -> Option<&Command> {
        self.stack.iter().rev().find_map(|(_, commands)| commands.front())
    }

    pub fn next(&mut self) -> Option<Command> {
        while self.stack.pop_if(|(_, commands)| commands.is_empty()).is_some() {}
        self.stack.last_mut()?.1.pop_front()
    }
}
