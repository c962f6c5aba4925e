//! The byte links that join Sconce's clients and servers.
