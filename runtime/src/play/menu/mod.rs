//! The menu: which page is open, and what each press does there. The client draws it.
//!
//! It is a front for the console. Whatever it sets is a variable or a bind, and whatever it starts is a command.

mod entry;
#[cfg(feature = "desktop")]
mod keyboard;
mod pages;
mod pointer;
mod row;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;

use sconce_scene::Texture;

pub use self::pages::Page;
use self::{
    entry::Entry,
    pages::Facts,
    row::{Deed, Row},
};
use super::{context::Context, game::Situation};
use crate::recent;

const PAGE_ROWS: isize = 10;

/// What a key or a gamepad's button means here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Up,
    Down,
    PageUp,
    PageDown,
    Left,
    Right,
    Accept,
    Back,
    Erase,
}

/// What a menu sounds.
#[derive(Clone, Copy, Debug)]
pub enum Click {
    Move,
    Accept,
    Back,
}

#[derive(Default)]
pub struct Menu {
    /// From the front page to the one that is open. It is empty while the menu is closed.
    trail: Vec<Place>,
    /// Of the open page, as of a revision of the settings and a situation.
    rows: Vec<Row>,
    made_for: Option<(u64, Situation)>,
    /// What the chosen row is waiting to be given.
    entry: Option<Entry>,
    /// The pointer has hold of the chosen row's slider.
    is_dragging: bool,
    thumbnail: Option<(PathBuf, Texture)>,
    /// The devices that could draw the game.
    gpus: Vec<String>,
    click: Option<Click>,
}

struct Place {
    page: Page,
    /// `None` until it has had rows.
    chosen: Option<usize>,
}

impl Menu {
    pub fn new(gpus: Vec<String>) -> Self {
        Self { gpus, ..Self::default() }
    }

    pub fn is_on_photo(&self) -> bool {
        matches!(self.trail.last(), Some(Place { page: Page::Photo, .. }))
    }

    pub fn is_open(&self) -> bool {
        !self.trail.is_empty()
    }

    /// With the front page behind it, unless it is photo mode's.
    pub fn open(&mut self, page: Page) {
        self.close();
        if !matches!(page, Page::Front | Page::Photo) {
            self.enter(Page::Front);
        }
        self.enter(page);
    }

    /// Opens or closes it.
    pub fn turn_to(&mut self, page: Option<Page>) {
        match page {
            Some(page) => self.open(page),
            None => self.close(),
        }
    }

    pub fn close(&mut self) {
        self.go_back_to(0);
    }

    /// The sound of the last thing that was done, once.
    pub fn take_click(&mut self) -> Option<Click> {
        self.click.take()
    }

    pub fn press(&mut self, press: Press, context: &mut Context) {
        self.refresh(context);
        if self.entry.is_some() {
            return self.press_in_entry(press, context);
        }
        match press {
            Press::Up => self.move_round(-1),
            Press::Down => self.move_round(1),
            Press::PageUp => self.move_within(-PAGE_ROWS),
            Press::PageDown => self.move_within(PAGE_ROWS),
            Press::Left => self.step(-1, context),
            Press::Right => self.step(1, context),
            Press::Accept => self.accept(context),
            Press::Back => self.back(context),
            Press::Erase => self.unbind(context),
        }
    }

    fn enter(&mut self, page: Page) {
        self.go_back_to(self.trail.len());
        self.trail.push(Place { page, chosen: None });
    }

    fn go_back_to(&mut self, depth: usize) {
        self.trail.truncate(depth);
        (self.made_for, self.entry, self.is_dragging, self.thumbnail) = (None, None, false, None);
    }

    /// Makes the rows again, if what they tell of may have changed.
    fn refresh(&mut self, context: &Context) {
        let facts = Facts { settings: context.console.settings(), game: context.game, gpus: &self.gpus };
        let now = Some((facts.settings.revision(), facts.game.situation()));
        if std::mem::replace(&mut self.made_for, now) == now {
            return;
        }
        self.rows = self.trail.last().map(|place| place.page.rows(&facts)).unwrap_or_default();
        if let Some(Place { chosen, .. }) = self.trail.last_mut() {
            let wanted = chosen.or_else(|| self.rows.iter().position(|row| row.is_first_choice));
            *chosen = nearest_choice(&self.rows, wanted.unwrap_or_default());
        }
    }

