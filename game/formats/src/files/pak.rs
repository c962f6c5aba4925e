//! Quake's PAK archive: a header, the files as they are, and a directory of them.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use super::archive::{Store, check_count};
use super::read_exactly;
use super::shared_file::SharedFile;
use crate::text;

const MAGIC: [u8; 4] = *b"PACK";
const NAME_BYTES: usize = 56;
const ENTRY_BYTES: u64 = NAME_BYTES as u64 + 8;

pub(super) struct Pak {
    file: SharedFile,
    spans: Vec<Span>,
}

#[derive(Clone, Copy)]
struct Span {
    offset: u64,
    length: u64,
}

impl Pak {
    /// It, and the name of each entry.
    pub fn open(file: File) -> io::Result<(Self, Vec<String>)> {
        let (file_length, mut reader) = (file.metadata()?.len(), BufReader::new(&file));
        if file_length < 12 || bytes(&mut reader)? != MAGIC {
            return Err(io::Error::other("it does not begin as a PAK does"));
        }
        let directory = Span::read(&mut reader)?;
        if directory.offset + directory.length > file_length || !directory.length.is_multiple_of(ENTRY_BYTES) {
            return Err(io::Error::other("its directory is cut short"));
        }
        let count = (directory.length / ENTRY_BYTES) as usize;
        check_count(count)?;

        reader.seek(SeekFrom::Start(directory.offset))?;
        let entry = |_| {
            let name: [u8; NAME_BYTES] = bytes(&mut reader)?;
            Ok((text::decode(text::until_nul(&name)), Span::read(&mut reader)?))
        };
        let (names, spans) = (0..count).map(entry).collect::<io::Result<_>>()?;
        Ok((Self { file: SharedFile::new(file), spans }, names))
    }
}

impl Store for Pak {
    fn read(&self, index: usize) -> io::Result<Vec<u8>> {
        let Span { offset, length } = self.spans[index];
        let mut file = self.file.clone();
        file.seek(SeekFrom::Start(offset))?;
        read_exactly(file.take(length), length)
    }
}

impl Span {
    fn read(reader: &mut impl Read) -> io::Result<Self> {
        let mut number = || bytes(reader).map(|bytes| u64::from(u32::from_le_bytes(bytes)));
        Ok(Self { offset: number()?, length: number()? })
    }
}

fn bytes<const N: usize>(reader: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes).map(|()| bytes)
}
