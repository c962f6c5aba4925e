//! A small file that people may edit: a heading with a version, and then a key and its value on each line.

use std::{collections::BTreeMap, io::ErrorKind, path::PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{bounded, home, output, script::MAX_FILE_MIB};

const VERSION: u32 = 1;

pub struct Table {
    pub file: &'static str,
    /// What it holds, as its heading says.
    pub title: &'static str,
}

type Rows = BTreeMap<String, String>;

impl Table {
    pub fn path(&self) -> Result<PathBuf> {
        home::kept(self.file)
    }

    /// There are none if there is no file.
    pub fn read(&self) -> Result<Rows> {
        self.read_whole().map(|(rows, _)| rows)
    }

    /// With its owner's comments.
    fn read_whole(&self) -> Result<(Rows, String)> {
        let path = self.path()?;
        let rows = match bounded::read(&path, MAX_FILE_MIB) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Default::default()),
            bytes => bytes.map_err(Into::into).and_then(|bytes| self.parse(&String::from_utf8_lossy(&bytes))),
        };
        rows.with_context(|| format!("cannot read {}", path.display()))
    }

    /// Sets or removes a row, and returns what it was. The file is read afresh, as another game may share it.
    pub fn put(&self, key: &str, value: Option<&str>) -> Result<Option<String>> {
        let (mut rows, comments) = self.read_whole()?;
        let before = rows.remove(key);
        rows.extend(value.map(|value| (key.into(), value.into())));
        output::store(&self.path()?, self.text(&rows, &comments).as_bytes()).map(|()| before)
    }

    fn heading(&self) -> String {
        format!("// Sconce's {}, version ", self.title)
    }

    fn text(&self, rows: &Rows, comments: &str) -> String {
        let rows: String =
            rows.iter().map(|(key, value)| format!("{key} {value}").trim_end().to_owned() + "\n").collect();
        format!("{}{VERSION}\n{comments}{rows}", self.heading())
    }

    fn parse(&self, text: &str) -> Result<(Rows, String)> {
        let lines =
            text.trim_start_matches('\u{feff}').split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        let (remarks, rows): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("//"));
        let version = remarks.iter().find_map(|line| line.strip_prefix(&self.heading())?.parse::<u32>().ok());
        ensure!(version <= Some(VERSION), "it is from a newer Sconce");
        let rows = rows.into_iter().map(|row| row.split_once(char::is_whitespace).unwrap_or((row, "")));
        let comments = remarks.iter().filter(|line| !line.starts_with(&self.heading())).map(|line| format!("{line}\n"));
        Ok((rows.map(|(key, value)| (key.into(), value.trim().into())).collect(), comments.collect()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn whatever_is_read_is_written_back(text in "[aé:/ \t\r\n]{0,40}") {
            let table = Table { file: "", title: "things" };
            let (rows, comments) = table.parse(&text).unwrap();
            prop_assert_eq!(table.parse(&table.text(&rows, &comments)).unwrap(), (rows, comments));
        }
    }
}
