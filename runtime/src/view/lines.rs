//! Points, edges and bones, drawn flat over the picture.

use std::collections::HashSet;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, pos2};
use glam::{Vec2, Vec3};
use sconce_scene::{Camera, Instance, Mesh};

/// Past this many vertices, a frame would take the CPU too long, and the picture would be solid ink anyway.
pub const MOST_MARKS: usize = 200_000;
const FRONT: Color32 = Color32::from_rgb(170, 215, 255);
const BACK: Color32 = Color32::from_rgba_premultiplied(25, 38, 52, 70);
const BONE: Color32 = Color32::from_rgb(255, 170, 60);
const BONE_OUTLINE: Color32 = Color32::from_black_alpha(160);

pub struct Pen<'a> {
    painter: &'a Painter,
    camera: Camera,
    /// In points.
    screen: Vec2,
    vertices_left: usize,
    /// Some mesh was too large to draw.
    pub has_run_dry: bool,
}

impl<'a> Pen<'a> {
    pub fn new(painter: &'a Painter, camera: Camera, screen: Vec2) -> Self {
        Self { painter, camera, screen, vertices_left: MOST_MARKS, has_run_dry: false }
    }

    pub fn points(&mut self, instance: &Instance, mesh: &Mesh<usize>) {
        let mut dots = egui::Mesh::default();
        for place in self.places(instance, mesh).into_iter().flatten() {
            dots.add_colored_rect(Rect::from_center_size(place, egui::Vec2::splat(2.0)), FRONT);
        }
        self.painter.add(dots);
    }

    /// The edges of triangles that face away are fainter, so that the shape can be read.
    pub fn wireframe(&mut self, instance: &Instance, mesh: &Mesh<usize>) {
        let places = self.places(instance, mesh);
        let place = |vertex: u32| *places.get(vertex as usize)?;
        let (mut front, mut back) = (Vec::new(), Vec::new());
        for &triangle @ [a, b, c] in mesh.parts.iter().flat_map(|part| &part.triangles) {
            let [Some(p), Some(q), Some(r)] = triangle.map(place) else { continue };
            let is_front = (q - p).x * (r - p).y < (q - p).y * (r - p).x;
            let edges = [(a, b, [p, q]), (b, c, [q, r]), (c, a, [r, p])];
            if is_front { &mut front } else { &mut back }.extend(edges);
        }
        let mut drawn = HashSet::new();
        let [front, back] = [(front, FRONT), (back, BACK)].map(|(edges, color)| {
            let new = edges.into_iter().filter(|&(from, to, _)| drawn.insert((from.min(to), from.max(to))));
            new.map(|(.., ends)| Shape::line_segment(ends, Stroke::new(0.75, color))).collect::<Vec<_>>()
        });
        self.painter.extend(back.into_iter().chain(front));
    }

    pub fn skeleton(&self, bones: &[[Vec3; 2]]) {
        let bones = bones.iter().filter_map(|&[from, to]| Some([self.project(from)?, self.project(to)?]));
        for (width, color) in [(3.5, BONE_OUTLINE), (1.5, BONE)] {
            for ends in bones.clone() {
                self.painter.line_segment(ends, Stroke::new(width, color));
                self.painter.circle_filled(ends[1], width / 2.0 + 1.5, color);
            }
        }
    }

    fn places(&mut self, instance: &Instance, mesh: &Mesh<usize>) -> Vec<Option<Pos2>> {
        let count = mesh.positions.len().min(self.vertices_left);
        self.vertices_left -= count;
        self.has_run_dry |= count < mesh.positions.len();
        instance.vertices(mesh).take(count).map(|vertex| self.project(vertex)).collect()
    }

    /// `None` behind the eye.
    fn project(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.camera.rotation.inverse() * (point - self.camera.position);
        let across = seen.truncate() / -seen.z / self.camera.fov.half_extent(self.screen.x / self.screen.y);
        let place = (Vec2::new(across.x, -across.y) + 1.0) / 2.0 * self.screen;
        (seen.z < 0.0 && place.is_finite()).then_some(pos2(place.x, place.y))
    }
}
