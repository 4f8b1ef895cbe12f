use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Error, FOLDER_VARIABLE, Message};

/// An installed ca65 and ld65.
#[derive(Clone, Debug)]
pub struct Toolchain {
    ca65: PathBuf,
    ld65: PathBuf,
}

impl Toolchain {
    /// Looks in the folder that [`FOLDER_VARIABLE`] names, else on `PATH`. Starts no process.
    pub fn find() -> Result<Toolchain, Error> {
        if let Some(folder) = env::var_os(FOLDER_VARIABLE).filter(|name| !name.is_empty()) {
            return Self::in_folder(folder);
        }
        let path = env::var_os("PATH").unwrap_or_default();
        let find = |program| {
            env::split_paths(&path)
                .find_map(|folder| executable(&folder, program))
                .ok_or(Error::NotInstalled { program })
        };
        Ok(Toolchain {
            ca65: find("ca65")?,
            ld65: find("ld65")?,
        })
    }

    /// Takes both programs from one folder.
    pub fn in_folder(folder: impl AsRef<Path>) -> Result<Toolchain, Error> {
        let folder = folder.as_ref();
        let find = |program| {
            executable(folder, program).ok_or_else(|| Error::NotInFolder {
                program,
                folder: folder.to_owned(),
            })
        };
        Ok(Toolchain {
            ca65: find("ca65")?,
            ld65: find("ld65")?,
        })
    }

    /// The assembler's absolute path.
    pub fn ca65(&self) -> &Path {
        &self.ca65
    }

    /// The linker's absolute path.
    pub fn ld65(&self) -> &Path {
        &self.ld65
    }

    /// Assembles `source` with debug information and returns the warnings. ca65 runs in `dir`,
    /// so relative paths stay relative in the debug file.
    pub fn assemble(
        &self,
        dir: impl AsRef<Path>,
        source: impl AsRef<Path>,
        object: impl AsRef<Path>,
    ) -> Result<Vec<Message>, Error> {
        self.run_ca65(&["-g"], [dir.as_ref(), source.as_ref(), object.as_ref()])
    }

    /// As [`assemble`](Self::assemble) with no debug information, which is about a quarter quicker.
    pub fn assemble_bare(
        &self,
        dir: impl AsRef<Path>,
        source: impl AsRef<Path>,
        object: impl AsRef<Path>,
    ) -> Result<Vec<Message>, Error> {
        self.run_ca65(&[], [dir.as_ref(), source.as_ref(), object.as_ref()])
    }

    fn run_ca65(
        &self,
        flags: &[&str],
        [dir, source, object]: [&Path; 3],
    ) -> Result<Vec<Message>, Error> {
        let mut command = Command::new(&self.ca65);
        command.current_dir(dir).args(flags).arg(source);
        // A cc65 that was unpacked rather than installed does not find its own macro files.
        let includes = self.ca65.with_file_name("../share/cc65/asminc");
        if includes.is_dir() {
            command.arg("-I").arg(includes);
        }
        run("ca65", command.arg("-o").arg(object))
    }

    /// Links `objects` as `config` says and returns the warnings. ld65 runs in `dir`.
    pub fn link(
        &self,
        dir: impl AsRef<Path>,
        config: impl AsRef<Path>,
        objects: &[impl AsRef<Path>],
        output: impl AsRef<Path>,
        debug_file: impl AsRef<Path>,
    ) -> Result<Vec<Message>, Error> {
        let mut command = Command::new(&self.ld65);
        command.current_dir(dir).arg("-C").arg(config.as_ref());
        command.arg("-o").arg(output.as_ref());
        command.arg("--dbgfile").arg(debug_file.as_ref());
        run("ld65", command.args(objects.iter().map(AsRef::as_ref)))
    }
}

fn run(program: &'static str, command: &mut Command) -> Result<Vec<Message>, Error> {
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|source| Error::Spawn {
        program: command.get_program().into(),
        source,
    })?;
    let messages = Message::parse_all(&String::from_utf8_lossy(&output.stderr));
    if output.status.success() {
        return Ok(messages);
    }
    Err(Error::Failed {
        program,
        status: output.status,
        messages,
    })
}

/// The path is made absolute because the programs run in another folder.
fn executable(folder: &Path, program: &str) -> Option<PathBuf> {
    let path = folder.join(format!("{program}{}", env::consts::EXE_SUFFIX));
    path.is_file().then(|| std::path::absolute(path).ok())?
}
