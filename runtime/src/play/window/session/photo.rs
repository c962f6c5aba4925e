//! Photo mode in a window: the viewfinder, and the photograph that is rendered behind it.

use anyhow::{Error, Result};

use super::{Darkroom, DeviceArgs, Order, Photo, PictureFile, Session};
use crate::{photo::Negative, play::window::viewfinder::Viewfinder, settings::Choices};

impl Session {
    pub(super) fn follow_photo_mode(&mut self) -> Result<()> {
        let mut photo = self.game.is_in_photo_mode().then_some(self.console.settings().choices().photo);
        match (&self.darkroom, &mut photo) {
            // The viewfinder leaves the GPU to it.
            (Some(_), Some(photo)) => *photo = Photo { samples: 1, ..*photo },
            (Some(darkroom), None) => darkroom.hurry(),
            (None, _) => {}
        }
        if std::mem::replace(&mut self.drawn_photo, photo) != photo {
            self.renderer.order(Order::Photo(photo));
        }
        if photo.is_none() && self.player.menu.is_on_photo() {
            self.player.menu.close();
        }
        let Some(darkroom) = self.darkroom.take_if(|darkroom| darkroom.is_done()) else { return Ok(()) };
        let outcome = darkroom.finish().map(|file| self.announce_saved(&file));
        self.console.screenshot_taken(outcome)
    }

    pub(super) fn photograph(&mut self, file: PictureFile) -> Result<()> {
        let (screen, &Choices { video, photo, .. }) = (self.screen(), self.console.settings().choices());
        let Some(stage) = &mut self.stage else { return Ok(()) };
        let mut content = stage.capture(|stage| self.game.client.draw(stage, screen)).map_err(Error::from_boxed)?;
        if let Some(frame) = &mut content.frame {
            video.adjust(&mut frame.camera);
            Viewfinder::new(photo, self.size).expose(frame);
        }
        let negative = Negative { content, size: photo.size.unwrap_or(self.size), reference: photo.reference(), file };
        let device = DeviceArgs { device: self.device.device.clone(), ..self.device };
        self.darkroom = Some(Darkroom::start(negative, device)?);
        Ok(())
    }

    pub(super) fn photo_notice(&self) -> Option<Vec<String>> {
        let (photo, settings) = (self.drawn_photo?, self.console.settings());
        let status = match &self.darkroom {
            Some(darkroom) => format!("Saving: {}%. Leave photo mode to have it as it is.", darkroom.percent()),
            None if self.samples == 0 => "Photo mode".into(),
            None => format!("Photo mode: {} of {} samples", self.samples.min(photo.samples), photo.samples),
        };
        let key_to = |(command, effect)| {
            Some(format!("{}: {effect}", settings.keys_for(command, settings.device()).first()?.label()))
        };
        let lens = format!("{}: lens and sun", settings.preferences().menu_key);
        let keys =
            [lens].into_iter().chain([("screenshot", "save"), ("photo", "leave")].into_iter().filter_map(key_to));
        let keys = (!self.player.menu.is_open()).then(|| Vec::from_iter(keys).join("    "));
        Some([status].into_iter().chain(keys).collect())
    }
}
