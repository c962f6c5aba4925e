//! Small maps and images, and ways to look at what they load as.

use std::io::Cursor;

use glam::{Vec2, Vec3};
use image::{ImageFormat, RgbaImage};
use sconce_formats::{Level, Look, MemoryFiles, space};
use sconce_scene::Material;

/// The rest of a face after its points: a texture, unmoved, unturned and unscaled.
pub const WALL: &str = "wall 0 0 0 1 1";

/// A box's faces, one a line, each ending in `face`.
pub fn box_faces([x, y, z]: [i32; 3], [u, v, w]: [i32; 3], face: &str) -> Vec<String> {
    let planes = [
        [[x, y, z], [x, v, z], [x, y, w]],
        [[x, y, z], [x, y, w], [u, y, z]],
        [[x, y, z], [u, y, z], [x, v, z]],
        [[u, v, w], [u, y, w], [x, v, w]],
        [[u, v, w], [x, v, w], [u, v, z]],
        [[u, v, w], [u, v, z], [u, y, w]],
    ];
    planes.iter().map(|points| points.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat() + face).collect()
}

pub fn brush(faces: &[String]) -> String {
    format!("{{\n{}\n}}\n", faces.join("\n"))
}

pub fn block(min: [i32; 3], max: [i32; 3], face: &str) -> String {
    brush(&box_faces(min, max, face))
}

/// A brush from the origin to (64, 64, 64).
pub fn cube(face: &str) -> String {
    block([0; 3], [64; 3], face)
}

pub fn entity(classname: &str, keys: &[(&str, &str)], brushes: &str) -> String {
    let keys: String = keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n\"classname\" \"{classname}\"\n{keys}{brushes}}}\n")
}

pub fn world(brushes: &str) -> String {
    entity("worldspawn", &[], brushes)
}

pub fn level_with(files: MemoryFiles, map: &str) -> (Level, Look) {
    let files = files.with("maps/yard.map", map);
    let level = Level::load(&files, "yard").unwrap();
    let look = level.look(&files);
    (level, look)
}

/// A map whose texture `wall` is white, and 64 texels square.
pub fn level(map: &str) -> (Level, Look) {
    level_with(MemoryFiles::new().with("textures/wall.png", png(64, |_, _| [255; 4])), map)
}

pub fn refusal(file: &str, bytes: impl Into<Vec<u8>>) -> String {
    Level::load(&MemoryFiles::new().with(file, bytes), file).unwrap_err().to_string()
}

pub fn encode(format: ImageFormat, side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(side, side, |x, y| texel(x, y).into()).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    encode(ImageFormat::Png, side, texel)
}

/// A PCX of one index. In its palette, index `i` is the colour (`i`, `i` / 2, 0).
pub fn pcx(index: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = pcx::WriterPaletted::new(&mut bytes, (4, 4), (72, 72)).unwrap();
    (0..4).for_each(|_| writer.write_row(&[index; 4]).unwrap());
    writer.write_palette(&(0..=255).flat_map(|i| [i, i / 2, 0]).collect::<Vec<_>>()).unwrap();
    bytes
}

/// A WAL of 16 by 8 texels that repeats `indices`.
pub fn wal(indices: &[u8], [flags, contents, value]: [u32; 3]) -> Vec<u8> {
    let mut words = [0; 25];
    words[8..11].copy_from_slice(&[16, 8, 100]);
    words[22..].copy_from_slice(&[flags, contents, value]);
    words.into_iter().flat_map(u32::to_le_bytes).chain(indices.iter().copied().cycle().take(16 * 8)).collect()
}

/// Files in which the texture `wall` is this WAL.
pub fn wal_files(wal: Vec<u8>) -> MemoryFiles {
    MemoryFiles::new().with("pics/colormap.pcx", pcx(0)).with("textures/wall.wal", wal)
}

/// A model's triangles, in the game's space.
pub fn triangles(look: &Look, model: usize) -> Vec<[Vec3; 3]> {
    let mesh = &look.meshes[model];
    let corners = |triangle: &[u32; 3]| triangle.map(|at| space::point_to_game(mesh.positions[at as usize]));
    mesh.parts.iter().flat_map(|part| &part.triangles).map(corners).collect()
}

pub struct Hit {
    pub distance: f32,
    pub material: usize,
    pub uv: Vec2,
}

