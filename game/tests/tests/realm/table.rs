//! What each manager gives a player. Every test is run against both databases.

use sconce_scene::Frame;

use crate::village::*;

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test] fn $test() { super::$test(&mut super::Village::new(super::Database::file())) })*
        }
        mod postgres {
            $(#[test] fn $test() { super::$test(&mut super::Village::new(super::Database::postgres())) })*
        }
    };
}

on_both!(
    an_account_has_one_session_and_few_attempts,
    a_character_and_what_it_dropped_outlast_a_restart,
    chat_reaches_only_those_it_is_for,
    a_group_is_joined_by_invitation_and_shares_its_spoils,
    a_guild_has_ranks_and_can_be_disbanded,
    players_fight_only_in_a_duel_and_nobody_dies_of_it,
    a_trade_happens_whole_or_not_at_all,
    a_merchant_buys_and_sells,
    spells_take_time_and_mana_and_wear_off,
    ore_is_gathered_and_smelted_at_the_forge,
    the_dead_return_where_and_when_they_choose,
    everyone_has_the_same_weather,
    staff_keep_order_and_are_audited,
);

fn an_account_has_one_session_and_few_attempts(village: &mut Village) {
    let (ada, other) = (village.newcomer("Ada"), village.arrive(0));
    village.say(other, "hello", "Log in first");
    village.say(other, "/register ADA another one", "That name is taken");
    village.say(other, "/register bo short", "A name is 3 to 16");
    village.say(other, "/register bob short", "8 characters or more");
    village.say(other, "/login nobody whatever", "do not match");
    village.say(other, &format!("/login ada {PASSWORD}"), "logged in already");
    village.send(ada, "/logout");
    village.say(other, &format!("/LOGIN aDa {PASSWORD}"), "You are logged in");
    village.say(other, "/create Wren", "Welcome");
    village.leave(other);
    // Or staff who named the one would act on the other.
    let other = village.arrive(0);
    village.say(other, "/register wren another one", "That name is taken");
    village.say(other, "/register lark another one", "You are logged in");
    village.send(other, "/logout");
    village.say(other, "/register crow another one", "You are logged in");
    village.say(other, "/create Lark", "That name is taken");

    for _ in 0..5 {
        village.say(ada, "/login ada a wrong guess", "do not match");
    }
    village.say(ada, &format!("/login ada {PASSWORD}"), "Too many wrong passwords");
    (0..3).for_each(|_| drop(village.say(ada, "/login ada again", "Too many")));
    village.send(ada, "/login ada again");
    assert!(village.farewell(ada).contains("too many attempts"));
}

fn a_character_and_what_it_dropped_outlast_a_restart(village: &mut Village) {
    let ada = village.arrive(0);
    village.say(ada, &format!("/register ada {PASSWORD}"), "You are logged in");
    village.say(ada, "/create Ada blue 9 9 9", "add up to 15");
    village.say(ada, "/create Merchant", "That name is taken");
    village.say(ada, "/create Ada blue 8 4 3", "Welcome, Ada");
    village.put("Ada", VEIN);
    village.say(ada, "/gather", "You gather 2 ore");
    village.say(ada, "/drop 5 coins", "You drop 5 coin");
    village.say(ada, "/drop 99 coin", ", and you have");
    let place = village.origin(ada);

    village.restart();
    let (ada, bob) = (village.regular("Ada", 0), village.newcomer("Bob"));
    assert!(village.origin(ada).distance(place) < 1.0);
    assert_eq!(village.inventory(ada), "bread 2, coin 15, ore 2");
    assert_eq!(
        village.page(ada, "/stats"),
        ["might 8", "grace 4", "wits 3", "health 154 / 154", "mining 0 (3 practice)"]
    );
    assert_eq!(village.page(bob, "/who"), ["Ada village", "Bob village"]);
    let world = village.servers[0].world().unwrap();
    assert!(
        world.players().filter_map(|(id, _)| world.member(id)).any(|it| it.name == "Ada" && it.guise.skin == "blue")
    );

    village.say(bob, "/take", "nothing within reach");
    village.decree(0, "teleport Bob Ada");
    village.say(bob, "/take", "You pick up 5 coin");
    village.say(ada, "/take", "nothing within reach");
    village.restart();
    let bob = village.regular("Bob", 0);
    village.say(bob, "/take", "nothing within reach");
    assert_eq!(village.inventory(bob), "bread 2, coin 25");
}

