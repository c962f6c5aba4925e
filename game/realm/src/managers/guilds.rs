//! Lasting companies with ranks. Their members may be on any server, so the database decides and each server only caches.

use std::collections::BTreeMap;

use sconce_server::EntityId;
use sconce_shared::Panel;
use serde::{Deserialize, Serialize};

use super::chat;
use crate::bus::{Begun, Bus, Entered, For, Invitation, Leaving, RECHECK_SECONDS, Rumour};
use crate::store::{Ledger, Sql};
use crate::turn::Turn;
use crate::words::{self, Answer, Refusal, Words, refuse_unless};

/// From the lowest.
const RANKS: [&str; 3] = ["member", "officer", "leader"];
const MEMBER: usize = 0;
const OFFICER: usize = 1;
const LEADER: usize = 2;
const MAX_MEMBERS: usize = 250;
const MAX_NAME_BYTES: usize = 32;
const NO_GUILD: &str = "You are not in a guild.";

/// The guild of each player here who has one.
#[derive(Default)]
struct Guilds(BTreeMap<EntityId, Membership>);

#[derive(Clone)]
struct Membership {
    guild: String,
    name: String,
    rank: usize,
}

impl Membership {
    fn new((guild, name, rank): (String, String, String)) -> Self {
        Self { guild, name, rank: RANKS.iter().position(|it| *it == rank).unwrap_or(MEMBER) }
    }
}

#[derive(Serialize, Deserialize)]
enum News {
    Said {
        guild: String,
        speaker: String,
        text: String,
    },
    /// It is for the guild's members, and for `member` if they have just joined.
    Changed {
        guild: String,
        member: String,
        notice: String,
    },
}

impl Rumour for News {
    const TOPIC: &str = "guild";
}

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::Players, "createguild NAME", "found a guild, and lead it", found);
    bus.command(For::Players, "guildinvite NAME", "invite someone to your guild, if you are an officer", invite);
    bus.command(For::Players, "guild TEXT", "speak to your guild, on every server", speak);
    bus.command(For::Players, "roster", "list your guild's members", roster);
    bus.command(For::Players, "rank NAME member|officer|leader", "as leader, set a rank, or hand over", set_rank);
    bus.command(For::Players, "expel NAME", "put out someone of a lower rank", expel);
    bus.command(For::Players, "leaveguild", "leave your guild", leave);
    bus.command(For::Players, "disbandguild", "as leader, end your guild", |turn, who, _| {
        change(turn, who, LEADER, |ledger, _, own| {
            ledger.run("DELETE FROM guilds WHERE id = $1", &[&own.guild])?;
            Ok(Ok((String::new(), format!("{} is disbanded.", own.name))))
        })
    });
    bus.on(|turn, Begun| turn.every(RECHECK_SECONDS, |turn| refresh(turn, |_| {})));
    bus.on(|turn, &Entered(who)| {
        if turn.account(who).is_some() {
            refresh(turn, |_| {});
        }
    });
    bus.on(|turn, Leaving(who)| drop(turn.state::<Guilds>().0.remove(who)));
    bus.on_rumour(hear);
}

fn membership(ledger: &mut Ledger, member: &str) -> Sql<Option<Membership>> {
    let sql = "SELECT guild, name, rank FROM guild_members JOIN guilds ON id = guild WHERE member = $1";
    Ok(ledger.row(sql, &[&member.to_lowercase()])?.map(Membership::new))
}

/// Reads the guild of everyone here again, and then does something.
fn refresh(turn: &mut Turn, then: impl FnOnce(&mut Turn) + Send + 'static) {
    let sql = "SELECT member, guild, guilds.name, rank FROM guild_members JOIN guilds ON id = guild
               JOIN accounts ON playing = member WHERE server = $1";
    let read = |ledger: &mut Ledger| ledger.rows::<(String, String, String, String)>(sql, &[&ledger.server.clone()]);
    turn.ask(read, |turn, rows| {
        if let Some(rows) = rows {
            let here = |(member, guild, name, rank): (String, _, _, _)| {
                Some((turn.player_named(&member).ok()?, Membership::new((guild, name, rank))))
            };
            *turn.state() = Guilds(rows.into_iter().filter_map(here).collect());
        }
        then(turn);
    });
}

