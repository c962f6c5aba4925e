//! How characters get into the database, and so the one way that belongings change.
//!
//! The tick changes them at once, and queues the whole of each as it then is. Jobs are done in order, and one change is one
//! transaction, so whenever the server dies the database holds a state that the tick was once in.

use sconce_server::EntityId;
use sconce_shared::movement::Pawn;

use crate::bag::Bag;
use crate::bus::Kept;
use crate::store::{Ledger, Sql};
use crate::turn::Turn;
use crate::words::Answer;

/// A character as they were at one moment.
pub(crate) struct Record {
    pub id: String,
    pub sheet: String,
    /// Unless it has not changed.
    pub bag: Option<Bag>,
}

impl Record {
    pub fn write(&self, ledger: &mut Ledger) -> Sql<()> {
        ledger.run("UPDATE characters SET sheet = $2 WHERE id = $1", &[&self.id, &self.sheet])?;
        let Some(bag) = &self.bag else { return Ok(()) };
        ledger.run("DELETE FROM holdings WHERE owner = $1", &[&self.id])?;
        bag.iter().try_for_each(|(item, count)| {
            let insert = "INSERT INTO holdings (owner, item, count) VALUES ($1, $2, $3)";
            ledger.run(insert, &[&self.id, &item.to_owned(), &i64::from(count)]).map(drop)
        })
    }
}

/// One person's part in a change of belongings.
pub(crate) struct Deal {
    who: EntityId,
    gives: Bag,
    gets: Bag,
    /// What they are told once it is safe.
    receipt: String,
}

impl Deal {
    pub fn new(who: EntityId, gives: Bag, gets: Bag, receipt: String) -> Self {
        Self { who, gives, gets, receipt }
    }
}

impl Turn<'_> {
    /// All of them happen, or none.
    pub fn settle(&mut self, deals: impl IntoIterator<Item = Deal>) -> Answer {
        self.settle_with(deals, |_| Ok(()), |_| {})
    }

    /// `also` is in the same transaction, and `then` follows it.
    pub fn settle_with(
        &mut self,
        deals: impl IntoIterator<Item = Deal>,
        also: impl Fn(&mut Ledger) -> Sql<()> + Send + 'static,
        then: impl FnOnce(&mut Turn) + Send + 'static,
    ) -> Answer {
        let outcome =
            |deal: Deal| Ok((deal.who, self.person(deal.who)?.bag.exchanged(&deal.gives, &deal.gets)?, deal.receipt));
        let outcomes: Vec<_> = deals.into_iter().map(outcome).collect::<Answer<_>>()?;
        let mut records = Vec::new();
        for (who, bag, _) in &outcomes {
            self.person_mut(*who)?.bag = bag.clone();
            records.extend(self.record(*who).map(|record| Record { bag: Some(bag.clone()), ..record }));
        }
        let work =
            move |ledger: &mut Ledger| records.iter().try_for_each(|it| it.write(ledger)).and_then(|()| also(ledger));
        self.keep(work, |turn| {
            for (who, bag, receipt) in outcomes {
                turn.people.entry(who).and_modify(|person| person.kept = bag);
                turn.tell(who, receipt);
                turn.emit(Kept(who));
            }
            then(turn);
        });
        Ok(())
    }

    /// Stores a character's sheet.
    pub fn save(&mut self, who: EntityId, then: impl FnOnce(&mut Turn) + Send + 'static) {
        if let Some(record) = self.record(who) {
            self.keep(move |ledger| record.write(ledger), then);
        }
    }

    /// `None` for an NPC.
    pub fn record(&mut self, who: EntityId) -> Option<Record> {
        self.account(who)?;
        if let Some(pawn) = self.hall.pawn(who) {
            self.note_place(who, &pawn);
        }
        let person = self.people.get(&who)?;
        Some(Record { id: person.id(), sheet: serde_json::to_string(&person.sheet).ok()?, bag: None })
    }

    pub fn note_place(&mut self, who: EntityId, pawn: &Pawn) {
        let place = (pawn.origin(), pawn.angles().yaw_degrees() as f32);
        self.people.get_mut(&who).filter(|it| !it.is_crossing).into_iter().for_each(|it| it.sheet.place = Some(place));
    }

    /// It is stored with whatever is next.
    pub fn practise(&mut self, who: EntityId, skill: &str, amount: u32) {
        let Some(person) = self.people.get_mut(&who) else { return };
        let before = person.skill(skill);
        let practice = person.sheet.practice.entry(skill.into()).or_default();
        *practice = practice.saturating_add(amount);
        let level = person.skill(skill);
        if level > before {
            let news = format!("Your {skill} is now {level}.");
            self.save(who, move |turn| turn.tell(who, news));
        }
    }
}
