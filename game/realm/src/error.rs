//! Why a realm, or a program that serves one, cannot go on.

/// Why a realm, or a program that serves one, cannot go on. None holds a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One of its data files is wrong.
    #[error("{file}: {problem}")]
    #[non_exhaustive]
    Data {
        /// Its name on the search path.
        file: String,
        /// What is wrong with it.
        problem: String,
    },
    /// Its database cannot be used.
    #[error("the realm's database, {place}: {problem}")]
    #[non_exhaustive]
    Database {
        /// A file, or a server and a name.
        place: String,
        /// What went wrong.
        problem: String,
    },
    /// The server has dropped a [`Driver`](crate::Driver), or makes no sense to it.
    #[error("{0}")]
    Server(String),
}
