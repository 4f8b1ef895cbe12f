//! The one opcode table. The encoder, the listing, the jump table and `docs/bytecode.md` all come
//! from it, and a row that is used fails to link until the runtime has its `op_` handler.

use std::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OperandKind {
    Byte,
    Word,
    Wide,
    /// A zero-page address.
    Zp,
    Column,
    Address,
    /// An address in the bytecode, which also has a bank if the bytecode is in several.
    Script,
    /// An address and a bank.
    Far,
    /// An offset in the same page.
    Target,
    Bytes,
}

impl OperandKind {
    pub fn len(self) -> usize {
        match self {
            Self::Byte | Self::Zp | Self::Column | Self::Target | Self::Bytes => 1,
            Self::Word | Self::Address | Self::Script => 2,
            Self::Wide | Self::Far => 3,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    /// The next instruction may run, in this frame.
    Goes,
    /// The next instruction may run, perhaps in a later frame.
    Yields,
    /// The next instruction is not reached from this one.
    Ends,
}

/// What the compiler must know of an instruction, besides its flow and its use of the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// It moves `acc` to `arg`, then loads a byte.
    Loads,
    /// It changes `acc` alone.
    KeepsArg,
    SetsLeft,
    /// It leaves the thread in no activity.
    Sleeps,
    /// The page layout, or its own handler, counts on an opcode of one byte.
    AlwaysShort,
    /// The rest name a part of the runtime that it needs, with that part's RAM.
    Draws,
    Recolors,
    Searches,
    Sounds,
}

macro_rules! opcodes {
    ($(#[doc = $doc:literal] $op:ident $name:literal ($($operand:ident: $kind:ident),*)
        $flow:ident $(stack $stack:literal)? $([$($effect:ident),*])?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Op {
            $(#[doc = $doc] $op,)*
        }

        impl Op {
            pub const ALL: &[Op] = &[$(Op::$op),*];

            pub fn name(self) -> &'static str {
                match self { $(Op::$op => $name,)* }
            }

            pub fn operands(self) -> &'static [(&'static str, OperandKind)] {
                match self { $(Op::$op => &[$((stringify!($operand), OperandKind::$kind)),*],)* }
            }

            pub fn flow(self) -> Flow {
                match self { $(Op::$op => Flow::$flow,)* }
            }

            /// The bytes that it leaves on the stack, or takes from it.
            pub fn stack(self) -> isize {
                match self { $(Op::$op => [$($stack,)? 0][0],)* }
            }

            pub fn effects(self) -> &'static [Effect] {
                match self { $(Op::$op => &[$($(Effect::$effect),*)?],)* }
            }

            pub fn has(self, effect: Effect) -> bool {
                self.effects().contains(&effect)
            }

            fn doc(self) -> &'static str {
                match self { $(Op::$op => $doc,)* }
            }
        }
    };
}

