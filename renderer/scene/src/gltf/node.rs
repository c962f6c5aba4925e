//! The node tree, with its skins, cameras and lights.

use std::f32::consts::{FRAC_PI_2, PI};

use ::gltf::json::{self, Index, Root, extensions::scene::khr_lights_punctual as punctual};
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

use super::{Error, error::Place, source::Source};
use crate::{Fov, Joint, Light, Model, Node, Skin};

/// Fills in the model's nodes and skins, and gives the index there of each of the file's nodes.
///
/// Nodes outside the default scene are kept, since joints may be among them, but show nothing.
pub(super) fn import(source: &mut Source, model: &mut Model) -> Result<Vec<usize>, Error> {
    puffin::profile_function!();
    let root = source.root;
    let parents = parents(root)?;
    let order = parents_first(root, &parents)?;
    let mut numbers = vec![0; order.len()];
    order.iter().enumerate().for_each(|(number, &index)| numbers[index] = number);

    for (index, json) in root.skins.iter().enumerate() {
        model.skins.push(skin(source, Place("skin", index), json, &numbers)?);
    }
    let mut shown = scene_roots(root)?;
    for index in order {
        let (place, json) = (Place("node", index), &root.nodes[index]);
        let mut node = placement(place, json)?;
        node.parent = parents[index].map(|parent| numbers[parent]);
        shown[index] |= parents[index].is_some_and(|parent| shown[parent]);
        if shown[index] {
            hang_mesh(source, place, json, model, &mut node)?;
            node.camera = json.camera.map(|camera| lens(source, place, camera)).transpose()?.flatten();
            let lamp = json.extensions.as_ref().and_then(|extensions| extensions.khr_lights_punctual.as_ref());
            node.light = lamp.map(|lamp| light(root, place, lamp.light)).transpose()?;
        }
        model.nodes.push(node);
    }
    Ok(numbers)
}

fn parents(root: &Root) -> Result<Vec<Option<usize>>, Error> {
    let mut parents = vec![None; root.nodes.len()];
    for (index, node) in root.nodes.iter().enumerate() {
        for &child in node.children.iter().flatten() {
            Place("node", index).follow("node", &root.nodes, child)?;
            if let Some(other) = parents[child.value()].replace(index) {
                let problem = format!("it is a child of node {other}, and again of node {index}");
                return Err(Place("node", child.value()).invalid(problem));
            }
        }
    }
    Ok(parents)
}

/// Every node, depth first. With one parent each, the nodes that no root leads to are those in or under a cycle.
fn parents_first(root: &Root, parents: &[Option<usize>]) -> Result<Vec<usize>, Error> {
    let mut pending: Vec<_> = (0..parents.len()).rev().filter(|&index| parents[index].is_none()).collect();
    let (mut order, mut reached) = (Vec::new(), vec![false; parents.len()]);
    while let Some(index) = pending.pop() {
        order.push(index);
        reached[index] = true;
        pending.extend(root.nodes[index].children.iter().flatten().rev().map(Index::value));
    }
    match reached.iter().position(|reached| !reached) {
        Some(index) => Err(Place("node", index).invalid("its parents form a cycle")),
        None => Ok(order),
    }
}

/// For each node, whether the default scene lists it. A file with no scenes shows every node.
fn scene_roots(root: &Root) -> Result<Vec<bool>, Error> {
    let mut listed = vec![root.scenes.is_empty(); root.nodes.len()];
    if !root.scenes.is_empty() {
        let place = Place("scene", root.scene.map_or(0, |scene| scene.value()));
        let scene = root.scenes.get(place.1).ok_or_else(|| place.invalid("it is the default, but is not there"))?;
        for &node in &scene.nodes {
            place.follow("node", &root.nodes, node)?;
            listed[node.value()] = true;
        }
    }
    Ok(listed)
}

fn placement(place: Place, json: &json::Node) -> Result<Node, Error> {
    let numbers = [json.translation, json.scale].into_iter().flatten().flatten();
    place.finite(numbers.chain(json.matrix.into_iter().flatten()))?;
    Ok(Node {
        name: json.name.clone().unwrap_or_default(),
        translation: json.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: json.rotation.map_or(Quat::IDENTITY, |it| Quat::from_vec4(Vec4::from(it.0).normalize_or(Vec4::W))),
        scale: json.scale.map_or(Vec3::ONE, Vec3::from),
        matrix: json.matrix.as_ref().map_or(Affine3A::IDENTITY, affine),
        ..Node::default()
    })
}

