//! Several servers on one PostgreSQL, and one whose PostgreSQL goes away.

use serde_json::json;

use crate::village::*;

fn pair() -> Village {
    let mut village = Village::new(Database::postgres());
    village.add_server().unwrap();
    village.until("both have given their addresses", |village| {
        village.database.server().query("SELECT count(*) FROM servers WHERE address <> ''") == "2"
    });
    village
}

#[test]
fn logins_are_spread_over_the_copies_of_a_level_and_talk_crosses_them() {
    let mut village = pair();
    let [ada, bob] = ["Ada", "Bob"].map(|name| village.newcomer(name));
    assert_eq!([0, 1].map(|server| village.status(server)["players"].clone()), [json!(["Ada"]), json!(["Bob"])]);
    assert_eq!(village.page(ada, "/who"), ["Ada village", "Bob village"]);
    village.say(ada, "/tell bob over here", "You tell Bob");
    village.hears(bob, "Ada tells you: over here");
    let twin = village.arrive(0);
    village.say(twin, &format!("/login bob {PASSWORD}"), "logged in already");

    village.decree(1, "give Bob 7 ore");
    village.decree(1, &format!("teleport Bob {PORTAL}"));
    village.hears(bob, "Welcome, Bob");
    assert_eq!((village.guest(bob).server, village.status(1)["players"].clone()), (0, json!([])));
    assert_eq!(village.inventory(bob), "bread 2, coin 20, ore 7");
    village.say(ada, "/createguild Ferrymen", "You have founded");
    village.send(ada, "/guildinvite Bob");
    village.say(bob, "/accept", "Bob joins");

    village.put("Bob", PORTAL);
    village.hears(bob, "Welcome, Bob");
    village.say(bob, "/guild across", "Bob (guild): across");
    village.hears(ada, "Bob (guild): across");
    village.decree(0, "kick Bob from afar");
    assert!(village.farewell(bob).contains("from afar"));
}

#[test]
fn a_server_that_has_lost_its_lease_can_write_nothing() {
    let mut village = Village::new(Database::postgres());
    let ada = village.newcomer("Ada");
    village.database.server().query("DELETE FROM servers; UPDATE holdings SET count = 3 WHERE item = 'coin'");
    village.decree(0, "give Ada 50 coin");
    assert!(village.farewell(ada).contains("lost its hold") && !village.has_heard(ada, "You are given"));
    let ada = village.regular("Ada", 0);
    assert_eq!(village.inventory(ada), "bread 2, coin 3");
}

#[test]
fn while_the_database_is_away_trades_are_refused_and_the_world_goes_on() {
    let mut village = Village::new(Database::postgres());
    let [ada, bob] = ["Ada", "Bob"].map(|name| village.newcomer(name));
    [(ada, "/trade Bob"), (bob, "/accept"), (ada, "/offer 5 coin"), (ada, "/confirm")]
        .into_iter()
        .for_each(|(who, line)| village.send(who, line));
    village.database.server().halt();
    village.say(bob, "/confirm", "out of reach");
    village.send(bob, "/cancel");
    village.say(ada, "/trade Bob", "out of reach");
    village.say(ada, "/drop bread", "out of reach");
    village.send(ada, "still here");
    village.hears(bob, "Ada: still here");
    let (prey, _) = village.npcs("Scuttler")[0];
    village.put("Ada", &format!("{} {} 30", prey.x, prey.y));
    village.send(ada, "/attack");
    village.until("it is dead", |village| village.npcs("Scuttler")[0].1 <= 0);
    assert_eq!(
        (village.status(0)["database"].clone(), village.inventory(ada)),
        (json!("away"), "bread 2, coin 20".into())
    );

    village.database.server().resume();
    village.hears(ada, "You get 4 coin, 2 scrap");
    assert_eq!([ada, bob].map(|who| village.inventory(who)), ["bread 2, coin 24, scrap 2", "bread 2, coin 20"]);
}

#[test]
fn a_file_serves_one_server_and_its_portal_is_shut() {
    let mut village = Village::new(Database::file());
    assert!(village.add_server().unwrap_err().to_string().contains("another server is using it"));
    let ada = village.newcomer("Ada");
    village.put("Ada", PORTAL);
    village.hears(ada, "The portal is shut");
}

#[test]
fn a_database_from_a_later_version_is_refused() {
    let mut village = Village::new(Database::postgres());
    village.database.server().query("INSERT INTO _sqlx_migrations VALUES (999, 'later', now(), true, '', 0)");
    assert!(village.add_server().unwrap_err().to_string().contains("a later version of Sconce"));
}

#[test]
fn a_ban_or_an_expulsion_that_no_rumour_told_of_still_takes_hold() {
    let mut village = Village::new(Database::postgres());
    let [ada, bob] = ["Ada", "Bob"].map(|name| village.newcomer(name));
    village.say(ada, "/createguild Ferrymen", "You have founded");
    village.database.server().query("DELETE FROM guilds; UPDATE accounts SET ban = 'unheard' WHERE name = 'bob'");
    assert!(village.farewell(bob).contains("unheard"));
    village.until("she has no guild", |village| village.say(ada, "/guild hello", "guild").contains("not in a guild"));
}