fn chat_reaches_only_those_it_is_for(village: &mut Village) {
    let ([ada, bob, cat], stranger) = (["Ada", "Bob", "Cat"].map(|name| village.newcomer(name)), village.arrive(0));
    village.put("Cat", VEIN);
    village.say(ada, "near", "Ada: near");
    village.say(ada, "/tell cat secret'); DROP TABLE accounts; --", "You tell Cat: secret');");
    village.say(ada, "/tell nobody hello", "Nobody called nobody is playing");
    village.send(ada, "/shout far");
    village.hears(cat, "Ada tells you: secret'); DROP TABLE accounts; --");
    village.hears(cat, "Ada shouts: far");
    village.hears(bob, "Ada: near");
    village.hears(bob, "Ada shouts: far");
    assert!(
        !village.has_heard(cat, "near") && !village.has_heard(bob, "secret") && !village.has_heard(stranger, "Ada")
    );

    village.say(ada, "/shout again", "out of breath");
    village.run_seconds(5.0);
    village.say(bob, "/ignore ADA", "You ignore ADA");
    ["/shout ignored", "/tell Bob ignored", "ignored"].into_iter().for_each(|line| village.send(ada, line));
    village.say(ada, "/invite Bob", "Bob declines");
    village.say(bob, "/ignore ada", "You hear ada again");
    village.send(ada, "heeded");
    village.hears(bob, "Ada: heeded");
    assert!(!village.has_heard(bob, "ignored"));
}

fn a_group_is_joined_by_invitation_and_shares_its_spoils(village: &mut Village) {
    let [ada, bob, cat] = ["Ada", "Bob", "Cat"].map(|name| village.newcomer(name));
    village.say(ada, "/invite Cat", "You invite Cat");
    village.say(cat, "/decline", "You decline");
    village.hears(ada, "Cat declines to join a group");
    village.say(ada, "/invite Cat", "You invite Cat");
    village.run_seconds(30.0);
    village.hears(ada, "has expired");
    village.say(cat, "/accept", "You have no invitation");
    village.send(ada, "/invite Bob");
    village.say(bob, "/accept", "Bob joins the group");
    village.send(ada, "/group onward");
    village.hears(bob, "Ada (group): onward");
    assert!(!village.has_heard(cat, "onward"));

    let (prey, _) = village.npcs("Scuttler")[0];
    ["Ada", "Bob", "Cat"].into_iter().for_each(|name| village.put(name, &format!("{} {} 30", prey.x, prey.y)));
    village.say(ada, "/attack scuttler", "You hit Scuttler for");
    village.hears(bob, "The Scuttler is slain. You get 2 coin, 1 scrap");
    let inventories = [ada, bob, cat].map(|who| village.inventory(who));
    assert_eq!(inventories, ["bread 2, coin 22, scrap 1", "bread 2, coin 22, scrap 1", "bread 2, coin 20"]);
    assert!(village.npcs("Scuttler").iter().any(|(_, health)| *health <= 0));
    village.run_seconds(20.0);
    assert!(village.npcs("Scuttler").iter().all(|(_, health)| *health > 0));

    village.say(bob, "/leave", "Bob leaves the group");
    village.say(ada, "/group anyone", "You are not in a group");
}

