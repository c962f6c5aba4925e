//! Writes BSPs in which each model is one box.

use glam::Vec3;
use sconce_formats::Contents;

pub const NODES: usize = 4;
pub const MODELS: usize = 13;

pub struct BspWriter {
    pub lumps: [Vec<u8>; 19],
    wide: bool,
    boxes: u32,
    faces: u32,
}

impl BspWriter {
    /// QBSP if `wide`, and IBSP if not.
    pub fn new(wide: bool, entities: &str) -> Self {
        let mut writer = Self { lumps: Default::default(), wide, boxes: 0, faces: 0 };
        writer.lumps[0] = [entities.as_bytes(), b"\0"].concat();
        writer.leaf(Contents::empty(), 0, 0);
        // Edge 0 has no negative, so it is never used.
        writer.shorts(11, [0, 0]);
        writer
    }

    /// Adds a model. As a compiler does, it gives a liquid or mist every face twice.
    pub fn with_box(
        mut self,
        min: Vec3,
        max: Vec3,
        contents: Contents,
        texture: &str,
        [flags, value]: [u32; 2],
    ) -> Self {
        let (index, first_face) = (self.boxes, self.faces);
        self.floats(5, [1.0, 0.0, 0.0, 16.0, 0.0, -1.0, 0.0, 0.0]);
        self.longs(5, [flags, value]);
        self.lumps[5].extend(texture.bytes().chain([0; 32]).take(32));
        self.longs(5, [u32::MAX]);

        for side in 0..6 {
            let (plane, sign) = (6 * index + side as u32, [1.0, -1.0][side % 2]);
            let (normal, across) = (Vec3::AXES[side / 2] * sign, Vec3::AXES[(side / 2 + 1) % 3]);
            let up = normal.cross(across);
            let at = |way: Vec3| min.midpoint(max) + way * (max - min) / 2.0;
            self.floats(1, normal.extend(normal.dot(at(normal))).to_array());
            self.longs(1, [0]);
            self.shorts(15, [plane, index]);
            self.longs(NODES, [plane, !0, if side < 5 { plane + 1 } else { !(index + 1) }]);
            self.shorts(NODES, [0; 8]);

            let mut clockwise = [up - across, up + across, across - up, -across - up].map(|way| at(normal + way));
            self.face(plane, 0, clockwise);
            if contents.intersects(Contents::LIQUID | Contents::MIST) {
                clockwise.reverse();
                self.face(plane, 1, clockwise);
            }
        }
        self.leaf(contents, index, 1);
        self.shorts(10, [index]);
        self.longs(14, [6 * index, 6, contents.bits()]);
        [min, max, Vec3::ZERO].iter().for_each(|point| self.floats(MODELS, point.to_array()));
        self.longs(MODELS, [6 * index, first_face, self.faces - first_face]);
        self.boxes += 1;
        self
    }

    /// Makes the inside of the first box a cluster and an area of its own, which portal 7 joins to the outside.
    pub fn with_visibility(mut self, clusters_see_each_other: bool) -> Self {
        let (leaf_bytes, width) = if self.wide { (52, 4) } else { (28, 2) };
        for leaf in 0..2 {
            self.lumps[8][leaf * leaf_bytes + 4] = leaf as u8;
            self.lumps[8][leaf * leaf_bytes + 4 + width] = leaf as u8 + 1;
        }
        self.longs(3, [2, 20, 20, 21, 21]);
        self.lumps[3].extend(if clusters_see_each_other { [3, 3] } else { [1, 2] });
        self.longs(17, [0, 0, 1, 0, 1, 1]);
        self.longs(18, [7, 2, 7, 1]);
        self
    }

    pub fn finish(self) -> Vec<u8> {
        let mut bytes = [if self.wide { *b"QBSP" } else { *b"IBSP" }, 38u32.to_le_bytes()].concat();
        let mut start = 160;
        for lump in &self.lumps {
            bytes.extend([start, lump.len() as u32].into_iter().flat_map(u32::to_le_bytes));
            start += lump.len() as u32;
        }
        [bytes, self.lumps.concat()].concat()
    }

    fn face(&mut self, plane: u32, side: u32, corners: [Vec3; 4]) {
        let first = 4 * self.faces;
        for (corner, point) in (0..).zip(corners) {
            self.floats(2, point.to_array());
            // Every other edge is stored backwards.
            let (ends, edge) = ([first + corner, first + (corner + 1) % 4], first + corner + 1);
            self.shorts(11, if corner % 2 == 0 { ends } else { [ends[1], ends[0]] });
            self.longs(12, [if corner % 2 == 0 { edge } else { edge.wrapping_neg() }]);
        }
        self.shorts(6, [plane, side]);
        self.longs(6, [first]);
        self.shorts(6, [4, self.boxes]);
        self.longs(6, [u32::MAX; 2]);
        self.faces += 1;
    }

    fn leaf(&mut self, contents: Contents, first_brush: u32, brushes: u32) {
        self.longs(8, [contents.bits()]);
        self.shorts(8, [0; 10]);
        self.shorts(8, [first_brush, brushes]);
    }

    fn longs<const N: usize>(&mut self, lump: usize, values: [u32; N]) {
        self.lumps[lump].extend(values.into_iter().flat_map(u32::to_le_bytes));
    }

    fn floats<const N: usize>(&mut self, lump: usize, values: [f32; N]) {
        self.longs(lump, values.map(f32::to_bits));
    }

    fn shorts<const N: usize>(&mut self, lump: usize, values: [u32; N]) {
        let width = if self.wide { 4 } else { 2 };
        self.lumps[lump].extend(values.into_iter().flat_map(|value| value.to_le_bytes().into_iter().take(width)));
    }
}
