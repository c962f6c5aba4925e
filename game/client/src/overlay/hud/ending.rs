//! The end of the game: the picture dims, and the last words come up under a flame. Lengths are in points.

use std::time::Duration;

use epaint::emath::{Align, Align2};
use epaint::{Vec2, vec2};

use crate::overlay::canvas::Canvas;
use crate::overlay::lettering::Lettering;
use crate::overlay::palette::{ASH, BRASS, IVORY, SOOT, veil};

/// When each part begins to show, in seconds, and how long each takes.
const VEIL_AT: f32 = 0.0;
const WORDS_AT: f32 = 1.0;
const TITLE_AT: f32 = 3.0;
const PROMPT_AT: f32 = 5.0;
const FADE_SECONDS: f32 = 1.5;

#[derive(PartialEq)]
pub(super) struct Ending {
    pub words: String,
    /// Since it came.
    pub age: Duration,
    pub menu_key: &'static str,
}

impl Ending {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (seconds, middle) = (self.age.as_secs_f32(), canvas.screen.center());
        let risen = |from: f32| ((seconds - from) / FADE_SECONDS).clamp(0.0, 1.0);
        canvas.fill(canvas.screen, veil(SOOT, 0.45 * risen(VEIL_AT)));
        canvas.glow(middle, vec2(620.0, 340.0), veil(SOOT, 0.8 * risen(VEIL_AT)));

        let mut job = Canvas::paragraph(&self.words, 22.0, 560.0_f32.min(0.8 * canvas.screen.width()), 6);
        job.halign = Align::Center;
        let words = canvas.fonts.layout_job(job);
        let room = canvas.set(words, middle - Vec2::Y * 10.0, Align2::CENTER_CENTER, veil(IVORY, risen(WORDS_AT)));
        canvas.flame(room.center_top() - Vec2::Y * 44.0, 52.0 * risen(VEIL_AT).sqrt(), seconds);
        canvas.rule(room.center_top() - Vec2::Y * 30.0, 360.0, veil(BRASS, risen(WORDS_AT)));

        // Its strokes overlap, and would show that if they were clear. So it brightens from black.
        if seconds > TITLE_AT {
            let mut style = Lettering::brass(24.0);
            style.colors = style.colors.map(|color| SOOT.lerp_to_gamma(color, risen(TITLE_AT)));
            canvas.letter("The end", room.center_bottom() + Vec2::Y * 40.0, Align2::CENTER_TOP, style);
        }
        let (prompt, foot) = (format!("Press {} for the menu", self.menu_key), canvas.screen.center_bottom());
        canvas.write(&prompt, foot - Vec2::Y * 40.0, Align2::CENTER_CENTER, 14.0, veil(ASH, risen(PROMPT_AT)));
    }
}
