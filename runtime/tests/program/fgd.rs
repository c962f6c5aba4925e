//! A reader of FGD files. It panics at anything that TrenchBroom would refuse or warn of.

use std::collections::{BTreeMap, VecDeque};

#[derive(Clone, Debug, Default)]
pub struct Class {
    /// Such as `@PointClass`.
    pub kind: String,
    /// What is in the brackets of `size`, `model` and the like, with a space between its tokens.
    pub header: BTreeMap<String, String>,
    pub help: String,
    /// With those that it inherits, as `flags` is.
    pub keys: BTreeMap<String, Key>,
    pub flags: BTreeMap<u32, String>,
}

#[derive(Clone, Debug, Default)]
pub struct Key {
    pub kind: String,
    pub default: Option<String>,
    pub choices: Vec<String>,
}

/// Its classes, by name.
pub fn parse(text: &str) -> BTreeMap<String, Class> {
    let (mut tokens, mut classes) = (Tokens::of(text), BTreeMap::<String, Class>::new());
    while !tokens.0.is_empty() {
        let (name, mut class) = tokens.class();
        if let Some(base) = class.header.get("base") {
            class.keys = classes[base].keys.clone().into_iter().chain(class.keys).collect();
            class.flags = classes[base].flags.clone().into_iter().chain(class.flags).collect();
        }
        assert!(classes.insert(name.clone(), class).is_none(), "{name} is defined twice");
    }
    classes
}

struct Tokens<'a>(VecDeque<&'a str>);

impl<'a> Tokens<'a> {
    fn of(mut text: &'a str) -> Self {
        let is_mark = |letter| "()[]:,=".contains(letter);
        let mut tokens = VecDeque::new();
        while let Some(first) = text.chars().next() {
            let length = match first {
                '"' => text[1..].find('"').expect("a string should end") + 2,
                _ if text.starts_with("//") => text.find('\n').unwrap(),
                _ if is_mark(first) || first.is_whitespace() => 1,
                _ => text.find(|letter: char| is_mark(letter) || letter.is_whitespace()).unwrap(),
            };
            let (token, rest) = text.split_at(length);
            tokens.extend((!first.is_whitespace() && !token.starts_with("//")).then_some(token));
            text = rest;
        }
        Self(tokens)
    }

    fn any(&mut self) -> &'a str {
        self.0.pop_front().expect("the file ends too soon")
    }

    fn skips(&mut self, mark: &str) -> bool {
        self.0.front() == Some(&mark) && self.0.pop_front().is_some()
    }

    fn expect(&mut self, marks: &[&str]) {
        marks.iter().for_each(|mark| assert_eq!(self.any(), *mark));
    }

    fn word(&mut self) -> String {
        let word = self.any();
        assert!(word.chars().all(|letter| letter.is_ascii_alphanumeric() || "_@".contains(letter)), "{word}");
        word.into()
    }

    fn string(&mut self) -> String {
        let token = self.any();
        assert!(token.starts_with('"') && !token.contains('\\'), "{token}");
        token.trim_matches('"').into()
    }

    fn class(&mut self) -> (String, Class) {
        let mut class = Class { kind: self.word(), ..Class::default() };
        while !self.skips("=") {
            let name = self.word();
            match (class.kind.as_str(), name.as_str()) {
                ("@BaseClass" | "@SolidClass" | "@PointClass", "base" | "color")
                | ("@PointClass", "size" | "model") => {}
                unknown => panic!("{unknown:?}"),
            }
            self.expect(&["("]);
            let inside = Vec::from_iter(std::iter::from_fn(|| Some(self.any()).filter(|&token| token != ")")));
            assert!(class.header.insert(name, inside.join(" ")).is_none());
        }
        let name = self.word();
        if self.skips(":") {
            class.help = self.string();
        }
        self.expect(&["["]);
        while !self.skips("]") {
            let key_name = self.word();
            self.expect(&["("]);
            let mut key = Key { kind: self.word(), ..Key::default() };
            self.expect(&[")"]);
            if key.kind == "flags" {
                class.flags = self.flags()
            } else {
                self.details(&mut key)
            }
            assert!(class.keys.insert(key_name.clone(), key).is_none(), "{name} has {key_name} twice");
        }
        (name, class)
    }

    /// A description, a default and a longer description. The later ones may be left out, and the default left empty.
    fn details(&mut self, key: &mut Key) {
        self.expect(&[":"]);
        self.string();
        if self.skips(":") && self.0[0] != ":" {
            key.default = Some(self.string());
        }
        if self.skips(":") {
            self.string();
        }
        if key.kind == "float" {
            key.default.iter().for_each(|default| assert!(default.parse::<f32>().is_ok(), "{default}"));
        } else if key.kind == "choices" {
            self.expect(&["=", "["]);
            while !self.skips("]") {
                key.choices.push(self.any().trim_matches('"').into());
                self.expect(&[":"]);
                self.string();
            }
        }
    }

    fn flags(&mut self) -> BTreeMap<u32, String> {
        let mut flags = BTreeMap::new();
        self.expect(&["=", "["]);
        while !self.skips("]") {
            let bit: u32 = self.word().parse().unwrap();
            self.expect(&[":"]);
            assert!(bit.is_power_of_two() && bit < 1 << 24 && flags.insert(bit, self.string()).is_none(), "{bit}");
            self.expect(&[":", "0"]);
        }
        flags
    }
}
