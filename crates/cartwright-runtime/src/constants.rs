//! The numbers that both the compiler and the assembly need. The compiler writes `ALL` into each
//! game's `constants.inc`, so neither side spells a value of its own.

macro_rules! constants {
    ($($(#[doc = $doc:literal])* $name:ident: $ty:ty = $value:expr;)*) => {
        $($(#[doc = $doc])* pub const $name: $ty = $value;)*

        pub const ALL: &[(&str, usize)] = &[$((stringify!($name), $name as usize),)*];
    };
}

constants! {
    /// Bits of `outcome`, and values of `status`.
    WON: u8 = 1;
    LOST: u8 = 2;
    NO_SCENE: usize = 255;
    /// Values of `save_request`.
    SAVE: u8 = 1;
    ERASE_SAVE: u8 = 2;

    /// The bank of whatever needs no switching.
    ALWAYS_MAPPED: u8 = 0xFF;
    /// The code that MMC3 starts in.
    START_BYTES: usize = 27;

    /// The `thread_page` of a thread that is in a native loop.
    THREAD_POLLING: u8 = 0x7F;

    FETCH_LOOP_BYTES: usize = 9;
    SCRATCH_BYTES: usize = 7;
    /// Where the parts of a move being started lie in `plan`.
    PLAN_X: usize = 0;
    PLAN_Y: usize = 5;
    PLAN_FRAMES: usize = 10;
    PLAN_BYTES: usize = 12;

    /// The bits of a grid's cell.
    CELL_VALUE: u8 = 0x0F;
    CELL_DIRECTION: u8 = 0x70;
    CELL_REACHED: u8 = 0x80;
    /// Where the rings start in a flood's state.
    FLOOD_RINGS: usize = 5;

    /// How a search's field may compare with its key.
    SIEVE_LESS: u8 = 1;
    SIEVE_GREATER: u8 = 2;
    SIEVE_EQUAL: u8 = 4;

    /// What the vblank queue spends on a row besides its tiles, and on the palette of a 16x16 area.
    ROW_HEADER_BYTES: usize = 3;
    ATTRIBUTE_ENTRY_BYTES: usize = 5;
    /// The place of the space among a font's digits.
    SPACE_GLYPH: usize = 10;
    /// Set in a tileset's number where it is drawn as 8x16 characters.
    TALL_FONT: usize = 0x80;
    /// In place of a tileset's palette, which has the same number in all four pairs of bits.
    NO_OWN_PALETTE: u8 = 1;
    /// No code of packed text.
    TEXT_NOTHING: usize = 0xFF;
    /// The state of a typewriter.
    TYPING_BYTES: usize = 9;
    /// Set in an object's `play_phase` if its cycle does not repeat.
    PLAYS_ONCE: u8 = 0x80;
    /// A sprite's y that hides it.
    OFF_SCREEN: u8 = 0xFF;
    /// The flags of a look with no piece. The PPU has no use for these.
    BLANK_FLAGS: u8 = 0xFF;
    /// The bits of a world's cell besides its value: it stops every move, or at least a fall.
    CELL_SOLID: u8 = 0x80;
    CELL_FLOOR: u8 = 0x40;
    /// A cell byte, four tiles and a palette.
    STAMP_BYTES: usize = 6;
    CHANGE_CHAINS: usize = 32;
    WALL_MARKS: usize = 16;
    /// How many cells a wall byte tells of, each way.
    LINE_CELLS: usize = 3;
    /// What comes before the tables of a set of blocks.
    SET_HEADER_BYTES: usize = 11;
    /// Not counting the addresses that start it.
    WORLD_RECORD_BYTES: usize = 26;
    /// What one vblank can send.
    VBLANK_BYTES: usize = 96;
    /// What starting the picture of a status bar takes of that.
    BAND_BYTES: usize = 6;
    /// A bit of PPUCTRL.
    NMI_ON: u8 = 0x80;
}
