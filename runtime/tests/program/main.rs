//! The `sconce` program, driven as its users drive it.

mod bench;
#[cfg(target_os = "linux")]
mod devices;
mod profile;
mod refusals;
mod render;
mod sandbox;
mod scripts;
mod truth;
#[cfg(target_os = "linux")]
mod window;
