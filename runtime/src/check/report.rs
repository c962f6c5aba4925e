//! What was found in one file, as text and as JSON.

use std::{collections::BTreeMap, fmt, path::Path, time::Duration};

use anyhow::Result;
use sconce_formats::ModelFile;
use sconce_scene::Mesh;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::terminal;

/// What a file that loads holds, and what is wrong with it.
#[derive(Default, Serialize)]
pub struct Findings {
    kind: Option<&'static str>,
    contents: Map<String, Value>,
    pub problems: Vec<String>,
}

#[derive(Serialize)]
pub struct Report {
    file: String,
    ok: bool,
    /// Why it is refused.
    pub error: Option<String>,
    #[serde(flatten)]
    findings: Findings,
    load_ms: f64,
}

impl Findings {
    pub fn new(kind: &'static str, problems: Vec<String>) -> Self {
        Self { kind: Some(kind), contents: Map::new(), problems }
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.contents.insert(name.into(), value.into());
        self
    }

    pub fn of_model(ModelFile { model, facts, skins, .. }: &ModelFile) -> Self {
        let header = facts.iter().fold(Self::new("model", model.warnings.clone()), |findings, (name, text)| {
            findings.with(name, text.parse::<u64>().map_or_else(|_| text.as_str().into(), Value::from))
        });
        header
            .with("vertices", model.meshes.iter().map(|mesh| mesh.positions.len()).sum::<usize>())
            .with("triangles", model.meshes.iter().map(Mesh::triangle_count).sum::<usize>())
            .with("joints", model.skins.iter().map(|skin| skin.joints.len()).sum::<usize>())
            .with("textures", model.textures.len())
            .with("skins", skins.clone())
            .with("animations", Vec::from_iter(model.clips.iter().map(|clip| clip.name())))
    }

    /// The contents that are not empty, for people: each one's name and value.
    pub fn rows(&self) -> impl Iterator<Item = (String, String)> {
        let rows = self.contents.iter().map(|(name, value)| (name.replace('_', " "), in_words(value)));
        rows.filter(|(_, value)| !value.is_empty())
    }
}

/// How often each name comes.
pub fn tally<'a>(names: impl Iterator<Item = &'a str>) -> Value {
    let mut counts = BTreeMap::<_, usize>::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    Value::from_iter(counts)
}

fn in_words(value: &Value) -> String {
    match value {
        Value::String(text) => text.replace('\n', " "),
        Value::Array(items) => Vec::from_iter(items.iter().map(in_words)).join(", "),
        Value::Object(counts) => {
            Vec::from_iter(counts.iter().map(|(name, count)| format!("{count} {name}"))).join(", ")
        }
        other => other.to_string(),
    }
}

impl Report {
    pub fn new(file: &Path, outcome: Result<Findings>, took: Duration) -> Self {
        let error = outcome.as_ref().err().map(terminal::describe);
        let (file, load_ms) = (file.display().to_string(), took.as_micros() as f64 / 1000.0);
        Self { file, ok: error.is_none(), error, findings: outcome.unwrap_or_default(), load_ms }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, findings: findings @ Findings { kind, problems, .. }, load_ms, .. } = self;
        let Some(kind) = kind else { return write!(out, "{file}: refused") };
        let count = match problems.len() {
            0 => "no problems".into(),
            1 => "1 problem".into(),
            count => format!("{count} problems"),
        };
        write!(out, "{file}: {kind}, {count}, loaded in {load_ms:.0} ms")?;
        findings.rows().try_for_each(|(name, value)| write!(out, "\n  {name:18} {value}"))?;
        problems.iter().try_for_each(|problem| write!(out, "\n{problem}"))
    }
}
