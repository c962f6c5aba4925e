//! The entities that a level gives a realm. They only stand there and say when they are used: the managers do the rest.

use glam::{DVec3, Vec3};
use sconce_formats::Entity as Keys;
use sconce_server::manual::{Form, Kind, Manual};
use sconce_server::{Class, Common, EntityId, Me, Usage};
use sconce_shared::{Aura, Body, Shape, Solidity, TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

use crate::effects;
use crate::turn::Turn;

pub(crate) const SITE: &str = "realm_site";
pub(crate) const SHRINE: &str = "realm_shrine";
pub(crate) const RESOURCE: &str = "realm_resource";
pub(crate) const STATION: &str = "realm_station";
pub(crate) const PORTAL: &str = "realm_portal";
pub(crate) const ITEM: &str = "realm_item";

/// Around its origin, which is on the ground: what the use key meets, and what a portal takes in.
const HULL: [Vec3; 2] = [Vec3::new(-20.0, -20.0, 0.0), Vec3::new(20.0, 20.0, 44.0)];
/// One who stands in a portal is offered to it this often.
const PORTAL_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Fixture {
    #[serde(skip)]
    offered: Vec<(EntityId, Tick)>,
}

impl Class for Fixture {
    fn manuals() -> Vec<Manual> {
        let shown = |manual: Manual| manual.key("model", Kind::File, "What it looks like, standing on its origin");
        vec![
            Manual::point(SITE, "In a realm, a place that `realm/spawns.toml` can name by its targetname."),
            Manual::point(SHRINE, "In a realm, a place where the dead may return.").key(
                "name",
                Kind::Text,
                "What players call it",
            ),
            shown(Manual::point(RESOURCE, "In a realm, something to gather from.")).key(
                "name",
                Kind::Text,
                "Its entry in `realm/resources.toml`",
            ),
            shown(Manual::point(STATION, "In a realm, somewhere to craft.")).key(
                "name",
                Kind::Text,
                "The `station` of its recipes in `realm/recipes.toml`",
            ),
            Manual::point(PORTAL, "In a realm, it hands whoever walks into it to another server.").key(
                "name",
                Kind::Text,
                "The level that the other server runs",
            ),
            shown(Manual::new(ITEM, Form::Made, "Something that has been dropped in a realm.")),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let (class, name) = (keys.classname(), keys.get("name").unwrap_or_default());
        let shape = keys.get("model").map(|file| {
            let (file, skin, animation) = (format!("{file:.255}"), String::new(), String::new());
            Shape::Model { file, scale: 1.0, skin, animation, hull: Some(HULL) }
        });
        let mut body = Body::new(shape.unwrap_or(Shape::Point), common.origin, common.angles);
        body.solidity = Solidity::Sheer;
        body.aura = [(PORTAL, effects::PORTAL), (SHRINE, effects::SHRINE)]
            .into_iter()
            .find_map(|(it, aura)| (it == class).then(|| Aura::new(aura, Tick::default())));
        common.body = (class != SITE).then_some(body);
        let verbs = [(RESOURCE, "gather from the"), (STATION, "work at the"), (ITEM, "pick up")];
        if let Some((_, verb)) = verbs.into_iter().find(|(it, _)| *it == class) {
            (common.usage, common.hint) = (Some(Usage::Press), format!("{verb} {name:.40}"));
        }
        Some(Self::default())
    }

    fn start(&mut self, me: &mut Me) {
        if me.common().classname == PORTAL {
            me.watch(me.bounds().grown(HULL[1].as_dvec3()));
        }
    }

    fn touch(&mut self, me: &mut Me, player: EntityId) {
        self.offered.retain(|(_, at)| me.now() < at.after(PORTAL_TICKS));
        if self.offered.iter().all(|(who, _)| *who != player) {
            self.offered.push((player, me.now()));
            me.call_service(player);
        }
    }

    fn used(&mut self, me: &mut Me, player: EntityId) {
        me.call_service(player);
    }
}

pub(crate) struct Found {
    pub id: EntityId,
    /// In lower case.
    pub name: String,
    pub at: DVec3,
    pub yaw: f32,
}

impl Turn<'_> {
    pub fn fixture(&self, class: &str, id: EntityId) -> Option<Found> {
        let common = Some(self.hall.entity(id)?.common()).filter(|common| common.classname == class)?;
        let name = if class == SITE { &common.targetname } else { common.key("name") };
        Some(Found { id, name: name.trim().to_lowercase(), at: common.origin.as_dvec3(), yaw: common.angles.y })
    }

    pub fn fixtures(&self, class: &'static str) -> impl Iterator<Item = Found> {
        self.hall.entities().filter_map(move |(id, _)| self.fixture(class, id))
    }

    /// Those within someone's reach, the nearest first.
    pub fn fixtures_near(&self, class: &'static str, who: EntityId) -> Vec<Found> {
        let distance = |found: &Found| found.at.distance(self.origin(who));
        let mut near = Vec::from_iter(self.fixtures(class).filter(|it| distance(it) <= crate::turn::REACH_UNITS));
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        near
    }
}
