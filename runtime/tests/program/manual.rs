//! The tables in docs/console.md are what the program says of itself. A failure prints the one to paste in.

use crate::sandbox::Sandbox;

const MANUAL: &str = include_str!("../../../docs/console.md");

fn printed(command: &str) -> String {
    Sandbox::new().play("maps/yard.map", command).succeeds().stdout().into()
}

/// The lines that have two columns.
fn rows(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| line.split_once("  ")).map(|(first, second)| (first, second.trim()))
}

#[track_caller]
fn assert_documented(block: &str) {
    assert!(MANUAL.replace("\r\n", "\n").contains(&format!("\n\n{block}\n")), "docs/console.md needs:\n\n{block}");
}

#[test]
fn the_manual_has_every_command_and_variable() {
    let help = printed("help");
    let (commands, variables) = help.split_once("\n\n").unwrap();
    let table = rows(commands).map(|(usage, effect)| format!("| `{usage}` | {effect} |\n"));
    assert_documented(&format!("| Command | Effect |\n|---|---|\n{}", String::from_iter(table)));

    let table = rows(variables).map(|(setting, about)| {
        let ((name, default), (effect, values)) = (setting.split_once(' ').unwrap(), about.rsplit_once(" (").unwrap());
        format!("| `{name}` | {} | {default} | {effect} |\n", values.trim_end_matches(')'))
    });
    assert_documented(&format!(
        "| Variable | Values | Default | Meaning |\n|---|---|---|---|\n{}",
        String::from_iter(table)
    ));
}

#[test]
fn the_manual_has_every_key_and_what_it_runs() {
    let table: String = rows(&printed("binds")).map(|(key, runs)| format!("| `{key}` | `{runs}` |\n")).collect();
    assert_documented(&format!("| Key | Runs |\n|---|---|\n{table}"));

    let listed = MANUAL.split("```keys").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let keys = printed("help keys");
    assert!(listed.split_whitespace().eq(keys.split_whitespace()), "docs/console.md needs:\n\n{keys}");
}
