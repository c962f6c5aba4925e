//! `sconce doctor`: what this machine has, what it lacks, and whether it draws the right picture.

use std::env;

use anyhow::{Context, Result, bail, ensure};
use glam::{Affine3A, UVec2, Vec3};
use sconce_renderer::{DeviceInfo, DeviceKind, Reference, ShaderStatistics};
use sconce_scene::{Frame, Instance, InstanceId, Material, Mesh, Recorder, Stage};
use serde_json::{Map, Value, json};

use crate::{
    cli::{DeviceArgs, DoctorArgs},
    graphics::{self, DEVICE_ADVICE},
    home, sound,
    terminal::{self, print},
};

/// A different share for each channel, so that swapped channels or a lost bounce show.
const ALBEDO: Vec3 = Vec3::new(0.2, 0.4, 0.6);
/// Enough that the light of all further bounces is under 0.01%.
const BOUNCES: u32 = 20;
const SAMPLES: u32 = 32;
const SIZE: UVec2 = UVec2::splat(24);
/// Several times the noise that is left in the mean of so many paths.
const TOLERANCE: f32 = 0.02;

/// The variables by which a user hides drivers from the Vulkan loader, often without meaning to.
const DRIVER_OVERRIDES: [&str; 4] =
    ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_LOADER_DRIVERS_SELECT", "VK_LOADER_DRIVERS_DISABLE"];

pub fn run(args: &DoctorArgs) -> Result<()> {
    if args.shaders { print_shaders(&args.device) } else { examine(&args.device) }
}

fn print_shaders(args: &DeviceArgs) -> Result<()> {
    let shaders = sconce_renderer::shader_statistics(&graphics::options(args))?;
    ensure!(
        !shaders.is_empty(),
        "this driver gives no figures for its shaders; `cargo xtask registers` gets AMD's with no GPU"
    );
    let described = shaders.into_iter().map(|ShaderStatistics { pass, shader, figures, .. }| {
        let figures = figures.into_iter().map(|(name, value)| (name, value.into()));
        json!({ "pass": pass, "shader": shader, "figures": Map::from_iter(figures) })
    });
    print(Value::from_iter(described))
}

fn examine(args: &DeviceArgs) -> Result<()> {
    print(format_args!("Sconce {}", env!("CARGO_PKG_VERSION")))?;
    if let Some(folder) = home::pipeline_cache() {
        print(format_args!("Pipeline cache: {}", folder.display()))?;
    }
    match sound::describe_device() {
        Ok(device) => print(format_args!("Sound: {device}"))?,
        Err(error) => print(format_args!("Sound: none, so the game is silent ({})", terminal::describe(&error)))?,
    }
    for (name, value) in DRIVER_OVERRIDES.iter().filter_map(|name| Some((name, env::var_os(name)?))) {
        print(format_args!("{name} limits the drivers that Vulkan loads: {}", value.display()))?;
    }

    let devices = sconce_renderer::devices()?;
    print(if devices.is_empty() { "\nDevices: none" } else { "\nDevices:" })?;
    devices.iter().enumerate().try_for_each(|(index, device)| print(describe(index, device)))?;
    let usable: Vec<_> = devices.iter().filter(|device| device.problem.is_none()).collect();
    if usable.is_empty() {
        bail!("no Vulkan device can trace rays\n{DEVICE_ADVICE}");
    }
    if usable.iter().all(|device| device.kind == DeviceKind::Software) {
        print(format_args!("\nNo GPU here can trace rays.\n{DEVICE_ADVICE}"))?;
    }
    self_test(args).context("the self-test failed")
}

fn describe(index: usize, device: &DeviceInfo) -> String {
    let DeviceInfo { name, kind, driver, vulkan_version, .. } = device;
    let verdict = device.problem.as_ref().map_or("usable".into(), |problem| format!("not usable: {problem}"));
    format!("  {index}: {name} ({kind})\n     Vulkan {vulkan_version}, {driver}\n     {verdict}")
}

/// A furnace: inside a closed room whose walls emit 1 and reflect `a`, the radiance is 1 / (1 - a) everywhere.
fn self_test(args: &DeviceArgs) -> Result<()> {
    let mut content = Recorder::default();
    let frame = furnace(&mut content);
    let mut renderer = graphics::headless(SIZE, args, &content)?;
    renderer.render_reference(&frame, Reference::new(SAMPLES, BOUNCES), |_| {})?;
    let radiance = renderer.read_radiance()?.rgb;

    let mean = radiance.chunks_exact(3).map(Vec3::from_slice).sum::<Vec3>() / SIZE.element_product() as f32;
    let expected = 1.0 / (1.0 - ALBEDO);
    let finding = format!("on {}, a furnace measures {mean:.3} and should be {expected:.3}", renderer.device().name);
    ensure!((mean / expected).abs_diff_eq(Vec3::ONE, TOLERANCE), "{finding}\nTry a newer driver, or another --device.");
    print(format_args!("\nSelf-test passed: {finding}"))
}

/// A tetrahedron around the camera.
fn furnace(stage: &mut dyn Stage) -> Frame {
    let mut wall = Material::diffuse(ALBEDO);
    wall.emission = Vec3::ONE;
    let wall = stage.add_material(wall);

    let corners = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]].map(Vec3::from_array);
    let room = Mesh::new("furnace", corners.into()).with_part(vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]], wall);
    let mut frame = Frame::default();
    frame.instances.push(Instance::new(InstanceId(0), stage.add_mesh(room), Affine3A::IDENTITY));
    frame
}
