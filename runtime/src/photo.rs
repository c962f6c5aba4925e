//! What a photographer chooses, in photo mode and for `sconce render`; and developing the picture.

use anyhow::Result;
use glam::{Quat, UVec2, Vec2, Vec3};
use sconce_renderer::Reference;
use sconce_scene::{Focus, Fov, Frame, Lens, LightKind, Recorder};

use crate::{
    cli::DeviceArgs,
    graphics,
    picture::PictureFile,
    variables::{Kind, Number, Words},
};

pub const APERTURE_MM: Number = Number(0.0, 1000.0);
pub const EXPOSURE_STOPS: Number = Number(-10.0, 10.0);
pub const SUN_TURN_DEGREES: Number = Number(-180.0, 180.0);
pub const SUN_RAISE_DEGREES: Number = Number(-90.0, 90.0);
pub const FORMAT: Words<&str> = Words(&[("png", "png"), ("exr", "exr")]);
pub const MAX_SAMPLES: u32 = 1 << 20;
pub const BOUNCES: u32 = 16;
const FOCUS_METRES: Number = Number(0.05, 10_000.0);

/// The lens, the exposure and the sun.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Optics {
    pub aperture_mm: f32,
    pub focus: Focus,
    pub exposure_stops: f32,
    /// To the left, from where the scene has it.
    pub sun_turn_degrees: f32,
    pub sun_raise_degrees: f32,
}

/// Photo mode's variables.
#[derive(Clone, Copy, PartialEq)]
pub struct Photo {
    pub optics: Optics,
    /// From side to side. With none, it is the player's.
    pub fov_degrees: Option<f32>,
    pub samples: u32,
    /// With none, it is the window's.
    pub size: Option<UVec2>,
    pub format: &'static str,
}

impl Optics {
    pub fn apply(&self, frame: &mut Frame) {
        frame.camera.lens = Lens::new(self.aperture_mm / 1000.0, self.focus);
        frame.camera.exposure = frame.camera.exposure.brighter(self.exposure_stops);
        if self.moves_sun() {
            frame.sky.atmosphere.iter_mut().for_each(|air| air.to_sun = self.moved(air.to_sun));
            let suns = frame.lights.iter_mut().filter(|light| light.kind == LightKind::Sun);
            suns.for_each(|sun| sun.direction = -self.moved(-sun.direction));
        }
    }

    pub fn moves_sun(&self) -> bool {
        self.sun_turn_degrees != 0.0 || self.sun_raise_degrees != 0.0
    }

    fn moved(&self, to_sun: Vec3) -> Vec3 {
        let raise =
            Quat::from_axis_angle(to_sun.cross(Vec3::Y).normalize_or(Vec3::X), self.sun_raise_degrees.to_radians());
        Quat::from_rotation_y(self.sun_turn_degrees.to_radians()) * raise * to_sun
    }
}

pub fn has_sun(frame: &Frame) -> bool {
    frame.sky.atmosphere.is_some() || frame.lights.iter().any(|light| light.kind == LightKind::Sun)
}

impl Photo {
    pub fn apply(&self, frame: &mut Frame) {
        self.optics.apply(frame);
        frame.camera.fov = self.fov_degrees.map_or(frame.camera.fov, |degrees| Fov::Horizontal(degrees.to_radians()));
    }

    pub fn reference(&self) -> Reference {
        Reference::new(self.samples, BOUNCES)
    }
}

impl Default for Photo {
    fn default() -> Self {
        Self { optics: Optics::default(), fov_degrees: None, samples: 256, size: None, format: FORMAT.0[0].1 }
    }
}

/// All that it takes to make a photograph, on any thread.
pub struct Negative {
    /// Its frame is as it is to be seen, but for the overlay.
    pub content: Recorder,
    pub size: UVec2,
    pub reference: Reference,
    pub file: PictureFile,
}

impl Negative {
    /// On a renderer of its own, so that a picture too large for the GPU does not end the game. `goes_on` is told the
    /// share done, and may have it saved as it is.
    pub fn develop(mut self, device: &DeviceArgs, goes_on: impl FnMut(f32) -> bool) -> Result<()> {
        let mut frame = self.content.frame.take().unwrap_or_default();
        frame.overlay.clear();
        let mut renderer = graphics::headless(self.size, device, &self.content)?;
        drop(self.content);
        renderer.render_reference_while(&frame, self.reference, goes_on)?;
        self.file.save(&mut renderer)
    }
}

/// `auto` for the middle of the picture, another point of it, or a distance.
#[derive(Clone, Copy)]
pub struct FocusKind;

impl Kind for FocusKind {
    type Value = Focus;

    fn parse(&self, text: &str) -> Option<Focus> {
        let share = |text: &str| Number(0.0, 1.0).parse(text.trim());
        match text.split_once(',') {
            Some((x, y)) => Some(Focus::Point(Vec2::new(share(x)?, share(y)?))),
            None if text == "auto" => Some(Focus::default()),
            None => FOCUS_METRES.parse(text).map(Focus::Distance),
        }
    }

    fn show(&self, focus: &Focus) -> String {
        match focus {
            Focus::Distance(metres) => metres.to_string(),
            Focus::Point(point) if *focus != Focus::default() => format!("{},{}", point.x, point.y),
            _ => "auto".into(),
        }
    }

    fn choices(&self) -> String {
        format!("auto, metres from {} to {}, or a point of the picture from 0,0 to 1,1", FOCUS_METRES.0, FOCUS_METRES.1)
    }
}
