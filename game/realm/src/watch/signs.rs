//! What gives a cheat away.

use sconce_shared::{TICK_SECONDS, TICKS_PER_SECOND};

use super::Record;

/// An honest client keeps a few commands in hand, and more for a moment after a stall. One whose clock runs fast keeps
/// so many for so long.
const LEAD_TICKS: i32 = 24;
const LEAD_SECONDS: usize = 5;
const FLOOD_REFUSALS: u32 = 20;

/// A hand that keeps a beat errs by a few percent, and its errors add up: over three seconds, by two ticks or more. A
/// machine's do not. So a loop is an input that comes again after the same span of at least that long, to within a tick.
const MIN_SPAN_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;
const SLACK_TICKS: u64 = 2;
/// It must come round so many times, and have no more than so many inputs in it.
const MIN_LOOPS: usize = 12;
const MAX_LOOP_INPUTS: usize = 128;

pub(super) fn of(record: &Record) -> impl Iterator<Item = (&'static str, String)> + use<> {
    let is_ahead = record.leads.split(|&lead| lead < LEAD_TICKS).any(|run| run.len() >= LEAD_SECONDS);
    let clock = is_ahead.then(|| ("clock", "sends commands that run ahead of the clock".into()));
    let refusals = record.refusals;
    let flood = (refusals >= FLOOD_REFUSALS).then(|| ("flood", format!("floods: {refusals} requests were refused")));
    let looped = record.inputs.iter().find_map(|(kind, ticks)| {
        let (inputs, span) = longest_loop(ticks)?;
        let seconds = span as f64 * TICK_SECONDS;
        Some(("macro", format!("is as regular as a machine: {inputs} {kind} in every {seconds:.2} seconds")))
    });
    [clock, flood, looped].into_iter().flatten()
}

/// How many inputs it has, and how many ticks it spans.
fn longest_loop(ticks: &[u64]) -> Option<(usize, u64)> {
    (1..=MAX_LOOP_INPUTS.min(ticks.len() / MIN_LOOPS)).find_map(|inputs| {
        let (mut least, mut most, mut run) = (0, 0, 0);
        ticks.windows(inputs + 1).find_map(|window| {
            let span = window[inputs].saturating_sub(window[0]);
            (least, most, run) = match (least.min(span), most.max(span)) {
                (least, most) if most - least <= SLACK_TICKS => (least, most, run + 1),
                _ => (span, span, 1),
            };
            (least >= MIN_SPAN_TICKS && run >= MIN_LOOPS * inputs).then_some((inputs, span))
        })
    })
}
