//! Every image that paints are made of, held once however many use it, and the limit on them all.

use std::collections::HashMap;
use std::sync::Mutex;

use sconce_scene::Texture;

use crate::Files;
use crate::files::lock;
use crate::images;
use crate::library::{Made, Shelf};
use crate::limits::MAX_LEVEL_TEXELS;

#[derive(Default)]
pub struct Stock {
    /// By file.
    decoded: Shelf<Option<Texture>>,
    /// By name, each with the images that it was made from.
    derived: Mutex<HashMap<String, (Vec<Texture>, Texture)>>,
    ledger: Mutex<Ledger>,
}

/// The texels of each image, and of all.
#[derive(Default)]
struct Ledger {
    each: HashMap<String, u64>,
    total: u64,
}

impl Stock {
    /// A file that exists. If it is broken, the last good image of that name is given.
    pub fn decoded(&self, files: &dyn Files, file: &str) -> Made<Option<Texture>> {
        self.decoded.get(file.into(), files, |files| {
            let mut problems = Vec::new();
            let image = images::read_first_of(files, [file.into()], &mut problems).inspect(|it| self.charge(it));
            let warnings = problems.into_iter().map(|(file, problem)| problem.warning_in(&file)).collect();
            Made { is_broken: image.is_none(), value: image, warnings }
        })
    }

    /// What `make` makes of `sources`. The name must say all that it depends on.
    pub fn derived(&self, name: String, sources: &[&Texture], make: impl FnOnce(String) -> Texture) -> Texture {
        let is_current = |old: &[Texture]| old.iter().zip(sources).all(|(a, b)| std::ptr::eq(a.texels(), b.texels()));
        if let Some((_, image)) = lock(&self.derived).get(&name).filter(|(old, _)| is_current(old)) {
            return image.clone();
        }
        let image = make(name.clone());
        self.charge(&image);
        lock(&self.derived).insert(name, (sources.iter().copied().cloned().collect(), image.clone()));
        image
    }

    pub fn is_full(&self) -> bool {
        lock(&self.ledger).total > MAX_LEVEL_TEXELS
    }

    fn charge(&self, image: &Texture) {
        let (mut ledger, texels) = (lock(&self.ledger), image.size().as_u64vec2().element_product());
        let replaced = ledger.each.insert(image.name().into(), texels).unwrap_or_default();
        ledger.total = ledger.total + texels - replaced;
    }
}
