//! `sconce doctor`, the choice of device, and machines with none.

use crate::sandbox::{Run, Sandbox};

#[test]
fn doctor_lists_devices_and_passes_its_self_test() {
    let run = Run::of(Sandbox::new().command("doctor").env("SCONCE_PASSWORD", "hunter2")).succeeds();
    assert!(run.stdout().contains("SCONCE_PASSWORD is set") && !run.stdout().contains("hunter2"));
    for words in [
        "Built by: rustc",
        "Logs: ",
        "SCONCE_VALIDATE=1",
        "  0: ",
        "usable",
        "Self-test passed",
        "should be [1.250, 1.667, 2.500]",
    ] {
        assert!(run.stdout().contains(words), "{}", run.stdout());
    }
}

#[test]
fn a_device_that_is_not_there_is_refused() {
    Sandbox::new().run("doctor --device voodoo").fails(1, &["voodoo"]);
}

// On Windows, the loader ignores these variables for an administrator.
#[cfg(target_os = "linux")]
#[test]
fn with_no_driver_the_message_says_how_to_get_one() {
    let sandbox = Sandbox::new();
    for arguments in ["doctor", "render maps/yard.map --out a.png", "bench maps/yard.map"] {
        Run::of(sandbox.command(arguments).env("VK_DRIVER_FILES", sandbox.path("none.json")))
            .fails(1, &["Vulkan", "cargo xtask play"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_a_broken_loader_the_message_says_how_to_get_one() {
    let sandbox = Sandbox::new();
    sandbox.write("lib/libvulkan.so.1", "");
    let mut command = sandbox.command("doctor");
    command.env("LD_LIBRARY_PATH", sandbox.path("lib")).env("XDG_CACHE_HOME", sandbox.path("cache"));
    Run::of(&mut command).fails(1, &["loader", "libvulkan1"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_device_the_installed_driver_is_tried_once() {
    use std::{env, fs};

    use serde_json::json;

    let sandbox = Sandbox::new();
    sandbox.write("installed.json", "{}");
    let library_dirs: Vec<_> = env::split_paths(&env::var_os("LD_LIBRARY_PATH").unwrap_or_default()).collect();
    let manifest = json!({ "version": 1, "driver": sandbox.path("installed.json"), "library_dirs": library_dirs });
    sandbox.write("cache/sconce/tools/vulkan.json", manifest.to_string());
    let doctor = || {
        let mut command = sandbox.command("doctor");
        command.env_remove("VK_DRIVER_FILES").env_remove("VK_ICD_FILENAMES").env_remove("VK_ADD_DRIVER_FILES");
        // The loader finds nothing of the machine's in these, and its log names each driver that it is offered.
        for folder in ["XDG_DATA_DIRS", "XDG_DATA_HOME", "XDG_CONFIG_DIRS", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"] {
            command.env(folder, sandbox.path("cache"));
        }
        Run::of(command.env("VK_LOADER_DEBUG", "all").env("VK_LOADER_DRIVERS_SELECT", "installed.json"))
    };
    doctor().fails(1, &["installed.json", "cargo xtask play"]);
    fs::remove_file(sandbox.path("installed.json")).unwrap();
    doctor().fails(1, &["installed.json is gone"]);
}
