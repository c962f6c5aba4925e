//! Debian's packages: installed on the system, or unpacked from backports without changing it.

use std::{
    ffi::OsString,
    fs,
    io::{self, IsTerminal},
    path::Path,
    process::Command,
};

use anyhow::{Context, Result, bail};

use crate::process;

/// Whether this system installs its packages with apt.
pub fn is_available() -> bool {
    which::which("apt-get").is_ok()
}

/// Installs system packages, as root or through sudo.
pub fn install(packages: &[&str]) -> Result<()> {
    let list = packages.join(" ");
    let by_hand = format!(
        "as root, run\n\n    apt-get update && apt-get install --no-install-recommends {list}\n\nand try again"
    );
    let is_root = process::read(Command::new("id").arg("-u"))?.trim() == "0";
    let can_ask_password = || io::stdin().is_terminal() && which::which("sudo").is_ok();
    if !(is_root || can_ask_password() || process::succeeds(Command::new("sudo").args(["-n", "true"]))) {
        bail!("system packages are missing, and sudo cannot be used: {by_hand}");
    }
    let apt_get = |verb| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", verb]);
        command
    };
    eprintln!("Installing system packages with apt-get{}: {list}", if is_root { "" } else { ", through sudo" });
    // One broken source fails the update, though the packages may well come from another.
    if let Err(error) = process::read(&mut apt_get("update")) {
        eprintln!("warning: {error:#}");
    }
    match process::read(apt_get("install").args(["--yes", "--no-install-recommends"]).args(packages)) {
        Ok(_) => Ok(()),
        Err(error) => bail!("{error:#}\nTo install the packages yourself: {by_hand}"),
    }
}

/// Unpacks `package` from the backports of Debian's `release` into `folder`, with each package that it
/// needs and the system lacks. Apt works on lists of its own for this, so it needs no root.
pub fn unpack_backport(package: &str, release: &str, folder: &Path) -> Result<()> {
    let work = folder.join("apt");
    let (sources, archives) = (work.join("sources.list"), work.join("archives"));
    fs::create_dir_all(work.join("lists/partial"))?;
    fs::create_dir_all(archives.join("partial"))?;
    let apt_get = |verb| {
        let mut command = Command::new("apt-get");
        command.args([verb, "-o", "Debug::NoLocking=true"]);
        for (option, path) in [("Dir::State::Lists=", work.join("lists")), ("Dir::Cache=", work.clone())] {
            command.arg("-o").arg(OsString::from_iter([option.as_ref(), path.as_os_str()]));
        }
        command
    };
    let with_backports = |verb| {
        let mut command = apt_get(verb);
        command.args(["-o", "Dir::Etc::SourceParts=-", "-o"]);
        command.arg(OsString::from_iter(["Dir::Etc::SourceList=".as_ref(), sources.as_os_str()]));
        command
    };

    // Without release information, apt lists its sources even if it has never been updated.
    let format = "$(REPO_URI) $(RELEASE) $(COMPONENT)";
    let known =
        process::read(apt_get("indextargets").args(["--no-release-info", "--format", format, "Created-By: Packages"]))?;
    fs::write(&sources, sources_with_backports(&known, release)?)?;
    process::read(with_backports("update").args(["--error-on=any", "-o", "Acquire::Languages=none"]))?;
    let mut download = with_backports("install");
    download.args(["--yes", "--download-only", "--reinstall", "--no-install-recommends"]);
    process::read(download.args(["--target-release", &format!("{release}-backports"), package]))?;

    for entry in fs::read_dir(&archives)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "deb") {
            process::read(Command::new("dpkg-deb").arg("--extract").arg(path).arg(folder))?;
        }
    }
    Ok(fs::remove_dir_all(work)?)
}

/// A sources list for `release` and its backports, from apt's `known` lines of mirror, suite and component.
fn sources_with_backports(known: &str, release: &str) -> Result<String> {
    let entries = || known.lines().filter_map(|line| line.strip_suffix(" main")?.split_once(' '));
    // Other vendors also name suites after Debian's releases, but only a mirror of Debian has the updates.
    let mirror_of = |wanted: &str| entries().find(|(_, suite)| *suite == wanted).map(|(mirror, _)| mirror);
    let mirror = mirror_of(&format!("{release}-updates"))
        .or_else(|| mirror_of(release))
        .with_context(|| format!("apt's sources name no mirror of Debian {release}"))?;
    Ok(format!("deb {mirror} {release} main\ndeb {mirror} {release}-backports main\n"))
}
