//! Compiled Quake II levels: IBSP, and its large form QBSP.

mod lumps;
mod tree;
mod visibility;

use std::sync::Arc;

use crate::record::corrupt;
use glam::{Vec3, Vec4};
use lumps::span;
use lumps::{BRUSH_SIDES, BRUSHES, EDGES, FACE_EDGES, FACES, Lumps, MODELS, TEXINFOS, VERTICES};
use tree::Tree;

use crate::error::Problem;
use crate::level::face::{Face, Surface, implied_by_name, texture_name};
use crate::level::{Draft, DraftModel};
use crate::limits::{self, MAX_COORDINATE, MAX_ENTITIES, MAX_FACES, MAX_TEXTURE_FRAMES};
use crate::{Bounds, Brush, Contents, Entity, Plane, SurfaceFlags, text};

/// How far from a face to look for what it bounds: past the error in its corners, and within the thinnest brush.
const PROBE_UNITS: f32 = 0.125;

/// What faces with the same texture, laid the same way, share.
struct Texinfo {
    projection: [Vec4; 2],
    surface: Surface,
    /// The texinfo of its animation's next frame. Out of range if it has none.
    next: usize,
}

struct Reader<'a> {
    lumps: Lumps<'a>,
    texinfos: Vec<Texinfo>,
}

/// Given `replacements`, its own entities are not read.
pub fn read(bytes: &[u8], replacements: Option<Vec<Entity>>) -> Result<Draft, Problem> {
    puffin::profile_function!();
    let lumps = Lumps::new(bytes)?;
    limits::check(lumps.count(FACES), MAX_FACES, "faces")?;
    limits::check(lumps.count(MODELS), MAX_ENTITIES, "brush models")?;
    let texinfos = (0..lumps.count(TEXINFOS)).map(|index| texinfo(&lumps, index));
    let mut texinfos = texinfos.collect::<Result<Vec<_>, _>>()?;
    for index in 0..texinfos.len() {
        texinfos[index].surface.later_frames = later_frames(&texinfos, index);
    }
    let reader = Reader { lumps, texinfos };
    let indices = 0..reader.lumps.count(MODELS).max(1);
    let mut models = indices.map(|index| reader.model(index)).collect::<Result<Vec<_>, _>>()?;

    // The lines of a lump are no help in finding anything.
    let own = || Ok(entities(reader.lumps.entities())?.into_iter().map(Entity::without_line).collect());
    let written = replacements.map_or_else(own, Ok).map_err(|Problem { line, text }| {
        Problem::new(format!("at line {} of its entities, {text}", line.unwrap_or(1)))
    })?;
    let (groups, entities): (Vec<_>, _) = written.into_iter().partition(|entity| entity.is_world_group());
    // A compiler that does not know a class of group leaves it as a model of its own.
    for index in groups.iter().filter_map(|group| group.brush_model()) {
        let model = models.get_mut(index).map(std::mem::take).unwrap_or_default();
        models[0].absorb(model);
    }
    Ok(Draft { format: reader.lumps.format(), entities, models, visibility: visibility::read(&reader.lumps) })
}

/// The entities of a BSP's lump, or of an .ent file.
pub fn entities(bytes: &[u8]) -> Result<Vec<Entity>, Problem> {
    Ok(text::parse(&text::decode(bytes))?.into_iter().map(|text| text.entity).collect())
}

fn texinfo(lumps: &Lumps, index: usize) -> Result<Texinfo, Problem> {
    let mut record = lumps.get(TEXINFOS, index)?;
    let projection = [record.vec4(), record.vec4()];
    let (flags, value) = (SurfaceFlags::from_bits_retain(record.u32()), record.i32());
    let texture = texture_name(&record.text::<32>());
    let flags = flags | implied_by_name(&texture).0;
    Ok(Texinfo { projection, surface: Surface::new(texture, flags, value), next: record.long() })
}

fn later_frames(texinfos: &[Texinfo], first: usize) -> Option<Arc<[Arc<str>]>> {
    let chain = std::iter::successors(texinfos.get(texinfos[first].next), |frame| texinfos.get(frame.next));
    let names = chain.map(|frame| frame.surface.texture.clone()).take(MAX_TEXTURE_FRAMES - 1);
    let names: Vec<_> = names.take_while(|name| *name != texinfos[first].surface.texture).collect();
    (!names.is_empty()).then(|| names.into())
}

