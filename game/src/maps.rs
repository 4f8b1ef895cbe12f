//! The twelve battlefields. Each matches its picture, `chr/mapN.png`, cell for cell.

/// A column and a row of the field.
pub type Cell = (u8, u8);

pub const COLUMNS: u8 = 16;
pub const ROWS: u8 = 10;

/// A field of cells, each 16 pixels square.
pub struct Map {
    pub name: &'static str,
    /// What sets it apart, in a line of the panel.
    pub idea: &'static str,
    /// Names its `chr/ground-*.png`.
    pub land: &'static str,
    /// Where it is on the world map.
    pub site: Cell,
    /// Rows from the top: `.` open ground, `=` road, `S` a gate, `K` the keep's door. The rest is
    /// scenery.
    pub cells: [&'static str; ROWS as usize],
    /// The corners of each way from a gate to the keep, which foes take in turn. In a maze there is
    /// only the gate, and walkers find their own way from it.
    pub roads: &'static [&'static [Cell]],
    /// The way that fliers take, if it is not the roads.
    pub flyway: Option<&'static [Cell]>,
}

impl Map {
    pub fn is_maze(&self) -> bool {
        self.roads[0].len() == 1
    }

    /// The cells that have a mark, row by row.
    pub fn marked(&self, mark: u8) -> impl Iterator<Item = Cell> {
        let all = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)));
        all.filter(move |&(column, row)| {
            self.cells[usize::from(row)].as_bytes()[usize::from(column)] == mark
        })
    }

    pub fn keep(&self) -> Cell {
        self.marked(b'K').next().expect("the map has a keep")
    }
}

/// The pixel in the middle of a cell. The field starts under the line of figures.
pub const fn centre((column, row): Cell) -> (u8, u8) {
    (column * 16 + 8, row * 16 + 40)
}

