//! Reference mode: all at once, or a little at each call.

use std::time::Instant;

use glam::UVec2;
use sconce_scene::{Camera, Change, Frame, TextureId};

use super::{Renderer, first_hits};
use crate::gpu::{GraphCache, Queue};
use crate::passes::Accumulation;
use crate::world::Scene;
use crate::{Reference, Result};

/// The samples that [`Renderer::refine`] has gathered, and what they are of.
pub(super) struct Refinement {
    accumulation: Accumulation,
    subject: Subject,
    /// The textures of the last overlay.
    overlaid: Vec<TextureId>,
    /// The others that have changed since then, which is harmless if they are the next overlay's.
    changed: Vec<TextureId>,
}

/// All that a sample depends on, but for what is on the stage.
type Subject = (Frame, UVec2, u32);

impl Refinement {
    /// Notes a change to the stage, and returns whether the samples may still hold.
    pub fn outlasts(&mut self, change: &Change) -> bool {
        let Change::Texture(id, _) = change else { return false };
        self.changed.extend(Some(id).filter(|id| !self.overlaid.contains(id)));
        true
    }
}

impl Renderer {
    /// Draws a frame in reference mode, and waits for it. `progress` is told the share done, from 0 to 1.
    ///
    /// The work goes to the GPU in pieces of a few hundredths of a second, so it trips no watchdog however long it is.
    pub fn render_reference(
        &mut self,
        frame: &Frame,
        reference: Reference,
        mut progress: impl FnMut(f32),
    ) -> Result<()> {
        self.render_reference_while(frame, reference, |done| {
            progress(done);
            true
        })
    }

    /// The same, but once `goes_on` returns false, it finishes with the samples that it has, and at least one.
    pub fn render_reference_while(
        &mut self,
        frame: &Frame,
        reference: Reference,
        mut goes_on: impl FnMut(f32) -> bool,
    ) -> Result<()> {
        puffin::profile_function!();
        self.refinement = None;
        self.rendering(frame, |renderer| {
            (renderer.last, renderer.last_hits) = (None, None);
            let (size, samples) = (renderer.size, reference.samples.max(1));
            let mut graph = renderer.graph.record(renderer.queue.begin()?);
            let scene = renderer.world.update(&mut graph, frame, size)?;
            let mut accumulation = Accumulation::new(&mut graph, &scene, frame, size, reference.bounces)?;
            renderer.queue.submit(None)?;

            let mut wanted = |gathered: f64| goes_on((gathered / f64::from(samples)) as f32) || gathered < 1.0;
            while wanted(accumulation.samples()) && accumulation.samples() < samples.into() {
                trace_piece(&mut accumulation, &scene, samples, &mut renderer.graph, &mut renderer.queue)?;
            }

            let mut graph = renderer.graph.record(renderer.queue.begin()?);
            let output = accumulation.develop(&mut graph, &scene, frame)?;
            renderer.last_hits = first_hits(&mut graph, &scene, size, renderer.settings)?;
            renderer.show(output)?;
            renderer.queue.finish()
        })
    }

    /// Works on a frame in reference mode for a few hundredths of a second, and shows the picture so far. Call it in a
    /// window's loop to watch the picture converge. It returns how many samples every pixel has, and until that is 1
    /// the last picture stays.
    ///
    /// It starts afresh when the frame, the size, the bounces or anything on the stage has changed. Changing the
    /// exposure, the bloom, the overlay or the overlay's textures keeps the samples, so give the overlay textures of its own.
    pub fn refine(&mut self, frame: &Frame, reference: Reference) -> Result<u32> {
        puffin::profile_function!();
        let mut gathered = 0;
        self.rendering(frame, |renderer| {
            let (size, samples) = (renderer.size, reference.samples.max(1));
            let subject = (traced_part(frame), size, reference.bounces);
            let overlaid = Vec::from_iter(frame.overlay.iter().filter_map(|mesh| mesh.texture));
            let holds = |it: &Refinement| it.subject == subject && it.changed.iter().all(|id| overlaid.contains(id));
            let kept = renderer.refinement.take().filter(holds);
            let mut graph = renderer.graph.record(renderer.queue.begin()?);
            let scene = renderer.world.update(&mut graph, frame, size)?;
            let mut accumulation = match kept {
                Some(kept) => kept.accumulation,
                None => Accumulation::new(&mut graph, &scene, frame, size, reference.bounces)?,
            };
            renderer.queue.submit(None)?;
            if accumulation.samples() < samples.into() {
                trace_piece(&mut accumulation, &scene, samples, &mut renderer.graph, &mut renderer.queue)?;
            }

            gathered = accumulation.samples() as u32;
            if gathered > 0 {
                (renderer.last, renderer.last_hits) = (None, None);
                let mut graph = renderer.graph.record(renderer.queue.begin()?);
                let output = accumulation.develop(&mut graph, &scene, frame)?;
                renderer.last_hits = first_hits(&mut graph, &scene, size, renderer.settings)?;
                renderer.show(output)?;
            }
            renderer.refinement = Some(Refinement { accumulation, subject, overlaid, changed: Vec::new() });
            Ok(())
        })?;
        Ok(gathered)
    }
}

/// A frame without what is done to its radiance afterwards.
fn traced_part(frame: &Frame) -> Frame {
    let (Camera { position, rotation, fov, lens, .. }, mut frame) = (frame.camera, frame.clone());
    (frame.camera, frame.overlay) = (Camera::new(position, rotation).with_fov(fov).with_lens(lens), Vec::new());
    frame
}

fn trace_piece(
    accumulation: &mut Accumulation,
    scene: &Scene,
    samples: u32,
    graph: &mut GraphCache,
    queue: &mut Queue,
) -> Result<()> {
    accumulation.advance(&mut graph.record(queue.begin()?), scene, samples)?;
    let submitted = Instant::now();
    queue.submit(None)?;
    queue.finish()?;
    accumulation.took(submitted.elapsed());
    Ok(())
}
