//! Levels as an editor saves them, with no compile between.

mod brush;
mod dialect;
mod solid;
mod surfaces;

use std::collections::{HashMap, HashSet};

use brush::MapBrush;
use glam::{DVec3, Vec3};
use rayon::prelude::*;
use solid::Solid;
use surfaces::Surfaces;

use crate::error::{Problem, Warnings};
use crate::level::{Draft, DraftModel};
use crate::limits::{self, MAX_COORDINATE, MAX_FACES};
use crate::text::{self, BrushText, EntityText};
use crate::{Contents, Entity, Files};

/// The class whose brush only tells a compiler where to divide the level.
const AREA_PORTAL: &str = "func_areaportal";
/// Stands for the id of TrenchBroom's default layer, which has none. Its keys are `worldspawn`'s.
const DEFAULT_LAYER: &str = "";

pub fn read(bytes: &[u8], file: &str, files: &dyn Files, warnings: &mut Warnings) -> Result<Draft, Problem> {
    puffin::profile_function!();
    let text = text::decode(bytes);
    let mut written = text::parse(&text)?;
    dialect::translate(&text, &mut written);
    build(&written, file, files, warnings)
}

/// Cuts out the brushes of entities that have been read.
pub fn build(written: &[EntityText], file: &str, files: &dyn Files, warnings: &mut Warnings) -> Result<Draft, Problem> {
    puffin::profile_function!();
    limits::check(written.iter().flat_map(|it| &it.brushes).map(|it| it.faces.len()).sum(), MAX_FACES, "faces")?;
    let omitted = omitted_groups(written);
    let cut_out = |brush: &BrushText| Solid::new(brush.faces.iter().map(|face| face.points));
    let shapes: Vec<Vec<_>> = written.par_iter().map(|it| it.brushes.par_iter().map(cut_out).collect()).collect();

    let mut surfaces = Surfaces::new(files);
    let mut draft =
        Draft { format: "map", entities: Vec::new(), models: vec![DraftModel::default()], visibility: None };
    for (EntityText { entity, brushes }, shapes) in written.iter().zip(shapes) {
        if omitted.contains(entity.get("_tb_id").unwrap_or_else(|| parent(entity))) {
            // The world's keys stay when its layer goes.
            draft.entities.extend((entity.classname() == "worldspawn").then(|| entity.clone()));
            continue;
        }
        let mut solids = Vec::new();
        for (text, shape) in brushes.iter().zip(shapes) {
            match shape {
                Ok(solid) => solids.push(MapBrush::new(text, solid, &mut surfaces)?),
                Err(why) => warnings.add(file, Problem::at(text.line, format!("this brush is left out: it {why}"))),
            }
        }
        entity
            .misspelt_numbers()
            .filter(|_| entity.is_world_group())
            .for_each(|it| warnings.add(file, entity.problem(&it)));
        add_entity(&mut draft, entity.clone(), &solids, !brushes.is_empty());
    }
    for (file, problem) in surfaces.problems {
        warnings.add(&file, problem);
    }
    Ok(draft)
}

fn add_entity(draft: &mut Draft, mut entity: Entity, brushes: &[MapBrush], is_brush_entity: bool) {
    if entity.classname() == "worldspawn" || entity.is_world_group() {
        brushes.iter().for_each(|brush| brush.add_to(&mut draft.models[0], DVec3::ZERO, &entity));
    } else if is_brush_entity && entity.classname() != AREA_PORTAL {
        if let Some(pivot) = brushes.iter().find(|brush| brush.contents.contains(Contents::ORIGIN)) {
            let Vec3 { x, y, z } = pivot.bounds(DVec3::ZERO).center();
            entity.set("origin", format!("{x} {y} {z}"));
        } else if entity.origin().abs().max_element() > MAX_COORDINATE {
            entity = entity.without("origin");
        }
        let mut model = DraftModel::default();
        brushes.iter().for_each(|brush| brush.add_to(&mut model, entity.origin().as_dvec3(), &entity));
        entity.set("model", format!("*{}", draft.models.len()));
        draft.models.push(model);
    }
    if !entity.is_world_group() {
        draft.entities.push(entity);
    }
}

/// The id of the TrenchBroom group or layer that an entity is in.
fn parent(entity: &Entity) -> &str {
    entity.get("_tb_group").or(entity.get("_tb_layer")).unwrap_or(DEFAULT_LAYER)
}

/// The ids of the layers that are not for export, and of the groups inside them however deep.
fn omitted_groups<'a>(written: &'a [EntityText]) -> HashSet<&'a str> {
    let mut children: HashMap<_, Vec<_>> = HashMap::new();
    let mut pending = Vec::new();
    for EntityText { entity, .. } in written {
        let id = entity.get("_tb_id");
        if entity.number("_tb_layer_omit_from_export").is_some_and(|omit| omit != 0.0) {
            pending.push(id.unwrap_or(DEFAULT_LAYER));
        } else if entity.get("_tb_type") == Some("_tb_group") {
            children.entry(parent(entity)).or_default().extend(id);
        }
    }
    let mut omitted = HashSet::new();
    while let Some(id) = pending.pop() {
        omitted.insert(id);
        pending.extend(children.remove(id).unwrap_or_default());
    }
    omitted
}
