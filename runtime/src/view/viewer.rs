//! The viewer, with no window: input in, a frame out.

use std::path::PathBuf;

use anyhow::Result;
use egui::{Align2, Color32, Context, Event, FontId, Key, PlatformOutput, PointerButton, RawInput, Sense, Theme, Ui};
use glam::{Affine3A, Vec2};
use sconce_formats::ModelFile;
use sconce_renderer::{EguiOverlay, Settings, View};
use sconce_scene::{Bounds, Frame, InstanceId, Playback, Stage};

use super::{
    choices::{Choices, Mode},
    lines::{MOST_MARKS, Pen},
    orbit::Orbit,
    panel,
    subject::{self, Studio, Subject},
};
use crate::{
    check::Findings,
    cli::ViewArgs,
    content::{self, GLTF, GivenModel},
    terminal,
};

/// The first view, in degrees: from a little to one side of the front, and above.
const FIRST_YAW: f32 = 30.0;
const FIRST_PITCH: f32 = 15.0;
/// Quake II's models face +X, and glTF's +Z.
const QUAKE_FRONT_YAW: f32 = 90.0;
/// With only lines to show, as little is traced as can be.
const BACKDROP_SCALE: f32 = 0.05;
/// How often it looks for saves.
const LOOKS_PER_SECOND: f64 = 4.0;
const ZOOM_PER_SCROLLED_POINT: f32 = 0.003;

pub struct Viewer {
    pub context: Context,
    pub wants_to_quit: bool,
    given: GivenModel,
    path: PathBuf,
    file: ModelFile,
    facts: Vec<(String, String)>,
    choices: Choices,
    bounds: Bounds,
    orbit: Orbit,
    first_yaw: f32,
    first_orbit: Orbit,
    /// Each is put on the stage at the first step.
    subject: Option<Subject>,
    studio: Option<Studio>,
    gui: EguiOverlay,
    last_seconds: Option<f64>,
}

impl Viewer {
    pub fn open(args: &ViewArgs) -> Result<Self> {
        let given = GivenModel::new(&content::search_path(&args.data)?, &args.model)?;
        let file = given.load(args.skin.as_deref())?;
        file.model.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let choices = Choices::of(args, &file.model)?;
        let bounds = file.model.bounds(choices.playbacks(&file.model).0).unwrap_or_default();
        // The floor is to be under its feet in other poses too.
        let lowest = file.model.bounds(Playback::held(0, 0.0)).unwrap_or(bounds).min.y.min(bounds.min.y);
        let bounds = Bounds { min: bounds.min.with_y(lowest), ..bounds };
        let front = if content::has_extension(&args.model, GLTF) { 0.0 } else { QUAKE_FRONT_YAW };
        let first_yaw = (front + args.yaw.unwrap_or(FIRST_YAW)).to_radians();
        let orbit = Orbit::around(bounds, first_yaw, args.pitch.unwrap_or(FIRST_PITCH).to_radians());

        let context = Context::default();
        context.set_theme(Theme::Dark);
        let facts = facts(&file);
        Ok(Self {
            context,
            wants_to_quit: false,
            given,
            path: args.model.clone(),
            file,
            facts,
            choices,
            bounds,
            orbit,
            first_yaw,
            first_orbit: orbit,
            subject: None,
            studio: None,
            gui: EguiOverlay::default(),
            last_seconds: None,
        })
    }

