//! What the binary formats of models share: tables that are checked before they are read, and a cap on unpacking.

use crate::error::Problem;
use crate::limits::{FREE_MODEL_BYTES, MAX_MODEL_GROWTH};
use crate::record::Record;

/// `count` records of `size` bytes from `offset` on, if the file holds them all.
pub fn table<'a>(
    file: &'a [u8],
    what: &str,
    [count, offset]: [usize; 2],
    size: usize,
) -> Result<impl ExactSizeIterator<Item = Record<'a>> + Clone + use<'a>, Problem> {
    let bytes = match count.checked_mul(size) {
        Some(0) => Some(&[][..]),
        length => length.and_then(|length| file.get(offset..)?.get(..length)),
    };
    let cut_short = || Problem::new(format!("the file is cut short or corrupt: its {what} run past its end"));
    Ok(bytes.ok_or_else(cut_short)?.chunks_exact(size.max(1)).map(Record::new))
}

/// A header of `size` bytes, after the `magic` that it must start with.
pub fn header<'a>(file: &'a [u8], format: &str, magic: &[u8], size: usize) -> Result<Record<'a>, Problem> {
    let rest =
        file.strip_prefix(magic).ok_or_else(|| Problem::new(format!("it does not begin as an {format} does")))?;
    rest.get(..size).map(Record::new).ok_or_else(|| Problem::new("the file is cut short within its header"))
}

/// How many bytes a file may still unpack to. Its counts multiply, so a small one could ask for gigabytes.
pub struct Allowance(usize);

impl Allowance {
    pub fn of(file: &[u8]) -> Self {
        Self(FREE_MODEL_BYTES + MAX_MODEL_GROWTH * file.len())
    }

    pub fn spend(&mut self, count: usize, bytes_each: usize) -> Result<(), Problem> {
        let too_much = || Problem::new(format!("it would unpack to over {MAX_MODEL_GROWTH} times its size, the limit"));
        self.0 = self.0.checked_sub(count.saturating_mul(bytes_each)).ok_or_else(too_much)?;
        Ok(())
    }
}
