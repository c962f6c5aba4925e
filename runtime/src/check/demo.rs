//! What a demo holds. It is played through, so that each of its parts and levels is read.

use std::{path::Path, sync::Arc, time::Duration};

use anyhow::Result;
use sconce_client::Client;
use sconce_formats::SearchPath;
use sconce_shared::ClientGame;

use super::Findings;
use crate::{cli::DataArgs, demos::Screening, terminal::Progress};

/// Shorter than a part, so that none is skipped.
const STRIDE: Duration = Duration::from_secs(1);

pub fn examine(data: &DataArgs, files: &SearchPath, given: &Path, progress: &Progress) -> Result<Findings> {
    let mut client = Client::unconnected(Arc::new(files.clone()));
    let screening = Screening::start(&given.to_string_lossy(), &data.all_folders(), files, &mut client)?;
    let (length, mut now, mut levels) = (screening.length, Duration::ZERO, Vec::new());
    while now < length + STRIDE {
        screening.update(&mut client, now)?;
        levels.extend(client.level().filter(|level| levels.last() != Some(level)));
        progress.set(now.div_duration_f32(length));
        now += STRIDE;
    }
    Ok(Findings::new("demo", Vec::new()).with("seconds", length.as_secs_f64()).with("levels", levels.len()))
}
