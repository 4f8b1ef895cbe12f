//! Packs a screen into the commands that the runtime's `picture/screen.s` describes.

const WINDOW: usize = 256;
const COUNT_UP: u8 = 0x40;
const COPY: u8 = 0x80;
const LONGEST_RUN: usize = 0x3F;
const LONGEST_COPY: usize = 0x7F;
/// A command takes two bytes, and may split a row of literals in two.
const SHORTEST_WORTH: usize = 3;

pub(super) fn pack(screen: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let (mut literals, mut at) = (0, 0);
    while at < screen.len() {
        let Some((len, command)) = best_command(screen, at) else {
            at += 1;
            continue;
        };
        put_literals(&screen[literals..at], &mut packed);
        packed.extend(command);
        at += len;
        literals = at;
    }
    put_literals(&screen[literals..], &mut packed);
    packed.push(0);
    packed
}

fn best_command(screen: &[u8], at: usize) -> Option<(usize, [u8; 2])> {
    let rest = &screen[at..];
    let counts_up = |&(index, &byte): &(usize, &u8)| byte == rest[0].wrapping_add(index as u8);
    let counted = rest
        .iter()
        .enumerate()
        .take(LONGEST_RUN)
        .take_while(counts_up)
        .count();
    let mut best = (counted, [COUNT_UP | counted as u8, rest[0]]);
    for from in (at.saturating_sub(WINDOW)..at).filter(|&from| screen[from] == rest[0]) {
        let len = screen[from..]
            .iter()
            .zip(rest)
            .take(LONGEST_COPY)
            .take_while(|(a, b)| a == b)
            .count();
        if len > best.0 {
            best = (len, [COPY | len as u8, from as u8]);
        }
        if len == LONGEST_COPY {
            break;
        }
    }
    (best.0 >= SHORTEST_WORTH).then_some(best)
}

fn put_literals(literals: &[u8], packed: &mut Vec<u8>) {
    for run in literals.chunks(LONGEST_RUN) {
        packed.push(run.len() as u8);
        packed.extend(run);
    }
}