/// In the order that they open.
#[rustfmt::skip]
pub const MAPS: [Map; 12] = [
    Map {
        name: "GREENVALE",
        idea: "ONE ROAD THROUGH THE WOODS",
        land: "forest",
        site: (2, 7),
        cells: [
            "##S####oo#######",
            "##=..#.....##^##",
            "#.=..=====..[K]#",
            "#.=..=...=...=.#",
            "#.=..=.~~=...=.#",
            "#.=..=.~~=...=o#",
            "#o=..=...=...=.#",
            "#.=..=...=...=.#",
            "##====...=====.#",
            "####..#~~~~..###",
        ],
        roads: &[
            &[(2, 0), (2, 8), (5, 8), (5, 2), (9, 2), (9, 8), (13, 8), (13, 2)],
        ],
        flyway: None,
    },
    Map {
        name: "MILLBROOK",
        idea: "THE ROAD FORKS AT THE RIVER",
        land: "forest",
        site: (5, 8),
        cells: [
            "####..~~..#o####",
            "##o.======..####",
            "S==.=.~~.=...^.#",
            "#.=.=.~~.=..[K]#",
            "#.=.=..~.=...=.#",
            "#.===..~~===.=.#",
            "#...=..~~=.=.=.#",
            "##..=.~~.=.=.=.#",
            "##o.======.===.#",
            "####..~~..######",
        ],
        roads: &[
            &[(0, 2), (2, 2), (2, 5), (4, 5), (4, 1), (9, 1), (9, 5), (11, 5), (11, 8), (13, 8), (13, 3)],
            &[(0, 2), (2, 2), (2, 5), (4, 5), (4, 8), (9, 8), (9, 5), (11, 5), (11, 8), (13, 8), (13, 3)],
        ],
        flyway: None,
    },
    Map {
        name: "SUNSCAR",
        idea: "THE ROAD CROSSES ITSELF",
        land: "desert",
        site: (9, 8),
        cells: [
            "#####o###..##S##",
            "###..====.o..=.#",
            "##^..=..=....=.#",
            "#[K].=..=....=o#",
            "#.=..======..=.#",
            "#.=.....=.=..=.#",
            "#.=.....=.====.#",
            "#o====..=......#",
            "#....====..o~~~#",
            "###o..##...~~~~#",
        ],
        roads: &[
            &[(13, 0), (13, 6), (10, 6), (10, 4), (5, 4), (5, 1), (8, 1), (8, 8), (5, 8), (5, 7), (2, 7), (2, 3)],
        ],
        flyway: None,
    },
    Map {
        name: "TWIN TOMBS",
        idea: "TWO GATES, ONE KEEP",
        land: "desert",
        site: (13, 7),
        cells: [
            "##S#o#f#^#f#o#S#",
            "#.=..#.[K].#..=#",
            "#.=.o...=...o.=#",
            "#.=.....=.....=#",
            "#.=.....=.....=#",
            "#.=..=======..=#",
            "#.=..=.....=..=#",
            "#.====.~~~.====#",
            "#o.....~~~.....#",
            "###..o#~~~#o..##",
        ],
        roads: &[
            &[(2, 0), (2, 7), (5, 7), (5, 5), (8, 5), (8, 1)],
            &[(14, 0), (14, 7), (11, 7), (11, 5), (8, 5), (8, 1)],
        ],
        flyway: None,
    },
    Map {
        name: "BLACKMIRE",
        idea: "LITTLE GROUND TO BUILD ON",
        land: "marsh",
        site: (13, 4),
        cells: [
            "###~~~~#~~~~~###",
            "S====~~~~~~~~~##",
            "#~~.=~~~====~~~#",
            "~~~~=.~~=..=~^~~",
            "~o~~=~~.=~~=[K]~",
            "~~~~=~~~=~.=~=~~",
            "~~~~=.~.=~~=.=~#",
            "#~~~=====.~=.=~#",
            "##~~~~.~~~~===o#",
            "###~~~~~~o~~~###",
        ],
        roads: &[
            &[(0, 1), (4, 1), (4, 7), (8, 7), (8, 2), (11, 2), (11, 8), (13, 8), (13, 4)],
        ],
        flyway: None,
    },
    Map {
        name: "THORNWOOD",
        idea: "NO ROAD: BUILD THE MAZE",
        land: "marsh",
        site: (10, 5),
        cells: [
            "#S###########^##",
            "#..#.....#..[K]#",
            "#..#..#..#.....#",
            "#.....#........#",
            "#..#.....#..~~.#",
            "#..#..#..#..~~.#",
            "#.....#........#",
            "#..#.....#....o#",
            "#.....#.....####",
            "################",
        ],
        roads: &[
            &[(1, 0)],
        ],
        flyway: Some(&[(1, 0), (5, 5), (10, 5), (13, 1)]),
    },
    Map {
        name: "FROSTFELL",
        idea: "A LONG SPIRAL TO THE HEART",
        land: "snow",
        site: (6, 4),
        cells: [
            "##S#.o..##...###",
            "#.=..=========.#",
            "#.=..=.......=.#",
            "#.=..=.~.^.~.=.#",
            "#.=..=.~[K]~.=o#",
            "#.=..=...=...=.#",
            "#.=..=====...=.#",
            "#o=........===.#",
            "#.=====....=...#",
            "#~~~~.======####",
        ],
        roads: &[
            &[(2, 0), (2, 8), (6, 8), (6, 9), (11, 9), (11, 7), (13, 7), (13, 1), (5, 1), (5, 6), (9, 6), (9, 4)],
        ],
        flyway: None,
    },
    Map {
        name: "RAVEN PASS",
        idea: "FLIERS CUT OVER THE LAKE",
        land: "snow",
        site: (2, 3),
        cells: [
            "##S##~~~~~~#####",
            "#.=.~~~~~~~~#^##",
            "#.=.~~.~~.~~[K]#",
            "#.=..~~~~~~~.=.#",
            "#.=......~~..=.#",
            "#.=..====....=.#",
            "#o=..=..=....=.#",
            "#.=..=..=....=o#",
            "#.====..======.#",
            "####..###o..####",
        ],
        roads: &[
            &[(2, 0), (2, 8), (5, 8), (5, 5), (8, 5), (8, 8), (13, 8), (13, 2)],
        ],
        flyway: Some(&[(2, 0), (3, 3), (8, 1), (10, 4), (13, 2)]),
    },
    Map {
        name: "CINDERPEAK",
        idea: "THE SHORTEST ROAD OF ALL",
        land: "volcano",
        site: (5, 1),
        cells: [
            "##~~~###o####S##",
            "#~~~~#.......=.#",
            "~~~#o........=.#",
            "~~#..........=.#",
            "##.^...~.=====.#",
            "#.[K]..~~=.....#",
            "#..=...~~=...o~~",
            "#o.=.....=..~~~~",
            "#..=======.~~~##",
            "###..o##..~~~###",
        ],
        roads: &[
            &[(13, 0), (13, 4), (9, 4), (9, 8), (3, 8), (3, 5)],
        ],
        flyway: None,
    },
    Map {
        name: "THE FORGE",
        idea: "TWO ROADS THAT CROSS TWICE",
        land: "volcano",
        site: (8, 2),
        cells: [
            "###S#f#~~~#f####",
            "##.=...~~~..#^##",
            "#..=....~...[K]#",
            "S=======.....=.#",
            "#..=...=..====.#",
            "#..=...=..=..=.#",
            "#o.========..=.#",
            "~~.....=.....=.#",
            "~~~~...=======o#",
            "#~~~~~#..o..####",
        ],
        roads: &[
            &[(3, 0), (3, 6), (10, 6), (10, 4), (13, 4), (13, 2)],
            &[(0, 3), (7, 3), (7, 8), (13, 8), (13, 2)],
        ],
        flyway: None,
    },
    Map {
        name: "THE BAILEY",
        idea: "A MAZE WITH TWO GATES",
        land: "castle",
        site: (11, 1),
        cells: [
            "####f####f######",
            "S..#.....#.....#",
            "#..#..#..#.....#",
            "#.....#.....#^##",
            "#..#.....#..[K]#",
            "#..#.....#.....#",
            "#.....#........#",
            "#..#..#..#..~~~#",
            "S..#.....#..~~~#",
            "####f####f######",
        ],
        roads: &[
            &[(0, 1)],
            &[(0, 8)],
        ],
        flyway: Some(&[(0, 1), (4, 6), (9, 3), (13, 4)]),
    },
    Map {
        name: "EMBERKEEP",
        idea: "THREE GATES. THE LAST NIGHT",
        land: "castle",
        site: (13, 1),
        cells: [
            "######f#^#f#####",
            "S====.~[K]~.===S",
            "#...=.~~=~~.=..#",
            "#...=...=...=..#",
            "#.===...=...===#",
            "#.=...=====...=#",
            "#.=...=.=.=...=#",
            "#.=====.=.=====#",
            "#o......=......#",
            "###~~~f#=======S",
        ],
        roads: &[
            &[(0, 1), (4, 1), (4, 4), (2, 4), (2, 7), (6, 7), (6, 5), (8, 5), (8, 1)],
            &[(15, 1), (12, 1), (12, 4), (14, 4), (14, 7), (10, 7), (10, 5), (8, 5), (8, 1)],
            &[(15, 9), (8, 9), (8, 1)],
        ],
        flyway: None,
    },
];
