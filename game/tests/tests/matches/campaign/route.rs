//! A level's walkthrough: a step a line, each but `wait` naming an entity, and `#` for comments.

use std::path::Path;

pub struct Step {
    pub line: usize,
    pub text: String,
    pub action: Action,
}

pub enum Action {
    /// Walks to it, or into its brushes.
    Go(String),
    /// Walks up to it, faces it, and presses the use key once.
    Use(String),
    /// With the pistol, from where the player stands.
    Shoot(String),
    Flare(String),
    Wait(f64),
}

/// The file is read as the test runs, so that a change to it needs no build.
pub fn read(level: &str) -> Vec<Step> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/matches/campaign/{level}.route"));
    let file = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let texts = file.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let steps = (1..).zip(texts).filter(|(_, text)| !text.is_empty()).map(|(line, text)| {
        let action = match Vec::from_iter(text.split_whitespace())[..] {
            ["go", name] => Action::Go(name.into()),
            ["use", name] => Action::Use(name.into()),
            ["shoot", name] => Action::Shoot(name.into()),
            ["flare", name] => Action::Flare(name.into()),
            ["wait", seconds] if let Ok(seconds) = seconds.parse() => Action::Wait(seconds),
            _ => panic!("{level}.route:{line}: `{text}` is not go, use, shoot or flare NAME, or wait SECONDS"),
        };
        Step { line, text: text.into(), action }
    });
    steps.collect()
}
