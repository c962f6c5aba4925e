//! Tests of the tasks, and of the rules that the whole repository keeps.

mod boundary;
mod dependency_rules;
mod fixture;
#[cfg(target_os = "linux")]
mod tasks;
mod unsafe_rules;
