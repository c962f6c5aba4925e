//! One brush of a .map: what fills it, what covers it, and how its textures lie.

use glam::{DVec2, DVec3, DVec4};

use super::solid::Solid;
use super::surfaces::Surfaces;
use crate::error::Problem;
use crate::half_space::HalfSpace;
use crate::level::DraftModel;
use crate::level::face::{Face, Source, Surface};
use crate::text::{Alignment, BrushText, FaceText};
use crate::{Bounds, Brush, Contents, Entity, Plane, SurfaceFlags};

/// Just short of a box's corner.
const DEFAULT_SMOOTHING_DEGREES: f32 = 89.0;

/// A brush that is known to be a solid.
pub struct MapBrush<'a> {
    text: &'a BrushText<'a>,
    solid: Solid,
    /// One for each face that is written.
    surfaces: Vec<Surface>,
    pub contents: Contents,
}

impl<'a> MapBrush<'a> {
    pub fn new(text: &'a BrushText<'a>, solid: Solid, known: &mut Surfaces<'a>) -> Result<Self, Problem> {
        let faces = text.faces.iter().map(|face| known.of(face));
        let (surfaces, written): (Vec<_>, Vec<_>) = faces.collect::<Result<_, _>>()?;
        Ok(Self { text, solid, contents: contents(&surfaces, &written), surfaces })
    }

    /// The box around it, seen from `origin`.
    pub fn bounds(&self, origin: DVec3) -> Bounds {
        Bounds::around(self.solid.corners().map(|corner| (corner - origin).as_vec3())).unwrap_or_default()
    }

    /// Adds its solid and its faces to a model whose origin is at `origin`. `owner` is the entity that it is in.
    pub fn add_to(&self, model: &mut DraftModel, origin: DVec3, owner: &Entity) {
        if self.contents.is_empty() || self.contents.contains(Contents::ORIGIN) {
            return;
        }
        let plane = |half: HalfSpace, surface| Plane {
            normal: half.normal.as_vec3(),
            distance: (half.distance - half.normal.dot(origin)) as f32,
            surface,
        };
        let sides = self.solid.sides.iter().map(|side| plane(side.plane, self.surfaces[side.face].flags));
        let bevels = self.solid.bevels.iter().map(|&bevel| plane(bevel, SurfaceFlags::empty()));
        let planes = sides.chain(bevels).collect();
        let is_illusion = owner.classname() == "func_detail_illusionary" && self.contents.contains(Contents::SOLID);
        let contents = if is_illusion { (self.contents - Contents::SOLID) | Contents::MIST } else { self.contents };
        let is_closed = self.solid.sides.iter().all(|side| self.surfaces[side.face].is_drawn());
        let source = Source { line: 0, brush: model.brushes.len(), contents, is_closed, smoothing: smoothing(owner) };
        model.brushes.push(Brush { planes, contents, bounds: self.bounds(origin) });

        let is_visible = self.contents.intersects(Contents::VISIBLE);
        for side in self.solid.sides.iter().filter(|side| is_visible && self.surfaces[side.face].shows_or_shines()) {
            let from_origin = |axis: DVec4| axis.truncate().extend(axis.dot(origin.extend(1.0))).as_vec4();
            model.faces.push(Face {
                corners: side.corners.iter().map(|&corner| (corner - origin).as_vec3()).collect(),
                normal: side.plane.normal.as_vec3(),
                source: Some(Source { line: self.text.faces[side.face].line, ..source }),
                projection: projection(&self.text.faces[side.face], side.plane.normal).map(from_origin),
                surface: Surface { medium: self.contents & Contents::TWO_SIDED, ..self.surfaces[side.face].clone() },
            });
        }
    }
}

/// The widest turn, in radians, that is shaded as a curve. An angle alone asks for smoothing too.
fn smoothing(owner: &Entity) -> f32 {
    let angle = owner.number("_phong_angle").filter(|&degrees| degrees > 0.0);
    let is_smooth = owner.number("_phong").map_or(angle.is_some(), |phong| phong != 0.0);
    if is_smooth { angle.unwrap_or(DEFAULT_SMOOTHING_DEGREES).min(180.0).to_radians() } else { 0.0 }
}

/// What fills a brush. Each face has a say: the first to name a kind decides it, and any may add other bits.
fn contents(surfaces: &[Surface], written: &[Contents]) -> Contents {
    let any_face = |flags| surfaces.iter().any(|surface| surface.flags.intersects(flags));
    if any_face(SurfaceFlags::HINT) {
        return Contents::empty();
    }
    let kinds = Contents::VISIBLE | Contents::CLIP | Contents::ORIGIN;
    let mut kind = written.iter().map(|&face| face & kinds).find(|kind| !kind.is_empty()).unwrap_or(Contents::SOLID);
    if kind == Contents::SOLID && any_face(SurfaceFlags::TRANSLUCENT) {
        kind = Contents::WINDOW;
    }
    written.iter().fold(kind, |contents, &face| contents | (face - kinds))
}

/// The rows that take a point in the world to its texel.
fn projection(face: &FaceText, normal: DVec3) -> [DVec4; 2] {
    let [across, down] = match face.alignment {
        Alignment::Axes(axes) => axes,
        Alignment::Standard { offset, degrees } => {
            // At 45 degrees a floor wins over a wall, and a wall that faces X over one that faces Y.
            let facing = normal.abs() + DVec3::new(1e-6, 0.0, 2e-6);
            let (right, up) = match facing.max_position() {
                0 => (DVec3::Y, DVec3::Z),
                1 => (DVec3::X, DVec3::Z),
                _ => (DVec3::X, DVec3::Y),
            };
            let (sin, cos) = degrees.to_radians().sin_cos();
            [(right * cos + up * sin).extend(offset.x), (right * sin - up * cos).extend(offset.y)]
        }
    };
    let scale = DVec2::select(face.scale.cmpeq(DVec2::ZERO), DVec2::ONE, face.scale);
    [(across.truncate() / scale.x).extend(across.w), (down.truncate() / scale.y).extend(down.w)]
}
