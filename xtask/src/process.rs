//! Runs other programs, turning their failures into errors that name the command.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// Variables to set for a program.
pub type Environment = Vec<(&'static str, OsString)>;

/// Runs `command` on this terminal.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start `{}`", spelled(command)))?;
    ensure!(status.success(), "`{}` failed ({status})", spelled(command));
    Ok(())
}

/// Runs `command` and returns its standard output. Its standard error is shown only if it fails,
/// unless the caller has sent that elsewhere.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start `{}`", spelled(command)))?;
    let failure =
        format!("`{}` failed ({})\n{}", spelled(command), output.status, String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{}", failure.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Whether `command` starts and succeeds. Its output is discarded.
pub fn succeeds(command: &mut Command) -> bool {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|s| s.success())
}

/// The entries of a variable in the form of `PATH`.
pub fn paths_in(variable: &str) -> Vec<PathBuf> {
    let value = env::var_os(variable).unwrap_or_default();
    env::split_paths(&value).filter(|path| !path.as_os_str().is_empty()).collect()
}

/// The value of `variable` with `paths` put before its entries.
pub fn prepended(variable: &str, paths: &[PathBuf]) -> Result<OsString> {
    env::join_paths(paths.iter().chain(&paths_in(variable)))
        .with_context(|| format!("cannot add {paths:?} to {variable}"))
}

fn spelled(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [program].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    words.join(" ")
}
