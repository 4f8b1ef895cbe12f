//! The callbacks that a core calls. They take no context, so their state is the thread's own.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::path::Path;

use cartwright_script::Buttons;

use crate::Region;

const GET_OVERSCAN: c_uint = 2;
const GET_CAN_DUPE: c_uint = 3;
const GET_SYSTEM_DIRECTORY: c_uint = 9;
const SET_PIXEL_FORMAT: c_uint = 10;
const GET_VARIABLE: c_uint = 15;
const SET_VARIABLES: c_uint = 16;
const GET_LOG_INTERFACE: c_uint = 27;
const GET_SAVE_DIRECTORY: c_uint = 31;
const XRGB8888: c_uint = 1;
pub(super) const JOYPAD: c_uint = 1;

/// The buttons by libretro's numbers. Number 1 is Y, which a NES pad lacks.
const JOYPAD_BUTTONS: [Buttons; 9] = [
    Buttons::B,
    Buttons::NONE,
    Buttons::SELECT,
    Buttons::START,
    Buttons::UP,
    Buttons::DOWN,
    Buttons::LEFT,
    Buttons::RIGHT,
    Buttons::A,
];

/// Makes the cores we know give whole frames with a distinct colour for each palette index.
const SETTINGS: [(&CStr, &CStr); 11] = [
    (c"nestopia_palette", c"raw"),
    (c"nestopia_overscan_v", c"disabled"),
    (c"nestopia_overscan_h", c"disabled"),
    (c"nestopia_overscan_v_top", c"0"),
    (c"nestopia_overscan_v_bottom", c"0"),
    (c"mesen_palette", c"Raw"),
    (c"mesen_ntsc_filter", c"Disabled"),
    (c"fceumm_palette", c"raw"),
    (c"fceumm_overscan_v_top", c"0"),
    (c"fceumm_overscan_v_bottom", c"0"),
    (c"fceumm_up_down_allowed", c"enabled"),
];

#[repr(C)]
struct Variable {
    key: *const c_char,
    value: *const c_char,
}

/// A frame as the core drew it.
#[derive(Clone, Default)]
pub(super) struct Screen {
    pub width: usize,
    pub height: usize,
    pub bytes_per_pixel: usize,
    pub bytes: Vec<u8>,
}

impl Screen {
    pub fn colour(&self, x: usize, y: usize) -> u32 {
        let pixel = &self.bytes[(y * self.width + x) * self.bytes_per_pixel..];
        match self.bytes_per_pixel {
            4 => u32::from_ne_bytes([pixel[0], pixel[1], pixel[2], pixel[3]]) & 0xFF_FFFF,
            _ => u16::from_ne_bytes([pixel[0], pixel[1]]).into(),
        }
    }
}

#[derive(Default)]
pub(super) struct Frontend {
    pub pads: [Buttons; 2],
    pub screen: Screen,
    folder: CString,
    variables: HashMap<CString, CString>,
    wide_pixels: bool,
}

thread_local! {
    pub(super) static FRONTEND: RefCell<Frontend> = RefCell::default();
}

impl Frontend {
    pub fn new(folder: &Path, region: Region) -> Frontend {
        let (lower, upper) = match region {
            Region::Ntsc => (c"ntsc", c"NTSC"),
            Region::Pal => (c"pal", c"PAL"),
        };
        let regions = [
            (c"nestopia_favored_system", lower),
            (c"mesen_region", upper),
            (c"fceumm_region", upper),
        ];
        let settings = SETTINGS.into_iter().chain(regions);
        Frontend {
            folder: CString::new(folder.as_os_str().as_encoded_bytes()).unwrap_or_default(),
            variables: settings
                .map(|(key, value)| (key.into(), value.into()))
                .collect(),
            ..Frontend::default()
        }
    }

    /// Keeps the default of each option, which is the first choice in "Title; one|two".
    ///
    /// # Safety
    /// `variable` must start an array of pairs of C strings that ends with a null key.
    unsafe fn declare(&mut self, mut variable: *const Variable) {
        // SAFETY: the caller's promise.
        unsafe {
            while !(*variable).key.is_null() && !(*variable).value.is_null() {
                let choices = CStr::from_ptr((*variable).value).to_string_lossy();
                let first = choices
                    .split_once("; ")
                    .and_then(|(_, list)| list.split('|').next());
                if let Some(Ok(default)) = first.map(CString::new) {
                    self.variables
                        .entry(CStr::from_ptr((*variable).key).into())
                        .or_insert(default);
                }
                variable = variable.add(1);
            }
        }
    }
}

pub(super) unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    if data.is_null() {
        return false;
    }
    // SAFETY: libretro.h fixes what `data` points to for each command. The strings handed out
    // live in the frontend, which outlasts the core.
    FRONTEND.with_borrow_mut(|frontend| unsafe {
        match command {
            GET_OVERSCAN | GET_CAN_DUPE => *data.cast() = true,
            GET_SYSTEM_DIRECTORY | GET_SAVE_DIRECTORY => *data.cast() = frontend.folder.as_ptr(),
            SET_PIXEL_FORMAT => frontend.wide_pixels = *data.cast::<c_uint>() == XRGB8888,
            SET_VARIABLES => frontend.declare(data.cast()),
            GET_LOG_INTERFACE => *data.cast::<extern "C" fn(c_uint, *const c_char)>() = log,
            GET_VARIABLE => {
                let variable = &mut *data.cast::<Variable>();
                let value = frontend.variables.get(CStr::from_ptr(variable.key));
                variable.value = value.map_or(std::ptr::null(), |value| value.as_ptr());
                return value.is_some();
            }
            _ => return false,
        }
        true
    })
}

pub(super) unsafe extern "C" fn video(
    data: *const u8,
    width: c_uint,
    height: c_uint,
    pitch: usize,
) {
    // A null frame repeats the last one.
    if data.is_null() {
        return;
    }
    FRONTEND.with_borrow_mut(
        |Frontend {
             screen,
             wide_pixels,
             ..
         }| {
            (screen.width, screen.height) = (width as usize, height as usize);
            screen.bytes_per_pixel = if *wide_pixels { 4 } else { 2 };
            screen.bytes.clear();
            for row in 0..screen.height {
                let length = screen.width * screen.bytes_per_pixel;
                // SAFETY: the core passes `height` rows, `pitch` bytes apart, of `width` pixels.
                screen.bytes.extend_from_slice(unsafe {
                    std::slice::from_raw_parts(data.add(row * pitch), length)
                });
            }
        },
    );
}

pub(super) extern "C" fn input_state(port: c_uint, device: c_uint, _: c_uint, id: c_uint) -> i16 {
    let pad = FRONTEND.with_borrow(|frontend| frontend.pads.get(port as usize).copied());
    let pressed = pad
        .zip(JOYPAD_BUTTONS.get(id as usize))
        .is_some_and(|(pad, b)| pad.intersects(*b));
    (device == JOYPAD && pressed).into()
}

pub(super) extern "C" fn input_poll() {}

pub(super) extern "C" fn audio_sample(_: i16, _: i16) {}

pub(super) extern "C" fn audio_batch(_: *const i16, frames: usize) -> usize {
    frames
}

/// Without this, cores print to stderr. It is called with further arguments, which C lets it ignore.
extern "C" fn log(_level: c_uint, _format: *const c_char) {}
