//! The three lines below the field, and the ring that shows a range.
//!
//! Other scripts change variables and mark what is out of date. The panel wipes all of that in one
//! frame and writes it afresh a line a frame, so old words and new are never seen together.

use super::menus::Command;
use super::{Battle, hud, lines, wording};
use crate::armoury::{METEOR_RADIUS, RANGES};
use crate::art::{PANEL_ROWS, RING_FRAMES, WIDTH};
use crate::campaign::STAGES;
use crate::maps::{ROWS, centre};
use cartwright_script::prelude::*;
use cartwright_script::strings::Strings;

// What can be out of date, as bits.
/// The first line.
pub const HEAD: u8 = 1;
/// The other two, the menu's pointer and the ring.
pub const DETAILS: u8 = 2;
/// The countdown or the boss's health, within the first line.
pub const CLOCK: u8 = 4;
/// The powers and the wave's number, above the field.
pub const GAUGES: u8 = 8;
pub const WAVE: u8 = 32;
/// The last line, once the one above it has been written.
const LAST_LINE: u8 = 16;

pub const TOP: u8 = PANEL_ROWS[0];
pub const MIDDLE: u8 = PANEL_ROWS[1];
pub const BOTTOM: u8 = PANEL_ROWS[2];
/// In a fight the ring soon goes, and leaves the view and the sprites to the foes.
const RING_FRAMES_SHOWN: u8 = 60;
/// A scene's colours fill much of the vblanks in which it fades in.
const FADE_FRAMES: u8 = 12;

pub struct Panel {
    pub kind: Kind,
    stale: Var,
    /// The lines that it has wiped and is yet to write. It needs whole vblanks for them.
    painting: Var,
    /// Set in a frame in which the cursor draws a cell.
    pen_borrowed: Var,
    pointer: Attr,
    /// Frames of fighting until the ring goes.
    ring_time: Attr,
    /// The foes of each wave of the campaign.
    pub rosters: Strings,
    /// By range in eights, where its entries start among the frames of `ring.png`.
    rings: Table,
    ring_frames: Table,
}

impl Panel {
    pub fn declare(game: &mut GameBuilder, font: Font) -> Panel {
        let kind = game.kind("panel").declare();
        let ring = |eights| RANGES.iter().filter(|&&range| range < eights * 8).count() as u8 * ROWS;
        let waves = STAGES.iter().flat_map(|stage| stage.waves);
        Panel {
            kind,
            stale: game.var::<u8>("panel_stale", 0),
            painting: game.var::<u8>("panel_painting", 0),
            pen_borrowed: game.var::<u8>("pen_borrowed", 0),
            rosters: game
                .strings("rosters", font, (WIDTH, 1))
                .texts(waves.map(wording::roster))
                .declare(),
            ring_time: game.attr::<u8>(kind, "ring_time", 0),
            pointer: game.attr::<u8>(kind, "pointer", 0),
            ring_frames: game.table("ring_frame", RING_FRAMES.into_iter().flatten()),
            rings: game.table("range_ring", (0..=RANGES[RANGES.len() - 1] / 8).map(ring)),
        }
    }

    pub fn mark(&self, parts: u8) -> Action {
        self.stale.set(self.stale | parts)
    }

    pub fn repaint(&self) -> Action {
        self.mark(HEAD | DETAILS)
    }

    /// Keeps the panel out of this frame's vblank.
    pub fn borrow_pen(&self) -> Action {
        self.pen_borrowed.set(1)
    }

    /// Waits for a later frame whose vblank has room for a cell.
    pub fn wait_for_pen(&self) -> [Action; 2] {
        [wait_frames(1), wait_until(self.painting.eq(0))]
    }

    fn is_due(&self, parts: u8) -> Cond {
        (self.stale & parts).ne(0)
    }

    fn is_painting(&self, parts: u8) -> Cond {
        (self.painting & parts).ne(0)
    }
}