fn a_guild_has_ranks_and_can_be_disbanded(village: &mut Village) {
    let [ada, bob, cat] = ["Ada", "Bob", "Cat"].map(|name| village.newcomer(name));
    village.say(ada, "/createguild Lamplighters' Rest", "You have founded Lamplighters' Rest");
    village.say(cat, "/createguild lamplighters'  rest", "There is a guild of that name");
    village.send(ada, "/guildinvite Bob");
    village.say(bob, "/accept", "Bob joins Lamplighters' Rest");
    village.say(bob, "/guildinvite Cat", "takes the rank of officer");
    village.say(bob, "/guild members only", "Bob (guild): members only");
    village.hears(ada, "Bob (guild): members only");
    village.send(ada, "/rank Bob officer");
    village.hears(bob, "Bob now has the rank of officer");
    village.send(bob, "/guildinvite Cat");
    village.say(cat, "/accept", "Cat joins");
    assert!(!village.has_heard(cat, "members only"));
    village.say(bob, "/expel Ada", "Nobody called Ada is below you");
    village.say(bob, "/disbandguild", "takes the rank of leader");
    village.say(ada, "/leaveguild", "A leader must hand over");

    village.restart();
    let [ada, bob, cat] = ["Ada", "Bob", "Cat"].map(|name| village.regular(name, 0));
    village.say(ada, "/rank Bob leader", "Bob now has the rank of leader");
    assert_eq!(village.page(cat, "/roster"), ["Ada officer", "Bob leader", "Cat member"]);
    village.send(ada, "/expel Cat");
    village.hears(cat, "Cat is put out");
    village.say(cat, "/guild hello", "You are not in a guild");
    village.send(bob, "/disbandguild");
    village.hears(ada, "is disbanded");
    village.say(ada, "/roster", "You are not in a guild");
}

fn players_fight_only_in_a_duel_and_nobody_dies_of_it(village: &mut Village) {
    let [ada, bob] = ["Ada", "Bob"].map(|name| village.newcomer(name));
    village.say(ada, "/attack Bob", "only by consent");
    village.say(ada, "/attack Merchant", "nothing like that to fight");
    village.decree(0, "give Ada sword");
    village.send(ada, "/duel Bob");
    village.say(bob, "/accept", "The duel with Ada begins");
    village.send(bob, "/attack");
    // Asking again and again gains no swing.
    (0..8).for_each(|_| ["/stop", "/attack"].into_iter().for_each(|line| village.send(ada, line)));
    let swings =
        village.guest(ada).heard.iter().filter(|it| it.starts_with("You hit") || it.starts_with("You miss")).count();
    assert!((3..=4).contains(&swings), "{swings}");
    village.hears(bob, "Ada wins the duel");
    village.run_seconds(3.0);
    assert_eq!(village.health(bob), 1);
    assert!(village.health(ada) < 100);
    village.say(bob, "/use bread", "You use the bread");
    assert!(village.health(bob) >= 26);
}

fn a_trade_happens_whole_or_not_at_all(village: &mut Village) {
    let [ada, bob] = ["Ada", "Bob"].map(|name| village.newcomer(name));
    let begin = |village: &mut Village| {
        village.send(ada, "/trade Bob");
        village.say(bob, "/accept", "You are trading with Ada");
        village.say(ada, "/offer 12 coin", "Ada offers 12 coin");
        village.say(bob, "/offer 2 bread", "Bob offers 2 bread");
        village.send(ada, "/confirm");
    };
    begin(village);
    village.say(bob, "/offer 3 bread", ", and you have");
    village.say(ada, "/drop 10 coin", "You drop");
    village.say(bob, "/confirm", "The trade is off");
    village.say(ada, "/take", "You pick up");

    begin(village);
    village.say(bob, "/offer 1 bread", "Bob offers 1 bread");
    village.send(bob, "/confirm");
    village.say(ada, "/confirm", "has just shrunk");
    let rows = village.panel(ada, "trade").unwrap().rows;
    assert_eq!(
        Vec::from_iter(rows.iter().map(|it| it.join(" "))),
        ["Ada offers ", "- coin 12", "Bob offers confirmed", "- bread 1"]
    );
    village.say(ada, "/cancel", "The trade is off");
    assert_eq!([ada, bob].map(|who| village.inventory(who)), ["bread 2, coin 20"; 2]);

    begin(village);
    village.say(bob, "/confirm", "The trade is done: you gave 2 bread, and got 12 coin");
    assert_eq!([ada, bob].map(|who| village.inventory(who)), ["bread 4, coin 8", "coin 32"]);
    assert!(village.panel(ada, "trade").is_none());
}

