//! How long a server's tick takes with 10,000 idle entities, 200 movers and 200 awake bodies.
//!
//! `cargo bench -p sconce-game-tests`. A player runs among them, and their client is sent all that moves.

use std::time::{Duration, Instant};

use sconce_game_tests::{Layout, Match};
use sconce_shared::{ClientGame, ServerGame, Stance, TICK};

const TICKS: usize = 2400;

/// The place of the `n`th of something, in rows of 100 that begin at `y`.
fn spot(n: u32, y: f64) -> [f64; 2] {
    [f64::from(n % 100) * 80.0 - 4000.0, y + f64::from(n / 100) * 80.0]
}

fn level() -> Layout {
    let mut level = Layout::field();
    for n in 0..10_000 {
        let ([x, y], name) = (spot(n, -4000.0), format!("idle{n}"));
        level = match n % 10 {
            0 => level.box_entity("trigger_multiple", &[], [x, y, 200.0], [x + 32.0, y + 32.0, 232.0]),
            1 => level.box_entity("func_door", &[("targetname", &name)], [x, y, 200.0], [x + 32.0, y + 32.0, 232.0]),
            2 | 3 => level.point("light", [x, y, 200.0], &[("targetname", &name)]),
            _ => level.point("trigger_relay", [x, y, 200.0], &[("targetname", &name)]),
        };
    }
    for n in 0..200 {
        let [x, y] = spot(n, 500.0);
        let door = [("targetname", "door"), ("angle", "-1"), ("OnOpened", "!self.Close"), ("OnClosed", "!self.Open")];
        level = match n % 2 {
            0 => level.box_entity("func_door", &door, [x, y, 0.0], [x + 32.0, y + 32.0, 128.0]),
            _ => level.box_entity(
                "func_rotating",
                &[("spawnflags", "1"), ("origin", "0 0 0"), ("speed", "1")],
                [x, y, 300.0],
                [x + 32.0, y + 32.0, 308.0],
            ),
        };
        // In heaps of eight, so that they hit one another as well as the floor.
        let [x, y] = spot(n / 8 * 4, -1000.0);
        let origin = [x + f64::from(n % 2) * 36.0, y + f64::from(n / 2 % 2) * 36.0, 20.0 + f64::from(n / 4 % 2) * 44.0];
        level = level.point(
            ["misc_crate", "misc_crate", "misc_explobox"][n as usize % 3],
            origin,
            &[("targetname", "body")],
        );
    }
    // Each is tossed a little twice a second, which is too often for any to sleep.
    level.script(
        r#"function OnLevelStart() Fire("door") Toss() end
        function Toss()
            for _, body in FindAll("body") do body:SetVelocity(vector.create(math.random(-30, 30), math.random(-30, 30), 100)) end
            SetTimer(0.5, "Toss")
        end"#,
    )
}

fn main() {
    let mut game = Match::on(&level());
    game.player(0).run("+forward");
    game.run_seconds(2.0);
    let stances = |game: &Match| -> Vec<Stance> {
        game.world().entities().filter_map(|(id, _)| game.world().stance(id)).collect()
    };
    let (mut times, mut moving) = (Vec::new(), 0);
    for tick in 0..TICKS {
        game.player(0).run(&format!("setang 0 {}", tick % 360));
        let before = stances(&game);
        // The match would tick the server itself, and then the client's time would be counted too.
        game.stall_server(1);
        game.run_frame(TICK);
        let began = Instant::now();
        game.server.tick();
        times.push(began.elapsed());
        moving += before.iter().zip(stances(&game)).filter(|(before, after)| *before != after).count();
    }
    assert!(game.player(0).client.level().is_some());
    times.sort();
    println!("{} entities, of which {} move in the mean tick", game.world().entities().count(), moving / TICKS);
    let mean = times.iter().sum::<Duration>() / TICKS as u32;
    println!(
        "a tick: mean {mean:.2?}, median {:.2?}, 99th percentile {:.2?}",
        times[TICKS / 2],
        times[TICKS * 99 / 100]
    );
}