    pub fn title(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The renderer's settings for the chosen mode.
    pub fn adjust(&self, settings: Settings) -> Settings {
        // A sprite is no surface, and has no albedo.
        let has_surfaces = !self.file.model.meshes.is_empty();
        match self.choices.mode {
            Mode::Points | Mode::Wireframe => settings.with_scale(BACKDROP_SCALE),
            Mode::Textured if has_surfaces => settings.with_view(View::Albedo),
            _ => settings,
        }
    }

    /// It must be given the same stage each time.
    pub fn step(&mut self, input: RawInput, stage: &mut dyn Stage) -> (Frame, PlatformOutput) {
        puffin::profile_function!();
        let (now, mode, skin) = (input.time.unwrap_or_default(), self.choices.mode, self.choices.skin.clone());
        let elapsed = now - self.last_seconds.replace(now).unwrap_or(now);
        let is_time_to_look = ((now - elapsed) * LOOKS_PER_SECOND).floor() < (now * LOOKS_PER_SECOND).floor();
        if is_time_to_look && !self.given.files.changes().is_empty() {
            self.reload(stage);
        }
        if self.choices.playing {
            self.choices.scrub(elapsed as f32 * self.choices.speed, &self.file.model);
        }
        let (context, mut frame) = (self.context.clone(), Frame::default());
        let mut output = context.run_ui(input, |ui| {
            self.read_keys(ui);
            panel::show(ui, &self.title(), &self.file, &self.facts, &mut self.choices);
            if self.choices.skin != skin {
                self.reload(stage);
            }
            frame = self.show_model(ui, stage);
        });
        (frame.time_seconds, frame.camera.cut) = (now, self.choices.mode != mode);
        frame.overlay = self.gui.meshes(&context, &mut output, stage);
        (frame, output.platform_output)
    }

    fn read_keys(&mut self, ui: &Ui) {
        if ui.ctx().egui_wants_keyboard_input() {
            return;
        }
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key: Key::Escape, pressed: true, .. } => self.wants_to_quit |= !ui.ctx().any_popup_open(),
                Event::Key { key: Key::F, pressed: true, .. } => self.orbit = self.first_orbit,
                Event::Key { key, pressed: true, .. } => panel::press(key, &self.file, &mut self.choices),
                _ => {}
            }
        }
    }

    /// Takes the rest of the window: steers by the mouse, and draws the lines that go over the frame.
    fn show_model(&mut self, ui: &mut Ui, stage: &mut dyn Stage) -> Frame {
        let points = |vector: egui::Vec2| Vec2::new(vector.x, vector.y);
        let (window, free) = (ui.ctx().content_rect(), ui.available_rect_before_wrap());
        let response = ui.allocate_rect(free, Sense::DRAG);
        if response.dragged_by(PointerButton::Primary) {
            self.orbit.turn(points(response.drag_delta()));
        } else if response.dragged() {
            self.orbit.slide(points(response.drag_delta()) / window.height());
        }
        if response.hovered() {
            self.orbit
                .zoom(ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y * ZOOM_PER_SCROLLED_POINT).exp()));
        }

        let (model, mode) = (&self.file.model, self.choices.mode);
        let subject = self.subject.get_or_insert_with(|| Subject::new(&self.file, stage));
        let (first, second, mix) = self.choices.playbacks(model);
        let posed = subject.staged.blend(first, second, mix);
        let mut frame = Frame::new(self.orbit.camera(points(free.center() - window.center()) / window.height()));
        posed.append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));

        let painter = ui.painter_at(free);
        let mut pen = Pen::new(&painter, frame.camera, points(window.size()));
        for instance in frame.instances.iter().filter(|_| !mode.shows_surfaces()) {
            let mesh = &model.meshes[subject.mesh_indices[&instance.mesh]];
            if mode == Mode::Points { pen.points(instance, mesh) } else { pen.wireframe(instance, mesh) }
        }
        if self.choices.skeleton {
            pen.skeleton(&posed.bones());
        }
        if pen.has_run_dry {
            let text = format!("Only the first {MOST_MARKS} vertices are shown");
            painter.text(free.center_bottom(), Align2::CENTER_BOTTOM, text, FontId::default(), Color32::WHITE);
        }

        let studio = self.studio.get_or_insert_with(|| Studio::new(self.bounds, self.first_yaw, stage));
        match mode {
            Mode::Points | Mode::Wireframe => subject::clear(&mut frame),
            Mode::Textured if !model.meshes.is_empty() => studio.back(&mut frame),
            _ if model.gives_light() => {}
            _ => studio.surround(&mut frame),
        }
        frame
    }

    /// Loads the model again, for a save or for another skin. If that fails, the last good one stays.
    fn reload(&mut self, stage: &mut dyn Stage) {
        match self.given.load(self.choices.skin.as_deref()) {
            Ok(file) => (self.facts, self.file) = (facts(&file), file),
            Err(error) => self.file.model.warnings = vec![terminal::describe(&error)],
        }
        self.subject.take().into_iter().for_each(|old| old.staged.remove_from(stage));
    }
}

/// All but those that have choosers of their own.
fn facts(file: &ModelFile) -> Vec<(String, String)> {
    Findings::of_model(file).rows().filter(|(name, _)| name != "skins" && name != "animations").collect()
}
