//! Finding the way across a level.
