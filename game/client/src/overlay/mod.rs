//! What is drawn flat over the picture: the HUD, notices, progress and the console. It is laid out only when something
//! changes.

mod chatter;
mod console;
mod crosshair;
mod graph;
mod hud;
mod message;
mod notices;
mod pain;
mod progress;
mod scores;
mod scrollback;

use epaint::text::{FontDefinitions, Fonts, TextOptions};
use epaint::{Color32, Shape, TessellationOptions, Tessellator};
use glam::{UVec2, Vec2};
use sconce_scene::{OverlayMesh, OverlayVertex, Stage, Texels, Texture, TextureId, Wrap};
use sconce_shared::Screen;

use self::console::Console;
pub(crate) use self::hud::Hud;

/// The colour of lamplight, for whatever should catch the eye.
const ACCENT: Color32 = Color32::from_rgb(255, 190, 110);
/// On a screen taller than this, the overlay grows with it, whatever the display says its density is.
const TALLEST_UNSCALED_PIXELS: f32 = 1080.0;
/// The least width and height to lay out in, in points. A smaller window shrinks the overlay back to a pixel a point.
const LEAST_POINTS: Vec2 = Vec2::new(640.0, 360.0);

#[derive(Default)]
pub(crate) struct Overlay {
    pub console: Console,
    notices: Vec<String>,
    /// Made at the first draw, so that a game with no picture loads no font.
    fonts: Option<Fonts>,
    atlas: Option<TextureId>,
    /// The last mesh, with the screen that it suits and what is in its middle.
    laid_out: Option<(Screen, Middle, Option<OverlayMesh>)>,
}

#[derive(PartialEq)]
pub(crate) enum Middle {
    Nothing,
    Hud(Box<Hud>),
    /// What is being done, and the percentage of it that has been.
    Progress(String, u8),
}

impl Overlay {
    pub fn set_notices(&mut self, notices: Vec<String>) {
        if self.notices != notices {
            (self.notices, self.laid_out) = (notices, None);
        }
    }

    /// The whole overlay, unless it is empty.
    pub fn mesh(&mut self, stage: &mut dyn Stage, screen: Screen, middle: Middle) -> Option<OverlayMesh> {
        if self.console.take_change()
            || self.laid_out.as_ref().is_none_or(|last| (last.0, &last.1) != (screen, &middle))
        {
            let mesh = self.lay_out(stage, screen, &middle);
            self.laid_out = Some((screen, middle, mesh));
        }
        self.laid_out.as_ref()?.2.clone()
    }

    fn lay_out(&mut self, stage: &mut dyn Stage, screen: Screen, middle: &Middle) -> Option<OverlayMesh> {
        puffin::profile_function!();
        let (pixels, scale) = (screen.size.as_vec2(), pixels_per_point(screen));
        let fonts = self.fonts.get_or_insert_with(|| Fonts::new(TextOptions::default(), FontDefinitions::default()));
        fonts.begin_pass(TextOptions::default());
        let mut view = fonts.with_pixels_per_point(scale);
        // Notices would show through the console, which has them in its scrollback.
        let notices = if self.console.is_showing() { &[] } else { &self.notices[..] };
        let mut shapes = notices::shapes(notices, &mut view, pixels / scale);
        match middle {
            Middle::Nothing => {}
            Middle::Hud(hud) => {
                shapes.extend(hud.shapes(&mut view, pixels / scale));
                // The keys and the mouse are the console's while it shows.
                if !self.console.is_showing() && hud.scores.is_none() {
                    shapes.push(crosshair::shape(screen.size, scale));
                    shapes.extend(hud.has_hit.then(|| crosshair::hit_mark(pixels / scale)));
                    shapes.extend(hud.hint_shapes(&mut view, pixels / scale));
                }
            }
            Middle::Progress(title, percent) => {
                shapes.extend(progress::shapes(title, *percent, &mut view, pixels / scale))
            }
        }
        shapes.extend(self.console.shapes(&mut view, pixels / scale));

        if fonts.font_image_delta().is_some() {
            let texture = atlas_texture(fonts)?;
            match self.atlas {
                Some(id) => stage.update_texture(id, texture),
                None => self.atlas = Some(stage.add_texture(texture)),
            }
        }

        let mut mesh = epaint::Mesh::default();
        Tessellator::new(scale, TessellationOptions::default(), fonts.font_image_size(), Vec::new())
            .tessellate_shape(Shape::Vec(shapes), &mut mesh);
        let vertices = mesh.vertices.iter().map(|vertex| OverlayVertex {
            position: Vec2::new(vertex.pos.x, vertex.pos.y) * scale,
            uv: Vec2::new(vertex.uv.x, vertex.uv.y),
            color: vertex.color.to_array(),
        });
        (!mesh.is_empty()).then(|| OverlayMesh::new(vertices.collect(), mesh.triangles().collect(), self.atlas))
    }
}

/// In quarter steps, so that dragging a window's edge does not draw the glyphs anew at every size.
fn pixels_per_point(screen: Screen) -> f32 {
    let pixels = screen.size.as_vec2();
    let wanted = screen.pixels_per_point.max(pixels.y / TALLEST_UNSCALED_PIXELS);
    ((wanted.min((pixels / LEAST_POINTS).min_element()) * 4.0).floor() / 4.0).max(1.0)
}

fn atlas_texture(fonts: &Fonts) -> Option<Texture> {
    let image = fonts.texture_atlas().image();
    let texels = Texels::Linear8(image.pixels.iter().flat_map(|color| color.to_array()).collect());
    let texture = Texture::new("overlay glyphs", UVec2::from(image.size.map(|side| side as u32)), texels).ok()?;
    Some(texture.with_wrap(Wrap::Clamp, Wrap::Clamp))
}
