//! The `sconce` program, driven as its users drive it.

mod bench;
mod check;
mod console;
mod crashes;
mod demos;
mod devices;
mod downloads;
mod editing;
mod editor_setup;
mod fgd;
mod first_level;
mod hosting;
mod manual;
mod modules;
mod photo;
mod profile;
#[cfg(feature = "realm")]
mod realm;
mod refusals;
mod render;
mod sandbox;
mod saves;
mod scripts;
mod served;
mod settings;
mod truth;
mod variables;

// These open windows, on Xvfb.
#[cfg(target_os = "linux")]
mod menu;
#[cfg(target_os = "linux")]
mod reload;
#[cfg(target_os = "linux")]
mod view;
#[cfg(target_os = "linux")]
mod window;
