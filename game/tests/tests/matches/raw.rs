//! A remote connection with no client behind it: it says whatever a test likes, and sees every byte.

use sconce_game_tests::Match;
use sconce_net::{Event, LineEnd, Link};
use sconce_shared::Trust;
use sconce_shared::message::{Arrival, Bulletin, Change, Inbox, Message, Order, Orders, Packet, Request, Snapshot};

pub struct Raw {
    pub link: LineEnd,
    pub arrival: Arrival,
    pub inbox: Inbox,
    /// The newest.
    pub snapshot: Snapshot,
    /// All that has come since it arrived.
    pub packets: Vec<Packet>,
    pub changes: Vec<Change>,
    pub bytes: usize,
    pub farewell: Option<String>,
    pub is_open: bool,
}

impl Raw {
    pub fn join(game: &mut Match) -> Self {
        let mut link = game.connect(Trust::Remote);
        let arrival = loop {
            match link.poll() {
                Some(Event::Reliable(bytes)) => match Bulletin::decode(&bytes).unwrap() {
                    Bulletin::Invitation(level, _) => link.send_reliable(&Request::Ready(level).encode()),
                    Bulletin::Arrival(arrival) => break *arrival,
                    other => panic!("{other:?}"),
                },
                Some(Event::Datagram(_)) => {}
                Some(other) => panic!("{other:?}"),
                None => game.run_ticks(1),
            }
        };
        let (inbox, status) = (Inbox::new(arrival.level, arrival.status), arrival.status);
        let (snapshot, (packets, changes, bytes, farewell)) = (Snapshot { status, actors: vec![] }, Default::default());
        Self { link, arrival, inbox, snapshot, packets, changes, bytes, farewell, is_open: true }
    }

    /// These orders, as the next that the server lacks.
    pub fn orders(&self, orders: &[Order]) -> Orders {
        let status = self.snapshot.status;
        let first = status.orders_done + status.spare_orders.max(0) as u64;
        Orders { level: self.arrival.level, receipt: self.inbox.receipt(), first, orders: orders.into() }
    }

    /// Sends these orders, and lets a tick pass.
    pub fn give(&mut self, game: &mut Match, orders: &[Order]) {
        self.exchange(game, &self.orders(orders).encode());
    }

    pub fn exchange(&mut self, game: &mut Match, datagram: &[u8]) {
        self.link.send_datagram(datagram);
        game.run_ticks(1);
        while let Some(event) = self.link.poll() {
            match event {
                Event::Datagram(bytes) => {
                    self.bytes += bytes.len();
                    self.packets.extend(self.inbox.take(&bytes).unwrap());
                    let newest = self.packets.last().and_then(|packet| packet.snapshot.clone());
                    self.snapshot = newest.unwrap_or(self.snapshot.clone());
                }
                Event::Reliable(bytes) => {
                    self.bytes += bytes.len();
                    match Bulletin::decode(&bytes).unwrap() {
                        Bulletin::Changes(_, changes) => self.changes.extend(changes),
                        Bulletin::Farewell(reason) => self.farewell = Some(reason),
                        _ => {}
                    }
                }
                _ => self.is_open = false,
            }
        }
    }
}
