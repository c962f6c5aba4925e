//! Reading the servers' record of conduct, apart from any of them. It only ever reports: staff decide.

mod signs;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::store::{Ledger, Location, Sql};

/// It judges by so much of the past, and reports one account for one thing no more often.
const WINDOW_MS: i64 = 10 * 60_000;

/// A few seconds of one account's play.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    /// For each second, the fewest of its commands that were waiting for their ticks.
    pub leads: Vec<i32>,
    /// How many requests were refused for coming too fast.
    pub refusals: u32,
    /// The ticks of each kind.
    pub inputs: BTreeMap<String, Vec<u64>>,
}

/// Something that a [`Watch`] has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Whose conduct it is.
    pub account: String,
    /// `clock`, `flood` or `macro`.
    pub sign: &'static str,
    /// What they did, in words that follow the account's name.
    pub detail: String,
    /// Staff had not been told of it before.
    pub is_new: bool,
}

/// Looks through a realm's database for cheating.
pub struct Watch(Ledger);

impl Watch {
    /// `database` is the path of a realm's SQLite file, or a `postgres://` URL.
    pub fn open(database: &str) -> Result<Self, Error> {
        match Location::of(database)? {
            ref location @ Location::File(ref path) if !path.is_file() => Err(location.error("there is no such file")),
            location => Ledger::open(location).map(Self),
        }
    }

    /// Returns all that it finds in the last ten minutes. What is new is stored too, and every server tells its staff.
    pub fn look(&mut self) -> Result<Vec<Report>, Error> {
        let mut look = || {
            let reports = Vec::from_iter(self.0.transact(recent)?.into_iter().flat_map(|(account, record)| {
                signs::of(&record).map(move |(sign, detail)| Report {
                    account: account.clone(),
                    sign,
                    detail,
                    is_new: true,
                })
            }));
            self.0.transact(|ledger| reports.into_iter().map(|it| file(ledger, it)).collect())
        };
        look().map_err(|error: sqlx::Error| self.0.location.error(error))
    }
}

fn recent(ledger: &mut Ledger) -> Sql<BTreeMap<String, Record>> {
    let mut whole = BTreeMap::<String, Record>::new();
    let sql = "SELECT account, record FROM conduct WHERE at_ms > $1 ORDER BY at_ms";
    for (account, json) in ledger.rows::<(String, String)>(sql, &[&(ledger.now_ms - WINDOW_MS)])? {
        let (Record { leads, refusals, inputs }, whole) =
            (serde_json::from_str(&json).unwrap_or_default(), whole.entry(account).or_default());
        whole.leads.extend(leads);
        whole.refusals = whole.refusals.saturating_add(refusals);
        inputs.into_iter().for_each(|(kind, ticks)| whole.inputs.entry(kind).or_default().extend(ticks));
    }
    Ok(whole)
}

/// Unless it has been lately.
fn file(ledger: &mut Ledger, report: Report) -> Sql<Report> {
    let sql = "INSERT INTO reports (at_ms, account, sign, detail) SELECT $1, $2, $3, $4
               WHERE NOT EXISTS (SELECT 1 FROM reports WHERE account = $2 AND sign = $3 AND at_ms > $5)";
    let (now, sign) = (ledger.now_ms, report.sign.to_owned());
    let is_new = ledger.run(sql, &[&now, &report.account, &sign, &report.detail, &(now - WINDOW_MS)])?;
    Ok(Report { is_new, ..report })
}
