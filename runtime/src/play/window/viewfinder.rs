//! A photograph is the largest part of the window that has its shape.

use glam::{UVec2, Vec2};
use sconce_scene::{Focus, Fov, Frame, OverlayMesh, OverlayVertex};

use crate::photo::Photo;

/// Over what is left out.
const SHADE: [u8; 4] = [0, 0, 0, 215];

pub struct Viewfinder {
    photo: Photo,
    window: Vec2,
    /// The share of the window's width and height that is in the photograph.
    crop: Vec2,
}

impl Viewfinder {
    pub fn new(photo: Photo, window: UVec2) -> Self {
        let window = window.max(UVec2::ONE);
        let shape = photo.size.unwrap_or(window).as_vec2() / window.as_vec2();
        Self { photo, window: window.as_vec2(), crop: shape / shape.max_element() }
    }

    /// Makes the player's frame into what the window shows.
    pub fn show(&self, frame: &mut Frame) {
        self.photo.apply(frame);
        if self.photo.fov_degrees.is_some() {
            frame.camera.fov = self.scaled(frame.camera.fov, self.crop.x.recip());
        }
        let margin = self.window * (1.0 - self.crop) / 2.0;
        let bar = if margin.x > margin.y { self.window.with_x(margin.x) } else { self.window.with_y(margin.y) };
        for corner in [Vec2::ZERO, self.window - bar] {
            let vertex = |share: Vec2| OverlayVertex { position: corner + bar * share, uv: Vec2::ZERO, color: SHADE };
            let vertices = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(vertex);
            frame.overlay.insert(0, OverlayMesh::new(vertices.into(), vec![[0, 1, 2], [0, 2, 3]], None));
        }
    }

    /// Makes it into the photograph.
    pub fn expose(&self, frame: &mut Frame) {
        self.show(frame);
        frame.camera.fov = self.scaled(frame.camera.fov, self.crop.x);
        if let Focus::Point(point) = &mut frame.camera.lens.focus {
            *point = 0.5 + (*point - 0.5) / self.crop;
        }
    }

    /// A view that is so many times as wide as the window's.
    fn scaled(&self, fov: Fov, factor: f32) -> Fov {
        Fov::Horizontal(2.0 * (fov.half_extent(self.window.x / self.window.y).x * factor).atan())
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_photograph_of_another_shape_is_focused_on_what_was_clicked() {
        for (size, fov_degrees) in [(UVec2::new(400, 500), None), (UVec2::new(900, 300), Some(40.0))] {
            let mut photo = Photo { size: Some(size), fov_degrees, ..Photo::default() };
            photo.optics.focus = Focus::Point(vec2(0.6, 0.3));
            let aim = |make: fn(&Viewfinder, &mut Frame), aspect| {
                let mut frame = Frame::default();
                make(&Viewfinder::new(photo, UVec2::new(1600, 900)), &mut frame);
                let Focus::Point(point) = frame.camera.lens.focus else { panic!() };
                (point - 0.5) * frame.camera.fov.half_extent(aspect)
            };
            let shown = aim(Viewfinder::show, 16.0 / 9.0);
            assert!(aim(Viewfinder::expose, size.x as f32 / size.y as f32).abs_diff_eq(shown, 1e-5));
        }
    }
}
