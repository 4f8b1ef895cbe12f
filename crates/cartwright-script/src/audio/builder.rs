//! The builder methods that songs and effects share.

macro_rules! notation_methods {
    () => {
        /// Defines the instrument that `@name` chooses, replacing any of that name.
        #[must_use]
        pub fn instrument(mut self, name: impl Into<String>, instrument: Instrument) -> Self {
            self.instruments.insert(name.into(), instrument);
            self
        }

        /// Defines the pattern that `$name` plays, replacing any of that name.
        #[must_use]
        #[track_caller]
        pub fn pattern(mut self, name: impl Into<String>, notes: impl AsRef<str>) -> Self {
            let mut pattern = Notes::default();
            pattern.append(notes.as_ref());
            self.patterns.insert(name.into(), pattern);
            self
        }

        /// Appends notes to the first pulse channel.
        #[must_use]
        #[track_caller]
        pub fn pulse1(mut self, notes: impl AsRef<str>) -> Self {
            self.pulse1.append(notes.as_ref());
            self
        }

        /// Appends notes to the second pulse channel.
        #[must_use]
        #[track_caller]
        pub fn pulse2(mut self, notes: impl AsRef<str>) -> Self {
            self.pulse2.append(notes.as_ref());
            self
        }

        /// Appends notes to the triangle channel.
        #[must_use]
        #[track_caller]
        pub fn triangle(mut self, notes: impl AsRef<str>) -> Self {
            self.triangle.append(notes.as_ref());
            self
        }

        /// Appends notes to the noise channel.
        #[must_use]
        #[track_caller]
        pub fn noise(mut self, notes: impl AsRef<str>) -> Self {
            self.noise.append(notes.as_ref());
            self
        }

        fn channels(&self) -> [&Notes; 4] {
            [&self.pulse1, &self.pulse2, &self.triangle, &self.noise]
        }
    };
}
