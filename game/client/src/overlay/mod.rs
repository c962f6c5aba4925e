//! What is drawn flat over the picture: the HUD or a menu, notices, progress and the console. It is laid out only when
//! something changes.

mod alphabet;
mod canvas;
mod console;
mod frame_rate;
mod hud;
mod lettering;
mod menu;
mod notices;
mod ornaments;
mod outline;
mod palette;
mod progress;
mod scrollback;
mod sheet;

use epaint::emath::Align2;
use epaint::text::{FontDefinitions, Fonts, TextOptions};
use epaint::{Rect, Shape, vec2};
use glam::Vec2;
use sconce_scene::{OverlayMesh, Stage};
use sconce_shared::{MenuSpot, Screen};

use self::canvas::Canvas;
use self::console::Console;
pub(crate) use self::frame_rate::FrameRate;
pub(crate) use self::hud::{Hud, panels::labels};
use self::menu::Menu;
use self::sheet::{Image, Sheet};

/// On a screen taller than this, small print grows with it, whatever the display says its density is.
const TALLEST_UNSCALED_PIXELS: f32 = 1080.0;
/// The least width and height to lay small print out in, in points. A smaller window has a pixel to a point.
const LEAST_POINTS: Vec2 = Vec2::new(640.0, 360.0);
/// The HUD and the menus are scaled so that the screen is this tall, unless it would then be narrower than this.
const CANVAS_POINTS: Vec2 = Vec2::new(720.0, 540.0);
/// Beside a menu, notices have this share of the width, on the right.
const NOTICES_BESIDE_MENU: f32 = 0.38;

#[derive(Default)]
pub(crate) struct Overlay {
    pub console: Console,
    pub menu: Menu,
    notices: Vec<String>,
    frames_per_second: Option<u32>,
    /// Made at the first draw, so that a game with no picture loads no font.
    fonts: Option<Fonts>,
    atlas: Image,
    picture: Image,
    /// The last meshes, with the screen that they suit and what is in its middle.
    laid_out: Option<(Screen, Middle, Vec<OverlayMesh>)>,
}

#[derive(PartialEq)]
pub(crate) enum Middle {
    Nothing,
    Hud(Box<Hud>),
    /// With the time that its flames go by.
    Menu(f32),
    /// What is being done, and the percentage of it that has been.
    Progress(String, u8),
}

impl Overlay {
    pub fn set_notices(&mut self, notices: Vec<String>) {
        if self.notices != notices {
            (self.notices, self.laid_out) = (notices, None);
        }
    }

    pub fn set_frame_rate(&mut self, frames_per_second: Option<u32>) {
        if self.frames_per_second != frames_per_second {
            (self.frames_per_second, self.laid_out) = (frames_per_second, None);
        }
    }

    /// What the menu has at a pixel of a screen.
    pub fn menu_spot(&self, pixel: Vec2, screen: Screen) -> MenuSpot {
        let [point, size] = [pixel, screen.size.as_vec2()].map(|it| it / canvas_scale(screen));
        self.menu.spot(epaint::pos2(point.x, point.y), Rect::from_x_y_ranges(0.0..=size.x, 0.0..=size.y))
    }

    /// The whole overlay.
    pub fn meshes(&mut self, stage: &mut dyn Stage, screen: Screen, middle: Middle) -> Vec<OverlayMesh> {
        let has_changed = self.console.take_change() | self.menu.take_change();
        let kept = self.laid_out.take().filter(|last| !has_changed && (last.0, &last.1) == (screen, &middle));
        let meshes = kept.map_or_else(|| self.lay_out(stage, screen, &middle), |(.., meshes)| meshes);
        self.laid_out.insert((screen, middle, meshes)).2.clone()
    }

    fn lay_out(&mut self, stage: &mut dyn Stage, screen: Screen, middle: &Middle) -> Vec<OverlayMesh> {
        puffin::profile_function!();
        let (pixels, scale, print_scale) = (screen.size.as_vec2(), canvas_scale(screen), print_scale(screen));
        let fonts = self.fonts.get_or_insert_with(|| Fonts::new(TextOptions::default(), FontDefinitions::default()));
        fonts.begin_pass(TextOptions::default());
        let is_covered = self.console.is_showing();

        let (mut canvas, mut picture) = (Canvas::new(fonts.with_pixels_per_point(scale), pixels, scale), None);
        match middle {
            Middle::Nothing => {}
            Middle::Hud(hud) => hud.draw(&mut canvas, is_covered),
            Middle::Menu(seconds) => picture = self.menu.draw(&mut canvas, *seconds).filter(|_| !is_covered),
            Middle::Progress(title, percent) => progress::draw(title, *percent, &mut canvas),
        }
        if let Some(rate) = self.frames_per_second {
            let corner = canvas.screen.right_top() + vec2(-12.0, 6.0);
            canvas.write(&format!("{rate} fps"), corner, Align2::RIGHT_TOP, 12.0, palette::FLAME);
        }
        let drawn = (canvas.shapes, scale);

        let (mut view, points) = (fonts.with_pixels_per_point(print_scale), pixels / print_scale);
        // Notices would show through the console, which has them in its scrollback.
        let notices = if is_covered { &[] } else { &self.notices[..] };
        let mut layers = if matches!(middle, Middle::Menu(_)) {
            let mut aside =
                Shape::Vec(notices::shapes(notices, &mut view, points * Vec2::new(NOTICES_BESIDE_MENU, 1.0)));
            aside.translate(vec2(points.x - notices::MARGIN - aside.visual_bounding_rect().right().max(0.0), 18.0));
            vec![drawn, (vec![aside], print_scale)]
        } else {
            vec![(notices::shapes(notices, &mut view, points), print_scale), drawn]
        };
        layers.push((self.console.shapes(&mut view, points), print_scale));

        if fonts.font_image_delta().is_some() {
            sheet::glyphs(fonts).into_iter().for_each(|glyphs| self.atlas.show(glyphs, stage));
        }
        let mut sheet = Sheet::default();
        layers.into_iter().for_each(|(shapes, scale)| sheet.add(shapes, scale, fonts));
        let picture = picture.and_then(|(texture, rect)| {
            self.picture.show(texture, stage);
            Sheet::of_picture(rect * scale).into_mesh(&self.picture)
        });
        sheet.into_mesh(&self.atlas).into_iter().chain(picture).collect()
    }
}

/// Of the HUD and the menus. It goes in steps, so that dragging a window's edge does not draw the glyphs anew at every
/// size.
fn canvas_scale(screen: Screen) -> f32 {
    (((screen.size.as_vec2() / CANVAS_POINTS).min_element() * 8.0).floor() / 8.0).max(0.5)
}

/// Of the console and the notices, which have more to say, and keep the size of the desktop's text.
fn print_scale(screen: Screen) -> f32 {
    let pixels = screen.size.as_vec2();
    let wanted = screen.pixels_per_point.max(pixels.y / TALLEST_UNSCALED_PIXELS);
    ((wanted.min((pixels / LEAST_POINTS).min_element()) * 4.0).floor() / 4.0).max(1.0)
}
