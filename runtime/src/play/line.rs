//! A line of text with a cursor in it. The cursor moves by what a person sees as one character.

use unicode_segmentation::UnicodeSegmentation;

const MAX_BYTES: usize = 4096;

#[derive(Clone, Default)]
pub struct Line {
    text: String,
    /// In bytes.
    cursor: usize,
}

/// A place, from the cursor.
#[derive(Clone, Copy, Debug)]
pub enum Reach {
    Back,
    Forward,
    WordBack,
    WordForward,
    Start,
    End,
}

impl Line {
    /// With the cursor at its end.
    pub fn of(text: &str) -> Self {
        let mut line = Self::default();
        line.insert(text);
        line
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What is before the cursor, and what is after it.
    pub fn halves(&self) -> (&str, &str) {
        self.text.split_at(self.cursor)
    }

    /// Leaves out control characters, and whatever there is no room for.
    pub fn insert(&mut self, text: &str) {
        let text = text.replace(['\t', '\n'], " ").replace(char::is_control, "");
        let text = &text[..text.floor_char_boundary(MAX_BYTES - self.text.len())];
        self.text.insert_str(self.cursor, text);
        self.cursor += text.len();
    }

    /// Puts `text` in place of what lies between the byte `start` and the cursor.
    pub fn replace_from(&mut self, start: usize, text: &str) {
        self.cut(start);
        self.insert(text);
    }

    pub fn go(&mut self, reach: Reach) {
        self.cursor = self.place(reach);
    }

    pub fn delete(&mut self, reach: Reach) {
        self.cut(self.place(reach));
    }

    fn cut(&mut self, place: usize) {
        self.text.drain(place.min(self.cursor)..place.max(self.cursor));
        self.cursor = self.cursor.min(place);
    }

    fn place(&self, reach: Reach) -> usize {
        let (before, after) = self.halves();
        let is_word = |(_, part): &(usize, &str)| !part.trim().is_empty();
        match reach {
            Reach::Back => before.grapheme_indices(true).next_back().map_or(0, |(start, _)| start),
            Reach::Forward => self.cursor + after.graphemes(true).next().map_or(0, str::len),
            Reach::WordBack => before.split_word_bound_indices().rfind(is_word).map_or(0, |(start, _)| start),
            Reach::WordForward => {
                let word = after.split_word_bound_indices().find(is_word);
                self.cursor + word.map_or(after.len(), |(start, word)| start + word.len())
            }
            Reach::Start => 0,
            Reach::End => self.text.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};

    use super::{Reach::*, *};

    #[test]
    fn a_letter_and_its_accent_are_one_character() {
        let mut line = Line::of("ne\u{301}e  böse 漢");
        [WordBack, WordBack, Back, Back, Back].into_iter().for_each(|reach| line.go(reach));
        line.delete(Back);
        line.delete(WordForward);
        assert_eq!(line.halves(), ("n", "  böse 漢"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn no_editing_splits_a_character_or_lets_a_control_in(
            edits in prop::collection::vec(
                ("(?s).{0,4}|é{3000}", select(&[Back, Forward, WordBack, WordForward, Start, End][..]), any::<bool>()),
                0..8,
            ),
        ) {
            let mut line = Line::default();
            for (text, reach, deletes) in edits {
                line.insert(&text);
                if deletes { line.delete(reach) } else { line.go(reach) }
                prop_assert!(line.text.is_char_boundary(line.cursor) && line.text.len() <= MAX_BYTES);
                prop_assert!(!line.text.contains(char::is_control));
            }
        }
    }
}
