//! The content that ships inside Sconce.
