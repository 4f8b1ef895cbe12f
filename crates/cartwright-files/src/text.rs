use std::path::Path;
use std::{fs, io};

/// A file's text, with no byte order mark and every line ending a line feed.
#[non_exhaustive]
pub struct Text {
    /// Bytes that are not text have become U+FFFD, which does no harm in a comment.
    pub text: String,
    /// The line and column, from 1, of the first of those.
    pub damage: Option<(u32, u32)>,
}

/// Decodes UTF-8, or the UTF-16 with a byte order mark that Windows tools write.
pub fn decode(bytes: &[u8]) -> Text {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = plain_lines(&text);
    let first = text.split_once(char::REPLACEMENT_CHARACTER);
    let damage = first.filter(|_| is_damaged).map(|(before, _)| {
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        (before.split('\n').count() as u32, column as u32)
    });
    Text { text, damage }
}

/// Reads a file and [decodes](decode) it.
pub fn read_text(path: impl AsRef<Path>) -> io::Result<String> {
    Ok(decode(&fs::read(path)?).text)
}

/// The text with no byte order mark, and every line ending a line feed.
pub fn plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let units = || "\u{feff}é\r\nb\r".encode_utf16();
        for bytes in [
            "é\nb\n".into(),
            "\u{feff}é\r\nb\r\n".into(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect::<Vec<u8>>(),
        ] {
            let decoded = decode(&bytes);
            assert_eq!((&*decoded.text, decoded.damage), ("é\nb\n", None));
        }
    }

    #[test]
    fn damage_has_a_place_and_a_real_replacement_character_is_none() {
        assert_eq!(decode(b"a\r\ncaf\xE9").damage, Some((2, 4)));
        assert_eq!(decode(b"\xFF\xFEa\0b").damage, Some((1, 2)));
        assert_eq!(decode("\u{fffd}".as_bytes()).damage, None);
    }
}
