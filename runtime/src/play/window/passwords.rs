//! Finding the passwords in what is typed, so that they are neither shown again nor kept.

/// Where one begins in `/login NAME PASSWORD`, or in `/register`.
pub fn in_command(line: &str) -> Option<usize> {
    let line = line.to_ascii_lowercase();
    let (_, rest) = line.split_once("/login").or_else(|| line.split_once("/register"))?;
    let (_, password) = rest.trim_start().split_once(char::is_whitespace)?;
    Some(line.len() - password.len())
}

/// A console line as far as that, or as far as the name of a variable that holds one.
pub fn cut(line: &str) -> &str {
    const NAME: &str = "password";
    let after_name = line.to_ascii_lowercase().find(NAME).map(|start| start + NAME.len());
    &line[..after_name.into_iter().chain(in_command(line)).min().unwrap_or(line.len())]
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_is_cut_before_its_password() {
        assert_eq!(super::cut("say /LOGIN  Ada my password"), "say /LOGIN  Ada ");
        assert_eq!(super::cut("/register Ada s\u{e9}same"), "/register Ada ");
        assert_eq!(super::cut("rcon_password x"), "rcon_password");
        assert_eq!(super::cut("/login Ada"), "/login Ada");
    }
}
