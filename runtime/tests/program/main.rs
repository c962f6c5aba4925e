//! The `sconce` program, driven as its users drive it.

mod bench;
#[cfg(target_os = "linux")]
mod check;
mod console;
mod demos;
mod devices;
mod downloads;
mod editing;
mod editor_setup;
mod fgd;
mod first_level;
mod hosting;
mod manual;
#[cfg(target_os = "linux")]
mod menu;
mod profile;
mod refusals;
#[cfg(target_os = "linux")]
mod reload;
mod render;
mod sandbox;
mod saves;
mod scripts;
mod served;
mod settings;
mod truth;
mod variables;
#[cfg(target_os = "linux")]
mod view;
mod window;