fn a_merchant_buys_and_sells(village: &mut Village) {
    let ada = village.newcomer("Ada");
    village.put("Ada", VEIN);
    village.say(ada, "/buy bread", "There is no merchant near");
    village.put("Ada", STALL);
    assert!(village.page(ada, "/shop").contains(&"knife: damage 3 16".into()));
    village.say(ada, "/buy sword", "That takes 60 coin");
    village.say(ada, "/buy ore", "does not deal in ore");
    village.say(ada, "/buy 1000000000 sword", "That is too many");
    village.say(ada, "/buy -1 knife", "Usage: /buy");
    village.say(ada, "/buy knife", "You buy 1 knife for 16 coin");
    village.say(ada, "/sell 2 bread", "You sell 2 bread for 4 coin");
    assert_eq!(village.inventory(ada), "coin 8, knife 1");
}

fn lights_near_the_eye(frame: &Frame) -> usize {
    frame.effects.iter().filter(|it| it.light.length() > 1.0 && it.from.distance(frame.camera.position) < 3.0).count()
}

fn spells_take_time_and_mana_and_wear_off(village: &mut Village) {
    let [ada, bob] = ["Ada", "Bob"].map(|name| village.newcomer(name));
    village.say(ada, "/cast light", "You begin casting light");
    village.say(ada, "/cast ward", "You are busy casting light");
    village.put("Ada", SQUARE);
    village.hears(ada, "You have left off casting light");
    village.put("Bob", SQUARE);
    assert_eq!(lights_near_the_eye(&village.guest(ada).player.frame()), 0);
    village.say(ada, "/cast light", "You cast light");
    village.run_seconds(1.0);
    assert_eq!([ada, bob].map(|who| lights_near_the_eye(&village.guest(who).player.frame())), [1, 1]);

    village.say(ada, "/cast ward", "You cast ward");
    village.say(ada, "/cast mend", "You cast mend");
    village.say(ada, "/cast mend", "That takes 15 mana");
    village.run_seconds(20.0);
    village.hears(ada, "Your ward wears off");
    village.say(ada, "/cast dart", "nothing like that to fight");
    village.put("Ada", MEADOW);
    village.say(ada, "/cast dart", "You hit Scuttler for 13");
}

fn ore_is_gathered_and_smelted_at_the_forge(village: &mut Village) {
    let ada = village.newcomer("Ada");
    village.say(ada, "/gather", "nothing to gather");
    village.put("Ada", VEIN);
    village.guest(ada).player.run("setang 15 90; +use");
    village.hears(ada, "You gather 2 ore");
    village.say(ada, "/gather", "nothing to gather");
    village.run_seconds(30.0);
    village.say(ada, "/gather", "You gather 2 ore");
    village.say(ada, "/craft ingot", "That is made at a forge");
    village.put("Ada", FORGE);
    village.say(ada, "/craft sword", "That takes smithing 1");
    village.say(ada, "/craft ingot", "You make 1 ingot");
    village.say(ada, "/craft ingot", "Your smithing is now 1");
    village.say(ada, "/craft ingot", "That takes 2 ore");
    assert_eq!(village.inventory(ada), "bread 2, coin 20, ingot 2");
}

fn the_dead_return_where_and_when_they_choose(village: &mut Village) {
    let ada = village.newcomer("Ada");
    village.add_driver();
    village.put("Ada", SHRINE);
    village.say(ada, "/home", "Your home is now the orchard");
    village.say(ada, "/return", "You are alive");
    let die = |village: &mut Village| {
        village.put("Ada", LAIR);
        village.until("the stoker has killed her", |village| village.health(ada) <= 0);
    };
    die(village);
    village.say(ada, "/cast mend", "The dead cannot");
    village.say(ada, "/return green", "You will return in 5 seconds");
    village.run_seconds(3.0);
    assert!(village.health(ada) <= 0);
    village.run_seconds(2.0);
    assert!(village.health(ada) == 100 && village.origin(ada).truncate().distance(glam::dvec2(-200.0, 250.0)) < 1.0);

    die(village);
    village.run_seconds(61.0);
    assert!(village.health(ada) == 100 && village.origin(ada).y < -1200.0);
}