/// Everything of a model that a ray meets, nearest first. Of a flipbook, that is its first frame.
pub fn hits(look: &Look, model: usize, from: Vec3, way: Vec3) -> Vec<Hit> {
    let flipbooks = look.flipbooks.iter().filter(|it| it.model == model).map(|it| &it.meshes[0]);
    let mut hits = Vec::new();
    for mesh in flipbooks.chain([&look.meshes[model]]) {
        for (part, triangle) in mesh.parts.iter().flat_map(|part| part.triangles.iter().map(move |it| (part, it))) {
            let [a, b, c] = triangle.map(|at| (space::point_to_game(mesh.positions[at as usize]) - from).as_dvec3());
            let volumes = [b.cross(c), c.cross(a), a.cross(b)].map(|across| across.dot(way.as_dvec3()));
            let total: f64 = volumes.iter().sum();
            let (weights, distance) = (volumes.map(|it| (it / total) as f32), (a.dot(b.cross(c)) / total) as f32);
            if distance > 0.0 && weights.iter().all(|weight| (0.0..=1.0).contains(weight)) {
                let uv = triangle.iter().zip(weights).map(|(&at, weight)| mesh.uvs[at as usize] * weight).sum();
                hits.push(Hit { distance, material: part.material, uv });
            }
        }
    }
    hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    hits
}

/// The volume inside a closed model. It is negative if the faces look inwards, and zero if they are doubled.
pub fn volume(look: &Look, model: usize) -> f32 {
    triangles(look, model).iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum()
}

/// The texture coordinates, within one repeat, at a point on the face of a model that looks along `normal`.
pub fn uv_at(look: &Look, model: usize, normal: Vec3, at: Vec3) -> Vec2 {
    let mesh = &look.meshes[model];
    let indexed = triangles(look, model).into_iter().zip(mesh.parts.iter().flat_map(|part| &part.triangles));
    let mut facing = indexed.filter(|([a, b, c], _)| (b - a).cross(c - a).normalize().abs_diff_eq(normal, 1e-4));
    let ([a, b, c], indices) = facing.next().unwrap();
    let area = |a: Vec3, b: Vec3, c: Vec3| (b - a).cross(c - a).dot(normal);
    let weights = [area(at, b, c), area(a, at, c), area(a, b, at)].map(|part| part / area(a, b, c));
    indices.iter().zip(weights).map(|(&index, weight)| mesh.uvs[index as usize] * weight).sum::<Vec2>().fract_gl()
}

#[track_caller]
pub fn only_material(look: &Look) -> &Material<usize> {
    assert_eq!(look.materials.len(), 1);
    &look.materials[0]
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 1e-3 * expected.length().max(1.0)), "{found} is not {expected}");
}

#[track_caller]
pub fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

#[track_caller]
pub fn assert_one_warning(warnings: &[String], parts: &[&str]) {
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert_says(&warnings[0], parts);
}

/// Checks what the game and the renderer rely on in any level that loads.
pub fn assert_sound(level: &Level, look: &Look) {
    assert_eq!(level.entities[0].classname(), "worldspawn");
    assert!(level.entities.iter().filter_map(|entity| entity.brush_model()).all(|model| model < level.models.len()));
    for brush in level.models.iter().flat_map(|model| &model.brushes) {
        assert!(brush.bounds.min.cmple(brush.bounds.max).all() && brush.bounds.center().is_finite());
        assert!(brush.planes.iter().all(|plane| (plane.normal.length() - 1.0).abs() < 0.01));
        assert!(brush.planes.iter().all(|plane| plane.distance.is_finite()));
    }
    assert_eq!(look.meshes.len(), level.models.len());
    for mesh in look.meshes.iter().chain(look.flipbooks.iter().flat_map(|flipbook| &flipbook.meshes)) {
        mesh.check().unwrap();
        assert!(mesh.parts.iter().all(|part| part.material < look.materials.len()));
    }
    for material in &look.materials {
        assert!(material.base_color.is_finite() && material.emission.is_finite());
        material.clone().map_textures(|texture| assert!(texture < look.textures.len()));
    }
    assert!(look.lights.iter().all(|light| (light.intensity + light.position + light.direction).is_finite()));
    assert!(!level.warnings.iter().chain(&look.warnings).any(|warning| warning.contains(char::is_control)));
}
