//! The system's libraries and programs that tasks need: finds those that are missing, and installs them.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, bail};

use super::apt;
use crate::process;

/// Something that a task needs from the system.
#[derive(Clone, Copy)]
pub struct Need {
    kind: Kind,
    file: &'static str,
    debian_package: &'static str,
}

#[derive(Clone, Copy)]
enum Kind {
    Library,
    Program,
    Layer,
    /// Debian keeps its programs off the path.
    Postgres,
}

const fn library(file: &'static str, debian_package: &'static str) -> Need {
    Need { kind: Kind::Library, file, debian_package }
}

const fn program(file: &'static str, debian_package: &'static str) -> Need {
    Need { kind: Kind::Program, file, debian_package }
}

pub const VULKAN_LOADER: Need = library("libvulkan.so.1", "libvulkan1");

pub const VALIDATION_LAYER: Need =
    Need { kind: Kind::Layer, file: "VkLayer_khronos_validation.json", debian_package: "vulkan-validationlayers" };

/// The FLIP image metric is C++.
pub const CPP_COMPILER: Need = program("c++", "g++");

/// What the game is linked with, for sound and for gamepads, and what finds those.
pub const GAME_BUILD: &[Need] = &[
    program("pkg-config", "pkg-config"),
    library("libasound.so", "libasound2-dev"),
    library("libudev.so", "libudev-dev"),
];

/// What winit opens at run time under X11.
pub const X11: &[Need] = &[
    library("libX11.so.6", "libx11-6"),
    library("libX11-xcb.so.1", "libx11-xcb1"),
    library("libXcursor.so.1", "libxcursor1"),
    library("libXi.so.6", "libxi6"),
    library("libxcb.so.1", "libxcb1"),
    library("libxkbcommon.so.0", "libxkbcommon0"),
    library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
];

/// What winit opens at run time under Wayland.
pub const WAYLAND: &[Need] =
    &[library("libwayland-client.so.0", "libwayland-client0"), library("libxkbcommon.so.0", "libxkbcommon0")];

/// Tests open real windows on a virtual display, and send them real input.
pub const VIRTUAL_DISPLAY: &[Need] = &[program("Xvfb", "xvfb"), program("xdotool", "xdotool")];

/// The realm's tests start servers of their own.
pub const POSTGRES: &[Need] = &[Need { kind: Kind::Postgres, file: "initdb", debian_package: "postgresql" }];

/// What the shaderc crate builds its C++ with.
pub const SHADERC_BUILD_TOOLS: &[Need] = &[
    CPP_COMPILER,
    program("cmake", "cmake"),
    program("git", "git"),
    program("make", "make"),
    program("python3", "python3"),
];

/// The code name of Debian 12, whose Vulkan packages are older than Sconce needs.
pub const DEBIAN_12: &str = "bookworm";

pub fn is_debian_12() -> bool {
    let description = fs::read_to_string("/etc/os-release").unwrap_or_default();
    description.lines().any(|line| line.strip_prefix("VERSION_CODENAME=") == Some(DEBIAN_12))
}

/// Installs those of `needs` that are missing. Only Linux has them as packages.
pub fn require(needs: &[Need]) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let missing: Vec<_> = needs.iter().filter(|need| !need.is_met()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    if !apt::is_available() {
        let lines = missing.iter().map(|need| format!("\n    {} (in Debian: {})", need.file, need.debian_package));
        bail!("install your distribution's packages for these, and try again:{}", lines.collect::<String>());
    }
    apt::install(&missing.iter().map(|need| need.debian_package).collect::<Vec<_>>())
}

impl Need {
    /// Whether the file is in a folder that the user has named for its kind.
    pub fn is_on_user_path(&self) -> bool {
        let variable = match self.kind {
            Kind::Library => "LD_LIBRARY_PATH",
            Kind::Program | Kind::Postgres => "PATH",
            Kind::Layer => "VK_LAYER_PATH",
        };
        process::paths_in(variable).iter().any(|folder| folder.join(self.file).exists())
    }

    fn is_met(&self) -> bool {
        self.is_on_user_path()
            || match self.kind {
                Kind::Library => process::read(Command::new("/sbin/ldconfig").arg("-p"))
                    .is_ok_and(|known| known.split_whitespace().any(|word| word == self.file)),
                Kind::Program => false,
                Kind::Postgres => fs::read_dir("/usr/lib/postgresql")
                    .into_iter()
                    .flatten()
                    .flatten()
                    .any(|version| version.path().join("bin").join(self.file).exists()),
                Kind::Layer => ["/usr/share", "/usr/local/share", "/etc"]
                    .iter()
                    .any(|folder| Path::new(folder).join("vulkan/explicit_layer.d").join(self.file).exists()),
            }
    }
}
