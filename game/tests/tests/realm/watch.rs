//! What the watch makes of cheats, and of honest players.

use sconce_client::Bot;
use sconce_net::{Event, Link};
use sconce_realm::Watch;
use sconce_shared::message::{Bulletin, Message, Orders, Request};
use sconce_shared::{Button, ClientGame, Command, Input, Order, TICK_SECONDS};

use crate::village::*;

/// Taps a key in a rhythm, each beat of which errs by a share of its length.
struct Finger {
    who: usize,
    beats: Vec<f64>,
    error: f64,
    due_seconds: f64,
}

#[test]
fn macros_and_floods_are_reported_and_twenty_human_hands_are_not() {
    let (mut village, mut dice) = (Village::new(Database::file()), fastrand::Rng::with_seed(1));
    let mut fingers = Vec::new();
    // A drummer errs by about 3% of a beat, and most people by 5% or more.
    for number in 0..20 {
        let who = village.newcomer(&format!("Human{number}"));
        village.guest(who).player.bot = (number % 4 == 0).then(|| Bot::new(number));
        let beats = vec![0.2 + 0.1 * number as f64];
        fingers.push(Finger { who, beats, error: 0.03 + 0.04 * dice.f64(), due_seconds: 0.0 });
    }
    for (name, beats) in [("Metronome", vec![0.733]), ("Replay", vec![0.31, 1.2, 0.54, 0.9])] {
        fingers.push(Finger { who: village.newcomer(name), beats, error: 0.0, due_seconds: 0.0 });
    }
    let (flooder, admin) = (village.newcomer("Flooder"), fingers[0].who);
    village.decree(0, "role Human0 moderator");
    (0..70).for_each(|_| drop(village.guest(flooder).player.try_line("/time")));

    for tick in 0..(90.0 / TICK_SECONDS) as u32 {
        let (now, seconds) = (village.clock.now(), f64::from(tick) * TICK_SECONDS);
        for finger in fingers.iter_mut().filter(|finger| seconds >= finger.due_seconds) {
            let normal = (0..12).map(|_| dice.f64()).sum::<f64>() - 6.0;
            finger.due_seconds += finger.beats[0] * (1.0 + finger.error * normal);
            finger.beats.rotate_left(1);
            let client = &mut village.guest(finger.who).player.client;
            [Input::Press(Button::Use), Input::Release(Button::Use)]
                .into_iter()
                .for_each(|input| client.input(now, input));
        }
        village.tick();
    }
    village.page(admin, "/who");

    let mut watch = Watch::open(&village.database.place()).unwrap();
    let reports = Vec::from_iter(watch.look().unwrap().into_iter().map(|it| format!("{} {}", it.account, it.sign)));
    assert_eq!(reports, ["flooder flood", "metronome macro", "replay macro"]);
    assert_eq!(Vec::from_iter(watch.look().unwrap().iter().map(|it| it.is_new)), [false; 3]);
    village.hears(admin, "Watch: metronome is as regular as a machine");
    assert_eq!(village.page(admin, "/reports").len(), 3);
    assert!(!village.has_heard(fingers[1].who, "Watch"));
}

#[test]
fn commands_that_run_ahead_of_the_clock_are_reported() {
    let mut village = Village::new(Database::postgres());
    village.newcomer("Honest");
    let (mut link, mut watch) = (village.link(0), Watch::open(&village.database.place()).unwrap());
    let (mut level, mut sent, mut reports) = (None, 0, Vec::new());
    village.until("it is reported", |village| {
        while let Some(event) = link.poll() {
            let Event::Reliable(bytes) = event else { continue };
            match Bulletin::decode(&bytes).unwrap() {
                Bulletin::Invitation(id, _) => link.send_reliable(&Request::Ready(id).encode()),
                Bulletin::Arrival(arrival) => {
                    level = Some(arrival.level);
                    link.send_reliable(&Request::Command(format!("register hasty {PASSWORD}")).encode());
                }
                _ => {}
            }
        }
        // Five commands in every four ticks.
        let count = 1 + usize::from(village.servers[0].world().unwrap().now().0 % 4 == 0);
        if let Some(level) = level {
            let orders = vec![Order::Move(Command::default().holding(Button::Forward)); count];
            link.send_datagram(&Orders { level, receipt: Default::default(), first: sent, orders }.encode());
            sent += count as u64;
        }
        reports = if sent % 50 < 2 { watch.look().unwrap() } else { Vec::new() };
        !reports.is_empty()
    });
    assert_eq!(Vec::from_iter(reports.iter().map(|it| (&*it.account, it.sign))), [("hasty", "clock")]);
}
