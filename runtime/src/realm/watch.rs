//! `sconce watch`: prints what a realm's record of conduct gives away.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use sconce_realm::Watch;

use crate::{cli::WatchArgs, interrupts::Interrupts, terminal};

const INTERVAL: Duration = Duration::from_secs(10);
const STEP: Duration = Duration::from_millis(100);

pub fn run(args: &WatchArgs) -> Result<()> {
    let (mut watch, interrupts) = (Watch::open(&super::database(&args.database)?)?, Interrupts::catch()?);
    let mut is_first = true;
    while !interrupts.has_come() {
        let reports = match watch.look() {
            Err(error) if !args.once => {
                tracing::warn!("{error}");
                Vec::new()
            }
            outcome => outcome?,
        };
        let is_all_wanted = std::mem::take(&mut is_first);
        for report in reports.into_iter().filter(|report| report.is_new || is_all_wanted) {
            let line = format!("{} {}", report.account, report.detail);
            terminal::print(if args.json { serde_json::to_string(&report)? } else { line })?;
        }
        if args.once {
            break;
        }
        let looked_at = Instant::now();
        while looked_at.elapsed() < INTERVAL && !interrupts.has_come() {
            thread::sleep(STEP);
        }
    }
    Ok(())
}
