//! `settings.cfg`: console commands that are both the program's and the user's to edit.
//!
//! It is never written from memory. A change reads it afresh and replaces one line, so comments, mistakes, lines from a
//! later version and the changes of another running game all stay.

use std::{io::ErrorKind, path::PathBuf};

use anyhow::{Result, ensure};

use super::Setting;
use crate::{
    bounded, output,
    script::{MAX_FILE_MIB, lines, words},
};

const VERSION: u32 = 1;
const HEADING: &str = "// Sconce's settings. Edit them freely: the game changes only the line of what you set in it.";
/// A file of rubbish would have one for each line.
const MAX_WARNINGS: usize = 5;

pub struct SettingsFile {
    pub path: PathBuf,
    has_failed: bool,
}

struct Text {
    bytes: Vec<u8>,
    lines: Vec<String>,
}

impl SettingsFile {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { path: folder.join("settings.cfg"), has_failed: false }
    }

    /// Gives `apply` each setting. Whatever is wrong is a warning, and the rest still counts.
    pub fn load(&self, mut apply: impl FnMut(&Setting) -> Result<()>) {
        let path = self.path.display();
        let text = match self.read() {
            Ok(text) => text,
            Err(error) => return tracing::warn!("cannot read {path}, so the defaults are in use: {error:#}"),
        };
        let mut problems = Vec::new();
        for (line, number) in text.lines.iter().zip(1..) {
            let outcomes = match words::split(line) {
                Ok(commands) => (commands.iter().filter(|words| version_in(words).is_none()))
                    .map(|words| apply(&Setting::parse(words)?))
                    .collect(),
                Err(error) => vec![Err(error)],
            };
            problems.extend(outcomes.into_iter().filter_map(Result::err).map(|error| (number, error)));
        }
        for (number, error) in problems.iter().take(MAX_WARNINGS) {
            tracing::warn!("{path}:{number}: this is skipped: {:.200}", format!("{error:#}"));
        }
        if problems.len() > MAX_WARNINGS {
            tracing::warn!("{path}: and {} more mistakes", problems.len() - MAX_WARNINGS);
        }
    }

    /// The first failure is a warning.
    pub fn store(&mut self, changes: &[Setting]) {
        if let Err(error) = self.rewrite(changes)
            && !std::mem::replace(&mut self.has_failed, true)
        {
            tracing::warn!("settings will not be remembered in {}: {error:#}", self.path.display());
        }
    }

    fn rewrite(&self, changes: &[Setting]) -> Result<()> {
        let Text { bytes, mut lines } = self.read()?;
        let version = lines.iter().flat_map(|line| words::split(line)).flatten().find_map(|words| version_in(&words));
        ensure!(version <= Some(VERSION), "it is from a newer Sconce");
        if version.is_none() {
            lines.splice(..0, [HEADING.into(), format!("version {VERSION}")]);
        }
        let mut lines: Vec<_> = lines.into_iter().map(|line| (settings_in(&line), line)).collect();
        changes.iter().for_each(|change| put(change, &mut lines));

        let ending = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        let text: String = lines.iter().flat_map(|(_, line)| [line, ending]).collect();
        bounded::check(text.len() as u64, MAX_FILE_MIB)?;
        // What is not UTF-8 cannot be written back as it was.
        if str::from_utf8(&bytes).is_err() {
            output::store(&self.path.with_added_extension("bak"), &bytes)?;
        }
        // The user may keep the file elsewhere, behind a link.
        let target = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        if text.as_bytes() == bytes { Ok(()) } else { output::store(&target, text.as_bytes()) }
    }

    fn read(&self) -> Result<Text> {
        let bytes = match bounded::read(&self.path, MAX_FILE_MIB) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Vec::new(),
            outcome => outcome?,
        };
        let mut lines = lines::read(&bytes[..]).collect::<Result<Vec<_>>>()?;
        lines.pop_if(|last| last.is_empty());
        Ok(Text { bytes, lines })
    }
}

fn version_in(words: &[String]) -> Option<u32> {
    let [command, number] = words else { return None };
    number.parse().ok().filter(|_| command.eq_ignore_ascii_case("version"))
}

fn settings_in(line: &str) -> Vec<Setting> {
    words::split(line).unwrap_or_default().iter().flat_map(|words| Setting::parse(words)).collect()
}

/// Replaces the last line that a change overrides, if that line does nothing else. Otherwise it adds one.
fn put(change: &Setting, lines: &mut Vec<(Vec<Setting>, String)>) {
    let is_overridden = |(settings, _): &(Vec<Setting>, String)| settings.iter().any(|old| change.overrides(old));
    let (mut place, mut comment) = (lines.len(), String::new());
    if let Some(last) = lines.iter().rposition(is_overridden)
        && let Ok((commands, remark)) = words::split_with_comment(&lines[last].1)
        && commands.len() == 1
    {
        (place, comment) = (last, remark.into());
        lines.remove(last);
    }
    // There are no aliases by default, so one that no line makes needs no unmaking.
    let is_needless = matches!(change, Setting::Alias(_, None)) && !lines.iter().any(is_overridden);
    let line = if is_needless { comment } else { format!("{change} {comment}").trim_end().into() };
    if !line.is_empty() {
        lines.insert(place, (settings_in(&line), line));
    }
}
