//! What the player sees of the level, under the overlay.

use glam::DVec3;
use sconce_scene::{Fov, Frame, Stage};

use crate::avatar::Avatars;
use crate::effects::auras;
use crate::gunfire::MARK_MODEL;
use crate::models::ModelName;
use crate::scenery::Moment;
use crate::source::Source;
use crate::sway::sway;
use crate::{Client, Viewpoint};

/// The shape of the screen that a field of view is given for.
const USUAL_ASPECT: f32 = 16.0 / 9.0;
const FOV_DEGREES: (f32, f32) = (30.0, 150.0);

impl Client {
    /// Where the player sees from, as of the last update and before any sway.
    pub(crate) fn viewpoint(&self) -> Option<Viewpoint> {
        let ((pitch, mut yaw), visit) = (self.look(), self.visit.as_ref()?);
        if matches!(self.source, Source::Server(_)) {
            yaw -= visit.steps[1].turn_degrees * (1.0 - visit.fraction);
        }
        Some(Viewpoint::new(visit.eye.at(visit.fraction, &visit.solids).as_vec3(), pitch as f32, yaw as f32))
    }

    /// As of the last update. Outside a level, it is empty.
    pub(crate) fn sight(&mut self, stage: &mut dyn Stage) -> Frame {
        let Some((view, visit)) = self.viewpoint().zip(self.visit.as_mut()) else { return Frame::default() };
        let moment = Moment { bodies: visit.solids.bodies(), ticks: visit.body_ticks(), lights: &visit.lights };
        self.loader.follow(visit, &moment, stage);
        let (scenery, preferences) = (&self.loader.scenery, &self.controls.preferences);
        let mut camera = view.camera().with_fov(fov(preferences.fov_degrees));
        sway(&mut camera, visit, preferences);

        let mut frame = scenery.frame(camera, visit.seconds(), &moment);
        Avatars { scenery, visit }.append_to(&mut frame, view, preferences.bobs);
        let others = visit.crowd.others.values().map(|other| &other.shots);
        others.chain([&visit.own.shots]).for_each(|shots| shots.append_impacts(&mut frame));
        if let Some(mark) = scenery.model(&ModelName::new(MARK_MODEL, "")) {
            visit.marks.append_to(&mut frame, mark);
        }
        visit.weather.iter().for_each(|weather| weather.dress(&mut frame, &visit.solids));
        let own = visit.eye.at(visit.fraction, &visit.solids);
        let figure =
            |id| visit.crowd.others.get(&id).map(|it| it.figure.origin + DVec3::Z * it.figure.pawn.eye_height());
        let bearer = |id| {
            visit.society.members.contains_key(&id).then(|| if id == visit.actor { Some(own) } else { figure(id) })
        };
        let auras = auras(&moment, own.as_vec3(), bearer);
        self.effects.append_to(&mut frame, &mut visit.cues, auras, &moment, scenery, stage);
        frame.camera.cut = visit.eye.take_cut();
        frame
    }
}

/// Its height is what stays the same, so that a wider screen sees more.
fn fov(degrees: f32) -> Fov {
    let half_width = (degrees.clamp(FOV_DEGREES.0, FOV_DEGREES.1).to_radians() / 2.0).tan();
    Fov::Vertical(2.0 * (half_width / USUAL_ASPECT).atan())
}
