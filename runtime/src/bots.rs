//! `sconce bots`: real clients that play by themselves, each on a thread and a connection of its own.

use std::{
    collections::BTreeSet,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU32, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, ensure};
use sconce_client::{Bot, Client};
use sconce_formats::SearchPath;
use sconce_shared::{Button, ClientGame, Input, Preferences, TICK};
use serde::Serialize;

use crate::{
    cli::BotsArgs,
    content,
    downloads::{Cache, Outfitter},
    interrupts::Interrupts,
    online::{Online, Options, Remote},
    terminal,
};

/// As a player's client at 80 frames a second.
const STEP: Duration = TICK.checked_div(2).unwrap();
/// They call one after another, as players do.
const STAGGER: Duration = Duration::from_millis(7);
#[cfg(unix)]
const NICENESS: i32 = 10;
/// A macro holds its key for so long, and lets it go for as long.
const MACRO_MS: u128 = 400;

/// What the bots share.
struct Troupe<'a> {
    args: &'a BotsArgs,
    files: SearchPath,
    outfitter: Arc<Outfitter>,
    interrupts: Interrupts,
    /// How many have neither arrived nor failed. The clock starts when there are none.
    unsettled: AtomicU32,
    started: OnceLock<Instant>,
    online: Online,
}

/// A bot's counters at some moment, or what they gained while it played.
#[derive(Clone, Copy, Default)]
struct Tally {
    seconds: f64,
    corrections: f64,
    bytes_down: f64,
    bytes_up: f64,
}

/// Each rate is the mean of the bots' own.
#[derive(Serialize)]
struct Report {
    /// How many got into the game, and were not put out of it.
    connected: usize,
    corrections_per_s: f64,
    bytes_down_per_s: f64,
    bytes_up_per_s: f64,
    max_bytes_down_per_s: f64,
}

pub fn run(args: &BotsArgs) -> Result<()> {
    // They stand for players on other machines, who would take no time from a server on this one.
    #[cfg(unix)]
    if let Err(error) = rustix::process::nice(NICENESS) {
        tracing::warn!("the bots cannot lower their priority: {error}");
    }
    let (files, mut online) = (content::search_path(&args.data)?, Online::default());
    online.set_options(Options { password: args.password.clone().unwrap_or_default(), ..Options::default() });
    let troupe = &Troupe {
        args,
        outfitter: Outfitter::new(files.clone(), Cache::open(online.options().cache_mib)?),
        files,
        interrupts: Interrupts::catch()?,
        unsettled: args.count.into(),
        started: OnceLock::new(),
        online,
    };
    let outcomes: Vec<_> = thread::scope(|scope| {
        let bots: Vec<_> = (1..=args.count).map(|number| scope.spawn(move || troupe.act(number))).collect();
        bots.into_iter().map(|bot| bot.join().unwrap_or_else(|_| Err(anyhow!("it crashed")))).collect()
    });

    let report = Report::of(&Vec::from_iter(outcomes.iter().flatten().copied()));
    terminal::print(if args.json { serde_json::to_string(&report)? } else { report.table() })?;
    let causes: BTreeSet<_> = outcomes.iter().filter_map(|it| it.as_ref().err()).map(terminal::describe).collect();
    let failed = outcomes.len() - report.connected;
    ensure!(failed == 0, "{failed} of {} bots failed: {}", args.count, Vec::from_iter(causes).join("\n"));
    Ok(())
}

/// Counts a bot as settled when it is dropped, so that no way of failing leaves the others waiting.
struct Unsettled<'a>(&'a Troupe<'a>);

impl Drop for Unsettled<'_> {
    fn drop(&mut self) {
        if self.0.unsettled.fetch_sub(1, Ordering::Relaxed) == 1 {
            self.0.started.get_or_init(Instant::now);
        }
    }
}

