//! The byte codes of a stream, and what each costs the driver. `docs/sound-driver.md` lists them.

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: u8 = $value;)*

        /// Every constant that the driver shares with the packer, for the assembler.
        pub const CONSTANTS: &[(&str, u8)] = &[$((stringify!($name), $name)),*];
    };
}

constants! {
    /// `%00wwvvvv`: sets the volume, and waits `w` frames.
    VOLUME = 0x00;
    /// `%01wwdddd`: adds `d - 8` to the period, and waits `w` frames.
    BEND = 0x40;
    /// Plus an index into the game's table of periods. Waits a frame.
    NOTE = 0x80;
    /// Plus the frames to wait, less one.
    WAIT = 0xC0;
    /// Plays earlier events again: plus their number less two, then how far back they start.
    CALL = 0xD0;
    /// In an effect, which has no calls, and as a whole event: plus a period's top three bits, then
    /// its low byte and the control register. Waits a frame.
    VOICE = 0xD0;
    /// The same as `CALL`, with a distance of one byte.
    NEAR_CALL = 0xE0;
    /// Plus a period's top three bits, then its low byte. Waits a frame.
    PERIOD = 0xE8;
    /// Plus the top two bits of the control register.
    DUTY = 0xF0;
    /// Then the number of events, and how far back they start.
    LONG_CALL = 0xF4;
    /// Then the frames to wait.
    LONG_WAIT = 0xF5;
    /// Then a signed amount to add to the period. Waits a frame.
    FAR_BEND = 0xF6;
    /// Then how far back to go on from.
    JUMP = 0xF7;
    /// Each is followed by that register's value.
    CONTROL = 0xF8;
    SWEEP = 0xF9;
    HIGH = 0xFA;
    /// Then bits for the writes that this frame must make.
    STRIKE = 0xFB;
    /// Then an index into the game's table of samples, or 0 to stop. Waits a frame.
    SAMPLE = 0xFC;
    /// Then the level of the sample channel.
    LEVEL = 0xFD;
    /// Then a register, from $4000, and its value.
    POKE = 0xFE;
    /// Ends an effect.
    END = 0xFF;

    NO_SWEEP = crate::frame::NO_SWEEP;
    STEADY = crate::frame::STEADY;

    STRIKE_RESTART = crate::frame::strike::RESTART;
    STRIKE_SWEEP = crate::frame::strike::SWEEP;
    STRIKE_RETUNE = crate::frame::strike::RETUNE;
    STRIKE_CLOCK = crate::frame::strike::CLOCK;
    /// Stays set: the period's high byte moves by one without restarting the wave.
    STRIKE_GLIDES = 0x01;

    /// The streams of a song: one for each channel, and one more for each pulse's volume.
    SONG_STREAMS = 7;
    /// The first so many of them are read a frame before they are heard.
    EARLY_STREAMS = 2;
    /// Calls within calls.
    DEPTH = 3;
}

pub(crate) const NOTES: usize = (WAIT - NOTE) as usize;
const LONGEST_WAIT: usize = (CALL - WAIT) as usize;
/// The longest wait that is a part of a `VOLUME` or a `BEND`.
const LONGEST_OWN_WAIT: usize = 3;

pub(crate) const CALL_CYCLES: u16 = 120;
pub(crate) const RETURN_CYCLES: u16 = 55;

/// The codes that a stream runs in one frame. The last of them waits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Event {
    bytes: [u8; 12],
    length: u8,
    /// Where the last code starts.
    last: u8,
    /// About how long the driver takes over the codes.
    work: u16,
}

impl Event {
    pub fn of(code: &[u8]) -> Event {
        let mut event = Event::default();
        event.push(code);
        event
    }

    /// Adds a code and its operands.
    pub fn push(&mut self, code: &[u8]) {
        self.last = self.length;
        self.bytes[usize::from(self.length)..][..code.len()].copy_from_slice(code);
        self.length += code.len() as u8;
        self.work += match code[0] {
            VOLUME..BEND => 45,
            BEND..NOTE => 60,
            NOTE..WAIT => 50,
            WAIT..CALL => 30,
            PERIOD..DUTY => 65,
            DUTY..LONG_CALL => 55,
            FAR_BEND => 80,
            // With the writes that it asks for.
            STRIKE => 110,
            SAMPLE => 165,
            JUMP => 115,
            _ => 90,
        };
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Has it wait for as many of `frames` as it can, and returns how many that is.
    pub fn wait(&mut self, frames: usize) -> usize {
        let last = Some(self.bytes[usize::from(self.last)]).filter(|_| !self.is_empty());
        match last {
            Some(VOLUME..NOTE) => {
                // One code for all long notes repeats more often than three would.
                let own = if frames > LONGEST_OWN_WAIT { 1 } else { frames };
                self.bytes[usize::from(self.last)] |= (own as u8) << 4;
                own
            }
            Some(NOTE..WAIT | VOICE..NEAR_CALL | PERIOD..DUTY | FAR_BEND | SAMPLE) => 1,
            _ if frames <= LONGEST_WAIT => {
                self.push(&[WAIT + (frames - 1) as u8]);
                frames
            }
            _ => {
                let most = frames.min(u8::MAX.into());
                self.push(&[LONG_WAIT, most as u8]);
                most
            }
        }
    }

    pub fn cycles(self) -> u16 {
        /// Finding the stream's place, and storing it again.
        const OVERHEAD: u16 = 48;
        OVERHEAD + self.work
    }
}
