//! Driving a realm's NPCs from outside its server, so that their thinking and pathfinding cost its tick nothing.

mod minds;
pub(crate) mod wire;

use std::time::Duration;

use glam::IVec3;
use sconce_formats::{Files, Level, printable};
use sconce_net::{Event, Link};
use sconce_shared::message::{Bulletin, MAX_MAIL_BYTES, Message, Request};
use sconce_shared::navigation::NavMesh;
use sconce_shared::{LevelId, Tick};

pub(crate) use self::minds::{BEHAVIOURS, Minds};
use self::wire::{Act, CHANNEL, FromDriver, MAX_CORNERS, Report, ToDriver};
use crate::Error;

const HEARTBEAT: Duration = Duration::from_millis(250);
/// What a piece of mail needs beside its acts.
const ENVELOPE_BYTES: usize = 32;

/// Drives a share of a realm's NPCs over one link. It reads no clock.
pub struct Driver {
    link: Box<dyn Link>,
    token: String,
    wanted: Option<(LevelId, String)>,
    mesh: Option<NavMesh>,
    minds: Option<Minds>,
    sent_at: Duration,
}

impl Driver {
    /// `token` is the realm's.
    pub fn new(link: Box<dyn Link>, token: &str) -> Self {
        Self { link, token: token.into(), wanted: None, mesh: None, minds: None, sent_at: Duration::ZERO }
    }

    /// The level whose files it waits for.
    pub fn wanted_level(&self) -> Option<LevelId> {
        self.wanted.as_ref().map(|(level, _)| *level)
    }

    /// Loads that level, and asks for a share.
    pub fn set_files(&mut self, files: &dyn Files) -> Result<(), Error> {
        let Some((_, file)) = self.wanted.take() else { return Ok(()) };
        let level = Level::load(files, &file).map_err(|error| Error::Server(error.to_string()))?;
        self.mesh = Some(NavMesh::new(&level));
        self.send(&FromDriver::Hello(self.token.clone()));
        Ok(())
    }

    /// Whether the realm has taken it on.
    pub fn is_driving(&self) -> bool {
        self.minds.is_some()
    }

    /// Answers all that the server has sent. After an error there is no more to be done.
    pub fn update(&mut self, now: Duration) -> Result<(), Error> {
        let mut reports = std::collections::BTreeMap::new();
        while let Some(event) = self.link.poll() {
            let bytes = match event {
                Event::Reliable(bytes) => bytes,
                Event::Closed => return Err(Error::Server("the connection has closed".into())),
                _ => continue,
            };
            match Bulletin::decode(&bytes).map_err(|error| Error::Server(error.to_string()))? {
                Bulletin::Invitation(level, file) => self.wanted = Some((level, file)),
                Bulletin::Farewell(reason) => {
                    return Err(Error::Server(printable(&format!("it was dropped: {reason:.200}"))));
                }
                Bulletin::Mail(channel, bytes) if channel == CHANNEL => {
                    // One that has fallen behind thinks only of the newest.
                    reports
                        .extend(self.read(&bytes)?.into_iter().map(|(tick, report)| (report.number, (tick, report))));
                }
                _ => {}
            }
        }
        let acts = Vec::from_iter(reports.into_values().flat_map(|(tick, report)| self.think(tick, &report)));
        if self.is_driving() && (!acts.is_empty() || now >= self.sent_at + HEARTBEAT) {
            self.sent_at = now;
            self.send_acts(acts);
        }
        Ok(())
    }

    fn read(&mut self, bytes: &[u8]) -> Result<Vec<(Tick, Report)>, Error> {
        match (wire::decode(bytes), &mut self.minds) {
            (Some(ToDriver::Welcome(lua)), None) => self.minds = Some(Minds::new(&lua)?),
            (Some(ToDriver::Charges(charges)), Some(minds)) => {
                charges.into_iter().try_for_each(|it| minds.adopt(it))?
            }
            (Some(ToDriver::Reports(tick, reports)), _) => {
                return Ok(reports.into_iter().map(|it| (Tick(tick), it)).collect());
            }
            _ => return Err(Error::Server("it has sent what no realm would".into())),
        }
        Ok(Vec::new())
    }

    fn think(&mut self, tick: Tick, report: &Report) -> Vec<(u32, Act)> {
        let Some((minds, mesh)) = self.minds.as_mut().zip(self.mesh.as_ref()) else { return Vec::new() };
        let plan = minds.think(tick.seconds(), report);
        let way_to = |to: IVec3| {
            let corners = if to == report.at { Vec::new() } else { mesh.stroll(report.at.as_dvec3(), to.as_dvec3()) };
            Act::Walk(
                corners.into_iter().take(MAX_CORNERS).map(|it| it.round().as_ivec3()).collect(),
                plan.pace_percent,
            )
        };
        let acts = [plan.walk.map(way_to), plan.face.map(Act::Face), plan.command.clone().map(Act::Command)];
        acts.into_iter().flatten().map(|act| (report.number, act)).collect()
    }

    fn send_acts(&mut self, acts: Vec<(u32, Act)>) {
        let (mut batch, mut bytes) = (Vec::new(), ENVELOPE_BYTES);
        for act in acts {
            let size = wire::encode(&act).len();
            if bytes + size > MAX_MAIL_BYTES {
                self.send(&FromDriver::Acts(std::mem::take(&mut batch)));
                bytes = ENVELOPE_BYTES;
            }
            bytes += size;
            batch.push(act);
        }
        self.send(&FromDriver::Acts(batch));
    }

    fn send(&mut self, message: &FromDriver) {
        self.link.send_reliable(&Request::Mail(CHANNEL.into(), wire::encode(message)).encode());
    }
}
