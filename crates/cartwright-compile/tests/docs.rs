//! Keeps the table of `docs/bytecode.md` the one that the opcode table gives.

use std::{env, fs};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/bytecode.md");

#[test]
fn the_page_lists_every_instruction() {
    let page = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let (prose, _) = page.split_once("| Instruction |").unwrap();
    let expected = prose.to_owned() + &cartwright_compile::reference_table();
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, &expected).unwrap();
    } else {
        assert!(page == expected, "run this test with UPDATE_DOCS=1");
    }
}
