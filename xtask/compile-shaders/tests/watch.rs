//! `--watch`, on a few shaders in a scratch folder.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

const SHARED: &str = "const uint COUNT = 4u;\nstruct Lamp { float power; };\n";
const GAIN: &str = "const float GAIN = 2.0;\n";
const PASS: &str = "#version 460
#include \"lib/shared.glsl\"
#include \"lib/gain.glsl\"
layout(local_size_x = 8) in;
layout(binding = 0, r32f) uniform writeonly image2D light;
layout(binding = 1) uniform Block { Lamp lamp; };
layout(push_constant) uniform Constants { float bias; };
void main() { imageStore(light, ivec2(0), vec4(GAIN * lamp.power + bias)); }
";
const FILES: [(&str, &str); 4] = [
    ("lib/shared.glsl", SHARED),
    ("lib/gain.glsl", GAIN),
    ("a.comp", PASS),
    ("b.comp", "#version 460\nvoid main() {}\n"),
];

struct Watch {
    process: Child,
    lines: Receiver<String>,
    root: TempDir,
}

impl Watch {
    fn start() -> Self {
        let root = TempDir::new().unwrap();
        fs::create_dir_all(root.path().join("shaders/lib")).unwrap();
        FILES.iter().for_each(|(name, text)| fs::write(root.path().join("shaders").join(name), text).unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask-compile-shaders"));
        let mut process = command.arg("--watch").current_dir(&root).stderr(Stdio::piped()).spawn().unwrap();
        let (log, (sender, lines)) = (BufReader::new(process.stderr.take().unwrap()), mpsc::channel());
        thread::spawn(move || log.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let watch = Self { process, lines, root };
        watch.says("compiled 2 of 2");
        watch
    }

    #[track_caller]
    fn says(&self, words: &str) {
        while !self.lines.recv_timeout(Duration::from_secs(60)).expect(words).contains(words) {}
    }

    /// Saves as careful editors do, by renaming.
    fn save(&self, name: &str, text: &str) {
        let temporary = self.root.path().join("shaders/saving~");
        fs::write(&temporary, text).unwrap();
        fs::rename(temporary, self.root.path().join("shaders").join(name)).unwrap();
    }

    fn manifest(&self) -> String {
        fs::read_to_string(self.root.path().join("renderer/spirv/manifest.txt")).unwrap()
    }

    /// What the manifest has a new hash for, other than files.
    fn changed_since(&self, before: &str) -> Vec<String> {
        let now = self.manifest();
        let changed = now.lines().filter(|line| !before.contains(line)).map(|line| line.split_once(' ').unwrap().1);
        changed.filter(|item| !item.starts_with("file ")).map(str::to_owned).collect()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn a_mistake_is_placed_and_writes_nothing_and_its_mending_compiles_only_what_includes_it() {
    let watch = Watch::start();
    let before = watch.manifest();
    watch.save("lib/gain.glsl", "\nconst float GAIN = oops;\n");
    watch.says("shaders/lib/gain.glsl:2: error");
    assert_eq!(watch.manifest(), before);

    watch.save("lib/gain.glsl", &GAIN.replace("2.0", "3.0"));
    watch.says("compiled 1 of 2");
    assert_ne!(watch.manifest(), before);
    assert!(watch.changed_since(&before).is_empty());
}

#[test]
fn the_manifest_shows_every_change_to_what_rust_was_built_against() {
    let watch = Watch::start();
    for (name, text, from, to, item) in [
        ("lib/shared.glsl", SHARED, "4u", "5u", "constant COUNT"),
        ("lib/shared.glsl", SHARED, "float power", "int power", "struct Lamp"),
        ("a.comp", PASS, "size_x = 8", "size_x = 4", "interface of a"),
        ("a.comp", PASS, "size_x = 8", "size_x = 8, local_size_z = 2", "interface of a"),
        ("a.comp", PASS, "binding = 0", "binding = 2", "interface of a"),
        ("a.comp", PASS, "r32f", "rgba8", "interface of a"),
        ("a.comp", PASS, "float bias", "int bias", "interface of a"),
    ] {
        let before = watch.manifest();
        watch.save(name, &text.replace(from, to));
        watch.says("compiled 1 of 2");
        assert_eq!(watch.changed_since(&before), [item], "{to}");
        watch.save(name, text);
        watch.says("compiled 1 of 2");
    }
}
