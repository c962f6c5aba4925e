//! The classes as an FGD, the entity definitions that TrenchBroom and other editors read.

use glam::Vec3;
use sconce_formats::space::UNITS_PER_METRE;
use sconce_server::manual::{Form, Key, Kind, Manual, Port};

/// By how a class's name begins, so that an editor's view shows at a glance what is what.
const COLORS: [(&str, &str); 8] = [
    ("func_", "70 150 230"),
    ("info_", "80 200 90"),
    ("key_", "230 190 60"),
    ("light", "255 245 170"),
    ("misc_", "200 140 90"),
    ("path_", "150 110 220"),
    ("target_", "220 90 140"),
    ("trigger_", "240 140 30"),
];

const PLACED: &str = r#"
@BaseClass base(Entity) = Point
[
    angles(string) : "Its pitch, yaw and roll"
]
"#;

/// Of every class that a level can place.
pub fn write(manuals: &[&Manual]) -> String {
    let head = "// Sconce's entity classes, written by `sconce editor-setup`.";
    let classes: String = manuals.iter().filter_map(|manual| class(manual)).collect();
    format!("{head}\n\n@BaseClass = Entity\n{}{PLACED}{classes}", properties(&Manual::common()))
}

fn class(manual: &Manual) -> Option<String> {
    let head = match manual.form {
        Form::Brushes if manual.name == "worldspawn" => "@SolidClass".into(),
        Form::Brushes => "@SolidClass base(Entity)".into(),
        Form::Point { corners, model } => {
            let [min, max] = corners.map(|Vec3 { x, y, z }| format!("{x} {y} {z}"));
            format!("@PointClass base(Point) size({min}, {max}){}", shown_model(manual, model).unwrap_or_default())
        }
        _ => return None,
    };
    let color = COLORS.iter().find(|(start, _)| manual.name.starts_with(start));
    let color = color.map(|(_, color)| format!(" color({color})")).unwrap_or_default();
    // The format has no place for signals.
    let signals = manual.signals.iter().map(|Port { usage, help, .. }| format!("\n{usage}: {help}."));
    let heading = if manual.signals.is_empty() { "" } else { "\n\nSignals that it takes:" };
    let help = quoted(&format!("{}{heading}{}", manual.help, String::from_iter(signals)));
    Some(format!("\n{head}{color} = {} : {help}\n{}", manual.name, properties(manual)))
}

/// In TrenchBroom's expression language, where a key is a variable. It does not know that glTF is in metres.
fn shown_model(manual: &Manual, own: Option<&str>) -> Option<String> {
    let scale = "{{ scale -> scale, 1 }}";
    let is_gltf = r#"model[-4..-1] == ".glb" || model[-5..-1] == ".gltf""#;
    let unit = format!("{{{{ {is_gltf} -> {UNITS_PER_METRE}, 1 }}}}");
    let by_key = format!(r#"model -> {{ "path": model, "scale": {unit} * {scale} }}"#);
    let by_key = manual.keys.iter().any(|key| key.name == "model").then_some(by_key);
    let own = own.map(|file| format!(r#"{{ "path": {}, "scale": {UNITS_PER_METRE} * {scale} }}"#, quoted(file)));
    let cases = Vec::from_iter(by_key.into_iter().chain(own));
    (!cases.is_empty()).then(|| format!(" model({{{{ {} }}}})", cases.join(", ")))
}

fn properties(manual: &Manual) -> String {
    let outputs = manual.outputs.iter().map(|output| {
        let more = "Whom to tell, what, and after how many seconds: lamp1.TurnOn 0.5; lamp2.Dim(0.3)";
        format!("{}(string) : {} : : {}", output.name(), quoted(output.help), quoted(more))
    });
    let flags = manual.flags.iter().map(|flag| format!("{} : {} : 0", flag.bit, quoted(flag.help)));
    let flags = (!manual.flags.is_empty()).then(|| format!("spawnflags(flags){}", options(flags)));
    let lines = manual.keys.iter().map(property).chain(outputs).chain(flags);
    format!("[\n{}]\n", String::from_iter(lines.map(|line| format!("    {line}\n"))))
}

fn property(key: &Key) -> String {
    let choices = |words: &[&str]| options(words.iter().map(|word| format!("{0} : {0}", quoted(word))));
    let (kind, options) = match key.kind {
        Kind::Number | Kind::Amount => ("float", String::new()),
        Kind::Switch => ("choices", options([r#"0 : "No""#, r#"1 : "Yes""#].map(String::from))),
        Kind::Choice(words) => ("choices", choices(words)),
        Kind::Color => ("color1", String::new()),
        Kind::Name => ("target_source", String::new()),
        Kind::Target => ("target_destination", String::new()),
        _ => ("string", String::new()),
    };
    let default = if key.default.is_empty() { String::new() } else { format!(" : {}", quoted(&key.default)) };
    format!("{}({kind}) : {}{default}{options}", key.name, quoted(key.help))
}

fn options(lines: impl IntoIterator<Item = String>) -> String {
    format!(" =\n    [\n{}    ]", String::from_iter(lines.into_iter().map(|line| format!("        {line}\n"))))
}

/// The format has no escapes.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "'"))
}
