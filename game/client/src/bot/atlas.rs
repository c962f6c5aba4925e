//! One navigation mesh for all of a process's bots that are in the same level.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use sconce_formats::Level;
use sconce_shared::navigation::NavMesh;

/// A mesh is a function of its level, so this changes what a bot costs and never what it does.
static MESHES: Mutex<Vec<(u64, Weak<NavMesh>)>> = Mutex::new(Vec::new());

/// The first to ask builds it, and the rest wait. It lasts for as long as any of them holds it.
pub(super) fn mesh_of(level: &Level) -> Arc<NavMesh> {
    let (wanted, mut meshes) = (fingerprint(level), MESHES.lock().unwrap_or_else(PoisonError::into_inner));
    meshes.retain(|(_, mesh)| mesh.strong_count() > 0);
    let known = meshes.iter().find_map(|(print, mesh)| mesh.upgrade().filter(|_| *print == wanted));
    known.unwrap_or_else(|| {
        let mesh = Arc::new(NavMesh::new(level));
        meshes.push((wanted, Arc::downgrade(&mesh)));
        mesh
    })
}

/// Of its contents, since a level can be edited and two servers can have different ones of one name.
fn fingerprint(level: &Level) -> u64 {
    let mut hasher = DefaultHasher::new();
    for entity in &level.entities {
        Vec::from_iter(entity.keys()).hash(&mut hasher);
    }
    for (index, model) in level.models.iter().enumerate() {
        for brush in &model.brushes {
            let planes =
                brush.planes.iter().map(|plane| plane.normal.extend(plane.distance).to_array().map(f32::to_bits));
            (index, brush.contents, Vec::from_iter(planes)).hash(&mut hasher);
        }
    }
    hasher.finish()
}
