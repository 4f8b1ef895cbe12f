//! Checks what a game says about how its images are to be read.

use super::{Checker, in_range, require};
use crate::Error;
use crate::model::{Bounds, Settings, Source};
use std::collections::HashMap;

impl Checker<'_> {
    pub fn art(&mut self) {
        let game = self.game;
        let mut pinned = HashMap::new();
        for (name, &code) in &game.settings.colors {
            self.at(&Source::default(), |_| {
                let rgb = Settings::rgb(name).ok_or_else(|| {
                    Error::new(format!("`{name}` in `colors` is not a colour"))
                        .help("write it as the image editor does, such as `#c03010`")
                })?;
                in_range(
                    &format!("the NES colour for `{name}`"),
                    code,
                    Bounds::new(0, 63),
                )?;
                require(*pinned.entry(rgb).or_insert(code) == code, || {
                    format!("`colors` gives `{name}` two different NES colours")
                })
            });
        }
        for sheet in game.sheets.values() {
            self.at(&sheet.source, |_| {
                require(
                    sheet.frame.is_some() || (sheet.spacing, sheet.margin) == (0, 0),
                    || "a sheet with `spacing` or `margin` needs the size of a `frame`".into(),
                )
            });
        }
    }
}
