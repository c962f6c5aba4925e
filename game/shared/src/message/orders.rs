//! From a client, as a datagram.

use serde::{Deserialize, Serialize};

use super::bits::{Reader, Sink, Writer};
use super::{Message, Receipt, WireError, require};
use crate::{Command, GridVec, LevelId};

/// How many orders, at their longest, are sure to fit a datagram.
pub const ORDERS_PER_DATAGRAM: usize = 60;

/// Something for a client's pawn to do. Cheats travel among the commands so that they are predicted like them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Live through one tick.
    Move(Command),
    /// A cheat: be at this place, at rest.
    Place(GridVec),
    /// A cheat: start or stop flying through walls.
    Fly(bool),
}

/// A run of orders, and word of what has come the other way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Orders {
    /// The level they are meant for.
    pub level: LevelId,
    /// The packets that the client has had in that level.
    pub receipt: Receipt,
    /// How many orders came before these.
    pub first: u64,
    /// The orders.
    pub orders: Vec<Order>,
}

/// Each word of a command is sent only if it is not what the command before leads one to expect.
impl Message for Orders {
    fn encode(&self) -> Vec<u8> {
        Writer::bytes_of(|out| {
            out.unsigned(2, self.level.0.into());
            self.receipt.write(out);
            out.unsigned(14, self.first);
            out.unsigned(3, self.orders.len() as u64);
            let mut expected = Command::default();
            for order in &self.orders {
                out.flag(matches!(order, Order::Move(_)));
                match *order {
                    Order::Move(command) => {
                        for (word, expected) in command.to_words().into_iter().zip(expected.to_words()) {
                            if out.flag(word != expected) {
                                out.bits(16, word.into());
                            }
                        }
                        expected = command.repeated();
                    }
                    Order::Place(origin) => {
                        out.flag(true);
                        origin.steps().into_iter().for_each(|steps| out.bits(32, steps.cast_unsigned().into()));
                    }
                    Order::Fly(flies) => out.bits(2, flies.into()),
                }
            }
        })
    }

    fn decode(bytes: &[u8]) -> Result<Self, WireError> {
        let mut input = Reader::new(bytes);
        let (level, receipt, first) = (LevelId(input.narrow(2)?), Receipt::read(&mut input)?, input.unsigned(14)?);
        let count: usize = input.narrow(3)?;
        require(count <= ORDERS_PER_DATAGRAM, "too many orders")?;
        let mut expected = Command::default();
        let mut order = |_| {
            if input.flag()? {
                let mut words = expected.to_words();
                for word in &mut words {
                    *word = if input.flag()? { input.bits(16)? as u16 } else { *word };
                }
                expected = Command::from_words(words).repeated();
                Ok(Order::Move(Command::from_words(words)))
            } else if input.flag()? {
                let steps = [input.bits(32)?, input.bits(32)?, input.bits(32)?];
                Ok(Order::Place(GridVec::from_steps(steps.map(|steps| steps as i32))))
            } else {
                input.flag().map(Order::Fly)
            }
        };
        let orders = (0..count).map(&mut order).collect::<Result<_, _>>()?;
        input.finish().map(|()| Self { level, receipt, first, orders })
    }
}
