//! Finding the image that a model means, whose name is often wrong, and the others that it could wear.

use std::collections::{BTreeSet, HashSet};

use sconce_scene::{Alpha, Material, Texture};

use super::{ModelFile, Request};
use crate::files::{base_name, extension_of, folder_of, normalize_name, stem_of, without_extension};
use crate::images::EXTENSIONS;
use crate::limits::MAX_NEIGHBOURS;
use crate::paint::{Cookbook, Kind, Painter, TextureSet};

/// Images whose names end so are icons, or maps that go with another image.
const NOT_SKINS: [&str; 7] = ["_i", "_n", "_light", "_m", "_mask", "_normals", "_gm"];

/// The images within a model's reach.
pub struct Wardrobe<'a> {
    painter: Painter<'a>,
    /// Those in its own folder.
    beside: BTreeSet<String>,
}

impl<'a> Wardrobe<'a> {
    pub fn new(request: &mut Request<'a>) -> Self {
        let Request { library, files, name, label, .. } = *request;
        let images = files.list(folder_of(name)).into_iter().filter(|it| EXTENSIONS.contains(&&*extension_of(it)));
        let cookbook = Cookbook::read(library, files, None, &mut request.warnings);
        let beside = images.map(|image| stem_of(&image).into()).collect();
        Self { painter: Painter::new(library, files, cookbook, label), beside }
    }

    /// What a name in a model stands for: that name on the search path or in a .mat, or else its namesake beside the
    /// model. Tools write the paths of their authors' disks, and one puts a dot before a neighbour's name.
    pub fn find(&self, request: &Request, written: &str) -> Option<String> {
        let stem = |name: &str| normalize_name(without_extension(name, &EXTENSIONS));
        let exists = |stem: &String| {
            self.painter.cookbook.recipe(stem).base.is_some()
                || EXTENSIONS.iter().any(|extension| request.files.version(&format!("{stem}.{extension}")).is_some())
        };
        let namesake = format!("{}/{}", folder_of(request.name), base_name(written).trim_start_matches('.'));
        [stem(written), stem(&namesake)].into_iter().flatten().find(exists)
    }

    /// Gives a model of one material its skins: those that it names, and then the rest beside it.
    pub fn dress(&self, request: &mut Request, file: &mut ModelFile, named: &[String]) {
        let mut skins: Vec<_> = named.iter().filter_map(|name| self.find(request, name)).collect();
        let wears_first = !skins.is_empty() || named.is_empty();
        let mut others: Vec<_> =
            self.beside.iter().filter(|it| !NOT_SKINS.iter().any(|end| it.ends_with(end))).collect();
        let likely = [base_name(stem_of(request.name)), base_name(folder_of(request.name)), "skin"];
        others.sort_by_key(|skin| likely.iter().position(|&name| name == base_name(skin)).unwrap_or(likely.len()));
        skins.extend(others.into_iter().take(MAX_NEIGHBOURS).cloned());

        let chosen = request.skin.and_then(|wanted| {
            let listed = skins.iter().find(|skin| base_name(skin).eq_ignore_ascii_case(wanted)).cloned();
            let found = listed.or_else(|| self.find(request, wanted));
            if found.is_none() {
                let known = skins.iter().take(16).map(|skin| base_name(skin)).collect::<Vec<_>>().join(", ");
                request.warn(format!("it has no skin `{wanted:.80}`; it has: {known}"));
            }
            found
        });
        let worn = chosen.clone().or_else(|| skins.first().filter(|_| wears_first).cloned());
        match (&worn, named.first()) {
            (None, Some(name)) => request.warn(format!("its skin {name} is missing, so it is drawn plain")),
            (None, None) => request.warn("it names no skin and has no image beside it, so it is drawn plain".into()),
            _ => {}
        }
        let mut seen = HashSet::new();
        file.skins = skins.into_iter().chain(chosen).filter(|skin| seen.insert(skin.clone())).collect();
        file.skin = file.skins.iter().position(|skin| Some(skin) == worn.as_ref());
        self.paint(request, file, &[worn]);
    }

    /// Makes the model's materials, one from each of `skins`.
    pub fn paint(&self, request: &mut Request, file: &mut ModelFile, skins: &[Option<String>]) {
        let mut set = TextureSet::default();
        let materials = skins.iter().map(|skin| match skin {
            Some(skin) => set.index(self.material(request, skin)),
            None => Material::default(),
        });
        file.model.materials = materials.collect();
        file.model.textures = set.textures;
    }

    pub fn material(&self, request: &mut Request, skin: &str) -> Material<Texture> {
        let paint = request.warnings.take_from(self.painter.paint(skin));
        if paint.is_missing {
            request.warn(format!("the image for its skin {skin} is missing, so it is drawn plain"));
        }
        let mut material = paint.material.clone();
        match paint.recipe.kind {
            Kind::Glass => (material.transmission, material.roughness, material.specular) = (1.0, 0.0, 1.0),
            Kind::Transparent => (material.alpha, material.base_color.w) = (Alpha::Blend, 0.5),
            Kind::Invisible => material.alpha = Alpha::Mask(f32::INFINITY),
            _ => {}
        }
        paint.light(&mut material);
        material
    }
}
