//! The 2D overlay, rasterised over the finished picture.

use sconce_scene::{OverlayMesh, OverlayVertex};

use crate::Result;
use crate::gpu::{Draw, Graph, Image};
use crate::shaders::{self, OverlayCorner};
use crate::world::Textures;

pub fn draw(graph: &mut Graph, display: &Image, textures: &Textures, meshes: &[OverlayMesh]) -> Result<()> {
    // Looking the indices up here means that the GPU never follows one.
    let mut corners = Vec::new();
    let mut unindex = |mesh: &OverlayMesh| {
        let first = corners.len() as u32;
        for triangle in &mesh.triangles {
            if let [Some(a), Some(b), Some(c)] = triangle.map(|index| mesh.vertices.get(index as usize)) {
                corners.extend([a, b, c].map(pack));
            }
        }
        first..corners.len() as u32
    };
    let ranges: Vec<_> = meshes.iter().map(&mut unindex).collect();
    if corners.is_empty() {
        return Ok(());
    }

    let (corners, size) = (graph.commands.stage(&corners)?.address, display.size().as_vec2());
    let draws = meshes.iter().zip(ranges).map(|(mesh, vertices)| Draw {
        pass: shaders::Overlay { size, corners, image: textures.reference(mesh.texture) },
        vertices,
        clip: mesh.clip,
    });
    graph.draw(display, draws)
}

fn pack(vertex: &OverlayVertex) -> OverlayCorner {
    OverlayCorner { position: vertex.position, uv: vertex.uv, color: u32::from_le_bytes(vertex.color) }
}
