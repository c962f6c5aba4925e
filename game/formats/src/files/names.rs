//! The parts of a name on the search path.

/// A name in its one spelling: lower case, with single forward slashes and no `.` or `..`.
/// `None` if it leads out of the search path, or holds what no file's name should.
pub fn normalize_name(name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ if part.contains(char::is_control) => return None,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/").to_lowercase())
}

/// All before the last slash, or nothing.
pub fn folder_of(name: &str) -> &str {
    name.rsplit_once(['/', '\\']).map_or("", |(folder, _)| folder)
}

/// All after the last slash.
pub fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// In lower case, without the dot. Empty if there is none.
pub fn extension_of(name: &str) -> String {
    base_name(name).rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// The name without its extension, whatever that is.
pub fn stem_of(name: &str) -> &str {
    name.rsplit_once('.').filter(|_| base_name(name).contains('.')).map_or(name, |(stem, _)| stem)
}

/// For a name that may be written with or without an extension, and may hold other dots.
pub fn without_extension<'a>(name: &'a str, extensions: &[&str]) -> &'a str {
    if extensions.contains(&extension_of(name).as_str()) { stem_of(name) } else { name }
}
