//! The syntax of a line of console commands.

use std::mem;

use anyhow::{Context, Result};

/// Splits a line into commands at `;`, and those into words at spaces.
///
/// A word that opens with a quote runs to the matching one. One that opens with `//` or `#` makes the rest a comment.
/// A backslash is an ordinary character, as Windows paths need it to be.
pub fn split(line: &str) -> Result<Vec<Vec<String>>> {
    let (mut commands, mut words) = (Vec::new(), Vec::new());
    let mut rest = line.trim_start();
    while !(rest.is_empty() || rest.starts_with('#') || rest.starts_with("//")) {
        if let Some(after) = rest.strip_prefix(';') {
            commands.push(mem::take(&mut words));
            rest = after;
        } else {
            let (word, after) = match rest.split_at_checked(1) {
                Some((quote @ ("\"" | "'"), quoted)) => quoted
                    .split_once(quote)
                    .with_context(|| format!("this line opens a {quote} and never closes it"))?,
                _ => rest.split_at(rest.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(rest.len())),
            };
            words.push(word.to_owned());
            rest = after;
        }
        rest = rest.trim_start();
    }
    commands.push(words);
    commands.retain(|words| !words.is_empty());
    Ok(commands)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn quoted_words_come_back_as_they_were(words in prop::collection::vec("[a-zé \t;#/'\\\\]{0,8}", 1..5)) {
            let command: String = words.iter().map(|word| format!(" \"{word}\"")).collect();
            prop_assert_eq!(split(&format!("{command};{command} // \"\r\n")).unwrap(), [words.clone(), words]);
        }

        #[test]
        fn only_an_open_quote_is_refused(line in "[a-cé \t;#/'\"\\\\]{0,24}") {
            prop_assert!(split(&line).is_ok() || line.contains(['"', '\'']));
        }
    }
}
