//! The weapons that a pawn carries. They are part of it so that its client foresees each shot and each change.

use serde::{Deserialize, Serialize};

use crate::{Button, Command, Weapon};

const SLOTS: usize = Weapon::ALL.len();
/// How long a weapon takes to raise.
pub const DRAW_TICKS: u8 = 10;
/// The slots in the order that they are fallen back on. Nobody wants to find a launcher in their hands by surprise.
const FALLBACKS: [usize; 2] = [1, 0];

/// Which weapons a pawn has, and how they stand. A weapon is named by its slot in [`Weapon::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arms {
    held: u8,
    /// The one to change to, as soon as the last shot is over.
    wanted: u8,
    /// A bit for each slot but the pistol's.
    owned: u8,
    rounds: [u8; SLOTS],
    /// Until it can fire or be changed.
    busy_ticks: u8,
    /// Both hands are full.
    is_holstered: bool,
}

impl Arms {
    pub(crate) const FIELDS: usize = 3;
    /// In place of a slot, for [`holding`](Self::holding).
    pub(crate) const EMPTY_HANDS: u8 = SLOTS as u8;

    /// The slot of the weapon in hand.
    pub fn slot(&self) -> usize {
        usize::from(self.held) % SLOTS
    }

    /// That weapon.
    pub fn weapon(&self) -> &'static Weapon {
        &Weapon::ALL[self.slot()]
    }

    /// Whether a weapon is carried.
    pub fn has(&self, slot: usize) -> bool {
        slot == 0 || (slot < SLOTS && self.owned >> slot & 1 == 1)
    }

    /// How many shots are left for a weapon, unless it needs no ammunition.
    pub fn rounds(&self, slot: usize) -> Option<u8> {
        Weapon::ALL.get(slot)?.ammunition.map(|_| self.rounds[slot])
    }

    /// Whether a weapon is carried, with something to fire.
    pub fn can_fire(&self, slot: usize) -> bool {
        self.has(slot) && self.rounds(slot) != Some(0)
    }

    /// Whether the weapon is put away.
    pub fn is_holstered(&self) -> bool {
        self.is_holstered
    }

    /// Puts it away, or draws it again.
    pub fn holster(&mut self, is_holstered: bool) {
        if std::mem::replace(&mut self.is_holstered, is_holstered) && !is_holstered {
            self.busy_ticks = DRAW_TICKS;
        }
    }

    /// How many there are of an item, if it is a weapon or ammunition.
    pub fn count(&self, item: &str) -> Option<u32> {
        let slot = slot_of(item)?;
        Some(if Weapon::ALL[slot].item == item { self.has(slot).into() } else { self.rounds[slot].into() })
    }

    /// Adds to that as far as there is room, or takes from it. A weapon that is new is drawn. False for other items.
    pub fn give(&mut self, item: &str, count: i32) -> bool {
        let Some(slot) = slot_of(item) else { return false };
        match Weapon::ALL[slot].ammunition.filter(|ammunition| ammunition.item == item) {
            Some(ammunition) => {
                let rounds = i32::from(self.rounds[slot]).saturating_add(count);
                self.rounds[slot] = rounds.clamp(0, ammunition.most.into()) as u8;
            }
            None if count > 0 && !self.has(slot) => (self.owned, self.wanted) = (self.owned | 1 << slot, slot as u8),
            None if count < 0 => self.owned &= !(1 << slot),
            None => {}
        }
        true
    }

    /// Lives through a tick. True if it fires.
    pub(super) fn work(&mut self, command: &Command) -> bool {
        self.busy_ticks = self.busy_ticks.saturating_sub(1);
        self.choose(command);
        if self.busy_ticks > 0 || self.is_holstered {
            return false;
        }
        if self.wanted != self.held {
            (self.held, self.busy_ticks) = (self.wanted, DRAW_TICKS);
            return false;
        }
        let fires = command.acts(Button::Attack);
        if fires {
            self.rounds[self.slot()] = self.rounds[self.slot()].saturating_sub(1);
            self.busy_ticks = self.weapon().reload_ticks;
        }
        fires
    }

    fn choose(&mut self, command: &Command) {
        let (wanted, is_pressed) = (usize::from(self.wanted) % SLOTS, |button| command.pressed.contains(button));
        let by_key = (0..SLOTS).filter(|&slot| is_pressed(Button::WEAPONS[slot]));
        let by_wheel = [(Button::NextWeapon, 1), (Button::PreviousWeapon, SLOTS - 1)]
            .into_iter()
            .filter(|&(button, _)| is_pressed(button))
            .flat_map(|(_, step)| (1..SLOTS).map(move |steps| (wanted + steps * step) % SLOTS));
        let choice = by_key.chain(by_wheel).chain([wanted]).chain(FALLBACKS).find(|&slot| self.can_fire(slot));
        self.wanted = choice.unwrap_or_default() as u8;
    }

    /// Arms of which only the weapon in hand is known.
    pub(crate) fn holding(slot: u8) -> Self {
        Self { held: slot, wanted: slot, is_holstered: slot == Self::EMPTY_HANDS, ..Self::default() }
    }

    pub(crate) fn to_fields(self) -> [i32; Self::FIELDS] {
        let choice = [self.held, self.wanted, self.owned, self.is_holstered.into()];
        [self.busy_ticks.into(), i32::from_le_bytes(choice), i32::from_le_bytes(self.rounds)]
    }

    pub(crate) fn from_fields([busy_ticks, choice, rounds]: [i32; Self::FIELDS]) -> Self {
        let ([held, wanted, owned, is_holstered], rounds) = (choice.to_le_bytes(), rounds.to_le_bytes());
        Self { held, wanted, owned, rounds, busy_ticks: busy_ticks as u8, is_holstered: is_holstered != 0 }
    }
}

fn slot_of(item: &str) -> Option<usize> {
    Weapon::ALL.iter().position(|weapon| weapon.item == item || weapon.ammunition.is_some_and(|it| it.item == item))
}
