//! An IQM's vertices and triangles.

use glam::{Vec3, Vec4, Vec4Swizzles};
use half::f16;
use sconce_scene::{Influence, Mesh, Part};

use super::Iqm;
use crate::error::Problem;
use crate::model::bytes::{Allowance, table};
use crate::record::{Record, corrupt};

// What a vertex array holds. Tangents are not read, since they follow from the rest.
const POSITIONS: usize = 0;
const UVS: usize = 1;
const NORMALS: usize = 2;
const JOINTS: usize = 4;
const WEIGHTS: usize = 5;
const COLORS: usize = 6;

/// For each format of number: its size, the value that stands for 1, and how to read it.
type Format = (usize, f32, fn(&mut Record) -> f32);
const FORMATS: [Format; 9] = [
    (1, i8::MAX as f32, |record| i8::from_le_bytes(record.bytes()).into()),
    (1, u8::MAX as f32, |record| u8::from_le_bytes(record.bytes()).into()),
    (2, i16::MAX as f32, |record| record.u16().cast_signed().into()),
    (2, u16::MAX as f32, |record| record.u16().into()),
    (4, i32::MAX as f32, |record| record.i32() as f32),
    (4, u32::MAX as f32, |record| record.u32() as f32),
    (2, 1.0, |record| f16::from_bits(record.u16()).into()),
    (4, 1.0, |record| record.f32()),
    (8, 1.0, |record| f64::from_le_bytes(record.bytes()) as f32),
];

/// One mesh with a part for each of the file's, and for each part the names of its material and of itself.
pub fn read(iqm: &Iqm, name: &str, allowance: &mut Allowance) -> Result<(Mesh<usize>, Vec<[String; 2]>), Problem> {
    let mut array = |kind| array(iqm, kind, allowance);
    let mut mesh = Mesh::new(name, array(POSITIONS)?.into_iter().map(Vec4::xyz).collect());
    mesh.uvs = array(UVS)?.into_iter().map(Vec4::xy).collect();
    mesh.normals = array(NORMALS)?.into_iter().map(|normal| normal.xyz().normalize_or(Vec3::ZERO)).collect();
    mesh.colors = array(COLORS)?;
    if iqm.joints[0] > 0 {
        let pairs = array(JOINTS)?.into_iter().zip(array(WEIGHTS)?);
        mesh.influences = pairs.map(|(joints, weights)| influence(joints, weights, iqm.joints[0])).collect();
    }

    let triangles = table(iqm.bytes, "triangles", iqm.triangles, 12)?;
    // The file's triangles run clockwise.
    let triangles: Vec<_> = triangles.map(|mut it| [it.u32(), it.u32(), it.u32()]).map(|[a, b, c]| [a, c, b]).collect();
    let mut names = Vec::new();
    for (index, mut record) in table(iqm.bytes, "meshes", iqm.meshes, 24)?.enumerate() {
        let [name, material, _, _, first, count] = record.longs();
        let own = triangles.get(first..first + count);
        let own = own.ok_or_else(|| corrupt(format!("mesh {index} names triangles that are not there")))?;
        allowance.spend(count, 12)?;
        mesh.parts.push(Part::new(own.into(), index));
        names.push([iqm.name(material), iqm.name(name)]);
    }
    mesh.check().map_err(corrupt)?;
    Ok((mesh, names))
}

/// The first array of a kind, or nothing.
fn array(iqm: &Iqm, kind: usize, allowance: &mut Allowance) -> Result<Vec<Vec4>, Problem> {
    let mut arrays = table(iqm.bytes, "vertex arrays", iqm.arrays, 20)?.map(|mut record| record.longs());
    let Some([_, _, format, width, offset]) = arrays.find(|array| array[0] == kind) else { return Ok(Vec::new()) };
    let format = FORMATS.get(format).filter(|_| (1..=16).contains(&width));
    let &(size, one, number) = format.ok_or_else(|| corrupt(format!("vertex array {kind} has an unknown format")))?;
    let records = table(iqm.bytes, "vertices", [iqm.vertex_count, offset], size * width)?;
    allowance.spend(iqm.vertex_count, size_of::<Influence>())?;
    let unit = if matches!(kind, POSITIONS | JOINTS) { 1.0 } else { one };
    let absent = if kind == COLORS { 1.0 } else { 0.0 };
    let vector =
        |mut record| std::array::from_fn(|lane| if lane < width { number(&mut record) / unit } else { absent });
    Ok(records.map(vector).map(Vec4::from_array).collect())
}

/// A joint that is not there pulls on nothing, and a vertex that nothing pulls on follows the first.
fn influence(joints: Vec4, weights: Vec4, joint_count: usize) -> Influence {
    let is_there = joints.cmpge(Vec4::ZERO) & joints.cmplt(Vec4::splat(joint_count as f32));
    let [joints, weights] = [joints, weights.max(Vec4::ZERO)].map(|lanes| Vec4::select(is_there, lanes, Vec4::ZERO));
    let weights = Some(weights / weights.element_sum()).filter(|weights| weights.is_finite()).unwrap_or(Vec4::X);
    Influence { joints: joints.to_array().map(|joint| joint as u16), weights: weights.into() }
}