fn everyone_has_the_same_weather(village: &mut Village) {
    let [ada, bob] = ["Ada", "Bob"].map(|name| village.newcomer(name));
    let look = |village: &mut Village, hour: u32, sky: &str| {
        village.decree(0, &format!("hour {hour}"));
        village.decree(0, &format!("weather {sky}"));
        village.run_seconds(4.5);
        let [hers, his] = [ada, bob].map(|who| village.guest(who).player.frame());
        let sun = |frame: &Frame| frame.sky.atmosphere.unwrap().to_sun;
        assert!(sun(&hers).distance(sun(&his)) < 0.002 && hers.fog == his.fog);
        (sun(&hers).y, hers.fog.is_some(), hers.effects.len())
    };
    let (noon, night, rain) = (look(village, 12, "clear"), look(village, 0, "fog"), look(village, 12, "storm"));
    assert!(
        noon.0 > 0.5 && !noon.1 && night.0 < -0.5 && night.1 && rain.2 > noon.2 + 300,
        "{noon:?} {night:?} {rain:?}"
    );
    village.say(ada, "/time", "the weather is storm");

    let is_struck =
        |village: &mut Village, who| village.guest(who).player.frame().effects.iter().any(|it| it.light.z > 100.0);
    village.until("lightning strikes", |village| is_struck(village, ada));
    village.tick();
    assert!(is_struck(village, bob));
}

fn staff_keep_order_and_are_audited(village: &mut Village) {
    let [ada, bob, cat] = ["Ada", "Bob", "Cat"].map(|name| village.newcomer(name));
    village.say(ada, "/give Ada 5 sword", "That is for admins");
    village.decree(0, "role Ada admin");
    village.hears(ada, "You now have the role of admin");
    village.say(ada, "/role Bob admin", "Only the server's console");
    village.say(ada, "/role Bob moderator", "You gave Bob the role of moderator");
    village.say(bob, "/kick Ada", "only for those of a lower role");
    village.say(bob, "/ban Cat", "That is for admins");
    village.say(ada, "/give Cat 3 ore", "You gave Cat 3 ore");
    village.say(ada, "/teleport Cat 1 nan 3", "That is not a place");
    village.say(ada, &format!("/teleport Cat {FORGE}"), "You moved Cat");
    assert!(village.origin(cat).y > 400.0);
    village.say(bob, "/mute Cat 5", "You muted Cat");
    village.say(bob, "/kick Cat noise", "You kicked Cat");
    assert!(village.farewell(cat).contains("you were kicked: noise"));

    let cat = village.regular("Cat", 0);
    assert_eq!(village.inventory(cat), "bread 2, coin 20, ore 3");
    village.say(cat, "/shout again", "You are muted");
    village.say(ada, "/ban cat it's 100% 'noise'", "You banned cat");
    assert!(village.farewell(cat).contains("banned"));
    let cat = village.arrive(0);
    village.say(cat, &format!("/login cat {PASSWORD}"), "That account is banned: it's 100% 'noise'");
    village.say(ada, "/unban cat", "You unbanned cat");
    village.say(cat, &format!("/login cat {PASSWORD}"), "You are logged in");

    let audit = village.page(bob, "/audit");
    assert_eq!(audit.len(), 8);
    for deed in ["(console) gave Ada the role of admin", "ada gave Cat 3 ore", "bob kicked Cat: noise", "ada moved Cat"]
    {
        assert!(audit.iter().any(|row| row.starts_with(deed)), "{deed} is not in {audit:?}");
    }
}
