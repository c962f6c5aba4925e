//! Numbers in as few bits as they need.
//!
//! A number of `order` k is its low k bits, after the rest in an Elias gamma code that has room for zero. So one that
//! is under 2^k takes k + 1 bits, and each doubling takes two more.

use bitstream_io::{BigEndian, BitRead, BitReader, BitWrite, BitWriter};

use super::WireError;

pub(super) trait Sink {
    /// `value` must fit.
    fn bits(&mut self, count: u32, value: u64);

    fn flag(&mut self, is_set: bool) -> bool {
        self.bits(1, is_set.into());
        is_set
    }

    fn unsigned(&mut self, order: u32, value: u64) {
        let high = value >> order;
        let length = u64::BITS - high.leading_zeros();
        self.bits(length, low_bits(u64::MAX, length));
        self.bits(1, 0);
        self.bits(length.saturating_sub(1), low_bits(high, length.saturating_sub(1)));
        self.bits(order, low_bits(value, order));
    }

    fn signed(&mut self, order: u32, value: i64) {
        self.unsigned(order, (value << 1 ^ value >> 63).cast_unsigned());
    }

    /// A count that may have wrapped, as its difference from one that the reader knows.
    fn beside(&mut self, order: u32, known: u64, value: u64) {
        self.signed(order, value.wrapping_sub(known).cast_signed());
    }

    /// A bit for each field, and for each that has changed, by how much.
    fn fields<const N: usize>(&mut self, orders: [u32; N], old: [i32; N], new: [i32; N]) {
        for ((order, old), new) in orders.into_iter().zip(old).zip(new) {
            if self.flag(new != old) {
                self.signed(order, new.wrapping_sub(old).into());
            }
        }
    }
}

fn low_bits(value: u64, count: u32) -> u64 {
    value & !u64::MAX.unbounded_shl(count)
}

pub(super) struct Writer(BitWriter<Vec<u8>, BigEndian>);

impl Writer {
    pub fn bytes_of(write: impl FnOnce(&mut Self)) -> Vec<u8> {
        let mut writer = Self(BitWriter::new(Vec::new()));
        write(&mut writer);
        writer.0.byte_align().expect("memory takes any write");
        writer.0.into_writer()
    }
}

impl Sink for Writer {
    fn bits(&mut self, count: u32, value: u64) {
        self.0.write_var(count, value).expect("the value fits, and memory takes any write");
    }
}

/// Counts what would be written.
pub(super) struct Tally(usize);

impl Tally {
    pub fn bits_of(write: impl FnOnce(&mut Self)) -> usize {
        let mut tally = Self(0);
        write(&mut tally);
        tally.0
    }
}

impl Sink for Tally {
    fn bits(&mut self, count: u32, _: u64) {
        self.0 += count as usize;
    }
}

/// Each method reads what its namesake in [`Sink`] wrote.
pub(super) struct Reader<'a>(BitReader<&'a [u8], BigEndian>);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(BitReader::new(bytes))
    }

    pub fn bits(&mut self, count: u32) -> Result<u64, WireError> {
        self.0.read_var(count).map_err(|_| WireError::Malformed)
    }

    pub fn flag(&mut self) -> Result<bool, WireError> {
        Ok(self.bits(1)? == 1)
    }

    pub fn unsigned(&mut self, order: u32) -> Result<u64, WireError> {
        let length = self.0.read_unary::<0>().ok().filter(|&length| length <= u64::BITS - order);
        let high = match length.ok_or(WireError::Malformed)? {
            0 => 0,
            length => 1 << (length - 1) | self.bits(length - 1)?,
        };
        Ok(high << order | self.bits(order)?)
    }

    /// The same, of a narrower type.
    pub fn narrow<T: TryFrom<u64>>(&mut self, order: u32) -> Result<T, WireError> {
        self.unsigned(order)?.try_into().map_err(|_| WireError::Malformed)
    }

    pub fn signed(&mut self, order: u32) -> Result<i64, WireError> {
        let folded = self.unsigned(order)?;
        Ok((folded >> 1).cast_signed() ^ -(folded & 1).cast_signed())
    }

    pub fn beside(&mut self, order: u32, known: u64) -> Result<u64, WireError> {
        Ok(known.wrapping_add_signed(self.signed(order)?))
    }

    pub fn fields<const N: usize>(&mut self, orders: [u32; N], mut fields: [i32; N]) -> Result<[i32; N], WireError> {
        for (order, field) in orders.into_iter().zip(&mut fields) {
            if self.flag()? {
                *field = field.wrapping_add(self.signed(order)? as i32);
            }
        }
        Ok(fields)
    }

    /// Nothing may follow but the rest of the last byte.
    pub fn finish(self) -> Result<(), WireError> {
        self.0.into_reader().is_empty().then_some(()).ok_or(WireError::Malformed)
    }
}
