//! The syntax of a line of console commands.

use std::{borrow::Cow, mem};

use anyhow::{Context, Result};

/// The command whose argument is in a language of its own, with its own quotes, semicolons and comments.
pub const TAKES_CODE: &str = "lua";
const QUOTES: [char; 2] = ['"', '\''];

/// Splits a line into commands at `;`, and those into words at spaces.
///
/// A word that opens with a quote runs to the matching one, and that quote twice stands for itself. One that opens with
/// `//` or `#` makes the rest a comment. A backslash is an ordinary character, as Windows paths need it to be.
pub fn split(line: &str) -> Result<Vec<Vec<String>>> {
    Ok(split_with_comment(line)?.0)
}

/// The same, and the comment that ends the line, which may be empty.
pub fn split_with_comment(line: &str) -> Result<(Vec<Vec<String>>, &str)> {
    let (mut commands, mut words) = (Vec::new(), Vec::<String>::new());
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        if matches!(&words[..], [name] if name.eq_ignore_ascii_case(TAKES_CODE)) && !is_quoted_whole(rest) {
            words.push(mem::take(&mut rest).trim_end().into());
        } else if opens_comment(rest) {
            break;
        } else if let Some(after) = rest.strip_prefix(';') {
            commands.push(mem::take(&mut words));
            rest = after;
        } else {
            let (word, after) = first_word(rest)?;
            words.push(word);
            rest = after;
        }
        rest = rest.trim_start();
    }
    commands.push(words);
    commands.retain(|words| !words.is_empty());
    Ok((commands, rest))
}

/// A word as it must be written to be read back.
pub fn quote(word: &str) -> Cow<'_, str> {
    if !(word.is_empty() || word.contains(ends_word) || word.starts_with(QUOTES) || opens_comment(word)) {
        return word.into();
    }
    if word.contains('"') && !word.contains('\'') {
        format!("'{word}'")
    } else {
        format!("\"{}\"", word.replace('"', "\"\""))
    }
    .into()
}

fn first_word(text: &str) -> Result<(String, &str)> {
    let Some(quote) = text.chars().next().filter(|first| QUOTES.contains(first)) else {
        let (word, after) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        return Ok((word.into(), after));
    };
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some(opened) = rest.strip_prefix(quote) {
        let (part, after) =
            opened.split_once(quote).with_context(|| format!("this line opens a {quote} and never closes it"))?;
        parts.push(part);
        rest = after;
    }
    Ok((parts.join(&quote.to_string()), rest))
}

/// Whether a quoted word is all that is left of the command.
fn is_quoted_whole(text: &str) -> bool {
    let ends_command = |after: &str| after.is_empty() || after.starts_with(';') || opens_comment(after);
    text.starts_with(QUOTES) && first_word(text).is_ok_and(|(_, after)| ends_command(after.trim_start()))
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || character == ';'
}

fn opens_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn quoted_words_come_back_as_they_were(words in prop::collection::vec("[a-cé \t;#/'\"\\\\]{0,8}", 1..5)) {
            let command: String = words.iter().map(|word| format!(" {}", quote(word))).collect();
            prop_assert_eq!(split(&format!("{command};{command} // \"\r\n")).unwrap(), [words.clone(), words]);
        }

        #[test]
        fn code_is_the_rest_of_the_line_or_one_quoted_word(code in "[a-c#][a-cé \t;#/'\"\\\\]{0,16}[;'\"]") {
            prop_assert_eq!(split(&format!("a; LUA  {code} ")).unwrap(), [vec!["a"], vec!["LUA", &code]]);
            let quoted = code.replace('"', "\"\"");
            prop_assert_eq!(split(&format!("lua \"{quoted}\"; a")).unwrap(), [vec!["lua", &code], vec!["a"]]);
        }

        #[test]
        fn only_an_open_quote_is_refused(line in "[a-cé \t;#/'\"\\\\]{0,24}") {
            prop_assert!(split(&line).is_ok() || line.contains(['"', '\'']));
        }
    }
}
