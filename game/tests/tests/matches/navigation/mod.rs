//! Finding the way: each kind of obstacle by itself, and then across whole levels.

mod flood;
mod levels;
mod obstacles;

use glam::DVec3;
use sconce_formats::{Files, Level};
use sconce_game_tests::{Layout, Match};
use sconce_server::{EntityId, Server};
use sconce_shared::message::Order;
use sconce_shared::movement::{Pawn, RUN_SPEED};
use sconce_shared::navigation::{NavMesh, Navigator};
use sconce_shared::{Button, Command, GridVec, ServerGame, TICK_SECONDS};

/// A pawn in a running level, with a navigator at its controls.
struct Walker {
    game: Match,
    mesh: NavMesh,
    id: EntityId,
    navigator: Navigator,
    speed: f64,
    /// Where it has been, tick by tick.
    trail: Vec<DVec3>,
}

impl Walker {
    fn on(layout: &Layout, speed: f64) -> Self {
        Self::new(layout.files(), "test", speed)
    }

    fn new(files: impl Files + 'static, level: &str, speed: f64) -> Self {
        let loaded = Level::load(&files, level).unwrap();
        let mut game = Match::new(Server::default(), files, level);
        let mesh = NavMesh::new(&loaded);
        game.part();
        let id = game.server.world_mut().unwrap().add_player();
        Self { game, mesh, id, navigator: Navigator::default(), speed, trail: Vec::new() }
    }

    fn pawn(&self) -> Pawn {
        self.game.world().pawn(self.id).unwrap()
    }

    fn health(&self) -> i32 {
        self.game.world().entity(self.id).unwrap().common().health
    }

    fn place(&mut self, origin: DVec3) {
        self.game.server.world_mut().unwrap().order(self.id, &Order::Place(GridVec::nearest(origin)));
        (self.navigator, self.trail) = Default::default();
    }

    /// Lives through a tick, as a monster does: in the navigator's direction, at its own speed. False if there is no way.
    fn step(&mut self, goal: DVec3) -> bool {
        let pawn = self.pawn();
        let steered = self.navigator.steer(&self.mesh, self.game.world().solids(), &pawn, goal);
        let mut command = steered.unwrap_or(Command::looking(pawn.angles()));
        let effort = command.effort() * if pawn.on_ground() { self.speed / RUN_SPEED } else { 1.0 };
        command.held = command.held.without(Button::Forward);
        self.game.server.world_mut().unwrap().order(self.id, &Order::Move(command.pushing(effort)));
        self.game.server.tick();
        self.trail.push(self.pawn().origin());
        steered.is_some()
    }

    /// How many seconds it takes to get to a goal, if it does in time.
    fn go(&mut self, goal: impl Into<DVec3>, limit_seconds: f64) -> Option<f64> {
        let goal = goal.into();
        let mut times = (1..).map(|ticks| f64::from(ticks) * TICK_SECONDS).take_while(|&it| it < limit_seconds);
        times.find(|_| self.step(goal) && self.pawn().origin().distance(goal) < 24.0)
    }
}
