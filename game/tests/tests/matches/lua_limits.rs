//! Scripts that are wrong, greedy or nosy.

use sconce_game_tests::{Layout, Match, logged};
use sconce_shared::ServerGame;

use crate::lua::scripted;
use crate::movers::was_fired;

/// The one error of an entity's script whose third line is `code`. The game and the level's script go on.
fn error_of(code: &str) -> String {
    let level = scripted(&format!("-- It is wrong.\nfunction OnEntityThink(it)\n{code}\nend"));
    let mut game = Match::on(&level.script("function OnLevelThink() state.ticks = (state.ticks or 0) + 1 end"));
    game.run_seconds(0.5);
    game.lua("state.ticks = 0");
    game.fire("seen", 0.5);
    assert!(was_fired(&game, "seen") && game.lua("state.ticks") == "20", "{code}");
    let [error] = logged().try_into().unwrap_or_else(|log| panic!("{code}: {log:?}"));
    error
}

#[test]
fn an_error_names_its_file_and_line_and_stops_only_its_script() {
    for (code, cause) in [
        ("local = 1", "Expected identifier"),
        ("nothing.here = 1", "attempt to index nil"),
        ("error('out of cheese')", "out of cheese"),
        ("error({})", ""),
        ("error('\\27[2J')", "[2J"),
        ("it:Levitate()", "Levitate"),
        ("it:SetHealth('much')", "number"),
        ("it:SetHealth(0 / 0)", "out of range"),
        ("it:SetOrigin(vector.one / 0)", ""),
        ("it.SetHealth(1)", ""),
        ("it.mood = 'glum'", "state[entity]"),
        ("Spawn('misc_yak')", "there is no class misc_yak"),
        ("Players()[1]:Remove()", "a player cannot be removed"),
        ("SetTimer(1, function() end)", "the name of a global function"),
        ("SetTimer(1, 'OnEntityThink', print)", "cannot keep a function"),
        ("string.rep()", "rep"),
    ] {
        let error = error_of(code);
        assert!(error.starts_with("scripts/it.lua:3: ") && error.contains(cause), "{code}: {error}");
        assert!(!error.contains(char::is_control), "{error:?}");
    }
}

#[test]
fn an_endless_loop_is_stopped_even_inside_pcall() {
    for code in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "local function again() xpcall(again, again) again() end again()",
        "pcall(function() while true do end end) it:SetHealth(1)",
        "for _ in setmetatable({}, { __iter = function() return function() return 1 end end }) do end",
        "string.find(string.rep('a', 60), string.rep('a*', 30) .. 'b')",
        "local text = string.rep('a', 1e6) while true do text:find('b', 1, true) end",
        "local list = table.create(1e5, 0) while true do table.insert(list, 1, 0) table.remove(list, 1) end",
        "string.find(string.rep('a', 2e6), string.rep('a', 1e6) .. 'b', 1, true)",
        "rawlen = function() return 0 end local list = table.create(1e5, 0) while true do table.find(list, 1) end",
        "local digits = string.rep('1', 1e6) while true do tonumber(digits) end",
        "while true do Players()[1]:SetHealth(0) end",
        "while true do FindInRadius(vector.zero, 1) end",
    ] {
        let error = error_of(code);
        assert!(error.starts_with("scripts/it.lua:3: ") && error.contains("ran too long"), "{code}: {error}");
    }
}

#[test]
fn a_memory_hog_is_stopped_even_inside_pcall() {
    for code in [
        "local text = 'x' while true do text ..= text end",
        "while true do pcall(string.rep, 'x', 2e7) end",
        "pcall(function() local all = {} while true do all[#all + 1] = table.create(1000) end end)",
        "state[#state + 1] = table.create(1e5, 1)",
    ] {
        let error = error_of(code);
        assert!(error.starts_with("scripts/it.lua:") && error.contains("memory"), "{code}: {error}");
    }
}

#[test]
fn a_script_has_no_files_clock_or_other_code() {
    let mut game = Match::on(&Layout::field());
    for name in ["io", "os", "require", "loadstring", "load", "dofile", "package", "debug", "getfenv", "gcinfo"] {
        assert_eq!(game.lua(name), "nil");
    }
    let level = Layout::field().entity("info_notnull", &[("script", "../../secret.lua")]);
    assert!(matches!(&Match::on(&level).problems()[..], [problem] if problem.starts_with("../../secret.lua: ")));
}

#[test]
fn a_stale_handle_is_an_error_and_never_another_entity() {
    let mut game = Match::on(&Layout::field().script("-- Nothing."));
    game.lua("state.old = Spawn('info_null') state.old:Remove() state.heir = Spawn('info_null')");
    for _ in 0..2 {
        assert_eq!(game.lua("state.old:IsValid(), state.old == state.heir, state.heir:IsValid()"), "false false true");
        let error = game.server.command("lua", &["state.old:SetHealth(1)"]).unwrap_err().to_string();
        assert!(error.contains("has been removed"), "{error}");
        let save = game.server.save().unwrap();
        game.load(&save).unwrap();
    }
}

#[test]
fn a_script_may_remove_its_own_entity_in_any_hook() {
    for hook in ["Spawn", "Think", "Touch", "Use", "Damage", "Die", "Signal", "Output"] {
        let lua = format!("function OnEntitySpawn(it) it:SetHealth(1) end function OnEntity{hook}(it) it:Remove() end");
        let mut game = Match::on(
            &scripted(&lua).script(&lua.replace("it:Remove()", "if it:GetName() == 'it' then it:Remove() end")),
        );
        game.player(0).run("+use; +attack; +forward");
        game.lua("Fire('it', 'Hello')");
        game.run_seconds(0.5);
        assert_eq!((game.world().named("it").count(), logged()), (0, vec![]), "{hook}");
    }
}

#[test]
fn scripts_that_breed_entities_signals_or_timers_are_reined_in() {
    for lua in [
        "function OnEntitySpawn() Spawn('info_null') Spawn('info_null') end",
        "function OnLevelStart() Fire('!level') end function OnLevelSignal() Fire('!level') Fire('!level') end",
        "function OnLevelStart() SetTimer(0, 'OnLevelStart') SetTimer(0, 'OnLevelStart') end",
    ] {
        let mut game = Match::on(&scripted("").script(lua));
        game.run_seconds(1.0);
        game.fire("seen", 0.2);
        assert!(was_fired(&game, "seen") && logged().len() <= 2, "{lua}");
    }
}

#[test]
fn many_scripts_together_have_a_limit_too() {
    let busy = "function OnLevelThink() for _ = 1, 1.5e6 do end end";
    let level = (0..8)
        .map(|n| format!("{n}.lua"))
        .fold(Layout::field(), |level, file| level.entity("info_notnull", &[("script", &file)]).file(&file, busy));
    Match::on(&level).run_ticks(2);
    assert_eq!(logged().iter().filter(|line| line.contains("in all")).count(), 3);
}

#[test]
fn the_top_of_a_file_may_not_change_the_world() {
    let problems = Match::on(&Layout::field().script("\nSpawn('misc_crate')")).problems();
    assert!(
        matches!(&problems[..], [it] if it.starts_with("maps/test.lua:2: ") && it.contains("OnLevelStart")),
        "{problems:?}"
    );
}
