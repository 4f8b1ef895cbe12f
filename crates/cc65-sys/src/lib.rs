//! Finds and drives ca65 and ld65.
