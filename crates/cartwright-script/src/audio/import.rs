//! A piece that is a track of an NSF. Only the compiler reads the file.

use crate::Source;

/// Where an imported piece comes from. Not a stable API.
#[derive(Clone, Copy, Debug)]
pub struct Import<'a> {
    /// As the game writes it.
    pub file: &'a str,
    /// From 1.
    pub track: u16,
    /// Where the game names it.
    pub source: &'a Source,
}

/// The methods that songs and effects share.
macro_rules! import_methods {
    () => {
        #[doc(hidden)]
        pub fn import(&self) -> Option<Import<'_>> {
            Some(Import {
                file: self.file.as_deref()?,
                track: self.track.unwrap_or(1),
                source: &self.source,
            })
        }

        /// The file's path and the piece's place, if it is imported.
        pub(crate) fn import_mut(&mut self) -> Option<(&mut String, &mut Source)> {
            Some((self.file.as_mut()?, &mut self.source))
        }

        /// `written` are the fields that only this kind of written piece has, and whether each is set.
        fn check_import(&self, written: &[(&str, bool)]) -> Result<(), Problem> {
            let notes =
                Channel::ALL.map(|it| (it.name(), !self.channels()[it as usize].is_empty()));
            let shared = [
                ("instruments", !self.instruments.is_empty()),
                ("patterns", !self.patterns.is_empty()),
            ];
            let mut fields = written.iter().chain(&shared).chain(&notes);
            let (place, message) = match (&self.file, fields.find(|(_, is_set)| *is_set)) {
                (None, _) if self.track.is_some() => {
                    ("track", "a track needs the `file` that it is in")
                }
                (None, _) => return Ok(()),
                (Some(_), Some((field, _))) => {
                    (*field, "a piece from an NSF takes this from its file")
                }
                (Some(file), _) if file.is_empty() => ("file", "the path is empty"),
                _ if self.track == Some(0) => {
                    ("track", "there is no track 0; they are counted from 1")
                }
                _ => return Ok(()),
            };
            Err(self.origin.problem(place, message))
        }
    };
}
