//! A demo as a scene, from its player's eye.

use std::{sync::Arc, time::Duration};

use anyhow::{Error, Result, ensure};
use glam::UVec2;
use sconce_formats::SearchPath;
use sconce_scene::{Change, Frame, Id, Stage};
use sconce_shared::{ClientGame, Screen};

use crate::{cli::SceneArgs, demos::Screening};

pub struct DemoScene {
    client: Box<dyn ClientGame>,
    screening: Screening,
    screen: Screen,
    /// The moment of the last frame.
    shown: Duration,
    /// It goes on adding things as it plays, perhaps to another stage, so it keeps the count itself.
    ids: Id,
}

/// Passes changes on to a stage, and keeps the frame back.
struct Tap<'a> {
    stage: &'a mut dyn Stage,
    ids: &'a mut Id,
    frame: Frame,
}

impl DemoScene {
    pub fn open(args: &SceneArgs, files: &SearchPath, size: UVec2, stage: &mut dyn Stage) -> Result<Self> {
        let name = &args.scene;
        ensure!(args.spawn.is_none() && args.eye.is_none(), "{name} is a demo, and is seen from its player's eye");
        let mut client = args.data.module()?.client(Arc::new(files.clone()));
        let screening = Screening::start(name, &args.data.all_folders(), files, &mut *client)?;
        let length = screening.length.as_secs_f64();
        ensure!(args.time <= length, "{name} lasts {length} seconds, so it has no --time {}", args.time);
        Ok(Self { client, screening, screen: Screen::new(size), shown: Duration::MAX, ids: stage.mint() })
    }

    pub fn end_seconds(&self) -> f64 {
        self.screening.length.as_secs_f64()
    }

    pub fn frame(&mut self, seconds: f64, stage: &mut dyn Stage) -> Result<Frame> {
        let now = Duration::from_secs_f64(seconds.min(self.screening.length.as_secs_f64()));
        if now < self.shown {
            self.client.command("demo_seek", &[&now.as_secs_f64().to_string()])?;
        }
        self.shown = now;
        self.screening.update(&mut *self.client, now)?;
        let mut tap = Tap { stage, ids: &mut self.ids, frame: Frame::default() };
        self.client.draw(&mut tap, self.screen).map_err(Error::from_boxed)?;
        tap.frame.overlay.clear();
        Ok(tap.frame)
    }
}

impl Stage for Tap<'_> {
    fn mint(&mut self) -> Id {
        self.ids.advance()
    }

    fn apply(&mut self, change: Change) {
        self.stage.apply(change);
    }

    fn draw(&mut self, frame: &Frame) {
        self.frame = frame.clone();
    }
}