fn members_here(turn: &mut Turn, guild: &str) -> Vec<EntityId> {
    turn.state::<Guilds>().0.iter().filter(|(_, it)| it.guild == guild).map(|(who, _)| *who).collect()
}

fn hear(turn: &mut Turn, news: &News) {
    match news {
        News::Said { guild, speaker, text } => {
            let members = members_here(turn, guild);
            chat::deliver(turn, speaker, " (guild)", text, |_, hearer| members.contains(&hearer));
        }
        News::Changed { guild, member, notice } => {
            let mut told = members_here(turn, guild);
            told.extend(turn.player_named(member).ok().filter(|who| !told.contains(who)));
            let notice = notice.clone();
            if !told.is_empty() {
                refresh(turn, move |turn| told.into_iter().for_each(|who| turn.tell(who, notice.clone())));
            }
        }
    }
}

/// Does `work` for a member of at least some rank, given their name and membership, while no other server can change the
/// guild. It returns who has joined, if anyone has, and what to tell everyone.
fn change(
    turn: &mut Turn,
    who: EntityId,
    least: usize,
    work: impl Fn(&mut Ledger, &str, &Membership) -> Sql<Answer<(String, String)>> + Send + 'static,
) -> Answer {
    let name = turn.person(who)?.name.clone();
    let job = move |ledger: &mut Ledger| {
        let lock = "UPDATE guilds SET name = name WHERE id IN (SELECT guild FROM guild_members WHERE member = $1)";
        ledger.run(lock, &[&name.to_lowercase()])?;
        Ok(match membership(ledger, &name)? {
            None => Err(NO_GUILD.into()),
            Some(own) if own.rank < least => Err(format!("That takes the rank of {}.", RANKS[least]).into()),
            Some(own) => {
                work(ledger, &name, &own)?.map(|(member, notice)| News::Changed { guild: own.guild, member, notice })
            }
        })
    };
    turn.ask_for(who, job, announce);
    Ok(())
}

fn announce(turn: &mut Turn, news: News) -> Answer {
    turn.spread(news);
    Ok(())
}

fn enrol(ledger: &mut Ledger, member: &str, guild: &String, rank: usize) -> Sql<bool> {
    let sql = "INSERT INTO guild_members (member, guild, rank) VALUES ($1, $2, $3)
               ON CONFLICT (member) DO UPDATE SET rank = $3 WHERE guild_members.guild = $2";
    ledger.run(sql, &[&member.to_lowercase(), guild, &RANKS[rank].to_owned()])
}

fn strike_off(ledger: &mut Ledger, member: &str) -> Sql<bool> {
    ledger.run("DELETE FROM guild_members WHERE member = $1", &[&member.to_lowercase()])
}

fn found(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let (member, name) = (turn.name(who), Vec::from_iter(words).join(" "));
    let is_plain = name.chars().all(|mark| mark.is_ascii_alphanumeric() || " '".contains(mark));
    let rule = "letters, digits, spaces and apostrophes";
    refuse_unless!(
        is_plain && (3..=MAX_NAME_BYTES).contains(&name.len()),
        "A guild's name is 3 to {MAX_NAME_BYTES} {rule}."
    );
    let work = move |ledger: &mut Ledger| {
        let guild = name.to_lowercase();
        if membership(ledger, &member)?.is_some() {
            return Ok(Err("You are in a guild already.".into()));
        }
        if !ledger.run("INSERT INTO guilds (id, name) VALUES ($1, $2) ON CONFLICT DO NOTHING", &[&guild, &name])? {
            return Ok(Err("There is a guild of that name.".into()));
        }
        enrol(ledger, &member, &guild, LEADER)?;
        Ok(Ok(News::Changed { guild, member: member.clone(), notice: format!("You have founded {name}.") }))
    };
    turn.ask_for(who, work, announce);
    Ok(())
}

fn own(turn: &mut Turn, who: EntityId) -> Answer<Membership> {
    Ok(turn.state::<Guilds>().0.get(&who).cloned().ok_or(NO_GUILD)?)
}

