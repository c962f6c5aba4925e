//! A player who mashes the controls, and a level made to trip them.

use std::time::Duration;

use glam::{DVec3, Vec2};
use sconce_game_tests::Layout;
use sconce_shared::{Button, Input};

/// Each button, and the share of the time for which it is down.
pub const HABITS: [(Button, f32); 6] = [
    (Button::Forward, 0.85),
    (Button::Back, 0.1),
    (Button::MoveLeft, 0.2),
    (Button::MoveRight, 0.2),
    (Button::Jump, 0.4),
    (Button::Crouch, 0.12),
];

/// An endless run of inputs in order of time, some closer together than a tick.
pub fn inputs(seed: u64, from: Duration) -> std::iter::Peekable<impl Iterator<Item = (Duration, Input)>> {
    let (mut random, mut time) = (fastrand::Rng::with_seed(seed), from);
    std::iter::repeat_with(move || {
        time += Duration::from_micros(random.u64(1..120_000));
        let input = match HABITS.get(random.usize(..8)) {
            Some(&(button, share)) if random.f32() < share => Input::Press(button),
            Some(&(button, _)) => Input::Release(button),
            None => Input::Look(Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * random.f32().powi(2) * 4000.0),
        };
        (time, input)
    })
    .peekable()
}

/// A sealed room with thin walls, strewn with sharp wedges at every angle. It has a groove, a narrowing roof, an acute
/// corner, and slots that a player fits exactly.
pub fn nasty_room() -> Layout {
    let mut room = Layout::default()
        .start([0.0, 0.0, 400.0])
        .block([-513.0, -513.0, 512.0], [513.0, 513.0, 513.0])
        .prism(&[[300.0, 200.0, 0.0], [380.0, 200.0, 0.0], [300.0, 200.0, 130.0]], [0.0, 300.0, 0.0])
        .prism(&[[380.0, 200.0, 0.0], [450.0, 200.0, 0.0], [450.0, 200.0, 170.0]], [0.0, 300.0, 0.0])
        .prism(&[[-512.0, 300.0, 0.0], [-512.0, 300.0, 90.0], [-200.0, 300.0, 90.0]], [0.0, 212.0, 0.0])
        .prism(&[[-512.0, -512.0, 0.0], [0.0, -430.0, 0.0], [-512.0, -400.0, 0.0]], [0.0, 0.0, 200.0])
        .block([200.0, -480.0, 0.0], [480.0, -440.0, 100.0])
        .block([200.0, -440.0, 56.0], [480.0, -380.0, 60.0])
        .block([200.0, -380.0, 28.0], [480.0, -320.0, 30.0]);
    for side in [-513.0, 512.0] {
        room = room.block([side, -513.0, -1.0], [side + 1.0, 513.0, 512.0]);
        room = room.block([-513.0, side, -1.0], [513.0, side + 1.0, 512.0]);
    }
    for tile in 0..256 {
        let [x, y] = [tile % 16, tile / 16].map(|n| f64::from(n) * 64.0 - 512.0);
        room = room.block([x, y, -1.0], [x + 64.0, y + 64.0, 0.0]);
    }

    let mut random = fastrand::Rng::with_seed(7);
    let mut within = |reach: DVec3| DVec3::from([(); 3].map(|()| random.f64() * 2.0 - 1.0)) * reach;
    for _ in 0..70 {
        let middle = within(DVec3::new(400.0, 300.0, 30.0));
        let corners = [(); 3].map(|()| (middle + within(DVec3::new(90.0, 90.0, 50.0))).round());
        let across = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize() * 24.0;
        room = room.prism(&corners.map(Into::into), (across + within(DVec3::splat(10.0))).round().into());
    }
    room
}
