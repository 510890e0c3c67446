//! How `blit_draw` is told what to do.

use core::ffi::c_void;

use blit_kernels::{Mode, Paint};
use blit_lanes::staging::Geometry;

use crate::status::*;
use crate::surface::*;

/// One of the `BLIT_MODE_` values: how a source meets its destination.
pub type CMode = u32;

pub const BLIT_MODE_OVER: CMode = 0;
pub const BLIT_MODE_ADD: CMode = 1;
pub const BLIT_MODE_SUBTRACT: CMode = 2;
pub const BLIT_MODE_MULTIPLY: CMode = 3;
pub const BLIT_MODE_SCREEN: CMode = 4;
pub const BLIT_MODE_DARKEN: CMode = 5;
pub const BLIT_MODE_LIGHTEN: CMode = 6;
pub const BLIT_MODE_DIFFERENCE: CMode = 7;

/// A colour of a paint, whatever the formats. The named calls take pixel values in its place.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub struct CColour {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

/// The colour that is written as `0xRRGGBB`.
#[unsafe(no_mangle)]
pub const extern "C" fn blit_hex(rrggbb: u32) -> CColour {
    let [_, red, green, blue] = rrggbb.to_be_bytes();
    CColour { red, green, blue }
}

impl CColour {
    pub(crate) fn channels(self) -> [u8; 3] {
        [self.red, self.green, self.blue]
    }
}

/// How `blit_draw` draws. It must start as `blit_default_paint()`. Then set what you need.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CPaint {
    /// `blit_default_paint` sets it, for this version of the struct.
    pub private_mark: u32,
    pub mode: CMode,
    /// Scales the source's alpha. The default is 255.
    pub opacity: u8,
    /// Unless it is 0, the source is turned round from left to right, before it is rotated or clipped.
    pub mirror: u8,
    /// Unless it is 0, the source is clear where its colour is `key`.
    pub has_key: u8,
    /// How far the source's colours move towards `recolour`, from 0 to 255.
    pub strength: u8,
    /// A pixel value of the source's format, or an index.
    pub key: u32,
    /// The source is multiplied by it. The default is white.
    pub modulate: CColour,
    pub recolour: CColour,
    /// The colour of an `A8` or `SOLID` source, or of `coverage`. The default is white.
    pub colour: CColour,
    /// An `A8` plane of alphas that has the source's size, or null. It scales any alpha that the source has.
    pub alphas: *const CSurface,
    /// Packed coverage to draw, or null. With it, the source must be null.
    pub coverage: *const CCoverage,
    /// The colours of an `INDEX8` source, as `0xAARRGGBB`. An index past the last shows black.
    pub palette: *const u32,
    /// How many colours `palette` has, from 1 to 256.
    pub palette_size: u32,
    /// `blit_set_rotation` sets it.
    pub private_rotation: *const c_void,
    /// `blit_set_zoom` sets it.
    pub private_zoom: *const c_void,
}

const MARK: u32 = 0xB117_0000 | size_of::<CPaint>() as u32;

/// The paint that draws a source as it is, by its own alpha.
#[unsafe(no_mangle)]
pub const extern "C" fn blit_default_paint() -> CPaint {
    CPaint {
        private_mark: MARK,
        mode: BLIT_MODE_OVER,
        opacity: 255,
        mirror: 0,
        has_key: 0,
        strength: 0,
        key: 0,
        modulate: blit_hex(0xFF_FFFF),
        recolour: blit_hex(0),
        colour: blit_hex(0xFF_FFFF),
        alphas: core::ptr::null(),
        coverage: core::ptr::null(),
        palette: core::ptr::null(),
        palette_size: 0,
        private_rotation: core::ptr::null(),
        private_zoom: core::ptr::null(),
    }
}