opcodes! {
    /// Goes to `to`.
    Branch "branch" (to: Target) Ends;
    /// Goes to `to`, in any page.
    Jump "jump" (to: Script) Ends [AlwaysShort];
    /// Goes to the start of the next page.
    NextPage "next_page" () Ends [AlwaysShort];
    /// Comes before each of the rarest instructions, if a game uses over 128.
    Extend "extend" () Goes;
    /// Ends the thread.
    End "end" () Ends [Sleeps];
    /// Goes to native code, which comes back to other instructions of the same script.
    Native "native" (code: Address) Ends;
    /// The same for code that is a part of its kind's loop.
    NativeInTurn "native_in_turn" (code: Address) Ends;
    /// Runs a script that never yields.
    CallInstant "call_instant" (script: Script) Goes;
    /// Returns from `call_instant`.
    ReturnInstant "return_instant" () Ends;
    /// Runs a script whose locals start at the column `locals`.
    Call "call" (locals: Column, script: Script) Yields;
    /// Runs a script whose locals start `locals` columns past the caller's.
    CallNested "call_nested" (locals: Byte, script: Script) Yields;
    /// Returns from `call` or `call_nested`.
    Return "return" () Ends;
    /// Starts the thread `ahead` classes on, which runs later in this frame.
    Fork "fork" (ahead: Byte, at: Script) Goes;
    /// Ends a branch of a `parallel`. The last to end goes on at `to`, as the first.
    Join "join" (back: Byte, threads: Byte, to: Target) Ends [Sleeps];
    /// Ends every branch of a `race` and goes on at `to`, unless one has despawned.
    Win "win" (back: Byte, threads: Byte, to: Target) Ends;

    /// Sleeps; 0 stands for 256 frames.
    Wait "wait" (frames: Byte) Yields [Sleeps];
    /// Sleeps `acc` frames, perhaps none.
    WaitAcc "wait_acc" () Yields [Sleeps];
    /// Sleeps for the wide `acc`, perhaps 0.
    WaitLong "wait_long" (activity: Byte) Yields;
    /// Goes to `to` in the next frame.
    Retry "retry" (to: Target) Ends [Sleeps];
    /// Starts an activity.
    Begin "begin" (activity: Byte) Yields;
    /// Starts an activity that lasts `frames`.
    BeginFor "begin_for" (frames: Word, activity: Byte) Yields;
    /// Sets the 16.16 step of an axis for `begin_for`.
    Plan "plan" (axis: Byte, fraction: Word, whole: Word, sign: Byte) Goes;
    /// Moves by whole pixels a frame; 0 stands for 256 frames.
    MoveWhole "move_whole" (x: Byte, y: Byte, frames: Byte) Yields;
    /// Moves by 8.8 steps; 0 stands for 256 frames.
    MoveFine "move_fine" (x: Word, y: Word, signs: Byte, frames: Byte) Yields;
    /// Moves to the pushed x and y in the wide `acc` frames.
    MoveTo "move_to" () Yields stack -2;
    /// Moves by the pushed wide x and y in the wide `acc` frames.
    MoveBy "move_by" () Yields stack -6;
    /// As `move_to`, in the byte `acc` frames, which is not 0.
    MoveToShort "move_to_short" () Yields stack -2;
    /// The same for `move_by`.
    MoveByShort "move_by_short" () Yields stack -6;
    /// Tweens by the pushed wide distance in the wide `acc` frames.
    Tween "tween" (activity: Byte) Yields stack -3;
    /// Flies at the angle `index` and the speed `acc`.
    Fly "fly" (activity: Byte) Yields;
    /// Flies by 8.8 steps.
    FlyFixed "fly_fixed" (x: Word, y: Word, activity: Byte) Yields;

    /// Spawns at the object's position, and sets `child`.
    Spawn "spawn" (script: Script, kind: Byte) Goes;
    /// Spawns at a point, and sets `child`.
    SpawnAt "spawn_at" (x: Byte, y: Byte, script: Script, kind: Byte) Goes;
    /// Despawns the object and stops the thread.
    Despawn "despawn" () Ends;
    /// Gives a kind its slots in a new scene.
    OpenPool "open_pool" (kind: Byte, first: Byte, last: Byte) Goes;
    /// Ends a scene's set-up.
    SceneReady "scene_ready" () Ends;

    /// Branches if `acc` is among the `count` values from `low`, wrapping.
    IfIn "if_in" (low: Byte, count: Byte, to: Target) Goes;
    /// As `if_in`, on a field.
    IfOwnIn "if_own_in" (field: Column, low: Byte, count: Byte, to: Target) Goes;
    /// As `if_in`, on a global.
    IfGlobalIn "if_global_in" (global: Zp, low: Byte, count: Byte, to: Target) Goes;
    /// Branches if a global has any of the bits.
    IfBits "if_bits" (global: Zp, mask: Byte, to: Target) Goes;
    /// Branches if a global has none of the bits.
    IfNoBits "if_no_bits" (global: Zp, mask: Byte, to: Target) Goes;
    /// Branches if `arg < acc`.
    IfLt "if_lt" (to: Target) Goes;
    /// Branches if `arg <= acc`.
    IfLe "if_le" (to: Target) Goes;
    /// Branches if `arg > acc`.
    IfGt "if_gt" (to: Target) Goes;
    /// Branches if `arg >= acc`.
    IfGe "if_ge" (to: Target) Goes;
    /// Branches if `arg == acc`.
    IfEq "if_eq" (to: Target) Goes;
    /// Branches if `arg != acc`.
    IfNe "if_ne" (to: Target) Goes;
    /// Takes 1 from a field, and branches unless that leaves 0.
    CountOwn "count_own" (field: Column, to: Target) Goes;
    /// Takes 1 from a global, and branches unless that leaves 0.
    CountGlobal "count_global" (global: Zp, to: Target) Goes;

    /// Loads a constant.
    Const "const" (value: Byte) Goes [Loads];
    /// Loads a field of this object.
    Own "own" (field: Column) Goes [Loads];
    /// Loads a global.
    Global "global" (global: Zp) Goes [Loads];
    /// Loads a byte from outside zero page.
    Peek "peek" (from: Address) Goes [Loads];
    /// Loads a field of the object that a global refers to.
    Field "field" (object: Zp, field: Column) Goes [Loads];
    /// Loads a local of the running script.
    Local "local" (offset: Byte) Goes [Loads];
    /// Replaces the reference in `acc` by a field of its object.
    Of "of" (field: Column) Goes [KeepsArg];
    /// Replaces the index in `acc` by its item.
    Item "item" (items: Address) Goes [KeepsArg];
    /// As `global`, wide.
    GlobalWord "global_word" (global: Zp) Goes;
    /// As `own`, wide. `sign` is 128 for a signed field, else 0.
    OwnWord "own_word" (field: Column, sign: Byte) Goes;
    /// As `field`, wide.
    FieldWord "field_word" (object: Zp, field: Column) Goes;
    /// As `item`, wide.
    ItemWord "item_word" (high: Address, low: Address) Goes;

    /// As `item`, from a table in any bank.
    Entry "entry" (entries: Far) Goes [KeepsArg];
    /// As `entry`, wide; the high bytes are `len` further on.
    EntryWord "entry_word" (entries: Far, len: Byte) Goes;
    /// Replaces the wide index in `acc` by its entry, of 1 or 2 bytes, in a table of over 256.
    LongEntry "long_entry" (pages: Address, bytes: Byte) Goes;
    /// Stores `acc` in a field of this object.
    SetOwn "set_own" (field: Column) Goes;
    /// Stores a constant in a field of this object.
    SetOwnConst "set_own_const" (field: Column, value: Byte) Goes;
    /// Adds to a field, stopping at 255.
    RaiseOwn "raise_own" (field: Column, by: Byte) Goes;
    /// Takes from a field, stopping at 0.
    LowerOwn "lower_own" (field: Column, by: Byte) Goes;
    /// Stores `acc` in a global.
    SetGlobal "set_global" (global: Zp) Goes;
    /// Stores a constant in a global.
    SetGlobalConst "set_global_const" (global: Zp, value: Byte) Goes;
    /// Adds to a global, stopping at 255.
    RaiseGlobal "raise_global" (global: Zp, by: Byte) Goes;
    /// Takes from a global, stopping at 0.
    LowerGlobal "lower_global" (global: Zp, by: Byte) Goes;
    /// Keeps some bits of a global, and sets others.
    ChangeBits "change_bits" (global: Zp, keep: Byte, set: Byte) Goes;
    /// Stores `acc` outside zero page.
    Poke "poke" (to: Address) Goes;
    /// Stores `acc` in a field of the object that a global refers to.
    SetField "set_field" (object: Zp, field: Column) Goes;
    /// Stores `acc` in a local.
    SetLocal "set_local" (offset: Byte) Goes;
    /// Stores `acc` in item `index`.
    SetItem "set_item" (items: Address) Goes;
    /// As `set_global`, two bytes.
    SetGlobalWord "set_global_word" (global: Zp) Goes;
    /// As `set_own`, two bytes.
    SetOwnWord "set_own_word" (field: Column) Goes;
    /// Adds the wide `acc` to a two-byte field, stopping at its bounds.
    AddOwnWord "add_own_word" (sign: Byte, field: Column) Goes;
    /// The same for a global.
    AddGlobalWord "add_global_word" (sign: Byte, global: Zp) Goes;
    /// As `set_field`, two bytes.
    SetFieldWord "set_field_word" (object: Zp, field: Column) Goes;
    /// Takes `acc` from a two-byte field, stopping at 0.
    LowerFieldWord "lower_field_word" (object: Zp, field: Column) Goes;
    /// Adds `acc` to a two-byte global, stopping at 65,535.
    RaiseGlobalWord "raise_global_word" (global: Zp) Goes;

    /// Pushes `acc`.
    Push "push" () Goes stack 1;
    /// Pops `arg`.
    PopArg "pop_arg" () Goes stack -1;
    /// `arg + acc`, wrapping.
    Add "add" () Goes;
    /// `acc + value`, wrapping.
    AddConst "add_const" (value: Byte) Goes [KeepsArg];
    /// `arg - acc`, wrapping.
    Sub "sub" () Goes;
    /// `arg + acc`, at most 255.
    AddClamped "add_clamped" () Goes;
    /// `arg - acc`, at least 0.
    SubClamped "sub_clamped" () Goes;
    /// `acc - arg`, at least 0.
    ReduceClamped "reduce_clamped" () Goes;
    /// `arg * acc`, wrapping.
    Mul "mul" () Goes;
    /// `arg / acc`.
    Div "div" () Goes;
    /// The remainder of `arg / acc`.
    Rem "rem" () Goes;
    /// The lesser of `arg` and `acc`.
    Min "min" () Goes;
    /// The lesser of `acc` and a constant.
    MinConst "min_const" (value: Byte) Goes [KeepsArg];
    /// The greater of `arg` and `acc`.
    Max "max" () Goes;
    /// The bits that `arg` and `acc` share.
    And "and" () Goes;
    /// The bits that `acc` and a constant share.
    AndConst "and_const" (mask: Byte) Goes [KeepsArg];
    /// The bits of either.
    Or "or" () Goes;
    /// The bits of just one.
    Xor "xor" () Goes;
    /// Shifts `acc` left.
    ShlConst "shl_const" (bits: Byte) Goes [KeepsArg];
    /// Shifts `acc` right.
    ShrConst "shr_const" (bits: Byte) Goes [KeepsArg];
    /// `acc + value`, all nine bits of it, shifted right.
    AddShr "add_shr" (value: Byte, bits: Byte) Goes [KeepsArg];
    /// `arg` shifted right by `acc`.
    Shr "shr" () Goes;
    /// A byte that is 0 only if the low two bytes of `acc` are.
    FoldWord "fold_word" () Goes;
    /// A random number under `acc`; 0 stands for 256.
    Random "random" () Goes [KeepsArg];

    /// Loads a wide constant.
    ConstWide "const_wide" (value: Wide) Goes;
    /// Copies the wide `acc` to `left`.
    Hold "hold" () Goes [SetsLeft];
    /// `hold`, then `const_wide`.
    HoldConst "hold_const" (value: Wide) Goes [SetsLeft];
    /// Pushes the wide `acc`.
    PushWide "push_wide" () Goes stack 3;
    /// Pops the wide `acc`.
    PopWide "pop_wide" () Goes stack -3;
    /// Pops `left`.
    PopLeft "pop_left" () Goes stack -3 [SetsLeft];
    /// Makes a byte wide.
    Widen "widen" () Goes;
    /// Makes `256 * arg + acc` wide.
    Pair "pair" () Goes;
    /// Makes a signed number of 1 or 2 bytes wide.
    SignExtend "sign_extend" (bytes: Byte) Goes;
    /// Clamps the wide `acc` to a byte.
    ClampByte "clamp_byte" () Goes;
    /// Clamps the wide `acc` to 0 to 65,535.
    ClampWord "clamp_word" () Goes;
    /// `left + acc`.
    AddWide "add_wide" () Goes;
    /// The wide `acc + value`.
    AddWideConst "add_wide_const" (value: Wide) Goes;
    /// `left - acc`.
    SubWide "sub_wide" () Goes;
    /// `left * acc`.
    MulWide "mul_wide" () Goes;
    /// `left / acc`.
    DivWide "div_wide" () Goes;
    /// The remainder of `left / acc`.
    RemWide "rem_wide" () Goes;
    /// The lesser of `left` and `acc`.
    MinWide "min_wide" () Goes;
    /// The greater of `left` and `acc`.
    MaxWide "max_wide" () Goes;
    /// The bits that `left` and `acc` share.
    AndWide "and_wide" () Goes;
    /// The bits of either.
    OrWide "or_wide" () Goes;
    /// The bits of just one.
    XorWide "xor_wide" () Goes;
    /// `left` shifted left by the byte `acc`.
    ShlWide "shl_wide" () Goes;
    /// `left` shifted right by the byte `acc`.
    ShrWide "shr_wide" () Goes;
    /// Shifts the wide `acc` left by 8.
    ShlByte "shl_byte" () Goes;
    /// Shifts the wide `acc` right by 8.
    ShrByte "shr_byte" () Goes;
    /// The magnitude of the wide `acc`.
    Abs "abs" () Goes;
    /// The byte 0, 1 or 2, as `left` is under, equal to or over `acc`.
    CompareWide "compare_wide" () Goes;

    /// Starts a search of a whole kind, and goes to `to`.
    SearchAll "search_all" (kind: Byte, to: Target) Ends [Searches];
    /// Starts a search within the radius `acc`, and goes to `to`.
    SearchWithin "search_within" (kind: Byte, to: Target) Ends [Searches];
    /// Branches if there is another `candidate`.
    SearchNext "search_next" (to: Target) Goes;
    /// Makes the candidate `found` if the wide `acc` is the highest yet; then `search_next`.
    OfferHighest "offer_highest" (to: Target) Goes;
    /// The same for the lowest.
    OfferLowest "offer_lowest" (to: Target) Goes;
    /// Ends a search with the best object by a field, among those whose `sieve` compares well with `acc`.
    BestField "best_field" (sieve: Column, passes: Byte, flip: Byte, rank: Column, wide: Byte) Goes;
    /// The same by distance.
    BestDistance "best_distance" (sieve: Column, passes: Byte, flip: Byte) Goes;
    /// The candidate's squared distance, wide.
    Distance "distance" () Goes;
    /// 1 if the object `arg` is within the radius `acc`, else 0.
    Near "near" () Goes;
    /// The direction of the object `acc`.
    AngleTo "angle_to" () Goes [KeepsArg];
    /// The same, to the nearest of 256.
    AimAt "aim_at" () Goes [KeepsArg];
    /// The direction of `left` across and the wide `acc` down.
    AngleOf "angle_of" () Goes [SetsLeft];

    /// The index of the cell at `arg`, `acc`.
    CellIndex "cell_index" () Goes;
    /// Stores `acc` as the value of cell `index`.
    SetCell "set_cell" (grid: Address) Goes;
    /// Fills a grid from pairs of cells.
    LoadGrid "load_grid" (grid: Address, from: Address, pairs: Byte) Goes;
    /// Starts a flood at cell `index` through values under `acc`, and sleeps a frame.
    FloodStart "flood_start" (keep: Byte, routine: Address) Yields [Sleeps];
    /// Advances a flood each frame until it is over.
    FloodStep "flood_step" (routine: Address) Yields [AlwaysShort];

    /// The value of the world's cell at a pushed wide x, and the wide `acc`.
    CellAt "cell_at" () Goes stack -3;
    /// Runs a routine for the camera, a cell or a body, and gives it `acc`.
    CallRoutine "call_routine" (routine: Address) Goes;
    /// Ends a scene's set-up that was run to spawn a sleeper.
    Woken "woken" () Ends;

    /// Plays the cycle that starts `acc` looks past `look`.
    Play "play" (look: Byte, once: Byte) Goes;
    /// Gives the object back to the shared clocks.
    StopPlaying "stop_playing" () Goes;
    /// Sets where the next drawing goes.
    Pen "pen" (column: Byte, row: Byte) Goes;
    /// Draws the 8x8 frame `acc`, `index` times.
    DrawRun "draw_run" (tileset: Byte) Goes [Draws];
    /// Draws frame `acc`.
    Draw "draw" (tileset: Byte, width: Byte, height: Byte, bytes: Word) Goes [Draws];
    /// Draws frame `acc` with its palette.
    DrawBlock "draw_block" (tileset: Byte, width: Byte, height: Byte, bytes: Word) Goes [Draws];
    /// Draws a row of frames.
    Text "text" (font: Byte, glyphs: Bytes) Goes [Draws];
    /// Draws the wide `acc` in decimal.
    Number "number" (font: Byte, glyphs: Address, padding: Byte, digits: Byte) Goes [Draws];
    /// Draws a rectangle of the frames that start the wide `acc` past `from`.
    DrawTiles "draw_tiles" (tileset: Byte, from: Address, width: Byte, height: Byte, stride: Byte, last: Byte, mask: Byte) Goes [Draws];
    /// The same from a table of over 256 entries.
    DrawLongTiles "draw_long_tiles" (tileset: Byte, from: Address, width: Byte, height: Byte, stride: Byte, last: Byte, mask: Byte) Goes [Draws];
    /// Fills a box with the pushed string's pushed page.
    Print "print" (strings: Far, font: Byte, width: Byte, lines: Byte, blank: Byte) Goes stack -2 [Draws];
    /// Types the pushed string's pushed page, a character every `acc` frames.
    Typewrite "typewrite" (strings: Far, activity: Byte) Yields stack -2 [Draws];
    /// Shows a colour as `acc` in the 16 entries up to `last`.
    Recolor "recolor" (last: Byte, from: Byte) Goes [Recolors];
    /// Starts a song.
    PlayMusic "play_music" (song: Byte) Goes [Sounds];
    /// Stops the song.
    StopMusic "stop_music" () Goes [Sounds];
    /// Silences the song and holds its place.
    PauseMusic "pause_music" () Goes [Sounds];
    /// Lets a paused song go on.
    ResumeMusic "resume_music" () Goes [Sounds];
    /// Starts an effect.
    PlaySound "play_sound" (effect: Byte) Goes [Sounds];
}

/// The table of `docs/bytecode.md`.
pub fn reference_table() -> String {
    let mut table = "| Instruction | Operands | Flow | Effect |\n|---|---|---|---|\n".to_owned();
    for op in Op::ALL {
        let operands = op
            .operands()
            .iter()
            .map(|(name, kind)| format!("{name}: {kind:?}"));
        let operands = operands.collect::<Vec<_>>().join(", ").to_lowercase();
        let flow = format!("{:?}", op.flow()).to_lowercase();
        let _ = writeln!(
            table,
            "| `{}` | {operands} | {flow} |{} |",
            op.name(),
            op.doc()
        );
    }
    table
}
