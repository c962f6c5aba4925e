//! Files that change under a running game, as a folder's do.

use std::io;
use std::sync::RwLock;

use sconce_formats::Files;

pub(crate) struct Editable(RwLock<Box<dyn Files>>);

impl Editable {
    pub fn new(files: impl Files + 'static) -> Self {
        Self(RwLock::new(Box::new(files)))
    }

    pub fn replace(&self, files: impl Files + 'static) {
        *self.0.write().unwrap() = Box::new(files);
    }
}

impl Files for Editable {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.0.read().unwrap().read(name)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.read().unwrap().list(folder)
    }

    fn version(&self, name: &str) -> Option<u64> {
        self.0.read().unwrap().version(name)
    }

    fn path_given(&self, name: &str) -> Option<String> {
        self.0.read().unwrap().path_given(name)
    }
}
