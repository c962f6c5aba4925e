//! What is remembered from one run to the next.

use sconce_game_tests::Layout;

use crate::sandbox::Sandbox;

const FILE: &str = "home/settings.cfg";

#[test]
fn variables_binds_and_aliases_are_remembered_and_options_are_not() {
    let sandbox = Sandbox::new();
    let script = "skill 2; mode COOP; toggle trace_signals; sensitivity 1.5; bloom 0; view normals
                  bind x 'echo \"a;b\"; hi'; unbind v; alias hi echo hello; alias gone quit; unalias gone";
    sandbox.play("maps/yard.map --quality low", script).succeeds();
    let asked = "skill; mode; trace_signals; sensitivity; bloom; view; quality; bind x; bind v; alias";
    assert_eq!(
        sandbox.play("maps/yard.map", asked).succeeds().stdout(),
        "2\ncoop\non\n1.5\n0\npicture\nmedium\nbind x 'echo \"a;b\"; hi'\nunbind v\nalias hi \"echo hello\"\n"
    );
    assert!(sandbox.text(FILE).contains("\nversion 1\n"));
}

#[test]
fn a_leading_set_counts_for_the_first_level_and_a_later_one_for_the_next_game() {
    let sandbox = Sandbox::new();
    let not_on_hard = [("targetname", "kindness"), ("spawnflags", "1024")];
    sandbox.write("maps/test.map", Layout::field().entity("info_notnull", &not_on_hard).text());
    let look = "+entities kindness";
    let run = sandbox.run(&format!("test --data . --headless +set skill 2 {look} +skill 0 {look} +map test {look}"));
    let counts: Vec<_> = run.succeeds().json().iter().map(|found| found.as_array().unwrap().len()).collect();
    assert_eq!(counts, [0, 0, 1]);
}

#[test]
fn a_change_keeps_the_rest_of_a_file_that_was_edited_by_hand() {
    let sandbox = Sandbox::new();
    let edited = "\u{feff}VERSION 1\r\n# mine\r\nSensitivity 9 // fast\r\nset bloom 7\r\nset later on\r\nSkill 0\r\n";
    sandbox.write(FILE, edited);
    let run = sandbox.play("maps/yard.map", "sensitivity; skill; bloom; sensitivity 4").succeeds();
    assert_eq!(run.stdout(), "9\n0\n0.04\n");
    assert!(run.stderr().contains("settings.cfg:4: ") && run.stderr().contains("settings.cfg:5: "), "{}", run.stderr());
    assert_eq!(sandbox.text(FILE), edited.replace("Sensitivity 9", "set sensitivity 4").replace('\u{feff}', ""));
}

#[test]
fn a_file_from_a_newer_version_is_read_and_never_written() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, "version 2\nset skill 0\n");
    let run = sandbox.play("maps/yard.map", "skill; skill 2; skill").succeeds();
    assert_eq!((run.stdout(), sandbox.text(FILE).as_str()), ("0\n2\n", "version 2\nset skill 0\n"));
    assert!(run.stderr().contains("newer Sconce"));
}

#[test]
fn a_file_of_rubbish_costs_a_few_warnings_and_is_kept() {
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(1);
    let rubbish: Vec<_> = (0..20_000).map(|_| random.u8(..)).collect();
    sandbox.write(FILE, &rubbish);
    let run = sandbox.play("maps/yard.map", "skill 2").succeeds();
    assert!(run.stderr().lines().count() < 10 && !run.stderr().contains('\u{1b}'), "{}", run.stderr());
    assert_eq!(std::fs::read(sandbox.path("home/settings.cfg.bak")).unwrap(), rubbish);
    assert_eq!(sandbox.play("maps/yard.map", "skill").succeeds().stdout(), "2\n");
}
