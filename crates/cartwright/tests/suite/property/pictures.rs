//! Random actions that show or draw something.

use super::art::{BACKGROUND_COLORS, FONT, SHEETS, SPRITE_COLORS, TILESETS};
use super::declare::{Context, Generator};
use serde_json::{Value as Json, json};

impl Generator {
    /// Where to put a piece of this many tiles.
    pub fn corner(&mut self, context: Context, [width, height]: [usize; 2]) -> Json {
        json!([
            self.argument(context, 0, 32 - width as i64),
            self.argument(context, 0, 30 - height as i64)
        ])
    }

    pub fn picture(&mut self, name: &str, context: Context) -> Json {
        match name {
            "show" => {
                // An animated sheet has half as many cycles as frames.
                let sheet = self.dice.pick(&SHEETS);
                json!({"sheet": sheet.name, "frame": self.argument(context, 0, (sheet.frames as i64 - 1) / 2)})
            }
            "draw" => {
                let tileset = self.dice.pick(&TILESETS);
                let frame = self.argument(context, 0, tileset.frames as i64 - 1);
                let at = self.corner(context, tileset.frame.map(|side| side / 8));
                let mut draw = json!({"tileset": tileset.name, "frame": frame, "at": at});
                if tileset.frame == [8, 8] && self.dice.percent(50) {
                    draw["count"] = self.argument(context, 0, 32);
                }
                draw
            }
            "text" => {
                let len = self.dice.edgy(0, 32) as usize;
                let text: String = (0..len)
                    .map(|_| self.dice.pick(FONT.as_bytes()) as char)
                    .collect();
                json!({"font": "font", "text": text, "at": self.corner(context, [len.max(1), 1])})
            }
            "number" => {
                let digits = self.dice.between(1, 5);
                let value = self.argument(context, 0, (10_i64.pow(digits as u32) - 1).min(65_535));
                let at = self.corner(context, [digits as usize, 1]);
                json!({"font": "font", "value": value, "at": at, "digits": digits, "zeros": self.dice.percent(40)})
            }
            "recolor" => {
                let (layer, colors) = self.dice.pick(&[
                    ("background", &BACKGROUND_COLORS[..]),
                    ("sprites", &SPRITE_COLORS[..]),
                ]);
                json!({"layer": layer, "from": self.dice.pick(colors), "to": self.argument(context, 0, 63)})
            }
            _ => unreachable!("no generator for {name}"),
        }
    }
}