/// Rotates the source clockwise, by 0, 90, 180 or 270 degrees. Only a program that calls it links the code for that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_set_rotation(paint: *mut CPaint, degrees: i32) -> Status {
    static ROTATIONS: [Geometry; 4] = {
        let plain = Geometry::PLAIN;
        [plain.rotate(0), plain.rotate(90), plain.rotate(180), plain.rotate(270)]
    };
    status_of(|| {
        // SAFETY: the caller's promise.
        let paint = unsafe { paint.as_mut() }.ok_or(BLIT_ERROR_NULL)?;
        let turns = [0, 90, 180, 270].iter().position(|&angle| angle == degrees);
        // A paint with a bad angle draws nothing, even if this status is ignored.
        paint.private_rotation = turns.map_or(&BAD_ANGLE, |turns| &ROTATIONS[turns]).as_pointer();
        turns.map(drop).ok_or(BLIT_ERROR_ANGLE)
    })
}

/// Repeats each pixel of the source across and down, by a factor from 1 to 16. Only a program that calls it links the
/// code for that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_set_zoom(paint: *mut CPaint, factor: i32) -> Status {
    static ZOOMS: [Geometry; 17] = {
        let (mut zooms, mut factor) = ([Geometry::PLAIN; 17], 0);
        while factor < zooms.len() {
            zooms[factor] = Geometry::PLAIN.zoom(factor as u32);
            factor += 1;
        }
        zooms
    };
    status_of(|| {
        // SAFETY: the caller's promise.
        let paint = unsafe { paint.as_mut() }.ok_or(BLIT_ERROR_NULL)?;
        let zoom = ZOOMS.get(factor as usize).unwrap_or(&ZOOMS[0]);
        paint.private_zoom = zoom.as_pointer();
        zoom.size_of((0, 0)).map(drop).map_err(|_| BLIT_ERROR_ZOOM)
    })
}

static BAD_ANGLE: Geometry = Geometry::PLAIN.rotate(1);

trait AsPointer {
    fn as_pointer(&'static self) -> *const c_void;
}

impl AsPointer for Geometry {
    fn as_pointer(&'static self) -> *const c_void {
        core::ptr::from_ref(self).cast()
    }
}

impl CPaint {
    /// # Safety
    /// The pointer must be null, or point to a paint whose private fields only this library has set.
    pub(crate) unsafe fn read<'a>(paint: *const Self) -> Result<&'a Self, Status> {
        // SAFETY: the caller's promise. A paint of another version may be shorter, so its mark is read first.
        unsafe {
            if paint.is_null() {
                Ok(const { &blit_default_paint() })
            } else if paint.cast::<u32>().read() == MARK {
                Ok(&*paint)
            } else {
                Err(BLIT_ERROR_PAINT)
            }
        }
    }

    /// # Safety
    /// As for [`read`](Self::read).
    pub(crate) unsafe fn geometry(&self) -> Geometry {
        // SAFETY: the caller's promise.
        let stages = [self.private_rotation, self.private_zoom]
            .map(|stage| unsafe { stage.cast::<Geometry>().as_ref() });
        stages
            .into_iter()
            .flatten()
            .fold(Geometry::PLAIN, |all, &stage| all.then(stage))
            .mirrored_if(self.mirror != 0)
    }

    /// Whether its source is one plane that does not move.
    #[inline(always)]
    pub(crate) fn is_direct(&self) -> bool {
        let planes = self.alphas.addr() | self.coverage.addr();
        planes | self.private_rotation.addr() | self.private_zoom.addr() | usize::from(self.mirror) == 0
    }

    #[inline(always)]
    pub(crate) fn mode(&self) -> Result<Mode, Status> {
        Mode::ALL.get(self.mode as usize).copied().ok_or(BLIT_ERROR_AMOUNT)
    }

    /// All but its geometry and its sources.
    #[inline(always)]
    pub(crate) fn effects(&self) -> Result<Paint<Mode>, Status> {
        let paint = Paint::new()
            .mode(self.mode()?)
            .opacity(self.opacity)
            .modulate(self.modulate.channels())
            .recolour(self.recolour.channels(), self.strength)
            .colour(self.colour.channels());
        Ok(if self.has_key == 0 { paint } else { paint.keyed(self.key) })
    }
}