pub fn run(battle: &Battle) -> Vec<Action> {
    let Battle { world, panel, .. } = battle;
    let art = &world.art;
    let words = HEAD | DETAILS;
    let wipe = [
        when(panel.is_painting(LAST_LINE), panel.painting.set(DETAILS)),
        panel.painting.set(panel.painting | (panel.stale & words)),
        panel.stale.set(panel.stale & !words),
        if_else(
            panel.is_painting(HEAD),
            art.erase(TOP),
            move_pointer(battle),
        ),
        when(
            panel.is_painting(DETAILS),
            [art.erase(MIDDLE), art.erase(BOTTOM), show_range(battle)],
        ),
    ];
    let [middle, bottom] = lines::details(battle);
    let write = if_else(
        panel.is_painting(HEAD),
        [
            lines::head(battle),
            panel.painting.set(panel.painting & !HEAD),
        ],
        if_else(
            panel.is_painting(DETAILS),
            [middle, panel.painting.set(LAST_LINE)],
            [bottom, panel.painting.set(0)],
        ),
    );
    // One small job a frame, the most pressing first.
    let job = |part: u8, draw: Vec<Action>, otherwise: Action| {
        let done = panel.stale.set(panel.stale & !part);
        if_else(panel.is_due(part), actions![draw, done], otherwise)
    };
    let figures = job(
        WAVE,
        actions![hud::wave(battle)],
        sequence(hud::figures(battle)),
    );
    let gauges = job(GAUGES, actions![hud::gauges(battle)], figures);
    let keep_up = [
        panel.painting.set(0),
        job(CLOCK, actions![lines::clock(battle)], gauges),
    ];
    let is_fighting = !battle.menus.is_open() & !battle.waves.is_break();
    let age_ring = when(
        panel.ring_time.ne(0) & is_fighting,
        [panel.ring_time.sub(1), when(panel.ring_time.eq(0), hide())],
    );
    let work = if_else(
        panel.is_due(words),
        wipe,
        if_else(panel.is_painting(words | LAST_LINE), write, keep_up),
    );
    actions![
        panel.painting.set(CLOCK),
        hud::labels(battle),
        wait_frames(1),
        hud::figures(battle),
        wait_frames(FADE_FRAMES),
        panel.mark(words | GAUGES | WAVE),
        every_frame([
            if_else(panel.pen_borrowed.eq(0), work, panel.pen_borrowed.set(0)),
            age_ring,
            when(world.lives.eq(0), lose()),
        ]),
    ]
}

fn show_range(battle: &Battle) -> Action {
    let Battle {
        world,
        panel,
        cursor,
        menus,
        tower,
        shop,
        ..
    } = battle;
    let row = (Y - centre((0, 0)).1) / 16;
    let ring = |range: Value| {
        show(
            world.art.ring,
            panel.ring_frames.at(panel.rings.at(range / 8) + &row),
        )
    };
    let range_of = |weapon: Value| ring(tower.stats.range.at(weapon));
    let aims_meteor = menus.is_open() & menus.command().eq(Command::Meteor as u8);
    sequence([
        X.set(cursor.hand.x()),
        Y.set(cursor.hand.y()),
        panel.ring_time.set(RING_FRAMES_SHOWN),
        hide(),
        when(
            shop.selected.exists(),
            range_of(tower.weapon.of(shop.selected).into()),
        ),
        when(menus.has_offer(), range_of(menus.offer())),
        when(aims_meteor, ring(METEOR_RADIUS.into())),
    ])
}

fn move_pointer(battle: &Battle) -> Action {
    let Battle {
        world,
        panel,
        menus,
        ..
    } = battle;
    when(
        menus.is_open(),
        actions![
            text(world.art.font, " ", (panel.pointer, TOP)),
            point(battle)
        ],
    )
}

pub fn point(battle: &Battle) -> [Action; 2] {
    let Battle {
        world,
        panel,
        menus,
        ..
    } = battle;
    [
        panel.pointer.set(menus.pointer_column()),
        text(world.art.font, ">", (panel.pointer, TOP)),
    ]
}
