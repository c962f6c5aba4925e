//! Inter-Quake Models: meshes on a skeleton, with animations in the same file or in others beside it.
//!
//! Everything stays in the file's space, under a root node that turns and scales it into the renderer's.

mod animation;
mod mesh;

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3, Vec4};
use sconce_scene::{Joint, Node, Skin};

use super::bytes::{Allowance, header, table};
use super::skins::Wardrobe;
use super::{ModelFile, Request};
use crate::error::Problem;
use crate::files::{extension_of, folder_of};
use crate::limits::{self, MAX_MODEL_PARTS, MAX_NEIGHBOURS};
use crate::record::corrupt;
use crate::space::UNITS_PER_METRE;
use crate::text;

const VERSION: usize = 2;
/// The node of the first joint, which follows the root.
const FIRST_JOINT: usize = 1;
const MAX_NAME_BYTES: usize = 255;

/// A file, and the count and the offset of each of its tables.
struct Iqm<'a> {
    bytes: &'a [u8],
    text: &'a [u8],
    meshes: [usize; 2],
    arrays: [usize; 2],
    vertex_count: usize,
    triangles: [usize; 2],
    joints: [usize; 2],
    poses: [usize; 2],
    animations: [usize; 2],
    frames: [usize; 2],
    frame_channels: usize,
}

pub fn read(bytes: &[u8], request: &mut Request) -> Result<ModelFile, Problem> {
    let own = Iqm::new(bytes)?;
    let mut clips = animation::clips(&own)?;
    let facts = vec![("format", format!("IQM, version {VERSION}"))];
    let mut file = ModelFile { facts, ..ModelFile::default() };

    if own.is_only_animation() {
        let parents = own.pose_parents()?;
        let fits = |other: &Iqm| !other.is_only_animation() && other.joint_parents().is_ok_and(|it| it == parents);
        let found = neighbours(request).find(|(_, bytes)| Iqm::new(bytes).is_ok_and(|other| fits(&other)));
        if let Some((name, bytes)) = found {
            let shown = Iqm::new(&bytes).and_then(|other| figure(&other, request, &mut file));
            shown.unwrap_or_else(|problem| request.warnings.add(&name, problem));
            file.facts.push(("shown_on", name));
        } else {
            request.warn("it holds only animation, and no IQM beside it has a mesh on the same skeleton".into());
        }
    } else {
        figure(&own, request, &mut file)?;
        let parents = own.joint_parents()?;
        if !clips.is_empty() && own.pose_parents()? != parents {
            return Err(corrupt("its animations are for another skeleton than its own"));
        }
        for (name, bytes) in neighbours(request).take_while(|_| !parents.is_empty()) {
            let more = Iqm::new(&bytes).and_then(|other| {
                let fits = other.is_only_animation() && other.pose_parents()? == parents;
                if fits { animation::clips(&other) } else { Ok(Vec::new()) }
            });
            clips.extend(more.map_err(|problem| request.warnings.add(&name, problem)).unwrap_or_default());
        }
    }
    file.facts.push(("frames_in_this_file", own.frames[0].to_string()));
    // The first is what plays when none is chosen.
    clips.sort_by_key(|clip| clip.name() != "idle");
    file.model.clips = clips;
    Ok(file)
}

/// The other IQMs in the folder, with their bytes.
fn neighbours<'a>(request: &Request<'a>) -> impl Iterator<Item = (String, Vec<u8>)> + use<'a> {
    let Request { files, name, .. } = *request;
    let others = files.list(folder_of(name)).into_iter().filter(move |it| extension_of(it) == "iqm" && it != name);
    others.take(MAX_NEIGHBOURS).filter_map(|other| files.read(&other).ok().map(|bytes| (other, bytes)))
}

/// Gives `file` its skeleton, its mesh and its skins.
fn figure(iqm: &Iqm, request: &mut Request, file: &mut ModelFile) -> Result<(), Problem> {
    let (mut nodes, skin) = skeleton(iqm)?;
    let (mesh, materials) = mesh::read(iqm, request.name, &mut Allowance::of(iqm.bytes))?;
    nodes[0].mesh = Some(0);
    nodes[0].skin = (!mesh.influences.is_empty()).then_some(0);
    (file.model.nodes, file.model.skins, file.model.meshes) = (nodes, vec![skin], vec![mesh]);
    let named: Vec<_> = materials.iter().map(|[material, _]| material.as_str()).collect();
    file.facts.extend([("meshes", materials.len().to_string()), ("named_skins", named.join(", "))]);

    let wardrobe = Wardrobe::new(request);
    if let [[material, _]] = &materials[..] {
        wardrobe.dress(request, file, &Vec::from_iter((!material.is_empty()).then(|| material.clone())));
        return Ok(());
    }
    let skins = materials.iter().map(|names @ [material, _]| {
        let found = names.iter().find_map(|name| wardrobe.find(request, name));
        if found.is_none() {
            request.warn(format!("its skin {material} is missing, so that part is drawn plain"));
        }
        found
    });
    let skins: Vec<_> = skins.collect();
    wardrobe.paint(request, file, &skins);
    Ok(())
}

