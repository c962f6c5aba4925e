//! The client's part of a saved game.
//!
//! The server knows only the angles of the last command. A turn since then, by the mouse or by a turntable, is the
//! client's alone, and without it a loaded game would set off in another direction than the one that was saved.

use sconce_shared::{GameError, Tick};
use serde::{Deserialize, Serialize};

use crate::Client;

/// It is stored as CBOR, which names its fields, so a later version can add one with a default.
#[derive(Serialize, Deserialize)]
struct Save {
    look: (f64, f64),
    message: Option<(String, Tick)>,
}

pub(crate) fn write(client: &Client) -> Vec<u8> {
    let save = Save { look: client.controls.look(), message: client.visit.as_ref().and_then(|it| it.message.clone()) };
    let mut bytes = Vec::new();
    ciborium::into_writer(&save, &mut bytes).expect("plain data always has a CBOR form");
    bytes
}

pub(crate) fn read(client: &mut Client, bytes: &[u8]) -> Result<(), GameError> {
    let save = ciborium::from_reader(bytes).ok().filter(|Save { look, .. }| look.0.is_finite() && look.1.is_finite());
    let Save { look: (pitch, yaw), message } = save.ok_or("the client's part of the saved game is damaged")?;
    client.controls.face(client.now, pitch, yaw);
    if let Some(visit) = &mut client.visit {
        visit.message = message;
    }
    Ok(())
}
