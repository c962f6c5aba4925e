//! A row of the menu: what it shows, and what it does.

use std::path::PathBuf;

use sconce_shared::{MenuControl, MenuRow};

use super::Page;
use crate::settings::{Device, Setting, Settings};

pub struct Row {
    pub shown: MenuRow,
    pub deed: Deed,
    pub note: String,
    pub thumbnail: Option<PathBuf>,
    /// The page opens on it.
    pub is_first_choice: bool,
}

#[derive(Clone)]
pub enum Deed {
    /// It cannot be chosen.
    Nothing,
    Open(Page),
    Back,
    /// Console commands, each in words.
    Run(Vec<Vec<String>>),
    Change(Vec<Setting>),
    /// Moves among options, of which this is the one that holds. A slider stops at its ends, and a choice goes round.
    Step {
        options: Vec<Vec<Setting>>,
        current: usize,
    },
    Type(Blank),
    /// Waits for a key that is to run a command.
    Bind(&'static str, Device),
    Remember(PathBuf),
    Forget(String),
}

/// What typed text is for.
#[derive(Clone)]
pub enum Blank {
    Variable(&'static str),
    /// It is never shown.
    Password,
    Server,
    /// A folder to browse, in place of the one on this page.
    Folder,
}

/// A variable's range, for a slider.
pub struct Range {
    pub least: f32,
    pub most: f32,
    pub step: f32,
    pub show: fn(f32) -> String,
}

impl Row {
    pub fn new(label: impl Into<String>, control: MenuControl, deed: Deed) -> Self {
        Self { shown: MenuRow::new(label, control), deed, note: String::new(), thumbnail: None, is_first_choice: false }
    }

    pub fn heading(label: &str) -> Self {
        Self::new(label, MenuControl::Heading, Deed::Nothing)
    }

    pub fn button(label: impl Into<String>, deed: Deed) -> Self {
        Self::new(label, MenuControl::Button, deed)
    }

    pub fn link(label: &str, page: Page) -> Self {
        Self::button(label, Deed::Open(page))
    }

    /// `options` are values of a variable, each with its name. One that the console has set joins them.
    pub fn choice(label: &str, settings: &Settings, variable: &str, options: &[(&str, &str)]) -> Self {
        let (value, mut options) = (settings.value(variable), options.to_vec());
        let current = options.iter().position(|(known, _)| known.eq_ignore_ascii_case(&value)).unwrap_or_else(|| {
            options.push((&value, &value));
            options.len() - 1
        });
        let control = MenuControl::Choice(options[current].1.into());
        let options = options.iter().map(|(value, _)| vec![Setting::variable(variable, value)]).collect();
        Self::new(label, control, Deed::Step { options, current })
    }

    pub fn switch(label: &str, settings: &Settings, variable: &str) -> Self {
        Self::choice(label, settings, variable, &[("off", "Off"), ("on", "On")])
    }

    pub fn slider(label: &str, settings: &Settings, variable: &str, Range { least, most, step, show }: Range) -> Self {
        let (value, steps) = (settings.value(variable).parse().unwrap_or(least), ((most - least) / step).round());
        let share = ((value - least) / (most - least)).clamp(0.0, 1.0);
        // In hundredths, which leaves no rounding error to be written to the settings.
        let at = |index: usize| ((least + index as f32 * step) * 100.0).round() as i32 as f32 / 100.0;
        let option = |index: usize| vec![Setting::variable(variable, &at(index).to_string())];
        let (options, current) = ((0..=steps as usize).map(option).collect(), (share * steps).round() as usize);
        Self::new(label, MenuControl::Slider(show(value), share), Deed::Step { options, current })
    }

    /// A slider whose stops are these values of a variable, each with its name.
    pub fn stops(label: &str, settings: &Settings, variable: &str, stops: &[(String, String)]) -> Self {
        let value = settings.value(variable);
        let current = stops.iter().position(|(known, _)| *known == value);
        let (name, current) = (current.map_or(value, |index| stops[index].1.clone()), current.unwrap_or_default());
        let options = stops.iter().map(|(value, _)| vec![Setting::variable(variable, value)]).collect();
        let control = MenuControl::Slider(name, current as f32 / (stops.len() - 1) as f32);
        Self::new(label, control, Deed::Step { options, current })
    }

    pub fn field(label: &str, text: String, blank: Blank) -> Self {
        Self::new(label, MenuControl::Field(text), Deed::Type(blank))
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn can_be_chosen(&self) -> bool {
        !matches!(self.deed, Deed::Nothing)
    }

    pub fn is_slider(&self) -> bool {
        matches!(self.shown.control, MenuControl::Slider(..))
    }
}

/// A console command.
pub fn words<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(Into::into).into()
}
