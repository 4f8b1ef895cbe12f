//! Colours: as image files hold them, as the eye sees them, and as the NES numbers them.

mod lab;
mod rgb;

pub(crate) use lab::Lab;
pub(crate) use rgb::Rgb;

pub(crate) const BLACK: u8 = 0x0f;
pub(crate) const WHITE: u8 = 0x30;
/// Stands for a transparent pixel. It borrows `$0D`, the one colour that is never output.
pub(crate) const CLEAR: u8 = 0x0d;
/// How many different colours the NES shows.
pub(crate) const NES_COLOURS: usize = 54;

/// One code for each colour that the NES has several codes for.
pub(crate) fn canonical(code: u8) -> u8 {
    match code {
        0x20 => WHITE,
        0x0d | 0x1d => BLACK,
        _ if code & 0x0f >= 0x0e => BLACK,
        _ => code,
    }
}
