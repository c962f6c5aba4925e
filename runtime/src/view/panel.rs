//! The controls and the facts, down the side of the window; and the keys that do the same.

use egui::{ComboBox, Grid, Key, Label, Panel, RichText, ScrollArea, Slider, Ui};
use sconce_formats::ModelFile;

use super::choices::{Choices, Mode, clip_label};

const WIDTH_POINTS: f32 = 300.0;
/// One frame of an MD2.
const SCRUB_STEP_SECONDS: f32 = 0.1;
const HELP: &str = "Drag to turn, right-drag to slide, scroll to zoom, F to frame.\n\
    1 to 4: mode. B: bones. S: skin. Up and down: animation. Left and right: time. Space: play. Esc: quit.";

pub fn show(ui: &mut Ui, title: &str, file: &ModelFile, facts: &[(String, String)], choices: &mut Choices) {
    let width = WIDTH_POINTS.min(ui.available_width() / 2.0);
    Panel::left("panel").exact_size(width).resizable(false).show(ui, |ui| {
        ScrollArea::vertical().show(ui, |ui| {
            ui.add_space(6.0);
            ui.add(Label::new(RichText::new(title).heading().strong()).wrap());
            ui.horizontal_wrapped(|ui| {
                Mode::ALL.into_iter().for_each(|(mode, name)| drop(ui.selectable_value(&mut choices.mode, mode, name)));
            });
            if file.model.skins.iter().any(|skin| !skin.joints.is_empty()) {
                ui.checkbox(&mut choices.skeleton, "Skeleton");
            }
            if !file.skins.is_empty() {
                skins(ui, file, choices);
            }
            if !file.model.clips.is_empty() {
                ui.separator();
                animation(ui, file, choices);
            }
            ui.separator();
            Grid::new("facts").num_columns(2).show(ui, |ui| {
                for (name, value) in facts {
                    ui.label(name);
                    ui.add(Label::new(RichText::new(value).strong()).truncate());
                    ui.end_row();
                }
            });
            file.model.warnings.iter().for_each(|warning| drop(ui.colored_label(ui.visuals().warn_fg_color, warning)));
            ui.separator();
            ui.label(HELP);
        });
    });
}

fn skins(ui: &mut Ui, file: &ModelFile, choices: &mut Choices) {
    let short = |skin: usize| file.skins[skin].rsplit('/').next().unwrap_or_default();
    ComboBox::from_label("Skin").selected_text(file.skin.map_or("none", short)).show_ui(ui, |ui| {
        for (index, skin) in file.skins.iter().enumerate() {
            if ui.selectable_label(file.skin == Some(index), short(index)).clicked() {
                choices.skin = Some(skin.clone());
            }
        }
    });
}

fn animation(ui: &mut Ui, ModelFile { model, .. }: &ModelFile, choices: &mut Choices) {
    let choose = |ui: &mut Ui, label: &str, chosen: &mut Option<usize>| {
        ComboBox::from_label(label).selected_text(clip_label(model, *chosen)).height(400.0).show_ui(ui, |ui| {
            for clip in [None].into_iter().chain((0..model.clips.len()).map(Some)) {
                ui.selectable_value(chosen, clip, clip_label(model, clip));
            }
        });
    };
    choose(ui, "Animation", &mut choices.clip);
    ui.horizontal(|ui| {
        let duration = choices.duration_seconds(model);
        let time = ui.add(Slider::new(&mut choices.seconds, 0.0..=duration).suffix(" s").custom_formatter(two_places));
        choices.playing &= !time.dragged();
        ui.checkbox(&mut choices.playing, "Play");
    });
    ui.add(Slider::new(&mut choices.speed, 0.0..=2.0).text("Speed"));
    choose(ui, "Blend with", &mut choices.blended);
    ui.add_enabled(choices.blended.is_some(), Slider::new(&mut choices.mix, 0.0..=1.0).text("Mix"));
}

/// Only for show: a slider that is told to keep two places would round the time as it plays.
fn two_places(value: f64, _: std::ops::RangeInclusive<usize>) -> String {
    format!("{value:.2}")
}

pub fn press(key: Key, file: &ModelFile, choices: &mut Choices) {
    let next = |index: Option<usize>, count: usize, step: isize| {
        (count > 0).then(|| index.map_or(0, |index| (index + count).wrapping_add_signed(step) % count))
    };
    match key {
        Key::Num1 => choices.mode = Mode::Points,
        Key::Num2 => choices.mode = Mode::Wireframe,
        Key::Num3 => choices.mode = Mode::Textured,
        Key::Num4 => choices.mode = Mode::PathTraced,
        Key::B => choices.skeleton ^= true,
        Key::S if let Some(skin) = next(file.skin, file.skins.len(), 1) => {
            choices.skin = Some(file.skins[skin].clone())
        }
        Key::Space => choices.playing ^= true,
        Key::ArrowUp | Key::ArrowDown => {
            let step = if key == Key::ArrowUp { -1 } else { 1 };
            (choices.clip, choices.seconds) = (next(choices.clip, file.model.clips.len(), step), 0.0);
        }
        Key::ArrowLeft | Key::ArrowRight => {
            choices.playing = false;
            choices.scrub(if key == Key::ArrowLeft { -SCRUB_STEP_SECONDS } else { SCRUB_STEP_SECONDS }, &file.model);
        }
        _ => {}
    }
}
