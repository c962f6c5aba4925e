//! Where `unsafe` may be written, and that it always gives its reason.

use std::{fs, path::Path};

use proc_macro2::{TokenStream, TokenTree};
use toml::{Table, Value};
use walkdir::WalkDir;

use crate::fixture;

/// Where `unsafe` may be: Vulkan, and the two sides of a module's boundary.
const UNSAFE_PLACES: [&str; 3] = ["renderer/src/gpu/", "runtime/src/modules/loader.rs", "game/module/src/export.rs"];
/// The crates that so cannot forbid it. The last place only has it in a macro.
const UNSAFE_MANIFESTS: [&str; 2] = ["renderer/Cargo.toml", "runtime/Cargo.toml"];

/// Every broken rule in the tree at `root`.
fn violations(root: &Path) -> Vec<String> {
    let manifest = |path: &Path| fs::read_to_string(path).unwrap().parse::<Table>().unwrap();
    let workspace = manifest(&root.join("Cargo.toml"));
    let entries = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        name != "target" && !name.starts_with('.') && !entry.path().join("CACHEDIR.TAG").exists()
    });
    let mut found = Vec::new();
    for path in entries.map(|entry| entry.unwrap().into_path()) {
        let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
        if name.ends_with(".rs") {
            found.extend(source_violations(&name, &fs::read_to_string(&path).unwrap()));
        } else if name.ends_with("/Cargo.toml") {
            let wanted = if UNSAFE_MANIFESTS.contains(&&*name) { "deny" } else { "forbid" };
            if unsafe_code_level(&manifest(&path), &workspace) != Some(wanted) {
                found.push(format!("{name}: does not {wanted} unsafe_code"));
            }
        }
    }
    found
}

fn unsafe_code_level<'a>(package: &'a Table, workspace: &'a Table) -> Option<&'a str> {
    let own = package.get("lints")?;
    let inherits = own.get("workspace") == Some(&Value::Boolean(true));
    let lints = if inherits { workspace.get("workspace")?.get("lints")? } else { own };
    lints.get("rust")?.get("unsafe_code")?.as_str()
}

fn source_violations(name: &str, source: &str) -> Vec<String> {
    let tokens = source.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
    let lines: Vec<_> = source.lines().map(str::trim).collect();
    let violation = |Use { line, is_promise }| {
        if !UNSAFE_PLACES.iter().any(|place| name.starts_with(place)) {
            Some(format!("{name}:{line}: unsafe outside its places"))
        } else if is_promise && !ends_with_reason(&lines[..line - 1]) {
            Some(format!("{name}:{line}: unsafe with no SAFETY: comment"))
        } else {
            None
        }
    };
    uses(tokens).into_iter().filter_map(violation).collect()
}

/// One `unsafe` keyword.
struct Use {
    line: usize,
    /// A block or an `impl` promises that conditions hold, where a function or a trait only states them.
    is_promise: bool,
}

fn uses(tokens: TokenStream) -> Vec<Use> {
    let mut found = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => found.extend(uses(group.stream())),
            TokenTree::Ident(word) if word == "unsafe" => {
                let is_promise = !matches!(tokens.peek(), Some(TokenTree::Ident(next)) if next != "impl");
                found.push(Use { line: word.span().start().line, is_promise });
            }
            _ => {}
        }
    }
    found
}

/// Whether the statement that is open at the end of `lines` has a `SAFETY:` comment.
fn ends_with_reason(lines: &[&str]) -> bool {
    let is_comment = |line: &str| line.starts_with("//");
    let in_statement = |line: &&&str| is_comment(line) || !(line.is_empty() || line.ends_with([';', '}']));
    lines.iter().rev().take_while(in_statement).any(|line| is_comment(line) && line.contains("SAFETY:"))
}

fn violations_with(path: &str, text: &str) -> Vec<String> {
    violations(fixture::tree(&[("Cargo.toml", "workspace.lints.rust.unsafe_code = 'forbid'"), (path, text)]).path())
}

#[test]
fn the_repository_keeps_the_rules_of_unsafe() {
    assert_eq!(violations(&fixture::repository()), [""; 0]);
}

#[test]
fn unsafe_outside_the_gpu_folder_is_caught_even_with_a_reason() {
    let found = violations_with("renderer/src/world.rs", "fn f() {\n// SAFETY: sound.\nunsafe { g() }\n}");
    assert_eq!(found, ["renderer/src/world.rs:3: unsafe outside its places"]);
}

#[test]
fn the_word_in_a_comment_or_a_string_is_not_code() {
    assert_eq!(violations_with("net/src/lib.rs", "// unsafe { }\nconst A: &str = \"unsafe { }\";"), [""; 0]);
}

#[test]
fn each_block_and_impl_needs_its_own_reason() {
    let source = "unsafe fn f() {
        // SAFETY: this covers one statement,
        // however it is wrapped.
        let a =
            unsafe { g() };
        let b = unsafe { g() };
    }
    unsafe impl Send for A {}";
    let expected = [6, 8].map(|line| format!("renderer/src/gpu/a.rs:{line}: unsafe with no SAFETY: comment"));
    assert_eq!(violations_with("renderer/src/gpu/a.rs", source), expected);
}

#[test]
fn a_crate_that_does_not_forbid_unsafe_is_caught() {
    assert_eq!(violations_with("net/Cargo.toml", "lints.workspace = true"), [""; 0]);
    for lax in ["", "lints.rust.unsafe_code = 'deny'"] {
        assert_eq!(violations_with("net/Cargo.toml", lax), ["net/Cargo.toml: does not forbid unsafe_code"]);
    }
    assert_eq!(violations_with(UNSAFE_MANIFESTS[0], ""), ["renderer/Cargo.toml: does not deny unsafe_code"]);
}
