//! Small levels, written as `.map` text.

use std::fmt::Write;

use glam::DVec3;
use sconce_formats::MemoryFiles;

/// A level under construction.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    brushes: String,
    entities: String,
    /// The other files that it needs, by name.
    neighbours: Vec<(String, String)>,
}

impl Layout {
    /// A wide floor whose top is at height zero, with a start on it at the origin that faces +X.
    pub fn field() -> Self {
        Self::default().floor().start([0.0, 0.0, 24.0])
    }

    /// Adds the floor of [`field`](Self::field).
    pub fn floor(self) -> Self {
        self.block([-4096.0, -4096.0, -16.0], [4096.0, 4096.0, 0.0])
    }

    /// Adds a start that faces +X.
    pub fn start(self, [x, y, z]: [f64; 3]) -> Self {
        self.entity("info_player_start", &[("origin", &format!("{x} {y} {z}"))])
    }

    /// Adds a box between two corners.
    pub fn block(self, [x0, y0, z0]: [f64; 3], [x1, y1, z1]: [f64; 3]) -> Self {
        self.prism(&[[x0, y0, z0], [x1, y0, z0], [x1, y1, z0], [x0, y1, z0]], [0.0, 0.0, z1 - z0])
    }

    /// Adds a wide slope that rises from the floor at `foot_x`, towards +X, to a height of 512.
    pub fn slope(self, foot_x: f64, degrees: f64) -> Self {
        let top_x = foot_x + (512.0 / degrees.to_radians().tan()).round();
        self.prism(&[[foot_x, -1024.0, 0.0], [top_x, -1024.0, 0.0], [top_x, -1024.0, 512.0]], [0.0, 2048.0, 0.0])
    }

    /// Adds the solid that a convex polygon sweeps out as it moves by `length`.
    pub fn prism(mut self, polygon: &[[f64; 3]], length: [f64; 3]) -> Self {
        let (base, length) = (polygon.iter().copied().map(DVec3::from).collect::<Vec<_>>(), DVec3::from(length));
        let inside = base.iter().sum::<DVec3>() / base.len() as f64 + length / 2.0;
        let end = [base[0], base[1], base[2]];
        let sides = base.iter().zip(base.iter().cycle().skip(1)).map(|(&a, &b)| [a, b, b + length]);
        self.brushes += "{\n";
        for [a, b, c] in sides.chain([end, end.map(|corner| corner + length)]) {
            let faces_out = (a - b).cross(c - b).dot(b - inside) > 0.0;
            for corner in if faces_out { [a, b, c] } else { [c, b, a] } {
                write!(self.brushes, "( {} {} {} ) ", corner.x, corner.y, corner.z).unwrap();
            }
            self.brushes += "stone 0 0 0 1 1\n";
        }
        self.brushes += "}\n";
        self
    }

    /// Gives every brush so far these contents and surface flags.
    pub fn filled(mut self, contents: u32, surface: u32) -> Self {
        self.brushes = self.brushes.replace(" 1 1\n", &format!(" 1 1 {contents} {surface} 0\n"));
        self
    }

    /// Gives every brush so far this texture.
    pub fn textured(mut self, texture: &str) -> Self {
        self.brushes = self.brushes.replace("stone ", &format!("{texture} "));
        self
    }

    /// Adds an entity that is one box.
    pub fn box_entity(self, classname: &str, keys: &[(&str, &str)], min: [f64; 3], max: [f64; 3]) -> Self {
        self.brush_entity(classname, keys, Self::default().block(min, max))
    }

    /// Adds an entity with no brushes.
    pub fn entity(self, classname: &str, keys: &[(&str, &str)]) -> Self {
        self.brush_entity(classname, keys, Self::default())
    }

    /// Adds such an entity at a place.
    pub fn point(self, classname: &str, [x, y, z]: [f64; 3], keys: &[(&str, &str)]) -> Self {
        self.entity(classname, &[keys, &[("origin", &format!("{x} {y} {z}"))]].concat())
    }

    /// Gives the level a script.
    pub fn script(self, lua: &str) -> Self {
        self.file("maps/test.lua", lua)
    }

    /// Puts another file on the search path, in place of any of that name.
    pub fn file(mut self, name: &str, text: &str) -> Self {
        self.neighbours.push((name.into(), text.into()));
        self
    }

    /// Adds an entity made of another layout's brushes.
    pub fn brush_entity(mut self, classname: &str, keys: &[(&str, &str)], shape: Self) -> Self {
        let keys: String = keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
        write!(self.entities, "{{\n\"classname\" \"{classname}\"\n{keys}{}}}\n", shape.brushes).unwrap();
        self
    }

    /// The level as a file's text.
    pub fn text(&self) -> String {
        format!("{{\n\"classname\" \"worldspawn\"\n{}}}\n{}", self.brushes, self.entities)
    }

    /// Files that hold it as the level `test`.
    pub fn files(&self) -> MemoryFiles {
        let level = MemoryFiles::new().with("maps/test.map", self.text());
        self.neighbours.iter().fold(level, |files, (name, text)| files.with(name, text.clone()))
    }
}
