//! Pages of strings, and rectangles of tiles.

use super::Frame;
use super::control::Flow;
use crate::Event;
use crate::program::{Expr, Printing, Range, TileSource, Tiles, name_at};

impl Frame<'_> {
    /// The string, its page, and the column and row of the box.
    fn find_page(&mut self, printing: &Printing) -> [usize; 4] {
        let strings = &self.program.strings[printing.strings];
        let index = self.index(&printing.index, strings.texts.len());
        let page = self.index(&printing.page, strings.texts[index].len());
        let [width, lines] = strings.size;
        let rows = self.program.tilesets[strings.font].size[1];
        let [column, row] = self.corner(&printing.at, [width, lines * rows]);
        [index, page, column, row]
    }

    pub(super) fn print(&mut self, printing: &Printing) {
        let strings = &self.program.strings[printing.strings];
        let [index, page, column, row] = self.find_page(printing);
        let [width, lines] = strings.size;
        let rows = self.program.tilesets[strings.font].size[1];
        for line in 0..lines {
            let text = strings.texts[index][page].get(line).map_or("", |text| text);
            let at = [column, row + line * rows];
            self.write_at(strings.font, format!("{text:width$}").into(), at);
        }
    }

    #[inline(never)]
    pub(super) fn typewrite(
        &mut self,
        printing: &Printing,
        frames: &Expr,
        at: usize,
        fresh: bool,
    ) -> Flow {
        let strings = &self.program.strings[printing.strings];
        let [width, lines] = strings.size;
        if fresh {
            let found = self.find_page(printing);
            let delay = self.within(frames, Range::new(1, 255)) as usize;
            let page = &strings.texts[found[0]][found[1]];
            let characters: usize = page.iter().map(|line| line.chars().count()).sum();
            let words = [0, lines + characters * delay, delay].into_iter();
            for (word, value) in self.memory[at..].iter_mut().zip(words.chain(found)) {
                *word = value as i64;
            }
        }
        let [done, _, delay, index, page, column, row] =
            std::array::from_fn(|word| self.memory[at + word] as usize);
        if !self.count(at) {
            return Flow::Ended;
        }
        let rows = self.program.tilesets[strings.font].size[1];
        if done < lines {
            let at = [column, row + done * rows];
            self.write_at(strings.font, " ".repeat(width).into(), at);
        } else if (done - lines).is_multiple_of(delay) {
            let lines_of_page = strings.texts[index][page].iter().zip(0..);
            let mut characters = lines_of_page
                .flat_map(|(text, line)| text.chars().zip(0..).map(move |typed| (typed, line)));
            if let Some(((character, offset), line)) = characters.nth((done - lines) / delay) {
                let at = [column + offset, row + line * rows];
                self.write_at(strings.font, character.to_string().into(), at);
            }
        }
        Flow::Yielded
    }

    pub(super) fn draw_tiles(&mut self, tiles: &Tiles) {
        let [width, height] = tiles.size;
        let span = (height - 1) * tiles.stride + width;
        let values: Vec<i64> = match &tiles.from {
            TileSource::Array(array, index) => {
                let first = array.first.index + self.index(index, array.len + 1 - span);
                self.world.globals[first..first + span].to_vec()
            }
            TileSource::Table(entries, index) => {
                let first = self.index(index, entries.len() + 1 - span);
                entries[first..].iter().map(|&entry| entry.into()).collect()
            }
            TileSource::Grid(cell) => {
                let size = self.program.grids[cell.grid];
                let column = self.index(&cell.at[0], size.width + 1 - width);
                let row = self.index(&cell.at[1], size.height + 1 - height);
                let cells = &self.world.grids[cell.grid].cells[row * size.width + column..];
                cells.iter().map(|cell| cell.value.into()).collect()
            }
        };
        let [column, row] = self.corner(&tiles.at, tiles.size);
        let frames = Range::indices(self.program.tilesets[tiles.tileset].frames);
        for y in 0..height {
            for x in 0..width {
                let frame = frames.clamp(values[y * tiles.stride + x]) as usize;
                self.put([column + x, row + y], tiles.tileset, frame, [0, 0]);
            }
        }
        self.events.push(Event::DrewTiles {
            tileset: name_at(&self.program.tilesets, tiles.tileset).clone(),
            at: [column as u8, row as u8],
            size: [width as u8, height as u8],
        });
    }
}
