//! Reverse hints: the bytes that turn one state back into another.
//!
//! For each row of the wanted state a hint has its key, its length if the known state lacks it (an
//! object that despawned), and the words that differ (the values overwritten). A row that it does
//! not list is dropped, which undoes a spawn. A keyframe is the hint that starts from nothing.

use super::words::Flat;

/// Writes the hint that [`apply`] turns `known` into `wanted` with.
pub(super) fn write(wanted: &Flat, known: &Flat, bytes: &mut Vec<u8>) {
    let mut known = lookup(known);
    let mut last_key = 0;
    for (key, row) in wanted.rows() {
        put(bytes, key - last_key);
        last_key = key;
        let base = known(key).unwrap_or_else(|| {
            put(bytes, row.len() as u64);
            &[]
        });
        let mut passed = 0;
        for (index, word) in row.iter().enumerate() {
            let change = word - base.get(index).unwrap_or(&0);
            if change != 0 {
                put(bytes, (index + 1 - passed) as u64);
                // Zigzag, so that a small change of either sign is one byte.
                put(bytes, ((change << 1) ^ (change >> 63)) as u64);
                passed = index + 1;
            }
        }
        put(bytes, 0);
    }
}

pub(super) fn apply(known: &Flat, mut bytes: &[u8]) -> Flat {
    let mut known = lookup(known);
    let (mut wanted, mut key) = (Flat::default(), 0);
    while !bytes.is_empty() {
        key += take(&mut bytes);
        wanted.push_row(key, |words| {
            let mut passed = words.len();
            match known(key) {
                Some(row) => words.extend(row),
                None => words.resize(passed + take(&mut bytes) as usize, 0),
            }
            while let gap @ 1.. = take(&mut bytes) {
                passed += gap as usize;
                let zigzag = take(&mut bytes);
                words[passed - 1] += (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64);
            }
        });
    }
    wanted
}

/// Finds rows by keys that only grow.
fn lookup<'a>(flat: &'a Flat) -> impl FnMut(u64) -> Option<&'a [i64]> {
    let mut rows = flat.rows().peekable();
    move |key| {
        while rows.next_if(|row| row.0 < key).is_some() {}
        rows.next_if(|row| row.0 == key).map(|row| row.1)
    }
}

/// Seven bits a byte, low first.
fn put(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    while let Some((&byte, rest)) = bytes.split_first() {
        *bytes = rest;
        number |= u64::from(byte & 0x7F) << shift;
        shift += 7;
        if byte < 0x80 {
            break;
        }
    }
    number
}
