//! Reading the fields of a binary file.

use glam::{Vec3, Vec4};

use crate::error::Problem;
use crate::text;

/// One record's fields, read in order. Its table fixes its length, so no file can make a read overrun.
#[derive(Clone)]
pub struct Record<'a> {
    bytes: &'a [u8],
    wide: bool,
}

impl<'a> Record<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, wide: false }
    }

    /// Sets the width of a [`short`](Self::short).
    pub fn widened(self, wide: bool) -> Self {
        Self { wide, ..self }
    }

    /// How many bytes have yet to be read.
    pub fn remaining(&self) -> usize {
        self.bytes.len()
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (field, rest) = self.bytes.split_first_chunk().expect("a record is as long as its fields");
        self.bytes = rest;
        *field
    }

    /// A name in a field of `N` bytes.
    pub fn text<const N: usize>(&mut self) -> String {
        text::decode(text::until_nul(&self.bytes::<N>()))
    }

    pub fn u16(&mut self) -> u16 {
        u16::from_le_bytes(self.bytes())
    }

    pub fn u32(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    pub fn i32(&mut self) -> i32 {
        i32::from_le_bytes(self.bytes())
    }

    pub fn f32(&mut self) -> f32 {
        f32::from_le_bytes(self.bytes())
    }

    pub fn vec3(&mut self) -> Vec3 {
        Vec3::new(self.f32(), self.f32(), self.f32())
    }

    pub fn vec4(&mut self) -> Vec4 {
        self.vec3().extend(self.f32())
    }

    /// An index or count of 32 bits.
    pub fn long(&mut self) -> usize {
        self.u32() as usize
    }

    pub fn longs<const N: usize>(&mut self) -> [usize; N] {
        [(); N].map(|()| self.long())
    }

    /// An index or count of 16 bits in IBSP, and 32 in QBSP.
    pub fn short(&mut self) -> usize {
        if self.wide { self.long() } else { self.u16().into() }
    }
}

pub fn corrupt(why: impl std::fmt::Display) -> Problem {
    Problem::new(format!("the file is corrupt: {why}"))
}
