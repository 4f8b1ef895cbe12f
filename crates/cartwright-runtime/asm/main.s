; The whole ROM is this one assembly unit. The compiler writes the files under game/.
;
; Only what a game uses is assembled: a handler if its OP_ constant is defined, and a helper if an
; earlier line refers to it (.ifref). That is why helpers follow their callers, and why routines are
; plain labels: a reference from inside a .proc stays invisible to .ifref.
; A named label ends the reach of @ labels, so the macros used between those have unnamed ones.

.include "console/branches.inc"
.include "console/hardware.inc"
.include "game/constants.inc"
.include "game/banks.inc"
.include "game/ram.s"
.include "scratch.inc"

.include "board/banks.inc"
.include "vm/operands.inc"
.include "objects/threads.inc"
.include "objects/motion.inc"
.include "objects/travel.inc"
.include "objects/flight.inc"
.include "objects/pools.inc"
.include "objects/hitboxes.inc"
.include "objects/collisions.inc"
.include "objects/flood.inc"
.include "picture/sprites.inc"
.include "picture/styles.inc"
.include "picture/strings.inc"
.if HAS_WORLD
    .include "world/names.inc"
.endif

.include "console/cartridge.s"

.segment "OPCODES"
.include "game/opcodes.s"

.segment "KINDS"
.include "game/kinds.s"
.if HAS_WORLD
    .include "game/worlds.s"
.endif
.include "game/chunks.s"

.segment "CODE"
.include "console/reset.s"
.include "console/nmi.s"
.include "tick.s"
.include "scenes.s"
.include "console/pads.s"
.include "board/banks.s"
.include "board/tiles.s"
.if USES_SAVES
    .include "board/saves.s"
.endif
.include "vm/flow.s"
.include "vm/native.s"
.include "vm/branches.s"
.include "vm/bytes.s"
.include "vm/storage.s"
.include "vm/words.s"
.include "board/tables.s"
.include "vm/grids.s"
.include "vm/sound.s"
.include "objects/threads.s"
.include "objects/pools.s"
.include "objects/motion.s"
.include "objects/short_moves.s"
.include "objects/travel.s"
.include "objects/flight.s"
.include "objects/search.inc"
.include "objects/best.s"
.include "objects/search.s"
.include "vm/wide.s"
.include "vm/divide.s"
.include "picture/sprites.s"
.include "picture/plays.s"
.include "picture/background.s"
.include "picture/rectangles.s"
.include "picture/strings.s"
.include "picture/rows.s"
.include "picture/palette.s"
.if HAS_WORLD
    .include "world/main.s"
.endif
.include "picture/queue.s"
.include "picture/screen.s"
.if BLOCK_SCREENS
    .include "picture/blocks.s"
.endif

.include "game/data.s"

.if USES_SOUND
    .include "sound/driver.s"
    .include "game/sound.s"
.endif
