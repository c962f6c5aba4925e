//! What the player sees of the level, under the overlay.

use sconce_scene::{Frame, Stage};

use crate::avatar::Avatars;
use crate::scenery::Moment;
use crate::source::Source;
use crate::{Client, Viewpoint};

impl Client {
    /// As of the last update. Outside a level, it is empty.
    pub(crate) fn sight(&mut self, stage: &mut dyn Stage) -> Frame {
        let (pitch, mut yaw) = self.look();
        let Some(visit) = &mut self.visit else { return Frame::default() };
        if matches!(self.source, Source::Server(_)) {
            yaw -= visit.steps[1].turn_degrees * (1.0 - visit.fraction);
        }
        let moment = Moment { bodies: visit.solids.bodies(), ticks: visit.body_ticks(), lights: &visit.lights };
        self.loader.follow(&moment, &*visit.files, stage);
        let scenery = &self.loader.scenery;
        let view = Viewpoint::new(visit.eye.at(visit.fraction, &visit.solids).as_vec3(), pitch as f32, yaw as f32);
        let mut frame = scenery.frame(view.camera(), visit.seconds(), &moment);
        Avatars::of(scenery, visit).append_to(&mut frame, view);
        self.effects.append_to(&mut frame, &mut visit.cues, scenery, stage);
        frame.camera.cut = visit.eye.take_cut();
        frame
    }
}
