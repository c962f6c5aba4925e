//! Keeps what a file unpacks to in proportion to its size.
//!
//! A few bytes of JSON can name the same data again, or an accessor of a billion zeros, so no count is believed
//! until it has been paid for here.

use super::Error;

pub(super) struct Budget {
    what: &'static str,
    limit_bytes: u64,
    spent_bytes: u64,
    /// How much the limit grows for each byte read.
    growth: u64,
}

impl Budget {
    /// Sparse morph targets are what honestly unpacks furthest: some tens of times.
    pub const GEOMETRY: Self =
        Self { what: "geometry and animation", limit_bytes: 128 << 20, spent_bytes: 0, growth: 64 };
    /// Large, nearly flat images are common, and compress some hundreds of times.
    pub const IMAGES: Self = Self { what: "images", limit_bytes: 1 << 30, spent_bytes: 0, growth: 256 };
    /// A `.glb` cannot be larger, and this stops one large file from being read under many names.
    pub const FILES: Self = Self { what: "neighbouring files", limit_bytes: 4 << 30, spent_bytes: 0, growth: 0 };

    pub fn earn(&mut self, bytes_read: usize) {
        self.limit_bytes += self.growth * bytes_read as u64;
    }

    /// Pays for `count` values of `T`.
    pub fn spend<T>(&mut self, count: u64) -> Result<(), Error> {
        self.spent_bytes = self.spent_bytes.saturating_add(count.saturating_mul(size_of::<T>() as u64));
        if self.spent_bytes > self.limit_bytes {
            return Err(Error::TooLarge { what: self.what, limit_bytes: self.limit_bytes });
        }
        Ok(())
    }
}
