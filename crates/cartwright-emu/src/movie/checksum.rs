//! How a movie names the ROM that it was recorded on.

use base64::prelude::{BASE64_STANDARD, Engine};
use md5::Md5;
use sha1::{Digest, Sha1};

#[derive(Clone, Debug)]
pub(super) enum Checksum {
    /// The SHA-1 of the whole file, in hexadecimal.
    Mesen(String),
    /// The MD5 of all after the header, as `base64:...` or `0x...`.
    Fceux(String),
}

impl Checksum {
    pub fn matches(&self, rom: &[u8]) -> bool {
        match self {
            Checksum::Mesen(sum) => sum.eq_ignore_ascii_case(&format!("{:x}", Sha1::digest(rom))),
            Checksum::Fceux(sum) => {
                let md5 = Md5::digest(rom.get(16..).unwrap_or_default());
                *sum == format!("base64:{}", BASE64_STANDARD.encode(md5))
                    || sum.eq_ignore_ascii_case(&format!("0x{md5:x}"))
            }
        }
    }
}