/// One who has only just come may have a guild that has yet to be read.
fn as_member(
    turn: &mut Turn,
    who: EntityId,
    act: impl FnOnce(&mut Turn, Membership) -> Answer + Send + 'static,
) -> Answer {
    if let Ok(own) = own(turn, who) {
        return act(turn, own);
    }
    refresh(turn, move |turn| {
        let answer = own(turn, who).and_then(|own| act(turn, own));
        turn.answer(who, answer);
    });
    Ok(())
}

fn invite(turn: &mut Turn, from: EntityId, mut words: Words) -> Answer {
    let to = turn.player_named(words.word()?)?;
    as_member(turn, from, move |turn, Membership { name, rank, .. }| {
        refuse_unless!(rank >= OFFICER, "That takes the rank of officer.");
        refuse_unless!(own(turn, to).is_err(), "{} is in a guild already.", turn.name(to));
        turn.emit(Invitation { from, to, what: format!("join {name}"), then: admit });
        Ok(())
    })
}

fn admit(turn: &mut Turn, host: EntityId, guest: EntityId) -> Answer {
    let guest = turn.name(guest);
    change(turn, host, OFFICER, move |ledger, _, own| {
        if members(ledger, &own.guild)?.len() >= MAX_MEMBERS || membership(ledger, &guest)?.is_some() {
            return Ok(Err(format!("{guest} cannot join: the guild is full, or they have one.").into()));
        }
        enrol(ledger, &guest, &own.guild, MEMBER)?;
        Ok(Ok((guest.clone(), format!("{guest} joins {}.", own.name))))
    })
}

fn speak(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let text = chat::speech(turn, who, words)?;
    as_member(turn, who, move |turn, own| {
        announce(turn, News::Said { guild: own.guild, speaker: turn.name(who), text })
    })
}

fn members(ledger: &mut Ledger, guild: &String) -> Sql<Vec<(String, String)>> {
    ledger.rows(
        "SELECT name, rank FROM guild_members JOIN characters ON id = member WHERE guild = $1 ORDER BY id",
        &[guild],
    )
}

fn roster(turn: &mut Turn, who: EntityId, _: Words) -> Answer {
    as_member(turn, who, move |turn, Membership { guild, name, .. }| {
        let read = move |ledger: &mut Ledger| members(ledger, &guild).map(Ok);
        turn.ask_for(who, read, move |turn, rows| {
            turn.show_page(who, Panel::new(name).with_rows(rows));
            Ok(())
        });
        Ok(())
    })
}

fn junior(ledger: &mut Ledger, name: &str, own: &Membership) -> Sql<Answer> {
    let is_junior = membership(ledger, name)?.is_some_and(|it| it.guild == own.guild && it.rank < own.rank);
    Ok(if is_junior { Ok(()) } else { Err(format!("Nobody called {name} is below you in the guild.").into()) })
}

fn set_rank(turn: &mut Turn, who: EntityId, mut words: Words) -> Answer {
    let (name, rank) = (words::name(words.word()?)?.to_owned(), words.word()?);
    let rank = RANKS.iter().position(|it| it.eq_ignore_ascii_case(rank)).ok_or(Refusal::Usage)?;
    change(turn, who, LEADER, move |ledger, leader, own| {
        let answer = junior(ledger, &name, own)?;
        if answer.is_ok() && enrol(ledger, &name, &own.guild, rank)? && rank == LEADER {
            enrol(ledger, leader, &own.guild, OFFICER)?;
        }
        Ok(answer.map(|()| (String::new(), format!("{name} now has the rank of {}.", RANKS[rank]))))
    })
}

fn expel(turn: &mut Turn, who: EntityId, mut words: Words) -> Answer {
    let name = words::name(words.word()?)?.to_owned();
    change(turn, who, OFFICER, move |ledger, _, own| {
        let answer = junior(ledger, &name, own)?;
        if answer.is_ok() {
            strike_off(ledger, &name)?;
        }
        Ok(answer.map(|()| (String::new(), format!("{name} is put out of {}.", own.name))))
    })
}

fn leave(turn: &mut Turn, who: EntityId, _: Words) -> Answer {
    change(turn, who, MEMBER, |ledger, name, own| {
        if own.rank == LEADER {
            return Ok(Err("A leader must hand over with /rank NAME leader, or /disbandguild.".into()));
        }
        strike_off(ledger, name).map(|_| Ok((String::new(), format!("{name} leaves {}.", own.name))))
    })
}
