//! Draws a glTF file: `cargo run --release --example gltf_to_png -- model.glb picture.png`

use sconce_renderer::scene::glam::{Affine3A, UVec2, vec3};
use sconce_renderer::scene::{Atmosphere, Camera, Frame, InstanceId, Playback, Sky, gltf};
use sconce_renderer::{Options, Reference, Renderer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, input, output] = &Vec::from_iter(std::env::args_os())[..] else { Err("expected MODEL and PICTURE.png")? };
    let mut renderer = Renderer::headless(UVec2::new(640, 360), &Options::default())?;
    let model = gltf::open(input)?.add_to(&mut renderer);
    let posed = model.pose(Playback::held(0, 0.0));

    let overview = Camera::overview(posed.bounds().unwrap_or_default(), 16.0 / 9.0);
    let mut frame = Frame::new(posed.camera().unwrap_or(overview));
    posed.append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
    frame.sky = Sky::physical(Atmosphere::new(vec3(-0.4, 0.7, 0.6)));

    renderer.render_reference(&frame, Reference::new(32, 8), |_| {})?;
    Ok(renderer.read_display()?.save_png(output)?)
}
