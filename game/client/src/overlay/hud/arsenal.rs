//! The weapons that are carried, and the ammunition of the one in hand, in the bottom right corner. Lengths are in
//! points.

use epaint::emath::Align2;
use epaint::{Pos2, Rect, Vec2, vec2};
use sconce_shared::Weapon;

use super::{MARGIN, icons};
use crate::overlay::canvas::Canvas;
use crate::overlay::lettering::Lettering;
use crate::overlay::palette::{ASH, BRASS, BRIGHT_BRASS, DANGER, DULL_BRASS, FLAME, SOOT, veil};
use crate::visit::Visit;

const WIDTH: f32 = 150.0;
const LOW_ROUNDS: u8 = 2;

#[derive(PartialEq)]
pub(super) struct Arsenal {
    held: usize,
    rounds: Option<u8>,
    /// The slot of each that is carried, and whether it can be fired.
    carried: Vec<(usize, bool)>,
}

impl Arsenal {
    pub fn of(visit: &Visit) -> Self {
        let arms = visit.pawn.arms();
        let carried = (0..Weapon::ALL.len()).filter(|&slot| arms.has(slot)).map(|slot| (slot, arms.can_fire(slot)));
        Self { held: arms.slot(), rounds: arms.rounds(arms.slot()), carried: carried.collect() }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (foot, weapon) = (canvas.screen.right_bottom() - Vec2::splat(MARGIN), &Weapon::ALL[self.held]);
        canvas.glow(foot - vec2(50.0, 0.0), vec2(280.0, 94.0), veil(SOOT, 0.78));
        let (bar, middle) = (Rect::from_two_pos(foot, foot - vec2(WIDTH, 3.0)), foot - Vec2::Y * 22.5);
        canvas.fill(bar, veil(DULL_BRASS, 0.6));
        if let Some((rounds, ammunition)) = self.rounds.zip(weapon.ammunition) {
            let figures = Lettering::figures(23.0);
            let (style, color) =
                if rounds <= LOW_ROUNDS { (figures.in_color(DANGER), DANGER) } else { (figures, FLAME) };
            let share = (f32::from(rounds) / f32::from(ammunition.most)).min(1.0);
            canvas.fill(bar.with_min_x(bar.right() - WIDTH * share), color);
            canvas.letter(&rounds.to_string(), middle, Align2::RIGHT_CENTER, style);
        } else {
            canvas.fill(bar, FLAME);
            canvas.letter(weapon.name, middle, Align2::RIGHT_CENTER, Lettering::brass(10.0));
        }
        canvas.icon(icons::WEAPONS[self.held], middle - Vec2::X * WIDTH, Align2::LEFT_CENTER, 26.0, BRIGHT_BRASS);
        if self.carried.len() > 1 {
            self.draw_rack(foot - Vec2::Y * 56.0, canvas);
        }
    }

    /// From the right.
    fn draw_rack(&self, mut end: Pos2, canvas: &mut Canvas) {
        canvas.glow(end - Vec2::X * 70.0, vec2(200.0, 34.0), veil(SOOT, 0.6));
        for &(slot, can_fire) in self.carried.iter().rev() {
            let idle = if can_fire { BRASS } else { DULL_BRASS };
            let (color, ink) = if slot == self.held { (BRIGHT_BRASS, BRIGHT_BRASS) } else { (idle, ASH) };
            end.x = canvas.icon(icons::WEAPONS[slot], end, Align2::RIGHT_CENTER, 13.0, color).left() - 4.0;
            end.x = canvas.write(&(slot + 1).to_string(), end, Align2::RIGHT_CENTER, 12.0, ink).left() - 12.0;
        }
    }
}
