//! A path-traced first-person game runtime.

fn main() {}
