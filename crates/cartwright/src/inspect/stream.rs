//! The packed numbers that `data.js` reads back.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;

/// Bytes and variable-length numbers.
#[derive(Default)]
pub struct Stream(pub Vec<u8>);

impl Stream {
    /// Seven bits a byte, lowest first; the top bit says that more follow.
    pub fn unsigned(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    /// With the sign in the lowest bit, so that small changes stay small.
    pub fn signed(&mut self, number: i32) {
        self.unsigned(((number << 1) ^ (number >> 31)) as u32 as usize);
    }

    /// Compressed, as Base64, which cannot end or escape the element that holds it.
    pub fn packed(&self) -> io::Result<String> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&self.0)?;
        Ok(BASE64_STANDARD.encode(encoder.finish()?))
    }
}
