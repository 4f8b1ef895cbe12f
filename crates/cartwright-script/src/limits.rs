//! The limits that keep every pass over a game quick and its recursion shallow.

/// Actions, values and conditions inside one another, counting through calls.
pub const NESTING: usize = 100;
/// Shared scripts running inside one another.
pub const CALL_DEPTH: usize = 16;
/// The actions in one queue, with each call replaced by its script.
pub const EXPANDED_ACTIONS: u64 = 100_000;
/// The bytes of a game file.
pub const FILE_SIZE: usize = 8 << 20;
/// Lists and objects inside one another in a game file. An action can take five.
pub const JSON_NESTING: usize = 512;
