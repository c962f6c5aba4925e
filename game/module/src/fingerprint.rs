//! What a program and a module must agree on, for Rust's types to mean the same to both.

use std::fmt;
use std::mem::offset_of;

use sconce_scene::{Camera, Frame, Instance, Material};

/// Raise it when a call across the boundary comes to mean something else, though its types are the same.
const API_VERSION: u32 = 1;

/// One compiler lays the same definitions out in the same way, and their vtables too. So the definitions are hashed as
/// text, which no new field or method can slip past. A test in xtask checks that these lists leave none out.
const DEFINITIONS: u64 = hash_of_code(&[
    &[include_str!("boundary.rs")],
    sconce_scene::CROSSING,
    sconce_net::CROSSING,
    sconce_formats::CROSSING,
    sconce_shared::CROSSING,
    sconce_server::CROSSING,
]);

/// What text cannot tell: glam's features change its alignments, and a flag can have the compiler shuffle fields.
const MEASUREMENTS: [usize; 8] = [
    size_of::<Frame>(),
    size_of::<Instance>(),
    size_of::<Material>(),
    align_of::<Instance>(),
    align_of::<Camera>(),
    offset_of!(Frame, lights),
    offset_of!(Camera, position),
    offset_of!(Material, roughness),
];

/// As text, it is a line of `name: value` for each field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// The version of the boundary, and of Sconce.
    pub api: String,
    /// With its target.
    pub compiler: String,
    /// A hash of the types that cross.
    pub layout: String,
}

impl Fingerprint {
    /// That of whichever program or library this code is in.
    pub fn own() -> Self {
        let layout = MEASUREMENTS.iter().flat_map(|number| number.to_le_bytes()).fold(DEFINITIONS, mix);
        Self {
            api: format!("{API_VERSION} of Sconce {}", env!("CARGO_PKG_VERSION")),
            compiler: env!("SCONCE_COMPILER").into(),
            layout: format!("{layout:016x}"),
        }
    }

    /// A field that the text lacks is "unknown".
    pub fn parse(text: &str) -> Self {
        let field = |name| text.lines().find_map(|line| line.strip_prefix(name)).unwrap_or("unknown").into();
        Self { api: field("api: "), compiler: field("compiler: "), layout: field("layout: ") }
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "api: {}\ncompiler: {}\nlayout: {}", self.api, self.compiler, self.layout)
    }
}

/// FNV-1a, which is simple enough to run in the compiler.
const fn mix(hash: u64, byte: u8) -> u64 {
    (hash ^ byte as u64).wrapping_mul(0x100_0000_01b3)
}

/// Comments and white space do not count.
const fn hash_of_code(mut crates: &[&[&str]]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325;
    while let [sources, later @ ..] = crates {
        let mut sources = *sources;
        while let [source, others @ ..] = sources {
            let (mut text, mut is_comment) = (source.as_bytes(), false);
            while let [byte, rest @ ..] = text {
                is_comment = *byte != b'\n' && (is_comment || matches!(text, [b'/', b'/', ..]));
                if !is_comment && *byte > b' ' {
                    hash = mix(hash, *byte);
                }
                text = rest;
            }
            sources = others;
        }
        crates = later;
    }
    hash
}

#[cfg(test)]
mod tests {
    use super::hash_of_code;

    #[test]
    fn only_the_code_counts() {
        let hash = |source| hash_of_code(&[&["struct B;"], &[source]]);
        let plain = hash("struct A {\n    a: u8,\n    b: bool,\n}\n");
        assert_eq!(hash("/// Says a thing.\r\nstruct A { a: u8, // And more.\r\n b: bool, }"), plain);
        for changed in ["struct A { b: bool, a: u8, }", "struct A { a: i8, b: bool, }", "struct A { a: u8, }"] {
            assert_ne!(hash(changed), plain);
        }
    }
}