fn skeleton(iqm: &Iqm) -> Result<(Vec<Node>, Skin), Problem> {
    let mut root = Node::default();
    (root.rotation, root.scale) = (Quat::from_rotation_x(-FRAC_PI_2), Vec3::splat(UNITS_PER_METRE.recip()));
    let (mut nodes, mut binds) = (vec![root], Vec::<Affine3A>::new());
    for (index, mut record) in table(iqm.bytes, "joints", iqm.joints, 48)?.enumerate() {
        let mut node = Node::default();
        node.name = iqm.name(record.long());
        let parent = usize::try_from(record.i32()).ok();
        if parent.is_some_and(|parent| parent >= index) {
            return Err(corrupt(format!("joint {index} comes before its parent")));
        }
        node.parent = Some(parent.map_or(0, |parent| FIRST_JOINT + parent));
        node.translation = record.vec3();
        node.rotation = Quat::from_vec4(record.vec4().normalize_or(Vec4::W));
        node.scale = record.vec3();
        let local = Affine3A::from_scale_rotation_translation(node.scale, node.rotation, node.translation);
        let bind = parent.map_or(local, |parent| binds[parent] * local);
        if !(bind.is_finite() && bind.inverse().is_finite()) {
            return Err(corrupt(format!("joint {index} has no size, or no place")));
        }
        binds.push(bind);
        nodes.push(node);
    }
    let joints = (FIRST_JOINT..).zip(binds).map(|(node, bind)| Joint { node, joint_from_mesh: bind.inverse() });
    Ok((nodes, Skin::new(joints.collect())))
}

impl<'a> Iqm<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self, Problem> {
        let mut header = header(bytes, "IQM", b"INTERQUAKEMODEL\0", 108)?;
        let [version, length, _flags, text_bytes, text_at] = header.longs();
        if version != VERSION {
            return Err(Problem::new(format!("this IQM is version {version}, and only {VERSION} is read")));
        }
        if length > bytes.len() {
            return Err(Problem::new(format!("the file is cut short: it has {} of its {length} bytes", bytes.len())));
        }
        let text = bytes.get(text_at..).and_then(|rest| rest.get(..text_bytes));
        let (meshes, [array_count, vertex_count, arrays_at]) = (header.longs(), header.longs());
        let (triangles, _adjacency) = (header.longs(), header.long());
        let [joints, poses, animations] = [(); 3].map(|()| header.longs());
        let [frame_count, frame_channels, frames_at] = header.longs();
        limits::check(joints[0].max(poses[0]).max(meshes[0]), MAX_MODEL_PARTS, "joints or meshes")?;
        Ok(Self {
            bytes,
            text: text.ok_or_else(|| corrupt("its names run past its end"))?,
            meshes,
            arrays: [array_count, arrays_at],
            vertex_count,
            triangles,
            joints,
            poses,
            animations,
            frames: [frame_count, frames_at],
            frame_channels,
        })
    }

    fn is_only_animation(&self) -> bool {
        self.meshes[0] == 0
    }

    fn name(&self, offset: usize) -> String {
        let rest = self.text.get(offset..).unwrap_or_default();
        text::decode(text::until_nul(&rest[..rest.len().min(MAX_NAME_BYTES)]))
    }

    /// A file of animations has no names for its joints, so a skeleton is known by its shape.
    fn joint_parents(&self) -> Result<Vec<i32>, Problem> {
        Ok(table(self.bytes, "joints", self.joints, 48)?.map(|mut joint| (joint.long(), joint.i32()).1).collect())
    }

    fn pose_parents(&self) -> Result<Vec<i32>, Problem> {
        Ok(table(self.bytes, "poses", self.poses, 88)?.map(|mut pose| pose.i32()).collect())
    }
}
