//! The menu's mouse.

use sconce_shared::{MenuControl, MenuSpot};

use super::{
    Menu, Press,
    entry::Entry,
    row::{Blank, Deed},
};
use crate::play::context::Context;

/// A click this far outside a slider's track still takes hold of it.
const SLIDER_REACH: f32 = 0.08;
/// A choice's left arrow, and the half of its value that is next to that, are between these.
const BACKWARDS: std::ops::Range<f32> = -0.1..0.5;

impl Menu {
    /// The pointer has moved.
    pub fn point(&mut self, spot: MenuSpot, context: &mut Context) {
        self.refresh(context);
        if let Some(Deed::Step { options, .. }) = self.chosen_row().map(|row| &row.deed).filter(|_| self.is_dragging) {
            self.take_option((spot.across.clamp(0.0, 1.0) * (options.len() - 1) as f32).round() as usize, context);
        } else if let Some(index) = self.choice_at(spot).filter(|_| self.entry.is_none()) {
            self.choose_near(index);
        }
    }

    /// Its button has gone down.
    pub fn click(&mut self, spot: MenuSpot, context: &mut Context) {
        if let Some(Entry::Typing(blank, _)) = &self.entry {
            // Half an address must not be dialled by a click on something else.
            let is_kept = !spot.is_on_back && !matches!(blank, Blank::Server);
            return self.press_in_entry(if is_kept { Press::Accept } else { Press::Back }, context);
        }
        self.point(spot, context);
        match self.choice_at(spot).map(|index| &self.rows[index].shown.control) {
            Some(MenuControl::Slider(..)) => {
                self.is_dragging = (-SLIDER_REACH..1.0 + SLIDER_REACH).contains(&spot.across);
                self.point(spot, context);
            }
            Some(MenuControl::Choice(_)) if BACKWARDS.contains(&spot.across) => self.press(Press::Left, context),
            Some(_) => self.press(Press::Accept, context),
            None if spot.is_on_back => self.press(Press::Back, context),
            None => {}
        }
    }

    /// Its button has come up.
    pub fn let_go(&mut self) {
        self.is_dragging = false;
    }

    /// It stops at the ends.
    pub fn turn_wheel(&mut self, notches_upwards: i32, context: &mut Context) {
        self.refresh(context);
        if self.entry.is_none() {
            self.move_within(-notches_upwards as isize);
        }
    }

    fn choice_at(&self, spot: MenuSpot) -> Option<usize> {
        spot.row.filter(|&index| self.rows.get(index).is_some_and(|row| row.can_be_chosen()))
    }
}
