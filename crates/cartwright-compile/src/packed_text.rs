//! Packs all of a game's strings with one dictionary. The runtime's `picture/strings.s` describes the form.

use cartwright_runtime::constants::TEXT_NOTHING;
use std::collections::HashMap;

/// What one entry of the dictionary takes of the ROM.
const PAIR_BYTES: usize = 2;

/// Runs of codes, each of which is one plain code and then any other.
pub(crate) struct Dictionary {
    pub pairs: Vec<[u8; 2]>,
    /// By code, the plain codes that it stands for.
    spellings: Vec<Vec<u8>>,
    codes: HashMap<Vec<u8>, u8>,
}

impl Dictionary {
    /// `pages` hold plain codes, which are those under `first_pair`.
    ///
    /// It joins the two neighbours that save most for the entries they take, until none saves anything.
    pub fn new(pages: &[Vec<u8>], first_pair: usize) -> Dictionary {
        let spellings: Vec<Vec<u8>> = (0..first_pair).map(|code| vec![code as u8]).collect();
        let mut dictionary = Dictionary {
            pairs: Vec::new(),
            codes: spellings.iter().cloned().zip(0..=u8::MAX).collect(),
            spellings,
        };
        let mut pages = pages.to_vec();
        while let Some(neighbours) = dictionary.best_join(&pages) {
            let joined = dictionary.add(&dictionary.spelling_of(neighbours));
            for page in &mut pages {
                replace(page, neighbours, joined);
            }
        }
        dictionary
    }

    fn spelling_of(&self, codes: [u8; 2]) -> Vec<u8> {
        codes
            .map(|code| &self.spellings[usize::from(code)][..])
            .concat()
    }

    fn best_join(&self, pages: &[Vec<u8>]) -> Option<[u8; 2]> {
        let mut counts = vec![0_usize; 1 << 16];
        let mut repeated = Vec::new();
        for two in pages.iter().flat_map(|page| page.windows(2)) {
            let count = &mut counts[usize::from(two[0]) << 8 | usize::from(two[1])];
            *count += 1;
            if *count == PAIR_BYTES + 1 {
                repeated.push([two[0], two[1]]);
            }
        }
        let room = TEXT_NOTHING - self.spellings.len();
        let worth = |neighbours: [u8; 2]| {
            let count = counts[usize::from(u16::from_be_bytes(neighbours))];
            let spelling = self.spelling_of(neighbours);
            let is_new = |start: &usize| !self.codes.contains_key(&spelling[*start..]);
            let entries = (0..spelling.len()).take_while(is_new).count();
            let pays = entries <= room && count > PAIR_BYTES * entries;
            pays.then(|| (count * 256 / entries.max(1), neighbours))
        };
        let best = repeated.into_iter().filter_map(worth).max();
        best.map(|(_, neighbours)| neighbours)
    }

    /// The code for a spelling, with a new entry for each of its endings that has none.
    fn add(&mut self, spelling: &[u8]) -> u8 {
        if let Some(&code) = self.codes.get(spelling) {
            return code;
        }
        let rest = self.add(&spelling[1..]);
        let code = self.spellings.len() as u8;
        self.pairs.push([spelling[0], rest]);
        self.spellings.push(spelling.to_vec());
        self.codes.insert(spelling.to_vec(), code);
        code
    }

    /// The fewest codes that spell a page.
    pub fn pack(&self, page: &[u8]) -> Vec<u8> {
        // For each start of the page: how few codes spell it, the last of them, and where that begins.
        let mut best = vec![(0, 0, 0); page.len() + 1];
        for end in 1..=page.len() {
            // Every ending of an entry is an entry, so the first miss is the last try.
            let endings = (0..end).rev().map_while(|start| {
                let code = *self.codes.get(&page[start..end])?;
                Some((best[start].0 + 1, code, start))
            });
            best[end] = endings.min().expect("a plain code spells itself");
        }
        let mut packed = Vec::new();
        let mut end = page.len();
        while end > 0 {
            packed.push(best[end].1);
            end = best[end].2;
        }
        packed.reverse();
        packed
    }
}

fn replace(page: &mut Vec<u8>, neighbours: [u8; 2], joined: u8) {
    let (mut from, mut to) = (0, 0);
    while from < page.len() {
        let matches = page[from..].starts_with(&neighbours);
        page[to] = if matches { joined } else { page[from] };
        from += 1 + usize::from(matches);
        to += 1;
    }
    page.truncate(to);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unpack(dictionary: &Dictionary, first_pair: usize, packed: &[u8]) -> Vec<u8> {
        let mut plain = Vec::new();
        for &(mut code) in packed {
            while let Some(pair) = usize::from(code).checked_sub(first_pair) {
                plain.push(dictionary.pairs[pair][0]);
                code = dictionary.pairs[pair][1];
            }
            plain.push(code);
        }
        plain
    }

    #[test]
    fn pages_come_back_whole_however_few_codes_are_spare() {
        let page = |seed: usize| {
            (0..400)
                .map(|at| ((at * at + seed) / 7 % 9) as u8)
                .collect()
        };
        let pages: Vec<Vec<u8>> = (0..20).map(page).chain([vec![3; 900], vec![0]]).collect();
        for first_pair in [9, 200, 254, 255] {
            let dictionary = Dictionary::new(&pages, first_pair);
            assert!(first_pair + dictionary.pairs.len() <= TEXT_NOTHING);
            for page in &pages {
                assert_eq!(
                    unpack(&dictionary, first_pair, &dictionary.pack(page)),
                    *page
                );
            }
        }
    }
}