impl Troupe<'_> {
    /// The whole life of one bot.
    fn act(&self, number: u32) -> Result<Tally> {
        let mut unsettled = Some(Unsettled(self));
        thread::sleep(STAGGER * number);
        let (mut client, mut bot) = (Client::unconnected(Arc::new(self.files.clone())), Bot::new(number.into()));
        let mut preferences = Preferences::default();
        preferences.name = format!("bot{number}");
        client.set_preferences(preferences);
        let mut remote = Remote::call(self.args.address.clone(), Arc::clone(&self.outfitter), &self.online)?;

        let (born, mut played, mut last) = (Instant::now(), Tally::default(), None);
        #[cfg(feature = "realm")]
        let mut visitor = None;
        while !self.is_over() {
            let now = born.elapsed();
            remote.update(&mut client, &self.online, now)?;
            #[cfg_attr(not(feature = "realm"), expect(unused_mut))]
            let mut is_in = client.level().is_some();
            #[cfg(feature = "realm")]
            if client.mode() == Some(sconce_realm::MODE) {
                let visitor = if let Some(visitor) = &mut visitor {
                    visitor
                } else {
                    visitor.insert(crate::realm::visitor(number)?)
                };
                is_in = visitor.play(&mut client, now).map_err(|refusal| anyhow!("the realm says: {refusal}"))?;
            }
            if self.args.is_macro {
                let is_down = (now.as_millis() / MACRO_MS).is_multiple_of(2);
                client.input(now, if is_down { Input::Press(Button::Jump) } else { Input::Release(Button::Jump) });
            } else {
                bot.play(&mut client);
            }
            unsettled.take_if(|_| is_in);
            let peer = remote.peer().filter(|_| client.level().is_some() && self.started.get().is_some());
            let reading = peer.map(|peer| peer.traffic()).map(|traffic| Tally {
                seconds: born.elapsed().as_secs_f64(),
                corrections: client.corrections() as f64,
                bytes_down: traffic.bytes_received as f64,
                bytes_up: traffic.bytes_sent as f64,
            });
            if let Some((before, after)) = std::mem::replace(&mut last, reading).zip(reading) {
                played.add_between(before, after);
            }
            thread::sleep((now + STEP).saturating_sub(born.elapsed()));
        }
        ensure!(unsettled.is_none(), "it was stopped before it had joined");
        Ok(played)
    }

    fn is_over(&self) -> bool {
        let has_run = |started: &Instant| started.elapsed().as_secs_f32() >= self.args.seconds;
        self.interrupts.has_come() || self.started.get().is_some_and(has_run)
    }
}

impl Tally {
    fn add_between(&mut self, before: Self, after: Self) {
        self.seconds += after.seconds - before.seconds;
        self.corrections += after.corrections - before.corrections;
        self.bytes_down += after.bytes_down - before.bytes_down;
        self.bytes_up += after.bytes_up - before.bytes_up;
    }
}

impl Report {
    fn of(tallies: &[Tally]) -> Self {
        let measured = || tallies.iter().filter(|tally| tally.seconds > 0.0);
        let mean = |of: fn(&Tally) -> f64| {
            measured().fold(0.0, |sum, it| sum + of(it) / it.seconds) / measured().count().max(1) as f64
        };
        Self {
            connected: tallies.len(),
            corrections_per_s: mean(|tally| tally.corrections),
            bytes_down_per_s: mean(|tally| tally.bytes_down).round(),
            bytes_up_per_s: mean(|tally| tally.bytes_up).round(),
            max_bytes_down_per_s: measured().map(|it| it.bytes_down / it.seconds).fold(0.0, f64::max).round(),
        }
    }

    fn table(&self) -> String {
        let Self { connected, corrections_per_s, bytes_down_per_s, bytes_up_per_s, max_bytes_down_per_s } = self;
        format!(
            "connected    {connected}\n\
             corrections  {corrections_per_s:.2} a second each\n\
             down         {bytes_down_per_s} bytes a second each, and {max_bytes_down_per_s} at most\n\
             up           {bytes_up_per_s} bytes a second each"
        )
    }
}
