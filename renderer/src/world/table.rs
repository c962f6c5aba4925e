//! An array that the CPU edits and the GPU reads. Only what changed is uploaded.

use std::ops::Deref;

use bytemuck::{Pod, bytes_of};

use crate::Result;
use crate::gpu::{Address, Buffer, Commands};

/// Changes this close together are copied as one, as the bytes between cost less than another region.
const JOINED_GAP_BYTES: usize = 512;

#[derive(Default)]
pub struct Table<T> {
    items: Vec<T>,
    /// The indices whose values the GPU lacks.
    changed: Vec<usize>,
    buffer: Option<Buffer>,
}

impl<T: Pod> Table<T> {
    /// `index` may be one past the end, to add an item.
    pub fn set(&mut self, index: usize, item: T) {
        match self.items.get_mut(index) {
            Some(old) if bytes_of(old) == bytes_of(&item) => return,
            Some(old) => *old = item,
            None => self.items.insert(index, item),
        }
        self.changed.push(index);
    }

    /// Whether anything has been set to a new value since the last upload.
    pub fn has_changed(&self) -> bool {
        !self.changed.is_empty()
    }

    /// Takes an item out, and puts the last in its place.
    pub fn swap_remove(&mut self, index: usize) {
        self.items.swap_remove(index);
        self.changed.push(index);
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    pub fn replace(&mut self, items: impl IntoIterator<Item = T>) {
        let len = items.into_iter().enumerate().map(|(index, item)| self.set(index, item)).count();
        self.truncate(len);
    }

    /// Call at most once a pass. It may move the table.
    pub fn upload(&mut self, commands: &mut Commands, name: &str) -> Result<()> {
        let bytes = size_of_val(self.items.as_slice()) as u64;
        // Between the two bounds the buffer stays, so a table that wavers in size does not keep moving.
        if let Some(buffer) =
            self.buffer.as_ref().filter(|buffer| (bytes..=8 * bytes.max(256)).contains(&buffer.size()))
        {
            self.changed.retain(|&index| index < self.items.len());
            self.changed.sort_unstable();
            let runs = self.changed.chunk_by(|a, b| (b - a) * size_of::<T>() <= JOINED_GAP_BYTES);
            commands.write_runs(buffer, &self.items, runs.map(|run| run[0]..run[run.len() - 1] + 1))?;
        } else {
            let buffer = self.buffer.insert(Buffer::new(&commands.device, name, bytes + bytes / 2)?);
            commands.write(buffer, &self.items)?;
        }
        self.changed.clear();
        Ok(())
    }

    /// Where the last upload put it.
    pub fn address(&self) -> Address {
        self.buffer.as_ref().map(Buffer::address).unwrap_or_default()
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}
