//! A player who knows where everything is. It reads the server's world, and acts only by [`Gesture`]s.

use glam::DVec3;
use sconce_formats::Contents;
use sconce_game_tests::Match;
use sconce_server::{EntityId, World};
use sconce_shared::collision::Aabb;
use sconce_shared::movement::{Pawn, wished_way};
use sconce_shared::navigation::{NavMesh, Navigator};
use sconce_shared::{Button, ServerGame, TICKS_PER_SECOND};

use super::fight::Fight;
use super::hands::Gesture;

/// No step takes longer, fights and all.
const STEP_TICKS: u32 = 180 * TICKS_PER_SECOND;
/// How long it waits for a way to open, and how long it spends on an item.
const BLOCKED_TICKS: u32 = 12 * TICKS_PER_SECOND;
const FETCHING_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// How far it goes for an item that it sees, there and back.
const FETCHING_UNITS: f64 = 700.0;

/// A player who lets go slides about as far as they would run in this time.
const BRAKING_SECONDS: f64 = 0.13;

/// Why a step is cut short.
pub enum Stop {
    /// The level is over.
    End,
    Failure(String),
}

pub type Outcome = Result<(), Stop>;

pub fn fail<T>(why: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Failure(why.into()))
}

/// Whether the player has been told that the game is over.
pub fn has_ended(game: &mut Match) -> bool {
    let scores: serde_json::Value = serde_json::from_str(&game.player(0).try_line("scores").unwrap()).unwrap();
    scores["outcome"].is_string()
}

/// For one step of a route.
pub struct Pilot<'a> {
    pub game: &'a mut Match,
    pub mesh: &'a NavMesh,
    pub next_level: Option<String>,
    pub fight: Fight,
    /// The places of the items that it has gone for, or found out of its way.
    tried: &'a mut Vec<DVec3>,
    ticks: u32,
}

impl<'a> Pilot<'a> {
    pub fn new(game: &'a mut Match, mesh: &'a NavMesh, tried: &'a mut Vec<DVec3>) -> Self {
        Self { game, mesh, next_level: None, fight: Fight::default(), tried, ticks: 0 }
    }

    pub fn world(&self) -> &World {
        self.game.world()
    }

    pub fn pawn(&self) -> Pawn {
        self.world().players().next().unwrap().1
    }

    /// Lives through a tick.
    pub fn act(&mut self, gesture: Gesture) -> Outcome {
        let place = self.pawn().origin();
        gesture.make(self.game);
        (self.next_level, self.ticks) = (self.game.server.take_next_level(), self.ticks + 1);
        if self.next_level.is_some() || has_ended(self.game) {
            Err(Stop::End)
        } else if self.game.server.clients()[0].member.deaths > 0 {
            fail(format!("the player died at {place:.0}"))
        } else if self.ticks > STEP_TICKS {
            fail("it is taking too long")
        } else {
            Ok(())
        }
    }

    /// Stands for a tick, unless there is something to fight.
    pub fn idle(&mut self) -> Outcome {
        let gesture = self.attack().unwrap_or_default();
        self.act(gesture)
    }

    /// Walks towards a goal until it `is_there`, fighting and fetching on the way.
    pub fn walk(&mut self, goal: DVec3, is_there: impl Fn(&Self) -> bool) -> Outcome {
        let (mut navigator, mut blocked_ticks) = (Navigator::default(), 0);
        while !is_there(self) {
            if !navigator.is_committed() {
                if let Some(gesture) = self.attack() {
                    navigator = Navigator::default();
                    self.act(gesture)?;
                    continue;
                } else if let Some((item, at)) = self.bargain() {
                    navigator = Navigator::default();
                    self.fetch(item, at)?;
                    continue;
                }
            }
            let gesture = self.steer(&mut navigator, goal);
            blocked_ticks = if gesture.is_some() { 0 } else { blocked_ticks + 1 };
            if blocked_ticks > BLOCKED_TICKS {
                let why =
                    self.mesh.distance(self.pawn().origin(), goal).map_or("there is no way", |_| "every way is shut");
                return fail(format!("{why} to {goal:.0}"));
            }
            self.act(gesture.unwrap_or_default())?;
        }
        Ok(())
    }

    fn steer(&self, navigator: &mut Navigator, goal: DVec3) -> Option<Gesture> {
        let command = navigator.steer(self.mesh, self.world().solids(), &self.pawn(), goal)?;
        let (gaze, way) = (command.angles.gaze(), wished_way(&command).truncate());
        let left = (goal - self.pawn().origin()).truncate();
        let brakes = left.length() < self.pawn().velocity().dot(left.normalize_or_zero().extend(0.0)) * BRAKING_SECONDS
            && !navigator.is_committed();
        Some(Gesture { gaze, way: way * f64::from(!brakes), buttons: command.held.without(Button::Forward) })
    }

    /// Whether nothing but the thing itself is between an eye and a point of an entity.
    pub fn is_in_view(&self, eye: DVec3, id: EntityId, point: DVec3) -> bool {
        let sweep = self.world().solids().sweep(Aabb::cube(0.0), eye, point, Contents::BLOCKS_SHOTS);
        self.world().extent(id).is_some_and(|it| it.grown(DVec3::ONE).touches(Aabb::cube(0.0).moved(sweep.end)))
    }

    pub fn is_present(&self, id: EntityId) -> bool {
        self.world().entity(id).is_some_and(|it| it.common().body.as_ref().is_none_or(|body| body.is_present))
    }

    /// An item that it wants and sees, and that is not far out of its way.
    fn bargain(&mut self) -> Option<(EntityId, DVec3)> {
        let (pawn, health) = (self.pawn(), self.game.health());
        let is_wanted = |class: &str| match class {
            "item_health" => health <= 80,
            "item_health_small" => health < 100,
            _ => ["weapon_", "ammo_", "item_armor"].iter().any(|kind| class.starts_with(kind)),
        };
        let items =
            self.world().entities().filter(|&(id, it)| is_wanted(&it.common().classname) && self.is_present(id));
        let items = items.filter_map(|(id, _)| Some((id, self.world().extent(id)?.center())));
        let near =
            items.filter(|(_, at)| at.distance(pawn.origin()) < FETCHING_UNITS / 2.5 && !self.tried.contains(at));
        let seen =
            near.filter(|&(id, at)| (at.z - pawn.origin().z).abs() < 48.0 && self.is_in_view(pawn.eye(), id, at));
        let (id, at) = seen.min_by_key(|(_, at)| at.distance(pawn.origin()) as u32)?;
        self.tried.push(at);
        let round_trip = self.mesh.distance(pawn.origin(), at)? + self.mesh.distance(at, pawn.origin())?;
        (round_trip < FETCHING_UNITS).then_some((id, at))
    }

    fn fetch(&mut self, item: EntityId, at: DVec3) -> Outcome {
        let mut navigator = Navigator::default();
        for _ in 0..FETCHING_TICKS {
            let is_left = self.is_present(item) && self.pawn().origin().distance(at) > 16.0;
            let Some(gesture) = self.steer(&mut navigator, at).filter(|_| is_left) else { break };
            self.act(gesture)?;
        }
        Ok(())
    }
}