/// Sets the node's mesh, skin and morph weights. Each use of them is paid for, as each takes room in every frame.
fn hang_mesh(
    source: &mut Source,
    place: Place,
    json: &json::Node,
    model: &Model,
    node: &mut Node,
) -> Result<(), Error> {
    let Some(index) = json.mesh else { return Ok(()) };
    let mesh = place.follow("mesh", &model.meshes, index)?;
    if mesh.parts.iter().all(|part| part.triangles.is_empty()) {
        return Ok(());
    }
    node.mesh = Some(index.value());

    if let Some(skin) = json.skin.filter(|_| !mesh.influences.is_empty()) {
        source.geometry_budget.spend::<Affine3A>(place.follow("skin", &model.skins, skin)?.joints.len() as u64)?;
        node.skin = Some(skin.value());
    }
    let weights = json.weights.as_ref().or(source.root.meshes[index.value()].weights.as_ref());
    node.morph_weights = weights.into_iter().flatten().copied().take(mesh.morph_targets.len()).collect();
    source.geometry_budget.spend::<f32>(node.morph_weights.len() as u64)?;
    place.finite(node.morph_weights.iter().copied())
}

fn skin(source: &mut Source, place: Place, json: &json::Skin, numbers: &[usize]) -> Result<Skin, Error> {
    let matrices: Vec<[f32; 16]> = match json.inverse_bind_matrices {
        Some(accessor) => source.vectors::<16, _>(place, accessor)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); json.joints.len()],
    };
    if matrices.len() < json.joints.len() {
        let (joints, found) = (json.joints.len(), matrices.len());
        return Err(place.invalid(format!("it has {joints} joints but {found} inverse bind matrices")));
    }
    place.finite(matrices.as_flattened().iter().copied())?;
    let joints = json.joints.iter().zip(&matrices).map(|(&node, matrix)| {
        Ok(Joint { node: *place.follow("node", numbers, node)?, joint_from_mesh: affine(matrix) })
    });
    joints.collect::<Result<_, _>>().map(Skin::new)
}

fn lens(source: &mut Source, user: Place, index: Index<json::Camera>) -> Result<Option<Fov>, Error> {
    let camera = user.follow("camera", &source.root.cameras, index)?;
    let angle = camera.perspective.as_ref().map(|lens| lens.yfov).filter(|&angle| angle > 0.0 && angle < PI);
    if angle.is_none() {
        source.warn(format!("camera {index}: it is ignored, as it is not a perspective view of under 180 degrees"));
    }
    Ok(angle.map(Fov::Vertical))
}

fn light(root: &Root, user: Place, index: Index<punctual::Light>) -> Result<Light, Error> {
    let lights = root.extensions.as_ref().and_then(|extensions| extensions.khr_lights_punctual.as_ref());
    let json = user.follow("light", lights.map_or(&[][..], |it| &it.lights), index)?;
    let place = Place("light", index.value());
    let intensity = Vec3::from(json.color) * json.intensity;
    place.finite(intensity.to_array())?;
    let (intensity, range) = (intensity.max(Vec3::ZERO), json.range.filter(|&it| it > 0.0).unwrap_or(f32::INFINITY));

    Ok(match place.known("type", json.type_)? {
        punctual::Type::Directional => Light::sun(Vec3::NEG_Z, intensity),
        punctual::Type::Point => Light::point(Vec3::ZERO, intensity).with_range(range),
        punctual::Type::Spot => {
            let cone = json.spot.as_ref().ok_or_else(|| place.invalid("it is a spot with no cone"))?;
            let outer = cone.outer_cone_angle.clamp(0.0, FRAC_PI_2);
            let inner = cone.inner_cone_angle.clamp(0.0, outer);
            Light::spot(Vec3::ZERO, Vec3::NEG_Z, intensity, inner, outer).with_range(range)
        }
    })
}

fn affine(columns: &[f32; 16]) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array(columns))
}
