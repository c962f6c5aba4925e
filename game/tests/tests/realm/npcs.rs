//! NPCs, and the programs that drive them.

use sconce_realm::Driver;
use serde_json::json;

use crate::village::*;

fn moved(village: &mut Village, name: &str, seconds: f64) -> usize {
    let before = village.npcs(name);
    village.run_seconds(seconds);
    village.npcs(name).into_iter().zip(before).filter(|(now, then)| now.0.distance(then.0) > 16.0).count()
}

#[test]
fn drivers_share_the_npcs_and_take_over_from_one_that_has_died() {
    let mut village = Village::new(Database::file());
    assert_eq!(moved(&mut village, "Scuttler", 3.0), 0);
    village.decree(0, "populate 79 1500 villager");
    (0..2).for_each(|_| village.add_driver());
    village.run_seconds(1.0);
    let shares: [usize; 2] = serde_json::from_value(village.status(0)["drivers"].clone()).unwrap();
    assert!(shares[0] + shares[1] == 100 && shares.iter().all(|&share| share > 30), "{shares:?}");
    assert!(moved(&mut village, "Villager", 8.0) > 75);

    // Its link stays open, as a frozen process's does.
    let _frozen = village.drivers.pop();
    village.run_seconds(4.0);
    assert_eq!(village.status(0)["drivers"], json!([100]));
    assert!(moved(&mut village, "Villager", 8.0) > 75);
}

#[test]
fn npcs_trade_talk_patrol_fight_back_and_flee() {
    let mut village = Village::new(Database::file());
    let ada = village.newcomer("Ada");
    village.add_driver();
    village.put("Ada", STALL);
    village.hears(ada, "Merchant: Good day, Ada");
    village.say(ada, "Hello", "Merchant: I pay half");
    village.until("the watchman is up the north road", |village| village.npcs("Watchman")[0].0.y > 700.0);

    let (prey, _) = village.npcs("Scuttler")[0];
    village.put("Ada", &format!("{} {} 30", prey.x, prey.y));
    village.say(ada, "/cast dart", "You hit Scuttler for 13");
    village.until("it has come and bitten her", |village| village.health(ada) < 100);
    village.say(ada, "/cast dart", "You hit Scuttler for 13");
    let her = village.origin(ada);
    village.run_seconds(1.8);
    assert!(village.npcs("Scuttler").iter().any(|(at, health)| (1..5).contains(health) && at.distance(her) > 150.0));
}

#[test]
fn a_driver_with_the_wrong_token_is_dropped() {
    let mut village = Village::new(Database::file());
    let mut driver = Driver::new(Box::new(village.link(0)), "a guess");
    let error = (0..100).find_map(|_| {
        village.tick();
        driver.update(village.clock.now()).and_then(|()| driver.set_files(&*village.files)).err()
    });
    assert!(error.unwrap().to_string().contains("not this realm's token") && !driver.is_driving());
}

#[test]
fn a_behaviour_that_never_ends_is_stopped_and_the_rest_go_on() {
    let lua = sconce_formats::Files::read(&shipped(), "realm/behaviours.lua").unwrap();
    let endless =
        "function behaviours.flee() while true do pcall(function() while true do end end) end end\nreturn behaviours";
    let lua = String::from_utf8(lua).unwrap().replace("return behaviours", endless);
    let mut village = Village::of(Database::file(), shipped().with("realm/behaviours.lua", lua));
    village.add_driver();
    assert!(moved(&mut village, "Scuttler", 4.0) > 8);
}

#[test]
fn a_client_is_told_of_its_nearest_and_shows_the_far_ones_close_to_where_they_are() {
    let mut village = Village::new(Database::file());
    village.decree(0, "populate 300 1900 villager");
    let ada = village.newcomer("Ada");
    village.add_driver();
    village.run_seconds(5.0);
    let mut errors = Vec::new();
    for _ in 0..20 {
        village.run_seconds(0.25);
        let shown = Vec::from_iter(village.guest(ada).player.client.others());
        assert!((90..=96).contains(&shown.len()), "{}", shown.len());
        let (eye, world) = (village.origin(ada), village.servers[0].world().unwrap());
        for (body, figure) in shown.into_iter().filter(|(_, it)| it.origin.distance(eye) > 500.0) {
            let (_, entity) = world.entities().find(|(_, it)| it.common().body_id() == body).unwrap();
            let pawn = entity.common().pawn.unwrap();
            errors.extend(
                (!pawn.is_at_rest()).then(|| pawn.origin().distance(figure.origin) / eye.distance(figure.origin)),
            );
        }
    }
    errors.sort_by(f64::total_cmp);
    // As an angle, and with the delay by which everyone is shown, it is under three degrees.
    assert!(errors.len() > 200 && errors[errors.len() * 99 / 100] < 0.05, "{:?}", errors.last());
}
