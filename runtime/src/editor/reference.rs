//! The classes as a page of Markdown.

use sconce_server::manual::{Form, Key, Kind, Manual, Port};

const HEAD: &str = "\
# Classes

Every `classname`, with its keys, the bits of its `spawnflags`, the signals that it takes and the outputs that it sends.
An output is a key that holds wires: `\"OnOpened\" \"lamp1.TurnOn 0.5; lamp2.Dim(0.3)\"`. A `target` is sent `Trigger`.
A key that holds a *number* takes its default at 0, as in Quake II; an *amount* may be 0.

`sconce editor-setup` writes this page from the classes' code, so do not edit it.
";

/// Classes that differ only in name share a section.
pub fn write(manuals: &[&Manual]) -> String {
    let mut sections = Vec::<(Vec<&str>, String)>::new();
    for manual in manuals {
        let text = format!("{} {}\n{}", manual.help, placing(manual.form), tables(manual));
        match sections.iter_mut().find(|(_, other)| *other == text) {
            Some((names, _)) => names.push(manual.name),
            None => sections.push((vec![manual.name], text)),
        }
    }
    let links = sections.iter().map(|(names, _)| format!("[{}](#{})", names[0], names.join("-")));
    let links = Vec::from_iter(links).join(" ·\n");
    let sections = sections.iter().map(|(names, text)| format!("\n## {}\n\n{text}", names.join(", ")));
    format!("{HEAD}\n{links}\n\n## Every entity\n{}{}", tables(&Manual::common()), String::from_iter(sections))
}

fn placing(form: Form) -> String {
    match form {
        Form::Brushes => "*Brushes.*".into(),
        Form::Point { model: Some(model), .. } => format!("*A point, wearing `{model}`.*"),
        Form::Point { .. } => "*A point.*".into(),
        _ => "*Only the game makes it.*".into(),
    }
}

fn tables(manual: &Manual) -> String {
    let key = |key: &Key| [format!("`{}`", key.name), holding(key.kind), key.default.clone(), key.help.into()];
    let port = |port: &Port| [format!("`{}`", port.usage), port.help.into()];
    [
        table(["Key", "Holds", "Default", "Meaning"], manual.keys.iter().map(key)),
        table(["Flag", "Meaning"], manual.flags.iter().map(|flag| [flag.bit.to_string(), flag.help.into()])),
        table(["Signal", "Effect"], manual.signals.iter().map(port)),
        table(["Output", "Sent when"], manual.outputs.iter().map(port)),
    ]
    .concat()
}

fn holding(kind: Kind) -> String {
    let words = match kind {
        Kind::Number => "number",
        Kind::Amount => "amount",
        Kind::Switch => "1 or 0",
        Kind::Vector => "X Y Z",
        Kind::Color => "R G B",
        Kind::Choice(words) => return format!("`{}`", words.join("`, `")),
        Kind::Name | Kind::Target => "name",
        Kind::File => "file",
        _ => "text",
    };
    words.into()
}

/// Nothing, if there are no rows.
fn table<const COLUMNS: usize>(heads: [&str; COLUMNS], rows: impl Iterator<Item = [String; COLUMNS]>) -> String {
    let rows: String = rows.map(|row| format!("| {} |\n", row.map(|it| it.replace('|', "\\|")).join(" | "))).collect();
    if rows.is_empty() { rows } else { format!("\n| {} |\n{}|\n{rows}", heads.join(" | "), "|---".repeat(COLUMNS)) }
}
