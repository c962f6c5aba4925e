//! Shaders replaced under a running window. The test stands in for the compiler, by patching its output.

use std::{fs, path::Path};

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    sandbox::{Live, Sandbox, eventually, mean},
    window::Display,
};

/// In tone_map.comp, the factor of sRGB's power curve.
const SRGB_FACTOR: f32 = 1.055;
/// In SPIR-V's header, the version of the compiler that wrote it.
const COMPILER_VERSION_BYTE: usize = 8;

fn built(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../renderer/spirv").join(name)).unwrap()
}

/// Replaces the manifest with the built one, but with new hashes for these items.
fn announce(sandbox: &Sandbox, items: &[(&str, &[u8])]) {
    let mut lines: Vec<_> = str::from_utf8(&built("manifest.txt")).unwrap().lines().map(str::to_owned).collect();
    for (item, bytes) in items {
        *lines.iter_mut().find(|line| line.ends_with(item)).expect(item) = format!("{:016x} {item}", xxh3_64(bytes));
    }
    sandbox.write("spirv/next", lines.join("\n"));
    fs::rename(sandbox.path("spirv/next"), sandbox.path("spirv/manifest.txt")).unwrap();
}

#[test]
fn a_batch_of_shaders_is_taken_whole_or_not_at_all() {
    let (sandbox, display) = (Sandbox::new(), Display::start());
    announce(&sandbox, &[]);
    let mut command = sandbox.command("maps/yard.map --size 48x27 +setang 45 0");
    command.env("DISPLAY", &display.name).env("SCONCE_SPIRV", "spirv");
    let mut game = Live::start(command.stderr(fs::File::create(sandbox.path("log")).unwrap()));
    let mut is_black_after = |words: &str| {
        eventually(words, || fs::read_to_string(sandbox.path("log")).unwrap().contains(words).then_some(()));
        game.state_after("screenshot a.png");
        // The crosshair is not tone mapped.
        mean(&sandbox.picture("a.png")).y < 0.1
    };
    assert!(!is_black_after(""));

    let mut blackened = built("tone_map.comp.spv");
    let factor = blackened.as_chunks_mut().0.iter_mut().find(|word| **word == SRGB_FACTOR.to_le_bytes());
    *factor.unwrap() = 0f32.to_le_bytes();
    sandbox.write("spirv/tone_map.comp.spv", &blackened);
    let tone_map = ("file tone_map.comp", &blackened[..]);
    let mut miss = built("hit/miss.rmiss.spv");
    miss[COMPILER_VERSION_BYTE] += 1;

    announce(&sandbox, &[tone_map, ("struct Material", b"other fields")]);
    assert!(!is_black_after("keeping the old shaders: the new ones change struct Material"));

    sandbox.write("spirv/hit/miss.rmiss.spv", &miss[..miss.len() / 2]);
    announce(&sandbox, &[tone_map, ("file hit/miss.rmiss", &miss)]);
    assert!(!is_black_after("keeping the old shaders: hit/miss.rmiss.spv is not"));

    announce(&sandbox, &[tone_map]);
    assert!(is_black_after("reloaded tone_map.comp"));

    sandbox.write("spirv/hit/miss.rmiss.spv", &miss);
    announce(&sandbox, &[("file hit/miss.rmiss", &miss)]);
    assert!(!is_black_after("reloaded hit/miss.rmiss, tone_map.comp"));
    game.quits();
}