impl Reader<'_> {
    fn model(&self, index: usize) -> Result<DraftModel, Problem> {
        let mut record = self.lumps.get(MODELS, index)?;
        let bounds = Bounds { min: inside_world(record.vec3()), max: inside_world(record.vec3()) };
        let _origin = record.vec3();
        let tree = Tree::walk(&self.lumps, record.i32())?;

        let brushes = tree.brushes.iter().filter_map(|&brush| self.brush(brush, bounds).transpose());
        let faces = span(record.long(), record.long()).filter_map(|face| self.face(face, &tree).transpose());
        Ok(DraftModel { brushes: brushes.collect::<Result<_, _>>()?, faces: faces.collect::<Result<_, _>>()? })
    }

    /// A brush, unless it has too few sides to enclose anything.
    fn brush(&self, index: usize, model_bounds: Bounds) -> Result<Option<Brush>, Problem> {
        let mut record = self.lumps.claim(BRUSHES, index)?;
        let planes = span(record.long(), record.long()).map(|side| {
            let mut side = self.lumps.claim(BRUSH_SIDES, side)?;
            let plane = tree::plane(&self.lumps, side.short())?;
            // A bevel may name no texinfo.
            let surface = self.texinfos.get(side.short()).map(|texinfo| texinfo.surface.flags).unwrap_or_default();
            Ok(Plane { surface, ..plane })
        });
        let planes = planes.collect::<Result<Vec<_>, Problem>>()?;

        // With its bevels, a brush has a plane on each side of its box.
        let reach = |way: Vec3| planes.iter().find(|plane| plane.normal == way).map(|plane| plane.distance);
        let min = Vec3::AXES.map(|axis| reach(-axis).map_or(model_bounds.min.dot(axis), |distance| -distance));
        let max = Vec3::AXES.map(|axis| reach(axis).unwrap_or(model_bounds.max.dot(axis)));
        let bounds = Bounds::point(min.into()).union(Bounds::point(max.into()));
        Ok((planes.len() >= 4).then_some(Brush { planes, contents: Contents::from_bits_retain(record.u32()), bounds }))
    }

    /// A face, unless it neither shows nor shines.
    fn face(&self, index: usize, tree: &Tree) -> Result<Option<Face>, Problem> {
        let mut record = self.lumps.claim(FACES, index)?;
        let normal = tree::plane(&self.lumps, record.short())?.normal * if record.short() == 0 { 1.0 } else { -1.0 };
        // The file's faces run clockwise.
        let corners = span(record.long(), record.short()).rev().map(|edge| self.corner(edge));
        let corners = corners.collect::<Result<Vec<_>, _>>()?;
        let texinfo = self.texinfos.get(record.short());
        let Texinfo { projection, surface, .. } =
            texinfo.ok_or_else(|| corrupt(format!("face {index} has no texinfo")))?;
        if corners.len() < 3 || !surface.shows_or_shines() {
            return Ok(None);
        }

        // Liquids and mists have each face twice, back to back. Rays hit both sides, so the one facing in must go.
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let front = tree.contents_at(middle + normal * PROBE_UNITS)?;
        let back = tree.contents_at(middle - normal * PROBE_UNITS)?;
        let medium = ((front ^ back) & Contents::VISIBLE).iter().next().unwrap_or_default() & Contents::TWO_SIDED;
        let surface = Surface { medium, ..surface.clone() };
        let face = Face { corners, normal, projection: *projection, surface, source: None };
        Ok((!front.intersects(medium)).then_some(face))
    }

    /// Where one of a face's edges starts.
    fn corner(&self, face_edge: usize) -> Result<Vec3, Problem> {
        let signed_edge = self.lumps.claim(FACE_EDGES, face_edge)?.i32();
        let mut edge = self.lumps.get(EDGES, signed_edge.unsigned_abs() as usize)?;
        let vertex = [edge.short(), edge.short()][usize::from(signed_edge < 0)];
        let corner = self.lumps.get(VERTICES, vertex)?.vec3();
        if inside_world(corner) == corner {
            Ok(corner)
        } else {
            Err(corrupt(format!("vertex {vertex} is not within {MAX_COORDINATE} units of the origin")))
        }
    }
}

/// The nearest point that is in range and a number.
fn inside_world(point: Vec3) -> Vec3 {
    point.map(|coordinate| if coordinate.is_nan() { 0.0 } else { coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE) })
}
