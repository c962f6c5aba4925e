//! The benchmarks.

use std::fs;

use anyhow::Result;

use super::{
    rig::{Rig, time},
    stress,
};
use crate::process;

pub struct Case {
    pub name: &'static str,
    pub about: &'static str,
    pub run: fn(&Rig) -> Result<()>,
}

pub const CASES: &[Case] = &[
    Case {
        name: "default",
        about: "city and wizs at the default preset, against a bare ray",
        run: |rig| real_time(rig, ""),
    },
    Case {
        name: "low",
        about: "the same at low quality and half scale",
        run: |rig| real_time(rig, "--quality low --scale 0.5"),
    },
    Case { name: "reference", about: "one reference sample of city, with three bounces", run: reference },
    Case { name: "levels", about: "the game's own levels, from their starts", run: levels },
    Case { name: "demo", about: "a fight among eight bots, recorded afresh from a fixed script", run: demo },
    Case { name: "triangles", about: "one room, with 50,000 triangles and with ten times as many", run: triangles },
    Case { name: "crowd", about: "the CPU's work for 10,000 instances, 1,000 moving, and 64 skinned", run: crowd },
    Case { name: "memory", about: "city at 1920x1080, whatever the --size", run: memory },
    Case { name: "launch", about: "from launch to the first frame of city, with warm caches", run: launch },
];

const DEMO_SCRIPT: &str = include_str!("fight.cfg");

/// The yardstick's views.
fn spawns(options: &str) -> Vec<String> {
    (0..4).map(|spawn| format!("--spawn {spawn} --fov 90 {options}")).collect()
}

fn real_time(rig: &Rig, options: &str) -> Result<()> {
    for name in ["city", "wizs"] {
        if let Some(course) = rig.course(name)? {
            rig.measure(&course.level, &spawns(options))?.print(name, Some(rig.rays_per_ms(&course)));
        }
    }
    Ok(())
}

/// The difference between a long render and a short one leaves loading out.
fn reference(rig: &Rig) -> Result<()> {
    /// The long one takes this many bare nanoseconds a pixel, which is seconds on any device.
    const LONG_NS: f64 = 2000.0;
    let Some(course) = rig.course("city")? else { return Ok(()) };
    let (samples, views, mut ms) = ((LONG_NS / course.ns_per_ray).ceil(), spawns("--bounces 3 --out sample.exr"), 0.0);
    let render = |view: &str, samples: f64| {
        time(rig.sconce(&format!("render {view} --size {} --spp {samples}", rig.size_text())).arg(&course.level))
    };
    render(&views[0], 1.0)?;
    for view in &views {
        ms += (render(view, samples + 1.0)? - render(view, 1.0)?) / samples / views.len() as f64;
    }
    println!("  sample {ms:10.2} ms {:7.2} bare rays per pixel", ms * rig.rays_per_ms(&course));
    Ok(())
}

fn levels(rig: &Rig) -> Result<()> {
    for name in ["foundry", "cistern", "observatory"] {
        rig.measure(name, &[String::new()])?.print(name, None);
    }
    Ok(())
}

fn demo(rig: &Rig) -> Result<()> {
    fs::write(rig.folder.join("fight.cfg"), DEMO_SCRIPT)?;
    process::read(&mut rig.sconce("--headless --exec fight.cfg"))?;
    rig.measure("home/demos/fight.demo", &["--time 5".into()])?.print("fight", None);
    Ok(())
}

fn triangles(rig: &Rig) -> Result<()> {
    let mut times = Vec::new();
    for count in [50_000, 500_000] {
        stress::room(count).write(&rig.folder, "room")?;
        let figures = rig.measure("room.gltf", &[String::new()])?;
        figures.print(&format!("{count} triangles"), None);
        times.push(figures.get("frame_ms"));
    }
    println!("ten times the triangles take {:.2} times as long", times[1] / times[0]);
    Ok(())
}

fn crowd(rig: &Rig) -> Result<()> {
    stress::crowd().write(&rig.folder, "crowd")?;
    let figures = rig.measure("crowd.gltf", &[String::new()])?;
    figures.print("crowd", None);
    println!("animating it, before the renderer has the frame, takes the CPU {:.2} ms", figures.get("scene_ms"));
    Ok(())
}

fn memory(rig: &Rig) -> Result<()> {
    let Some(level) = rig.level("city") else { return Ok(()) };
    let figures = rig.measure(&level, &["--spawn 0 --size 1920x1080 --frames 1".into()])?;
    println!("GPU memory {:.0} MiB", figures.get("gpu_memory_mb"));
    Ok(())
}

fn launch(rig: &Rig) -> Result<()> {
    let Some(level) = rig.level("city") else { return Ok(()) };
    let mut render =
        rig.sconce(&format!("render --mode realtime --frames 1 --out first.png --size {}", rig.size_text()));
    time(render.arg(level))?;
    println!("{:.0} ms, with writing the picture and closing down", time(&mut render)?);
    Ok(())
}
