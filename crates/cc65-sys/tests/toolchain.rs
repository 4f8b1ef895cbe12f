use std::fs;

use cc65_sys::{DebugFile, Error, Severity, Toolchain};

const CONFIG: &str = "MEMORY { Z: start=$10, size=16; P: start=$8000, size=16, file=%O; }
SEGMENTS { ZEROPAGE: load=Z, type=zp; CODE: load=P, type=ro; }";

fn build(source: &str) -> Result<(Vec<u8>, DebugFile), Error> {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("a.s"), source).unwrap();
    fs::write(dir.path().join("a.cfg"), CONFIG).unwrap();
    let cc65 = Toolchain::find()?;
    cc65.assemble(&dir, "a.s", "a.o")?;
    cc65.link(&dir, "a.cfg", &["a.o"], "a.bin", "a.dbg")?;
    let debug = DebugFile::parse(&fs::read_to_string(dir.path().join("a.dbg")).unwrap())?;
    Ok((fs::read(dir.path().join("a.bin")).unwrap(), debug))
}

#[test]
fn builds_a_program_and_reads_its_symbols() {
    let source = "K = -2\n.zeropage\nv: .res 2\n.code\n.proc f\nlda v\nend: rts\n@c:\n.endproc";
    let (bytes, debug) = build(source).unwrap();
    assert_eq!(bytes, [0xA5, 0x10, 0x60]);
    assert_eq!(debug.value("v"), Some(0x10));
    assert_eq!(debug.value("f::end"), Some(0x8002));
    assert_eq!(debug.value("end"), None);
    assert_eq!(debug.value("K"), Some(-2i32 as u32));
    let code = debug.segment("CODE").unwrap();
    assert_eq!((code.start, code.size), (0x8000, 3));
}

#[test]
fn an_error_has_its_place() {
    let Err(Error::Failed { messages, .. }) = build("nop\nlda #300") else {
        panic!("ca65 should refuse the operand");
    };
    assert_eq!(messages[0].severity, Severity::Error);
    assert_eq!(messages[0].place, Some(("a.s".into(), 2)));
}

#[test]
fn a_folder_without_cc65_is_named() {
    let error = Toolchain::in_folder("no-such-folder").unwrap_err();
    assert!(error.to_string().contains("no-such-folder does not hold"));
}

#[test]
fn a_damaged_debug_file_is_named_with_its_line() {
    let error = DebugFile::parse("version\tmajor=2\nseg\tid=0,name=\"A\",start=x").unwrap_err();
    assert!(error.to_string().starts_with("line 2 "));
}
