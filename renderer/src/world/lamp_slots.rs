//! Gives each lamp the slot that it had a frame ago. Lamps have no ids, so they are known by where they are.

use std::collections::{BTreeSet, HashMap};

use glam::Vec3;

#[derive(Default)]
pub struct LampSlots {
    /// The last frame's lamps, in its order.
    last: Vec<(Place, usize)>,
    free: BTreeSet<usize>,
}

type Place = [u32; 3];

impl LampSlots {
    /// Returns the slot of each lamp, and the slots that are left empty. New slots count up from the last in use.
    pub fn assign(&mut self, positions: impl Iterator<Item = Vec3>) -> (Vec<usize>, Vec<usize>) {
        let places: Vec<Place> = positions.map(bytemuck::cast).collect();
        let mut unused = self.last.len() + self.free.len()..;
        let mut last: Vec<_> = self.last.drain(..).map(Some).collect();

        // Most lamps keep their place in the list. Others have shifted along it, and the rest are taken to have moved.
        let in_step = |(index, place): (usize, &Place)| last.get_mut(index)?.take_if(|(old, _)| old == place);
        let mut found: Vec<_> = places.iter().enumerate().map(in_step).collect();
        let by_place: HashMap<_, _> = (0..).zip(&last).filter_map(|(index, old)| Some(((*old)?.0, index))).collect();
        for (found, place) in found.iter_mut().zip(&places).filter(|(found, _)| found.is_none()) {
            *found = by_place.get(place).and_then(|&index: &usize| last[index].take());
        }
        let mut left = last.into_iter().flatten();
        let slots: Vec<_> = found
            .into_iter()
            .filter_map(|found| {
                let old = found.or_else(|| left.next()).map(|(_, slot)| slot);
                old.or_else(|| self.free.pop_first()).or_else(|| unused.next())
            })
            .collect();

        let emptied: Vec<_> = left.map(|(_, slot)| slot).collect();
        self.free.extend(&emptied);
        self.last.extend(places.into_iter().zip(slots.iter().copied()));
        (slots, emptied)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lamps_keep_their_slots_while_others_come_move_and_go() {
        let mut slots = LampSlots::default();
        let mut assign = |places: &[f32]| slots.assign(places.iter().copied().map(Vec3::splat));
        assert_eq!(assign(&[1.0, 2.0, 3.0]), (vec![0, 1, 2], vec![]));
        assert_eq!(assign(&[9.0, 1.0, 2.0, 3.0]), (vec![3, 0, 1, 2], vec![]));
        assert_eq!(assign(&[9.5, 2.0, 3.0]), (vec![3, 1, 2], vec![0]));
        assert_eq!(assign(&[2.0, 2.0, 2.0, 3.0, 9.5]), (vec![0, 1, 4, 2, 3], vec![]));
    }
}
