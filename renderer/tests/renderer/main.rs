//! The renderer, from outside. Every test runs under the validation layer, and fails without a device.

mod cache;
mod effects;
mod fog;
mod frame_rate;
mod instances;
mod lens;
mod lighting;
mod materials;
mod outputs;
mod post;
mod real_time;
mod sky;
mod sources;
mod stage;
mod studio;
mod tracing;
mod views;
mod visibility;
mod water;

use std::path::Path;

#[test]
fn the_spirv_was_compiled_from_these_shaders() {
    let renderer = Path::new(env!("CARGO_MANIFEST_DIR"));
    let compiled_from = std::fs::read_to_string(renderer.join("spirv").join(sources::HASH_FILE)).unwrap();
    let now = sources::hash(&sources::read(&renderer.join("../shaders")).unwrap());
    assert_eq!(compiled_from.trim(), now.trim(), "the shaders have changed: run `cargo xtask compile-shaders`");
}