    fn chosen(&self) -> usize {
        self.trail.last().and_then(|place| place.chosen).unwrap_or_default()
    }

    fn chosen_row(&self) -> Option<&Row> {
        self.rows.get(self.chosen())
    }

    fn choose_near(&mut self, index: usize) {
        let chosen = nearest_choice(&self.rows, index);
        if self.trail.last_mut().is_some_and(|place| std::mem::replace(&mut place.chosen, chosen) != chosen) {
            self.click = Some(Click::Move);
        }
    }

    /// Down by some rows, or up, as far as there are any.
    fn move_within(&mut self, rows: isize) {
        let choices = Vec::from_iter((0..self.rows.len()).filter(|&index| self.rows[index].can_be_chosen()));
        let place = choices.partition_point(|&index| index < self.chosen()).saturating_add_signed(rows);
        choices.get(place).or(choices.last()).into_iter().for_each(|&index| self.choose_near(index));
    }

    /// By one row, and from one end to the other.
    fn move_round(&mut self, step: isize) {
        let (count, from) = (self.rows.len() as isize, self.chosen() as isize);
        let mut onward = (1..count).map(|steps| (from + steps * step).rem_euclid(count) as usize);
        if let Some(index) = onward.find(|&index| self.rows[index].can_be_chosen()) {
            self.choose_near(index);
        }
    }

    fn step(&mut self, step: isize, context: &mut Context) {
        if let Some(row @ Row { deed: Deed::Step { options, current }, .. }) = self.chosen_row() {
            let (next, count) = (*current as isize + step, options.len() as isize);
            let next = if row.is_slider() { next.clamp(0, count - 1) } else { next.rem_euclid(count) };
            self.take_option(next as usize, context);
        }
    }

    fn take_option(&mut self, index: usize, context: &mut Context) {
        if let Some(Row { deed: Deed::Step { options, current }, .. }) = self.chosen_row()
            && let Some(settings) = options.get(index).filter(|_| index != *current)
        {
            context.change(settings.clone());
            self.click = Some(Click::Move);
        }
    }

    fn accept(&mut self, context: &mut Context) {
        let Some(row) = self.chosen_row().filter(|row| !row.is_slider()) else { return };
        let (deed, control) = (row.deed.clone(), row.shown.control.clone());
        self.click = Some(Click::Accept);
        match deed {
            Deed::Nothing => {}
            Deed::Open(page) => self.enter(page),
            Deed::Back => self.back(context),
            Deed::Run(commands) => self.run(commands, context),
            Deed::Change(settings) => context.change(settings),
            Deed::Step { .. } => self.step(1, context),
            Deed::Type(blank) => self.entry = Some(Entry::typing(blank, &control, context.console.settings())),
            Deed::Bind(command, device) => self.entry = Some(Entry::Binding(command, device)),
            Deed::Remember(folder) => {
                recent::add_folder(&folder);
                let browsing = self.trail.iter().position(|place| matches!(place.page, Page::Browse(_)));
                self.go_back_to(browsing.unwrap_or(1));
            }
            Deed::Forget(folder) => {
                recent::FOLDERS.remove(&folder);
                self.back(context);
            }
        }
    }

    /// If they start a game, the menu is closed when it begins.
    fn run(&mut self, commands: Vec<Vec<String>>, context: &mut Context) {
        let leaves_game = commands.iter().any(|words| ["map", "load", "connect"].contains(&words[0].as_str()));
        let is_confirmed = self.trail.last().is_some_and(|last| matches!(last.page, Page::Confirm { .. }));
        if leaves_game && !is_confirmed && context.game.situation() == Situation::Local {
            return self.enter(Page::Confirm { verb: "Leave this game", loss: pages::UNSAVED.into(), commands });
        }
        context.run(commands);
        if !self.is_on_photo() {
            self.go_back_to(1);
        }
    }

    /// At the title there is no game to go back to.
    fn back(&mut self, context: &Context) {
        if self.trail.len() > usize::from(context.game.situation() == Situation::Title) {
            self.go_back_to(self.trail.len() - 1);
            self.click = Some(Click::Back);
        }
    }
}

/// The first row from `index` on that can be chosen, or else the last.
fn nearest_choice(rows: &[Row], index: usize) -> Option<usize> {
    (index..rows.len()).find(|&index| rows[index].can_be_chosen()).or_else(|| rows.iter().rposition(Row::can_be_chosen))
}
