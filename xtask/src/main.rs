//! Sconce's automation.

fn main() {}
