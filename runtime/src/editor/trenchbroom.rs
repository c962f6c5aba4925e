//! A game configuration for TrenchBroom, in version 9 of the format that its manual describes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::BaseDirs;
use sconce_formats::{Contents, SurfaceFlags};
use serde_json::{Value, json};

/// Of the game, and of the folder that holds these files.
pub const NAME: &str = "Sconce";

const FGD: &str = "Sconce.fgd";
const ICON: &str = "Icon.png";
const INITIAL_MAP: &str = "initial.map";

/// A bit, its name in the editor, and its tooltip.
type Flag = (u32, &'static str, &'static str);

const SURFACE_FLAGS: &[Flag] = &[
    (SurfaceFlags::LIGHT.bits(), "light", "Glows as strongly as Value says: 100 for a sign, 5000 for a small lamp"),
    (SurfaceFlags::SLICK.bits(), "slick", "Has no friction"),
    (SurfaceFlags::SKY.bits(), "sky", "A window onto the sky and the sun"),
    (SurfaceFlags::WARP.bits(), "warp", "Its texture sways"),
    (SurfaceFlags::TRANS33.bits(), "trans33", "Clear glass, lightly tinted. With trans66, stained glass"),
    (SurfaceFlags::TRANS66.bits(), "trans66", "Two thirds opaque"),
    (SurfaceFlags::FLOWING.bits(), "flowing", "Its texture slides along"),
    (SurfaceFlags::NODRAW.bits(), "nodraw", "Not drawn. With light, it shines unseen"),
    (SurfaceFlags::HINT.bits(), "hint", "Not drawn"),
    (SurfaceFlags::SKIP.bits(), "skip", "Not drawn"),
    (SurfaceFlags::ALPHA_TEST.bits(), "alphatest", "Cut out where its texture is transparent"),
];

const FIRST_CURRENT: u32 = 1 << Contents::CURRENT.bits().trailing_zeros();
const CONTENT_FLAGS: &[Flag] = &[
    (Contents::SOLID.bits(), "solid", "Stops everything, as a brush with no contents does"),
    (Contents::WINDOW.bits(), "window", "Solid, and seen through"),
    (Contents::AUX.bits(), "aux", "Seen, and not solid"),
    (Contents::LAVA.bits(), "lava", "Glows, and burns"),
    (Contents::SLIME.bits(), "slime", "A green liquid that harms"),
    (Contents::WATER.bits(), "water", "Has waves, reflects and refracts"),
    (Contents::MIST.bits(), "mist", "Seen from both sides, and not solid"),
    (Contents::PLAYER_CLIP.bits(), "playerclip", "Stops players, unseen"),
    (Contents::MONSTER_CLIP.bits(), "monsterclip", "Stops monsters, unseen"),
    (FIRST_CURRENT, "current_0", "Flows or conveys towards +X"),
    (FIRST_CURRENT << 1, "current_90", "Flows or conveys towards +Y"),
    (FIRST_CURRENT << 2, "current_180", "Flows or conveys towards -X"),
    (FIRST_CURRENT << 3, "current_270", "Flows or conveys towards -Y"),
    (FIRST_CURRENT << 4, "current_up", "Flows upwards"),
    (FIRST_CURRENT << 5, "current_down", "Flows downwards"),
    (Contents::ORIGIN.bits(), "origin", "Marks the pivot of its entity"),
    (Contents::LADDER.bits(), "ladder", "Can be climbed"),
];

/// Where TrenchBroom looks for the games that its user has added.
pub fn games_folder() -> Option<PathBuf> {
    let folders = BaseDirs::new()?;
    let is_hidden_at_home = cfg!(all(unix, not(target_vendor = "apple")));
    let own = if is_hidden_at_home {
        folders.home_dir().join(".TrenchBroom")
    } else {
        folders.data_dir().join("TrenchBroom")
    };
    Some(own.join("games"))
}

