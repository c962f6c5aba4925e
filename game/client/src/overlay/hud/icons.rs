//! The HUD's icons, as [outlines](crate::overlay::outline). Each stroke is a convex piece of a silhouette.

use epaint::emath::Align2;
use epaint::{Color32, Pos2, Rect, Shape, Stroke, vec2};

use crate::overlay::canvas::Canvas;
use crate::overlay::outline::{self, HEIGHT};

pub const HEALTH: &str = "3.4,10 6.6,10 6.6,0 3.4,0; 0,6.6 10,6.6 10,3.4 0,3.4";
pub const ARMOUR: &str = "4,10 4,0 6,6,6,6.2,245,180 0,8.8; 4.6,0 4.6,10 8.6,8.8 2.6,6,6,6.2,0,-65";
pub const KEY: &str = "0,5 3,9 3,6.8 1.7,5; 3,9 6,5 4.3,5 3,6.8; 6,5 3,1 3,3.2 4.3,5; 3,1 0,5 1.7,5 3,3.2;\
    5,5.7 16,5.7 16,4.3 5,4.3; 14.4,5 16,5 16,1 14.4,1; 11.4,5 13,5 13,2 11.4,2";
/// By slot.
pub const WEAPONS: [&str; 4] = [
    "2,9 15,9 15,7 2,7; 1.6,9.4 8,9.4 8,5.8 1.6,5.8; 2,6 5.2,6 3.4,0 0,0.6; 13.6,10 14.4,10 14.4,9 13.2,9;\
     6.2,6 7,6 6.6,3.6 5.8,3.6; 4,4.2 6.6,4.2 6.6,3.5 4,3.5",
    "9,8.4 28,8.4 28,7 9,7; 9,6.5 26.5,6.5 26.5,5.4 9,5.4; 7.5,8.8 14,8.8 14,4.8 7.5,4.8; 0,6.4 8,8 8,5 0.6,1.4;\
     17,6 23,6 22.4,4 17.6,4; 9.4,5 10.2,5 9.6,2.8 8.8,2.8",
    "3,8.8 21,8.8 21,4.6 3,4.6; 0,9.8 3.4,8.6 3.4,4.8 0,3.6; 21.6,9.6 25,9.6 25,3.8 21.6,3.8; 8,5 10.6,5 9.6,0 7,0;\
     15,5 17,5 17,1.4 15,1.4; 11,10.4 14,10.4 15,8.6 10.4,8.6",
    "4,9.2 11,9.2 11,5.2 4,5.2; 11.5,9.2 15,10.4 15,4 11.5,5.2; 2,8.4 4.4,8.8 4.4,5 2,5.4; 2.2,6 5.4,6 3.6,0 0,0.8;\
     0.6,10 1.6,10.2 3.2,8 2.2,7.6; 6.4,5.4 7.2,5.4 6.8,3 6,3",
];

impl Canvas<'_> {
    /// Returns the room taken.
    pub(super) fn icon(&mut self, icon: &str, at: Pos2, anchor: Align2, height: f32, color: Color32) -> Rect {
        let room = anchor.anchor_size(at, vec2(outline::width(icon) / HEIGHT, 1.0) * height);
        let foot = self.snap(room.left_bottom());
        for piece in outline::strokes(icon) {
            let corners = piece.into_iter().map(|point| outline::place(point, foot, height));
            self.add(Shape::convex_polygon(corners.collect(), color, Stroke::NONE));
        }
        room
    }
}
