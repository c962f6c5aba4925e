//! Draws the page of the menu that the runtime has given. Lengths are in points.

mod layout;
mod row;
mod title;

use std::mem;

use epaint::emath::{Align2, inverse_lerp};
use epaint::{Color32, Pos2, Rect, Vec2, pos2, vec2};
use sconce_scene::Texture;
use sconce_shared::{MenuBackdrop, MenuPage, MenuSpot};

use self::layout::{INDENT, Layout};
use super::canvas::Canvas;
use super::lettering::Lettering;
use super::palette::{ASH, BRASS, DULL_BRASS, IVORY, SOOT, veil};

/// How much of the level is hidden, at shares of the screen's width: where it is to be admired, and otherwise.
const LIGHT_SHADE: [(f32, f32); 5] = [(0.0, 0.93), (0.25, 0.84), (0.45, 0.55), (0.65, 0.2), (1.0, 0.1)];
const SHADE: [(f32, f32); 5] = [(0.0, 0.94), (0.3, 0.9), (0.58, 0.78), (0.78, 0.45), (1.0, 0.3)];
const VIEWFINDER_SHADE: [(f32, f32); 3] = [(0.0, 0.88), (0.92, 0.76), (1.0, 0.0)];
const NOTE_SIZE: f32 = 14.0;
const NOTE_ROWS: usize = 8;

#[derive(Default)]
pub(crate) struct Menu {
    page: Option<MenuPage>,
    first_row: usize,
    has_changed: bool,
}

impl Menu {
    pub fn show(&mut self, page: Option<MenuPage>) {
        if self.page.as_ref().map(|page| &page.heading) != page.as_ref().map(|page| &page.heading) {
            self.first_row = 0;
        }
        self.has_changed |= self.page != page;
        self.page = page;
    }

    pub fn page(&self) -> Option<&MenuPage> {
        self.page.as_ref()
    }

    /// Whether it looks different since this was last asked.
    pub(super) fn take_change(&mut self) -> bool {
        mem::take(&mut self.has_changed)
    }

    pub(super) fn spot(&self, point: Pos2, screen: Rect) -> MenuSpot {
        let mut spot = MenuSpot::default();
        if let Some(page) = &self.page {
            let layout = Layout::of(page, screen, self.first_row);
            let is_under = |(_, row): &(usize, Rect)| row.with_min_x(row.left() - INDENT).contains(point);
            spot.row = layout.each_row().find(is_under).map(|(index, _)| index);
            spot.across = inverse_lerp(layout.controls().into(), point.x).unwrap_or_default();
            spot.is_on_back = layout.back().contains(point);
            spot.is_on_level = !layout.panel.contains(point);
        }
        spot
    }

    /// Returns the page's picture, and the place that has been framed for it.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, seconds: f32) -> Option<(Texture, Rect)> {
        let page = self.page.as_ref()?;
        let layout = Layout::of(page, canvas.screen, self.first_row);
        self.first_row = layout.shown.start;

        let is_light = page.heading.is_none() || page.backdrop == MenuBackdrop::Portrait;
        let shade: &[_] = match page.backdrop {
            MenuBackdrop::Viewfinder => &VIEWFINDER_SHADE,
            _ if is_light => &LIGHT_SHADE,
            _ => &SHADE,
        };
        canvas.sweep(layout.panel, &Vec::from_iter(shade.iter().map(|&(share, opacity)| (share, veil(SOOT, opacity)))));
        match &page.heading {
            Some(heading) => draw_heading(heading, &layout, canvas),
            None => title::draw(layout.heading, seconds, canvas),
        }
        for (index, room) in layout.each_row() {
            if index == page.chosen {
                row::mark(room, seconds, canvas);
            }
            row::draw(&page.rows[index], index == page.chosen, room, &layout, canvas);
        }
        draw_scroll_bar(page.rows.len(), &layout, canvas);
        draw_prompts(page, &layout, canvas);
        draw_aside(page, layout.aside, canvas)
    }
}

fn draw_heading(heading: &str, layout: &Layout, canvas: &mut Canvas) {
    let (mut style, width) = (Lettering::brass(26.0), layout.rows.width());
    style.height *= style.width_of(heading).map_or(1.0, |wanted| (width / wanted).clamp(0.5, 1.0));
    canvas.letter(heading, layout.heading, Align2::LEFT_BOTTOM, style);
    let line = canvas.hairline(layout.heading + Vec2::Y * 18.0, width);
    canvas.sweep(line, &[(0.0, BRASS), (0.6, DULL_BRASS), (1.0, Color32::TRANSPARENT)]);
    canvas.diamond(line.left_center(), 4.0, BRASS);
}

fn draw_scroll_bar(count: usize, layout: &Layout, canvas: &mut Canvas) {
    if layout.shown.len() < count {
        let track = layout.rows.with_min_x(layout.rows.right() - 2.0).translate(Vec2::X * 12.0);
        let [top, bottom] = [layout.shown.start, layout.shown.end].map(|row| row as f32 / count as f32);
        let thumb = Rect::from_min_max(track.lerp_inside([0.0, top]), track.lerp_inside([1.0, bottom]));
        canvas.fill(track, veil(DULL_BRASS, 0.5));
        canvas.fill(thumb.expand2(vec2(0.5, 2.0)), BRASS);
    }
}

fn draw_prompts(page: &MenuPage, layout: &Layout, canvas: &mut Canvas) {
    let mut at = layout.prompts;
    for [key, effect] in &page.prompts {
        at.x = canvas.key_cap(key, at, Align2::LEFT_CENTER, false).right() + 8.0;
        at.x = canvas.write(effect, at, Align2::LEFT_CENTER, 13.0, ASH).right() + 24.0;
    }
}

fn draw_aside(page: &MenuPage, aside: Rect, canvas: &mut Canvas) -> Option<(Texture, Rect)> {
    let picture = page.picture.clone().map(|picture| {
        let height = aside.width() * picture.size().y as f32 / picture.size().x as f32;
        let rect = Rect::from_min_max(canvas.snap(aside.min), canvas.snap(aside.min + vec2(aside.width(), height)));
        (picture, rect)
    });
    let top = picture.as_ref().map_or(aside.top() - 2.0, |(_, rect)| rect.bottom() + 18.0);
    let note = canvas.fonts.layout_job(Canvas::paragraph(&page.note, NOTE_SIZE, aside.width(), NOTE_ROWS));
    let room = Rect::from_min_size(pos2(aside.left(), top), note.size());
    if !page.note.is_empty() {
        canvas.glow(room.center(), room.size() + Vec2::splat(60.0), veil(SOOT, 0.7));
        canvas.set(note, room.min, Align2::LEFT_TOP, IVORY.lerp_to_gamma(ASH, 0.5));
    }
    picture.iter().for_each(|&(_, rect)| canvas.frame(rect));
    picture
}
