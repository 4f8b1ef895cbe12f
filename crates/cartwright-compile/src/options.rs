//! How to build.

use std::path::PathBuf;

/// How to build. None of it changes the ROM.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where to write a marked copy of any image that is refused.
    pub error_dir: Option<PathBuf>,
    /// Replaces text in the runtime's sources, so that tests can plant a fault.
    #[doc(hidden)]
    pub patch: Option<(String, String)>,
    /// Allows only so many one-byte opcodes, 4 or more, so that tests can reach the longer ones.
    #[doc(hidden)]
    pub short_opcodes: Option<usize>,
    /// Makes even the coldest code native, so that tests can reach every part of that back end.
    #[doc(hidden)]
    pub all_native: bool,
    #[doc(hidden)]
    pub fault: Option<Fault>,
    /// Fills the banks of UNROM and MMC3 only this far, so that a small game in a test has many.
    #[doc(hidden)]
    pub bank_bytes: Option<usize>,
}

/// A mistake that a pass can be told to make, to show that the tests would find it.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    ConditionsSayTooMuch,
    CountersStopShort,
    ReferencesNeverAlias,
    RegistersOutliveStores,
    SearchesFindTheSearcher,
    SignedTestsOverflow,
    SolesNeverLeave,
    StoresNeverOverlap,
    SumsWrap,
    WrapsAreNeverSeen,
}
