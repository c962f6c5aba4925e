//! What scripts can do.

use std::collections::BTreeSet;

use glam::Vec3;
use sconce_game_tests::{Layout, Match, assert_near, logged};
use sconce_server::LUA_DEFINITIONS;
use sconce_shared::ServerGame;
use sconce_shared::message::Change;

use crate::movement::after;
use crate::movers::{was_fired, with_witness};
use crate::targets::{cues, overheard};

/// A panel named `it`, 40 units ahead, whose script is `scripts/it.lua`.
pub fn scripted(lua: &str) -> Layout {
    let keys = [("targetname", "it"), ("script", "Scripts\\It"), ("OnSolved", "seen.Open")];
    let keys = &keys[..if lua.contains("Solved") { 3 } else { 2 }];
    let level = with_witness(Layout::field(), "seen").file("scripts/it.lua", lua);
    level.box_entity("func_wall", keys, [40.0, -64.0, 0.0], [48.0, 64.0, 128.0])
}

#[test]
fn an_entity_takes_health_and_a_model_from_its_script_or_from_the_levels() {
    let lua = r#"function OnEntitySpawn(entity)
    entity:SetHealth(100)
    entity:SetModel("models/custom.iqm")
end
function OnEntityThink(entity) end
"#;
    let own = Layout::field().entity("info_notnull", &[("targetname", "it"), ("script", "it.lua")]).file("it.lua", lua);
    let as_saved_on_windows = format!("\u{feff}{}", lua.replace('\n', "\r\n"));
    let of_level = Layout::field().entity("info_notnull", &[("targetname", "it")]).script(&as_saved_on_windows);
    for level in [own, of_level] {
        let mut game = after(&level, "+forward", 1.0);
        assert_eq!(game.lua("Find('it'):GetHealth(), Find('it'):GetModel()"), "100 models/custom.iqm");
        assert!(game.player(0).feet().x > 250.0 && game.problems().is_empty());
    }
}

