//! Aliases, files of commands, Lua, hints and help.

use sconce_game_tests::Layout;

use crate::sandbox::Sandbox;

#[test]
fn aliases_and_files_run_in_place_and_may_wait() {
    let sandbox = Sandbox::new();
    sandbox.write("home/mine.cfg", "\u{feff}// mine\r\nAlias Pause \"wait 3; echo paused\"\r\nexec theirs\r\n");
    sandbox.write("mod/theirs.cfg", "echo theirs");
    let run = sandbox.play("maps/yard.map --data mod", "exec mine; PAUSE; pause; echo done").succeeds();
    assert_eq!(run.stdout(), "theirs\npaused\npaused\ndone\n");
}

#[test]
fn nothing_can_run_for_ever() {
    let sandbox = Sandbox::new();
    sandbox.write("loop.cfg", "wait\nexec ./loop");
    let chain = |links: usize, calls: usize| -> String {
        let link = |n: usize| format!("alias a{n} \"{}\"\n", format!("a{};", n + 1).repeat(calls));
        (0..links).map(link).collect::<String>() + &format!("alias a{links} ''\na0")
    };
    for (script, saying) in [
        ("alias a b; alias b 'wait; a'; a", "a runs itself, and would never end: a > b > a"),
        ("exec loop", "loop.cfg runs itself"),
        (&chain(16, 1), "only 16 deep"),
        (&chain(15, 10), "a0 leads to over 250000 commands"),
    ] {
        sandbox.play("maps/yard.map", script).fails(1, &[saying]);
    }
    sandbox.play("maps/yard.map", &chain(15, 1)).succeeds();
}

#[test]
fn a_wrong_call_says_what_would_be_right() {
    let sandbox = Sandbox::new();
    for (line, saying) in [
        ("bind hyper quit", "`help keys` lists them"),
        ("bind escape quit", "cannot be bound"),
        ("bind x \"echo 'open\"", "never closes"),
        ("alias state quit", "already a command"),
        ("alias -jump quit", "already a command"),
        ("unalias absent", "no alias \"absent\""),
        ("toggle bloom", "two or more values"),
        ("toggle skill 1 9", "skill cannot be \"9\""),
        ("exec absent", "cannot read the script absent"),
        ("help xyzzy", "mentions \"xyzzy\""),
        ("save", "usage: save NAME"),
    ] {
        sandbox.play("maps/yard.map", line).fails(1, &["script.cfg:1: ", saying]);
    }
}

#[test]
fn toggle_steps_through_the_values_given_or_through_all() {
    let script = "toggle bloom 0 .5; bloom; toggle bloom 0 .5; bloom; toggle quality; quality; toggle quality; quality";
    assert_eq!(Sandbox::new().play("maps/yard.map", script).succeeds().stdout(), "0\n0.5\nhigh\nlow\n");
}

#[test]
fn lua_takes_the_rest_of_its_line_as_it_is() {
    let script = r#"wait; lua local s = "a;  b"; return s .. ' # ' .. 7 // 2
                    lua "return #'four'"; echo next"#;
    let run = Sandbox::new().play("maps/yard.map +lua return 1 - -2", script);
    assert_eq!(run.succeeds().stdout(), "3\na;  b # 3\n4\nnext\n");
}

#[test]
fn the_game_goes_on_after_lua_fails_and_the_status_tells_of_it() {
    let run = Sandbox::new().play("maps/yard.map", "lua error('\\27[2Joops')\nlua while true do end\necho alive");
    let run = run.fails(1, &["script.cfg:1: ", "oops", "script.cfg:2: ", "2 of the script's commands"]);
    assert!(run.stdout() == "alive\n" && !run.stderr().contains('\u{1b}'));
}

#[test]
fn the_hint_names_the_players_own_key() {
    let sandbox = Sandbox::new();
    let level = Layout::field().box_entity("func_button", &[("hint", "ring")], [40.0, -16.0, 0.0], [48.0, 16.0, 64.0]);
    sandbox.write("maps/bell.map", level.text());
    let script = "wait 2; state; alias grab +use; bind mouse2 grab; state; unbind mouse2; unbind e; state
                  setang 0 180; wait 2; state";
    let states = sandbox.play("maps/bell.map", script).succeeds().json();
    assert_eq!(
        states.iter().map(|state| state["hint"].as_str()).collect::<Vec<_>>(),
        [Some("Press E to ring"), Some("Press Right mouse to ring"), Some("Bind a key to +use to ring"), None]
    );
    let bound = sandbox.run("maps/bell.map --headless +bind f +use +wait 2 +save s +state").succeeds().json();
    assert_eq!(bound[0]["hint"], "Press F to ring");
    assert_eq!(sandbox.run("--headless +load s +state").succeeds().json(), bound);
}

#[test]
fn help_describes_one_thing_or_all_that_mention_a_word() {
    let run = Sandbox::new().play("maps/yard.map", "help FIRE; help cheat").succeeds();
    let names: Vec<_> = run.stdout().lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["fire", "setpos", "noclip", "cheats"]);
}

#[test]
fn names_are_found_in_the_game_folder_of_a_level_that_was_opened_by_path() {
    let sandbox = Sandbox::new();
    ["one", "two"].iter().for_each(|name| sandbox.write(&format!("mine/maps/{name}.map"), Layout::field().text()));
    sandbox.write("mine/own.cfg", "state");
    let run = sandbox.play("mine/maps/one.map", "wait; map two; save s; load s; exec own").succeeds();
    assert_eq!(run.json()[0]["map"], "two");
}
