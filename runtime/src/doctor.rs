//! `sconce doctor`: what this machine has, what it lacks, and whether it draws the right picture.

use std::{collections::BTreeMap, env};

use anyhow::{Context, Result, bail, ensure};
use glam::{Affine3A, UVec2, Vec3};
use sconce_renderer::{DeviceInfo, DeviceKind, Reference, ShaderStatistics};
use sconce_scene::{Frame, Instance, InstanceId, Material, Mesh, Recorder, Stage};
use serde_json::{Map, Value, json};

use crate::{
    about,
    cli::{DeviceArgs, DoctorArgs},
    crash,
    graphics::{self, DEVICE_ADVICE},
    home,
    terminal::print,
};

/// A different share for each channel, so that swapped channels or a lost bounce show.
const ALBEDO: Vec3 = Vec3::new(0.2, 0.4, 0.6);
/// Enough that the light of all further bounces is under 0.01%.
const BOUNCES: u32 = 20;
const SAMPLES: u32 = 32;
const SIZE: UVec2 = UVec2::splat(24);
/// Several times the noise that is left in the mean of so many paths.
const TOLERANCE: f32 = 0.02;

/// The starts of the names of the variables that change what Sconce or Vulkan does, often without their user's knowing.
const VARIABLES: [&str; 5] = ["SCONCE_", "VK_", "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"];
/// A report is made to be shown to others.
const SECRETS: [&str; 3] = ["PASSWORD", "TOKEN", "_DB"];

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

fn describe_machine() -> Vec<String> {
    let mut lines = vec![about::program_and_system()];
    #[cfg(feature = "desktop")]
    lines.push(match crate::sound::describe_device() {
        Ok(device) => format!("Sound: {device}"),
        Err(error) => format!("Sound: none, so the game is silent ({})", crate::terminal::describe(&error)),
    });
    let places = [
        ("Settings", home::config()),
        ("Saves and demos", home::data()),
        ("Pictures", home::pictures()),
        ("Logs", home::logs()),
        ("Pipeline cache", home::pipeline_cache()),
        ("Last crash", crash::all().pop()),
    ];
    lines.extend(places.into_iter().filter_map(|(name, path)| Some(format!("{name}: {}", path?.display()))));
    let variables =
        BTreeMap::from_iter(env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value))));
    for (name, value) in variables.iter().filter(|(name, _)| VARIABLES.iter().any(|start| name.starts_with(start))) {
        let is_secret = SECRETS.iter().any(|word| name.contains(word));
        lines.push(if is_secret { format!("{name} is set") } else { format!("{name}={}", value.display()) });
    }
    lines
}

fn examine(args: &DeviceArgs) -> Result<()> {
    describe_machine().iter().try_for_each(print)?;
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
