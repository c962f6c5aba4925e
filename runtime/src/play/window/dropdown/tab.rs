//! What Tab does to a line.

use crate::play::line::Line;
use crate::script::words;

/// The words that the last Tab left open, for the next to step through.
pub struct Ambiguity {
    pub words: Vec<String>,
    /// The byte at which the word begins.
    start: usize,
    next: usize,
}

/// Completes the word before the cursor as far as it is certain. `choices` gives the words that may follow some others.
pub fn complete(line: &mut Line, choices: impl FnOnce(&[String]) -> Vec<String>) -> Option<Ambiguity> {
    let (typed, _) = line.halves();
    let (start, earlier) = last_word(typed)?;
    let begun = typed[start..].trim_start_matches(['"', '\'']).to_lowercase();
    let mut words = choices(&earlier);
    words.retain(|word| word.to_lowercase().starts_with(&begun));
    if let [only] = &words[..] {
        line.replace_from(start, &format!("{} ", words::quote(only)));
        return None;
    }
    let shared = words.iter().map(String::as_str).reduce(shared_start)?;
    if shared.len() > begun.len() {
        // The quote is left open, as the word is not over.
        line.replace_from(start, &if words::quote(shared) == shared { shared.into() } else { format!("\"{shared}") });
    }
    Some(Ambiguity { words, start, next: 0 })
}

impl Ambiguity {
    pub fn step(&mut self, line: &mut Line) {
        line.replace_from(self.start, &words::quote(&self.words[self.next]));
        self.next = (self.next + 1) % self.words.len();
    }
}

/// Where the last word of some text begins, and the words of its command that come before it.
fn last_word(text: &str) -> Option<(usize, Vec<String>)> {
    const MARK: &str = "?";
    let gaps = text.rmatch_indices(|c: char| c.is_whitespace() || c == ';').map(|(index, gap)| index + gap.len());
    // A gap inside an open quote leaves something that cannot be split.
    let (start, mut commands) =
        gaps.chain([0]).find_map(|start| Some((start, words::split(&format!("{}{MARK}", &text[..start])).ok()?)))?;
    let mut words = commands.pop()?;
    // In a comment or in code, the mark is no word of its own.
    words.pop().filter(|last| last == MARK).map(|_| (start, words))
}

fn shared_start<'a>(a: &'a str, b: &'a str) -> &'a str {
    &a[..a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_tabs(text: &str, tabs: usize) -> String {
        let saves = ["auto", "auto-start", "my tower", "my town", "quick"].map(String::from);
        let mut line = Line::of(text);
        if let Some(mut open) = complete(&mut line, |words| if words == ["load"] { saves.into() } else { Vec::new() }) {
            (1..tabs).for_each(|_| open.step(&mut line));
        }
        line.text().into()
    }

    #[test]
    fn tab_completes_what_is_certain_and_then_steps_through_the_rest() {
        assert_eq!(after_tabs("wait 1;load Q", 1), "wait 1;load quick ");
        assert_eq!([1, 3, 4].map(|tabs| after_tabs("load a", tabs)), ["load auto", "load auto-start", "load auto"]);
        assert_eq!([1, 2].map(|tabs| after_tabs("load m", tabs)), ["load \"my tow", "load \"my tower\""]);
        assert_eq!(after_tabs("load \"my town", 1), "load \"my town\" ");
        for text in ["load x", "echo q", "load // q", "lua load q"] {
            assert_eq!(after_tabs(text, 2), text);
        }
    }
}
