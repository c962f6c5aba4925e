//! The track that a level asks for.

use crate::{Files, Level, normalize_name};

/// The first track of Quake II's disc is the game itself.
const FIRST_TRACK: f32 = 2.0;

impl Level {
    /// The file that its `music` key names, or else its `sounds`. If none is there, it is the first that was looked for.
    pub fn music(&self, files: &dyn Files) -> Option<String> {
        let world = self.entities.first()?;
        let named = world.get("music").and_then(|name| normalize_name(&format!("{:.255}", name.trim())));
        let stems = match (named.filter(|name| !name.is_empty()), world.number("sounds")) {
            (Some(name), _) => vec![name.trim_start_matches("music/").to_owned()],
            (None, Some(track)) if track >= FIRST_TRACK => vec![format!("track{track:02.0}"), format!("{track:02.0}")],
            _ => Vec::new(),
        };
        let in_each_format = |stem: String| {
            let endings: &[&str] = if stem.contains('.') { &[""] } else { &[".ogg", ".wav"] };
            endings.iter().map(move |ending| format!("music/{stem}{ending}"))
        };
        let names: Vec<_> = stems.into_iter().flat_map(in_each_format).collect();
        names.iter().find(|name| files.version(name).is_some()).or(names.first()).cloned()
    }
}
