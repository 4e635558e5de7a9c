//! Replaces the list of licensees, whole or not at all.
