//! Takes Quake's `+COMMAND ARG...` out of the arguments, which leaves what clap can read.

use std::ffi::OsString;

use clap::CommandFactory;
use sconce_shared::Button;

use super::Cli;

/// One piece of the script, in the order given.
pub enum Piece {
    /// A command's name and arguments.
    Command(Vec<String>),
    /// The next `--exec` file.
    Exec,
}

/// A command runs up to the next command or `--option`, so its arguments may be negative numbers.
pub fn split(arguments: impl Iterator<Item = OsString>) -> (Vec<OsString>, Vec<Piece>) {
    let arguments: Vec<_> = arguments.collect();
    let cli = Cli::command();
    let cli = match arguments.get(1).and_then(|first| cli.find_subcommand(first)) {
        None => &cli,
        Some(tool) if tool.get_name() == "serve" => tool,
        Some(_) => return (arguments, Vec::new()),
    };
    let takes_value =
        |long| cli.get_arguments().any(|arg| arg.get_long() == Some(long) && arg.get_action().takes_values());

    let (mut options, mut script) = (Vec::new(), Vec::new());
    let mut in_command = false;
    let mut arguments = arguments.iter();
    options.extend(arguments.next().cloned());
    while let Some(argument) = arguments.next() {
        let Some(word) = argument.to_str() else {
            options.push(argument.clone());
            continue;
        };
        if word == "--" {
            options.extend([argument].into_iter().chain(&mut arguments).cloned());
        } else if let Some(long) = word.strip_prefix("--") {
            in_command = false;
            options.push(argument.clone());
            if long.split('=').next() == Some("exec") {
                script.push(Piece::Exec);
            }
            if takes_value(long) {
                options.extend(arguments.next().cloned());
            }
        } else if let Some(name) = command_name(word).filter(|_| !(in_command && is_being_named(word, &script))) {
            in_command = true;
            script.push(Piece::Command(vec![name.into()]));
        } else if let (true, Some(Piece::Command(words))) = (in_command, script.last_mut()) {
            words.push(word.into());
        } else {
            options.push(argument.clone());
        }
    }
    (options, script)
}

/// The command that `word` starts: `+map` is `map`, `+jump` and `++jump` are `+jump`, `-jump` and `+-jump` are `-jump`.
fn command_name(word: &str) -> Option<&str> {
    if is_button(word) {
        return Some(word);
    }
    word.strip_prefix('+').filter(|name| name.starts_with(|c: char| !c.is_ascii_digit() && c != '.'))
}

/// Whether a button is what the last command binds or makes an alias of, as in `+bind f +use`.
fn is_being_named(word: &str, script: &[Piece]) -> bool {
    let names = |command: &str| ["bind", "alias"].iter().any(|name| command.eq_ignore_ascii_case(name));
    is_button(word) && matches!(script.last(), Some(Piece::Command(words)) if words.len() == 2 && names(&words[0]))
}

fn is_button(word: &str) -> bool {
    word.strip_prefix(['+', '-']).is_some_and(|name| Button::named(&name.to_ascii_lowercase()).is_some())
}
