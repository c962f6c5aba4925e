//! A realm as real processes, which are killed and frozen.

use std::{collections::BTreeMap, thread, time::Duration};

use sconce_game_tests::Postgres;
use serde_json::{Value, json};

use crate::sandbox::{Live, Sandbox, eventually};

/// The yard, with a forge at its start, a portal beyond, and recipes that take no time and keep count of themselves.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let fixtures = r#"{ "classname" "realm_station" "name" "forge" "origin" "0 0 0" }
                      { "classname" "realm_portal" "name" "yard" "origin" "0 200 0" }"#;
    sandbox.write("maps/yard.map", sandbox.text("maps/yard.map") + fixtures);
    let recipe =
        "[ingot]\nstation = 'forge'\nskill = 'smithing'\nseconds = 0\ntakes = { ore = 2 }\nmakes = { ingot = 1 }";
    sandbox.write("realm/recipes.toml", recipe);
    sandbox
}

struct Shard {
    console: Live,
    address: String,
}

impl Shard {
    fn start(sandbox: &Sandbox, options: &str, log: &str) -> Self {
        let mut console = sandbox.start(&format!("serve {options} --mode realm --bind 127.0.0.1:0"), log);
        let address = console.answer("").rsplit(' ').next().unwrap().into();
        Self { console, address }
    }

    fn status(&mut self) -> Value {
        serde_json::from_str(&self.console.answer("realm")).unwrap()
    }

    fn guest(&self, sandbox: &Sandbox, log: &str) -> Guest {
        Guest { game: sandbox.start(&format!("--headless +connect {}", self.address), log), heard: Vec::new() }
    }
}

struct Guest {
    game: Live,
    heard: Vec<String>,
}

impl Guest {
    fn listen(&mut self) -> &[String] {
        let before = self.heard.len();
        self.heard.extend(serde_json::from_str::<Vec<String>>(&self.game.answer("wait 1; heard")).unwrap());
        &self.heard[before..]
    }

    /// Returns the next line that they are told.
    fn ask(&mut self, line: &str) -> String {
        self.listen();
        self.game.send(line);
        eventually(line, || self.listen().first().cloned())
    }

    fn enter(&mut self, verbs: [&str; 2], name: &str) {
        assert_eq!(self.ask(&format!("/{} {name} opensesame", verbs[0])), "You are logged in.");
        assert!(self.ask(&format!("/{} {name}", verbs[1])).starts_with("Welcome"));
    }

    fn inventory(&mut self) -> BTreeMap<String, usize> {
        self.game.send("/inventory");
        let page =
            |game: &mut Live| serde_json::from_str::<Value>(&game.answer("wait 1; panels")).unwrap()["page"].take();
        let mut page = eventually("it is shown", || Some(page(&mut self.game)).filter(|it| it["title"] == "Inventory"));
        let rows: Vec<(String, String)> = serde_json::from_value(page["rows"].take()).unwrap();
        rows.into_iter().map(|(item, count)| (item, count.parse().unwrap())).collect()
    }
}

/// `SCONCE_KILLS=100` makes it the whole trial.
fn survives_kills(postgres: Option<Postgres>) {
    const STOCK: usize = 100_000;
    let kills = std::env::var("SCONCE_KILLS").map_or(4, |kills| kills.parse().unwrap());
    let (sandbox, mut dice) = (sandbox(), fastrand::Rng::with_seed(10));
    let options = format!(
        "maps/yard.map --no-npcs {}",
        postgres.as_ref().map_or(String::new(), |it| format!("--db {}", it.url()))
    );
    // Of trades, and of each one's crafts: those that are known to be kept, and those that a kill kept from being confirmed.
    let (mut promised, mut unconfirmed) = ([0; 3], 0);
    for round in 0..=kills {
        let mut server = Shard::start(&sandbox, &options, "log");
        let mut guests = ["Ada", "Bob"].map(|name| server.guest(&sandbox, name));
        for (guest, (name, wealth)) in guests.iter_mut().zip([("Ada", "scrap"), ("Bob", "berry")]) {
            guest.enter(if round == 0 { ["register", "create"] } else { ["login", "play"] }, name);
            if round == 0 {
                server.console.send(&format!("realm give {name} {STOCK} ore; realm give {name} {STOCK} {wealth}"));
                eventually("they are given it", || guest.listen().iter().any(|it| it.contains(wealth)).then_some(()));
            }
        }
        let [ada, bob] = guests.each_mut().map(|guest| guest.inventory());
        let count = |bag: &BTreeMap<_, usize>, item: &str| bag.get(item).copied().unwrap_or(0);
        let kept = [count(&bob, "scrap"), count(&ada, "ingot"), count(&bob, "ingot")];
        let wholes = [
            count(&ada, "scrap") + kept[0],
            count(&bob, "berry") + 3 * kept[0],
            count(&ada, "ore") + 2 * kept[1],
            count(&bob, "ore") + 2 * kept[2],
        ];
        assert_eq!((wholes, count(&ada, "berry")), ([STOCK; 4], 3 * kept[0]), "after {round} kills");
        assert!(kept.iter().zip(promised).all(|(kept, promised)| *kept >= promised), "{kept:?} of {promised:?}");
        unconfirmed += kept.iter().sum::<usize>() - promised.iter().sum::<usize>();
        if round == kills {
            println!("{kills} kills, {kept:?} trades and crafts, {unconfirmed} of them kept but never confirmed");
            assert!(kept.iter().all(|&count| count > 0));
            break;
        }

        let steps: [&[(usize, &str)]; 4] = [
            &[(0, "/trade Bob")],
            &[(1, "/accept")],
            &[(0, "/offer 1 scrap"), (1, "/offer 3 berry")],
            &[(0, "/confirm; /craft ingot"), (1, "/confirm; /craft ingot")],
        ];
        for step in steps.repeat(dice.usize(2..=4)) {
            thread::sleep(Duration::from_millis(70));
            step.iter().for_each(|&(who, line)| guests[who].game.send(line));
        }
        // From before the last have arrived, until after they have been answered.
        thread::sleep(Duration::from_micros(dice.u64(..110_000)));
        drop(server);
        thread::sleep(Duration::from_millis(50));
        guests.iter_mut().for_each(|guest| _ = guest.listen());
        let told = |who: usize, words: &str| guests[who].heard.iter().filter(|line| line.starts_with(words)).count();
        let trades = told(0, "The trade is done").max(told(1, "The trade is done"));
        promised = [kept[0] + trades, kept[1] + told(0, "You make"), kept[2] + told(1, "You make")];
        // In place of waiting for the lease to lapse.
        postgres.iter().for_each(|postgres| drop(postgres.query("DELETE FROM servers")));
    }
}

