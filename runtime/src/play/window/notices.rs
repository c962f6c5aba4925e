//! What a window has to say in the corner of its picture.

use std::time::{Duration, Instant};

use sconce_renderer::View;
use sconce_shared::ClientGame;

use crate::{variables::Kind, video::VIEW};

const READING_TIME: Duration = Duration::from_secs(20);
/// News stays for this long, and for a moment more for each of its letters.
const NEWS_TIME: Duration = Duration::from_secs(2);
const NEWS_TIME_PER_BYTE: Duration = Duration::from_millis(40);

pub struct Notices {
    /// Why the device is a software one, if it is.
    of_device: Vec<String>,
    /// When those shrink to one line, so as to leave a small window its picture.
    read_at: Option<Instant>,
    /// With when it is taken down.
    news: Option<(String, Instant)>,
    shown: Vec<String>,
}

impl Notices {
    pub fn new(of_device: Vec<String>) -> Self {
        Self { of_device, read_at: None, news: None, shown: Vec::new() }
    }

    pub fn first_frame_shown(&mut self) {
        self.read_at = (!self.of_device.is_empty()).then(|| Instant::now() + READING_TIME);
    }

    /// For a new client, which has been shown nothing.
    pub fn forget_shown(&mut self) {
        self.shown.clear();
    }

    /// Shows a line for a few seconds.
    pub fn announce(&mut self, news: String) {
        let time = (NEWS_TIME + NEWS_TIME_PER_BYTE * news.len() as u32).min(READING_TIME);
        self.news = Some((news, Instant::now() + time));
    }

    /// `standing` takes the place of the rest. Otherwise a debug view has its name there.
    pub fn show(&mut self, standing: Option<Vec<String>>, view: View, client: &mut dyn ClientGame) {
        if self.read_at.take_if(|at| Instant::now() >= *at).is_some() {
            self.of_device = vec!["Software rendering".into()];
        }
        self.news.take_if(|(_, until)| Instant::now() >= *until);
        let standing = match (standing, view) {
            (Some(standing), _) => standing,
            (None, View::Picture) => self.of_device.clone(),
            (None, view) => vec![format!("View: {}", VIEW.show(&view))],
        };
        let notices: Vec<_> = self.news.iter().map(|(news, _)| news.clone()).chain(standing).collect();
        if notices != self.shown {
            client.set_notices(&notices);
            self.shown = notices;
        }
    }
}
