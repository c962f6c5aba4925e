//! A [`Stage`] that is a queue to the render thread: every change in order, and only the newest frame.

use std::{
    mem,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use sconce_scene::{Change, Frame, Id, Recorder, Stage};

/// The client's end. Nothing here waits for the GPU.
pub struct Sender {
    /// All that the renderer holds, for a photograph to be made from. It has a frame only while that is wanted.
    held: Recorder,
    /// Held back until the frame that they belong to, so that the renderer never sees half an update.
    changes: Vec<Change>,
    shared: Arc<Shared>,
}

/// The render thread's end.
pub struct Receiver {
    shared: Arc<Shared>,
}

/// A frame, and the changes to make before drawing it.
pub struct Batch {
    pub changes: Vec<Change>,
    pub frame: Frame,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    posted: Condvar,
}

#[derive(Default)]
struct State {
    changes: Vec<Change>,
    frame: Frame,
    /// Whether `frame` was drawn after the receiver last asked for one.
    fresh: bool,
    closed: bool,
}

pub fn channel() -> (Sender, Receiver) {
    let shared = Arc::<Shared>::default();
    (Sender { held: Recorder::default(), changes: Vec::new(), shared: shared.clone() }, Receiver { shared })
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sender {
    /// All that is on the stage once `draw` has drawn, with its last frame.
    pub fn capture<E>(&mut self, draw: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<Recorder, E> {
        self.held.frame = Some(Frame::default());
        let captured = draw(self).map(|()| self.held.clone());
        self.held.frame = None;
        captured
    }

    /// Takes everything off the stage.
    pub fn clear(&mut self) {
        let Recorder { meshes, materials, textures, .. } = &mut self.held;
        self.changes.extend(mem::take(meshes).into_keys().map(|id| Change::Mesh(id, None)));
        self.changes.extend(mem::take(materials).into_keys().map(|id| Change::Material(id, None)));
        self.changes.extend(mem::take(textures).into_keys().map(|id| Change::Texture(id, None)));
    }
}

impl Stage for Sender {
    fn mint(&mut self) -> Id {
        self.held.mint()
    }

    fn apply(&mut self, change: Change) {
        self.held.apply(change.clone());
        self.changes.push(change);
    }

    fn draw(&mut self, frame: &Frame) {
        self.held.frame.iter_mut().for_each(|kept| kept.clone_from(frame));
        let mut frame = frame.clone();
        let mut state = self.shared.lock();
        // A cut in a frame that is skipped still parts this one from the last one drawn.
        frame.camera.cut |= state.frame.camera.cut;
        state.changes.append(&mut self.changes);
        state.frame = frame;
        state.fresh = true;
        self.shared.posted.notify_one();
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        self.shared.posted.notify_one();
    }
}

impl Receiver {
    /// Sleeps, but not past the sender's going.
    pub fn pause(&self, duration: Duration) {
        drop(self.shared.posted.wait_timeout_while(self.shared.lock(), duration, |state| !state.closed));
    }

    /// Calls `ask`, and waits for a frame newer than that, so that what is drawn has the latest input.
    /// Gives `None` once the sender is gone.
    pub fn next(&self, ask: impl FnOnce()) -> Option<Batch> {
        self.shared.lock().fresh = false;
        ask();
        let waited = self.shared.posted.wait_while(self.shared.lock(), |state| !state.fresh && !state.closed);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        (!state.closed).then(|| Batch { changes: mem::take(&mut state.changes), frame: mem::take(&mut state.frame) })
    }
}

#[cfg(test)]
mod tests {
    use sconce_scene::Material;

    use super::*;

    fn frame_at(time_seconds: f64, cut: bool) -> Frame {
        let mut frame = Frame::default();
        (frame.time_seconds, frame.camera.cut) = (time_seconds, cut);
        frame
    }

    #[test]
    fn skipped_frames_leave_their_changes_and_their_cut_to_the_next() {
        let (mut sender, receiver) = channel();
        let material = sender.add_material(Material::default());
        sender.draw(&frame_at(1.0, true));
        sender.remove_material(material);

        let batch = receiver.next(|| sender.draw(&frame_at(2.0, false))).unwrap();
        assert_eq!(batch.frame, frame_at(2.0, true));
        assert!(matches!(batch.changes[..], [Change::Material(_, Some(_)), Change::Material(_, None)]));

        let batch = receiver.next(|| sender.draw(&frame_at(3.0, false))).unwrap();
        assert_eq!(batch.frame, frame_at(3.0, false));
        assert!(batch.changes.is_empty());
    }

    #[test]
    fn a_change_waits_for_its_frame() {
        let (mut sender, receiver) = channel();
        let batch = receiver.next(|| {
            sender.draw(&frame_at(1.0, false));
            sender.add_material(Material::default());
        });
        assert!(batch.unwrap().changes.is_empty());
        assert!(receiver.next(|| drop(sender)).is_none());
    }
}