#[test]
fn killing_a_server_on_sqlite_loses_and_doubles_nothing() {
    survives_kills(None);
}

#[test]
fn killing_a_server_on_postgres_loses_and_doubles_nothing() {
    survives_kills(Some(Postgres::start()));
}

#[cfg(unix)]
#[test]
fn a_character_is_never_live_on_two_servers_though_one_is_frozen_or_killed() {
    let (sandbox, postgres) = (sandbox(), Postgres::start());
    let options = format!("maps/yard.map --no-npcs --db {}", postgres.url());
    let [mut first, mut second] = ["first", "second"].map(|log| Shard::start(&sandbox, &options, log));
    let mut ada = first.guest(&sandbox, "ada");
    ada.enter(["register", "create"], "Ada");
    first.console.send("realm give Ada 7 ore; realm teleport Ada 0 200 30");
    eventually("she has crossed", || (second.status()["players"] == json!(["Ada"])).then_some(()));
    assert_eq!((first.status()["players"].take(), ada.inventory()["ore"]), (json!([]), 7));

    let take_over = |server: &Shard| {
        let mut again = server.guest(&sandbox, "again");
        assert!(again.ask("/login Ada opensesame").contains("logged in already"));
        thread::sleep(Duration::from_millis(8500));
        again.enter(["login", "play"], "Ada");
        again
    };
    crate::hosting::signal(&second.console.process, "-STOP");
    // These wait for it to wake.
    ada.game.send("/drop 7 ore");
    second.console.send("realm");
    let mut again = take_over(&first);
    assert_eq!(again.ask("/use bread"), "You use the bread.");
    crate::hosting::signal(&second.console.process, "-CONT");
    assert_eq!(serde_json::from_str::<Value>(&second.console.answer("")).unwrap()["players"], json!([]));
    sandbox.comes_to_say("second", "lost its lease");

    drop(first);
    let bag = take_over(&second).inventory();
    assert_eq!((bag["ore"], bag["bread"], postgres.query("SELECT count(*) FROM drops")), (7, 1, "0".into()));
}

#[test]
fn a_realm_runs_its_own_driver_which_ends_with_it_and_bots_make_their_own_accounts() {
    let sandbox = Sandbox::new();
    let mut server = Shard::start(&sandbox, "village +password hush", "log");
    eventually("it has a driver", || (server.status()["drivers"] == json!([21])).then_some(()));
    for _ in 0..2 {
        let bots = sandbox.run(&format!("bots {} --count 2 --seconds 0.3 --json --password hush", server.address));
        assert_eq!(bots.succeeds().json()[0]["connected"], 2);
        eventually("they have left", || (server.status()["players"] == json!([])).then_some(()));
    }
    let mut stranger = sandbox.command(&format!("npcs {} --password hush", server.address));
    crate::sandbox::Run::of(stranger.env("SCONCE_NPC_TOKEN", "a guess that is long enough"))
        .fails(1, &["not this realm's token"]);
    assert_eq!(sandbox.run("watch --once").succeeds().stdout(), "");

    let (mut system, parent) = (sysinfo::System::new(), sysinfo::Pid::from_u32(server.console.process.id()));
    let refresh = sysinfo::ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(sysinfo::ProcessesToUpdate::All, true, refresh);
    let driver = system.processes().values().find(|it| it.parent() == Some(parent)).unwrap().pid();
    drop(server);
    eventually("its driver has ended", || {
        system.refresh_processes_specifics(sysinfo::ProcessesToUpdate::All, true, refresh);
        system.process(driver).is_none_or(|it| it.status() == sysinfo::ProcessStatus::Zombie).then_some(())
    });
}

#[test]
fn a_database_that_cannot_be_used_is_named_without_its_password() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "These are somebody's notes, and no database. ".repeat(9));
    let serve = |db: &str| sandbox.run(&format!("serve village --mode realm --bind 127.0.0.1:0 --db {db}"));
    serve("notes.txt").fails(1, &["notes.txt", "not a database"]);
    assert!(sandbox.text("notes.txt").starts_with("These are"));
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    assert!(
        !serve(&format!("postgres://me:hunter2@127.0.0.1:{port}/world"))
            .fails(1, &["world on 127.0.0.1"])
            .stderr()
            .contains("hunter2")
    );
    serve("mysql://x").fails(1, &["postgres://"]);
    sandbox.run("watch --once").fails(1, &["realm.sqlite", "no such file"]);
}