#[test]
fn a_script_hears_of_touch_use_damage_death_and_signals() {
    let mut game = Match::on(&scripted(
        r#"
        local function note(...) if state[#state] ~= table.concat({ ... }, ":") then table.insert(state, table.concat({ ... }, ":")) end end
        function OnEntitySpawn(it) it:SetHealth(40) end
        function OnEntityUse(it, player) note("use", player:GetClass()) end
        function OnEntityDamage(it, amount) note("damage", amount) return amount * 3 end
        function OnEntityDie(it, attacker) note("die", attacker:GetClass()) end
        function OnEntityTouch(it, player) note("touch", it:GetName()) end
        function OnEntitySignal(it, name, argument) note(name, argument) print(table.concat(state, " ")) it:Emit("OnSolved") end
        "#,
    ));
    for script in ["+use", "+attack", "+forward"] {
        game.player(0).run(script);
        game.run_seconds(0.5);
    }
    game.fire("it Riddle 7", 0.2);
    assert_eq!(logged(), ["use:player damage:15 die:player touch:it riddle:7"]);
    assert!(was_fired(&game, "seen"));
}

#[test]
fn an_entity_thinks_each_tick_or_as_often_as_it_asks() {
    let mut game = Match::on(&scripted("function OnEntityThink(it) it:SetHealth(it:GetHealth() + 1) end"));
    for (interval, thinks) in [("", "40"), ("it:SetThinkInterval(0.25)", "4"), ("it:SetThinkInterval(nil)", "0")] {
        game.lua(&format!("local it = Find('it') it:SetHealth(0) {interval}"));
        game.run_seconds(1.0);
        assert_eq!(game.lua("Find('it'):GetHealth()"), thinks);
    }
}

#[test]
fn scripts_find_spawn_move_trace_and_remove() {
    let mut game = Match::on(&scripted(""));
    game.lua("box = Spawn('misc_crate', { origin = vector.create(0, 200, 100), targetname = 'box' })");
    game.lua("Find('it'):MoveTo(vector.create(100, 0, 0), 2)");
    game.run_seconds(1.0);
    assert_near!(game.stance("it").origin.x, 50);
    game.run_seconds(2.0);
    for (code, answer) in [
        ("box == Find('BOX'), #FindAll('box'), #FindByClass('misc_crate'), Find('nothing')", "true 1 1 nil"),
        ("#FindInRadius(vector.create(0, 200, 0), 50), math.round(box:GetOrigin().z)", "1 16"),
        (
            "box:GetKey('TargetName'), box:GetKey('other'), box:IsPlayer(), Players()[1]:IsPlayer()",
            "box nil false true",
        ),
        ("Trace(vector.create(0, 100, 16), vector.create(0, 900, 16)).entity == box", "true"),
        ("Trace(vector.create(0, 100, 16), vector.create(0, 900, 16), box).hit", "false"),
        ("Trace(vector.create(0, 100, 16), vector.create(0, -900, 16)).entity:GetClass()", "player"),
        (
            "local hit = Trace(Players()[1]:GetCenter(), vector.create(900, 0, 28)) return hit.entity:GetName(), math.round(hit.position.x), hit.normal.x",
            "it 140 -1",
        ),
        ("box:Remove() return box:IsValid(), Find('box')", "false nil"),
    ] {
        assert_eq!(game.lua(code), answer, "{code}");
    }
    game.lua("local player = Players()[1] player:SetOrigin(vector.create(0, 500, 24)) player:SetAngles(vector.create(0, 90, 0))");
    game.run_seconds(0.5);
    assert_near!(game.player(0).feet().y, 500);
    assert_near!(game.player(0).pawn().angles().yaw_degrees(), 90);
}

#[test]
fn scripts_speak_play_sounds_show_effects_and_change_lights() {
    let mut game = Match::on(&Layout::field().point("light", [0.0, 0.0, 99.0], &[("targetname", "lamp")]));
    let shine = |game: &mut Match| game.player(0).frame().lights[0].intensity.x;
    let built = shine(&mut game);
    let changes = overheard(&mut game, |game| {
        game.lua("Find('lamp'):SetBrightness(3) Find('lamp'):PlaySound('hum') Message('Hello')");
        game.lua("Effect('Sparks', vector.one) Explode(vector.create(40, 0, 28), 50)");
        game.run_seconds(0.5);
    });
    assert_near!(shine(&mut game) / built, 3);
    assert_eq!((game.player(0).state()["message"].clone(), game.health()), ("Hello".into(), 70));
    let is_hum =
        |it: &Change| matches!(it, Change::Sound(sound, at) if sound.file == "sound/hum.wav" && *at == Vec3::Z * 99.0);
    assert!(changes.iter().any(is_hum));
    assert_eq!(Vec::from_iter(cues(changes).into_iter().map(|cue| cue.name)), ["sparks", "explosion"]);
    game.lua("ChangeLevel('*next')");
    assert_eq!(game.server.take_next_level().unwrap(), "next");
}

const COUNTER: &str = r#"
    state.rings = 0
    fleeting = "as written"
    function OnLevelStart()
        state.starts = (state.starts or 0) + 1
        state.loop = { owner = Find("seen"), at = vector.one }
        state.loop.again = state.loop
        state[Find("seen")] = "kept"
        SetTimer(1, "Ring", { by = 5 })
        CancelTimer(SetTimer(1, "Ring", { by = 100 }))
    end
    function Ring(step) state.rings += step.by SetTimer(1, "Ring", step) end
"#;

#[test]
fn only_state_and_timers_outlast_a_save_or_a_reload() {
    let level = with_witness(Layout::field(), "seen");
    let interruptions: [fn(&mut Match, Layout); 3] = [
        |game, _| drop(game.server.save().unwrap()),
        |game, _| {
            let save = game.server.save().unwrap();
            game.change_level("test");
            game.load(&save).unwrap();
        },
        |game, level| {
            game.replace_files(level.script(&format!("{COUNTER} -- edited")).files());
            game.server.reload_scripts().unwrap();
        },
    ];
    for interrupt in interruptions {
        let mut game = Match::on(&level.clone().script(COUNTER));
        game.run_seconds(1.5);
        game.lua("fleeting = 'changed'");
        interrupt(&mut game, level.clone());
        game.run_seconds(1.0);
        assert_eq!(game.lua("state.rings, state.starts, fleeting"), "10 1 as written");
        assert_eq!(game.lua("state[state.loop.again.again.owner], state.loop.at.z"), "kept 1");
    }
}

#[test]
fn a_reload_runs_the_new_text_and_a_broken_one_leaves_the_old_running() {
    let version = |text: &str| scripted(&format!("function OnEntityThink(it)\nit:SetHealth({text})\nend"));
    let mut game = Match::on(&version("1"));
    for (text, is_refused, health) in [("2", false, "2"), ("3 +", true, "2"), ("4", false, "4")] {
        game.replace_files(version(text).files());
        let outcome = game.server.reload_scripts();
        assert_eq!(outcome.is_err_and(|error| error.to_string().starts_with("scripts/it.lua:2:")), is_refused);
        game.lua("Find('it'):SetHealth(0)");
        game.run_ticks(2);
        assert_eq!(game.lua("Find('it'):GetHealth()"), health);
    }
}

#[test]
fn saving_does_not_stop_a_script_whose_file_is_half_edited() {
    let mut game = Match::on(&Layout::field().script("function OnLevelThink() state.at = Time() end"));
    game.replace_files(Layout::field().script("function OnLevel").files());
    game.server.save().unwrap();
    game.run_seconds(1.0);
    assert_eq!((game.lua("state.at == Time()"), logged()), ("true".into(), vec![]));
}

#[test]
fn timers_that_run_out_while_a_script_is_stopped_ring_once_it_is_mended() {
    let rings = "function OnLevelStart() SetTimer(0.5, 'Ring') end function Ring() print('rung') end";
    let mut game = Match::on(
        &Layout::field().script(&format!("{rings} function OnLevelThink() if Time() > 0.2 then error() end end")),
    );
    game.run_seconds(1.0);
    assert_eq!(logged().len(), 1);
    game.replace_files(Layout::field().script(rings).files());
    game.server.reload_scripts().unwrap();
    game.run_ticks(2);
    assert_eq!(logged(), ["rung"]);
}

#[test]
fn a_script_that_was_written_after_a_save_is_started_when_that_is_loaded() {
    let mut game = Match::on(&Layout::field());
    let save = game.server.save().unwrap();
    game.replace_files(Layout::field().script("function OnLevelStart() print('begun') end").files());
    game.load(&save).unwrap();
    assert_eq!(logged(), ["begun"]);
}

#[test]
fn a_script_that_is_written_while_its_level_runs_is_started() {
    let mut game = Match::on(&Layout::field());
    game.replace_files(Layout::field().script("function OnLevelStart() print('begun') end").files());
    (0..2).for_each(|_| game.server.reload_scripts().unwrap());
    assert_eq!(logged(), ["begun"]);
}

#[test]
fn random_numbers_are_the_games_and_no_seed_of_a_scripts_changes_them() {
    let draw =
        |prelude: &str| Match::on(&Layout::field()).lua(&format!("{prelude} return math.random(), math.random(1e9)"));
    assert_eq!(draw(""), draw("math.randomseed(99)"));
    assert_ne!(draw(""), draw("math.random()"));
}

#[test]
fn the_definitions_and_the_manual_name_all_that_a_script_can_call() {
    let declared = |prefix: &str| -> BTreeSet<_> {
        let names = LUA_DEFINITIONS.lines().filter_map(|line| line.strip_prefix(prefix)?.split(['(', ':']).next());
        names.collect()
    };
    let mut game = Match::on(&Layout::field());
    let manual = include_str!("../../../../docs/lua.md");
    for (table, prefix) in [("_G", "declare function "), ("getmetatable(Players()[1]).__index", "\tfunction ")] {
        let list = format!("local all = {{}} for name in {table} do table.insert(all, name:match('^%u.*')) end");
        let names = game.lua(&format!("{list} return table.concat(all, ' ')"));
        assert_eq!(names.split(' ').collect::<BTreeSet<_>>(), declared(prefix));
        declared(prefix).iter().for_each(|name| assert!(manual.contains(&format!("`{name}(")), "{name}"));
    }
    declared("declare On").iter().for_each(|name| assert!(manual.contains(&format!("`On{name}(")), "On{name}"));
}

#[test]
fn a_hook_in_the_wrong_letter_case_is_pointed_out() {
    let problems = Match::on(&Layout::field().script("\nfunction onLevelStart() end")).problems();
    assert_eq!(problems, ["maps/test.lua:2: onLevelStart would never be called: write OnLevelStart"]);
}

#[test]
fn tables_and_entities_are_printed_as_what_they_hold_and_are() {
    assert_eq!(Match::on(&scripted("")).lua("{ Find('it'), {}, 3 }"), "{1 = func_wall 'it', 2 = {...}, 3 = 3}");
}