/// Every file of the configuration, by name. It plays and checks levels with `program`, and a mod's `module`.
pub fn files(program: &Path, module: Option<&Path>, fgd: String) -> Result<[(&'static str, Vec<u8>); 6]> {
    let text = |value: Value| format!("{value:#}\n").into_bytes();
    // TrenchBroom's strings have no escapes but those for a quote and a backslash.
    let program = program.to_str().filter(|path| !path.contains(char::is_control)).with_context(|| {
        format!("TrenchBroom cannot be given the path {program:?}: move this program to one that is plain text")
    })?;
    let option = |module: &Path| {
        let plain = module.to_str().filter(|path| !path.contains(|c: char| c.is_control() || "\"$".contains(c)));
        plain.map(|path| format!(r#" --game "{path}""#)).with_context(|| {
            format!("TrenchBroom cannot be given the path {module:?}: move the mod to one with no quote or dollar sign")
        })
    };
    let options = module.map(option).transpose()?.unwrap_or_default();
    Ok([
        ("GameConfig.cfg", text(game_config())),
        ("GameEngineProfiles.cfg", text(engine_profiles(program, &options))),
        ("CompilationProfiles.cfg", text(compilation_profiles(program, &options))),
        (FGD, fgd.into_bytes()),
        (ICON, sconce_data::ICON.into()),
        (INITIAL_MAP, include_bytes!("initial.map").into()),
    ])
}

fn game_config() -> Value {
    let by_texture = |name, pattern: &str| see_through(name, "material", "pattern", json!(pattern));
    let mut triggers = see_through("Trigger", "classname", "pattern", json!("trigger_*"));
    triggers["material"] = json!("tools/trigger");
    json!({
        "version": 9,
        "name": NAME,
        "icon": ICON,
        "fileformats": [
            {"format": "Quake2 (Valve)", "initialmap": INITIAL_MAP},
            {"format": "Quake2"},
            {"format": "Valve"},
            {"format": "Standard"},
        ],
        "filesystem": {"searchpath": ".", "packageformat": {"extension": ".pak", "format": "idpak"}},
        "materials": {
            "root": "textures",
            "extensions": [".png", ".tga", ".jpg", ".jpeg", ".wal"],
            "palette": "pics/colormap.pcx",
            "excludes": ["*_n", "*_light"],
        },
        "entities": {"definitions": [FGD], "defaultcolor": "0.6 0.6 0.6 1.0"},
        "tags": {
            "brush": [triggers],
            "brushface": [
                by_texture("Clip", "*clip"),
                by_texture("Ladder", "tools/ladder"),
                by_texture("Origin", "origin"),
                by_texture("Skip", "skip"),
                by_texture("Glass", "special/glass"),
                by_texture("Water", "special/water"),
                see_through("Liquid", "contentflag", "flags", json!(["lava", "slime", "water"])),
                see_through("Translucent", "surfaceflag", "flags", json!(["trans33", "trans66"])),
            ],
        },
        "faceattribs": {
            // The shipped textures have four texels to a unit.
            "defaults": {"scale": [0.25, 0.25]},
            "surfaceflags": by_position(SURFACE_FLAGS),
            "contentflags": by_position(CONTENT_FLAGS),
        },
    })
}

/// A smart tag, which also lets the editor's view hide what it matches.
fn see_through(name: &str, by: &str, key: &str, value: Value) -> Value {
    json!({"name": name, "attribs": ["transparent"], "match": by, key: value})
}

/// TrenchBroom takes a flag's bit from its place in the list.
fn by_position(flags: &[Flag]) -> Vec<Value> {
    let mut list = Vec::new();
    for (bit, name, help) in flags {
        list.resize(bit.ilog2() as usize, json!({"unused": true}));
        list.push(json!({"name": name, "description": help}));
    }
    list
}

/// For Run > Launch Engine, which is not told what folder the map is in.
fn engine_profiles(program: &str, options: &str) -> Value {
    let parameters = r#""${GAME_DIR_PATH}/maps/${MAP_BASE_NAME}.map""#.to_owned() + options;
    json!({"version": 1, "profiles": [{"name": NAME, "path": program, "parameters": parameters}]})
}

/// For Run > Compile Map, which is, and shows what the program prints.
fn compilation_profiles(program: &str, options: &str) -> Value {
    // Here, what follows `${` in the path would be taken for an expression.
    let program = program.replace("${", r#"${"$"}{"#);
    let profile = |name: &str, command: &str| {
        let parameters =
            command.to_owned() + r#""${MAP_DIR_PATH}/${MAP_FULL_NAME}" --data "${GAME_DIR_PATH}""# + options;
        let task = json!({"type": "tool", "tool": program, "parameters": parameters});
        json!({"name": name, "workdir": "${MAP_DIR_PATH}", "tasks": [task]})
    };
    json!({"version": 1, "profiles": [profile("Play", ""), profile("Check", "check ")]})
}
