//! A glTF file in a winit window, under an egui panel: `cargo run --release -p sconce-example-viewer -- model.glb`

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use egui::{Slider, Ui, ViewportId};
use sconce_renderer::scene::glam::{Affine3A, EulerRot, Quat, UVec2, Vec2, Vec3};
use sconce_renderer::scene::{Atmosphere, Bounds, Camera, Frame, InstanceId, Model, Playback, Sky, StagedModel, gltf};
use sconce_renderer::{EguiOverlay, Options, Reference, Renderer, Settings};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RADIANS_PER_POINT: f32 = 0.008;

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).ok_or("expected a .glb or .gltf file")?;
    let mut app = App { model: Some(gltf::open(path)?), viewer: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct Viewer {
    renderer: Renderer,
    window: Arc<Window>,
    input: egui_winit::State,
    overlay: EguiOverlay,
    model: StagedModel,
    bounds: Bounds,
    controls: Controls,
    last_drawn: Instant,
    seconds: f64,
}

struct Controls {
    /// Yaw and pitch, in radians.
    turn: Vec2,
    hour: f32,
    is_reference: bool,
    samples: u32,
}

impl Viewer {
    fn open(event_loop: &ActiveEventLoop, model: Model) -> Result<Self> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes().with_title("Sconce viewer"))?);
        let mut renderer = Renderer::windowed(window.clone(), pixels(window.inner_size()), &Options::default())?;
        renderer.set_settings(Settings::default().with_target_fps(60.0));
        let scale = Some(window.scale_factor() as f32);
        Ok(Self {
            input: egui_winit::State::new(egui::Context::default(), ViewportId::ROOT, &window, scale, None, None),
            overlay: EguiOverlay::default(),
            bounds: model.bounds(Playback::held(0, 0.0)).unwrap_or_default(),
            model: model.add_to(&mut renderer),
            controls: Controls { turn: Vec2::new(0.5, -0.3), hour: 14.0, is_reference: false, samples: 0 },
            last_drawn: Instant::now(),
            seconds: 0.0,
            renderer,
            window,
        })
    }

    fn draw(&mut self) -> Result<()> {
        // Waiting first, and reading the input after, gives the least latency.
        self.renderer.wait_for_room()?;
        let context = self.input.egui_ctx().clone();
        let mut output = context.run_ui(self.input.take_egui_input(&self.window), |ui| self.controls.show(ui));
        let elapsed = std::mem::replace(&mut self.last_drawn, Instant::now()).elapsed();
        if !self.controls.is_reference {
            self.seconds += elapsed.as_secs_f64();
        }

        let mut frame = self.frame();
        frame.overlay = self.overlay.meshes(&context, &mut output, &mut self.renderer);
        self.input.handle_platform_output(&self.window, output.platform_output);
        if self.controls.is_reference {
            self.controls.samples = self.renderer.refine(&frame, Reference::new(4096, 16))?;
        } else {
            self.renderer.render(&frame)?;
        }
        self.window.request_redraw();
        Ok(())
    }

    fn frame(&self) -> Frame {
        let (Controls { turn, hour, .. }, size) = (&self.controls, pixels(self.window.inner_size()).as_vec2());
        let mut camera = Camera::overview(self.bounds, size.x / size.y);
        camera.rotation = Quat::from_euler(EulerRot::YXZ, turn.x, turn.y, 0.0);

        let mut frame = Frame::new(camera.framing(self.bounds, size.x / size.y));
        frame.time_seconds = self.seconds;
        frame.sky = Sky::physical(Atmosphere::at_hour(*hour, 0.8, Vec3::NEG_Z));
        self.model.pose(Playback::looped(0, self.seconds)).append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
        frame
    }
}

impl Controls {
    fn show(&mut self, ui: &mut Ui) {
        let drag = ui.allocate_rect(ui.max_rect(), egui::Sense::drag()).drag_delta();
        self.turn -= Vec2::new(drag.x, drag.y) * RADIANS_PER_POINT;
        egui::Window::new("Drag to turn").resizable(false).show(ui.ctx(), |ui| {
            ui.add(Slider::new(&mut self.hour, 0.0..=24.0).text("Hour"));
            ui.checkbox(&mut self.is_reference, "Stop, and converge");
            if self.is_reference {
                ui.label(format!("{} samples a pixel", self.samples));
            }
        });
    }
}

/// winit makes windows only once its loop is running.
struct App {
    model: Option<Model>,
    viewer: Option<Viewer>,
    outcome: Result<()>,
}

impl App {
    fn stop_if_failed(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(model) = self.model.take() else { return };
        let outcome = Viewer::open(event_loop, model).map(|viewer| self.viewer = Some(viewer));
        self.stop_if_failed(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(viewer) = &mut self.viewer else { return };
        let _ = viewer.input.on_window_event(&viewer.window, &event);
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(size) => viewer.renderer.resize(pixels(size)),
            WindowEvent::RedrawRequested => {
                let outcome = viewer.draw();
                self.stop_if_failed(event_loop, outcome);
            }
            _ => {}
        }
    }

    /// The renderer must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.viewer = None;
    }
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}
