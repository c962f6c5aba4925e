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
    while !interrupts.has_come() {
        let reports = match watch.look() {
            Err(error) if !args.once => {
                tracing::warn!("{error}");
                Vec::new()
            }
            outcome => outcome?,
        };
        for report in reports {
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
