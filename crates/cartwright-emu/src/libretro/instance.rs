//! One running copy of a core.

use std::ffi::{CString, c_char, c_uint, c_void};
use std::path::Path;

use cartwright_files::Scratch;
use cartwright_script::Buttons;
use libloading::Library;

use super::frontend::{self, FRONTEND, Frontend, Screen};
use crate::{Error, Region, Result, files};

const SAVE_RAM: c_uint = 0;
const SYSTEM_RAM: c_uint = 2;
const RAM_SIZE: usize = 0x800;
const REGION_PAL: c_uint = 1;

#[repr(C)]
struct GameInfo {
    path: *const c_char,
    data: *const u8,
    size: usize,
    meta: *const c_char,
}

type Procedure = unsafe extern "C" fn();

/// A core keeps its state in globals, so each instance loads its own copy of the file. The
/// frontend's state is the thread's, so a thread has one instance at a time.
pub(super) struct Instance {
    run: Procedure,
    reset: Procedure,
    unload_game: Procedure,
    deinit: Procedure,
    ram: *mut u8,
    battery: (*mut u8, usize),
    _rom: Vec<u8>,
    _library: Library,
    _folder: Scratch,
}

impl Instance {
    pub fn start(core: &Path, rom: &[u8], region: Region) -> Result<Instance> {
        let refuse = |problem: String| Error::Invalid(format!("{}: {problem}", core.display()));
        let folder = Scratch::new().map_err(Error::io(&std::env::temp_dir()))?;
        let copy = folder
            .path()
            .join("core")
            .with_extension(std::env::consts::DLL_EXTENSION);
        files::write(&copy, &files::read(core)?)?;
        let rom = with_region(rom, region);
        let rom_path = folder.path().join("game.nes");
        files::write(&rom_path, &rom)?;
        let rom_path = CString::new(rom_path.as_os_str().as_encoded_bytes()).unwrap_or_default();
        FRONTEND.set(Frontend::new(folder.path(), region));

        let not_a_core = |error: libloading::Error| {
            let reason = error
                .to_string()
                .replace(&format!("{}: ", copy.display()), "");
            refuse(format!("not a libretro core for this machine: {reason}"))
        };
        // SAFETY: the user named this file as a libretro core, and each function is given the type
        // and called in the order that libretro.h lays down.
        unsafe {
            let library = Library::new(&copy).map_err(not_a_core)?;
            macro_rules! function {
                ($name:literal: $($signature:tt)*) => {
                    *library.get::<unsafe extern "C" fn $($signature)*>($name).map_err(not_a_core)?
                };
            }
            let (run, reset) = (function!(b"retro_run": ()), function!(b"retro_reset": ()));
            let unload_game = function!(b"retro_unload_game": ());
            let deinit = function!(b"retro_deinit": ());
            let set_device = function!(b"retro_set_controller_port_device": (c_uint, c_uint));
            let memory = function!(b"retro_get_memory_data": (c_uint) -> *mut u8);
            let memory_size = function!(b"retro_get_memory_size": (c_uint) -> usize);
            let get_region = function!(b"retro_get_region": () -> c_uint);

            function!(b"retro_set_environment": (*const c_void))(frontend::environment as _);
            // Mesen's core makes, in `retro_init`, the objects that the other callbacks go to.
            function!(b"retro_init": ())();
            function!(b"retro_set_video_refresh": (*const c_void))(frontend::video as _);
            function!(b"retro_set_audio_sample": (*const c_void))(frontend::audio_sample as _);
            function!(b"retro_set_audio_sample_batch": (*const c_void))(frontend::audio_batch as _);
            function!(b"retro_set_input_poll": (*const c_void))(frontend::input_poll as _);
            function!(b"retro_set_input_state": (*const c_void))(frontend::input_state as _);
            let game = GameInfo {
                path: rom_path.as_ptr(),
                data: rom.as_ptr(),
                size: rom.len(),
                meta: std::ptr::null(),
            };
            if !function!(b"retro_load_game": (*const GameInfo) -> bool)(&game) {
                deinit();
                return Err(refuse(
                    "the core refuses the ROM, or is not a NES core".into(),
                ));
            }
            (0..2).for_each(|port| set_device(port, frontend::JOYPAD));
            let instance = Instance {
                run,
                reset,
                unload_game,
                deinit,
                ram: memory(SYSTEM_RAM),
                battery: (memory(SAVE_RAM), memory_size(SAVE_RAM)),
                _rom: rom,
                _library: library,
                _folder: folder,
            };
            if instance.ram.is_null() || memory_size(SYSTEM_RAM) < RAM_SIZE {
                return Err(refuse("the core does not show the console's RAM".into()));
            } else if region == Region::Pal && get_region() != REGION_PAL {
                return Err(refuse("the core does not run this ROM as PAL".into()));
            }
            Ok(instance)
        }
    }

    pub fn run_frame(&mut self, pads: [Buttons; 2]) {
        FRONTEND.with_borrow_mut(|frontend| frontend.pads = pads);
        // SAFETY: the game is loaded.
        unsafe { (self.run)() }
    }

    pub fn reset(&mut self) {
        // SAFETY: the game is loaded.
        unsafe { (self.reset)() }
    }

    pub fn ram(&mut self) -> &mut [u8] {
        // SAFETY: `start` checked the pointer and size, and the core runs only through `&mut self`.
        unsafe { std::slice::from_raw_parts_mut(self.ram, RAM_SIZE) }
    }

    /// Empty if the cartridge has none.
    pub fn battery(&mut self) -> &mut [u8] {
        match self.battery {
            (start, _) if start.is_null() => &mut [],
            // SAFETY: the core gave this pointer and size, and runs only through `&mut self`.
            (start, len) => unsafe { std::slice::from_raw_parts_mut(start, len) },
        }
    }

    pub fn screen(&self) -> Screen {
        FRONTEND.with_borrow(|frontend| frontend.screen.clone())
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the game is loaded, and the library is closed only after this.
        unsafe {
            (self.unload_game)();
            (self.deinit)();
        }
    }
}

/// Cores take the region from the header, whatever their options say.
fn with_region(rom: &[u8], region: Region) -> Vec<u8> {
    let mut rom = rom.to_vec();
    let is_nes2 = rom[7] & 0x0C == 0x08;
    rom[if is_nes2 { 12 } else { 9 }] = (region == Region::Pal).into();
    rom
}
