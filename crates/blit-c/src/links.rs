//! The modes, sources and effects that `blit_draw` has in this build. Each is a list in an environment variable.

use blit_kernels::{Mode, PixelFormat};
use blit_paint::needs::{self, Links, Needs};

const SOURCES: Needs = listed(option_env!("BLIT_SOURCES"), needs::SOURCES | needs::ALPHAS);
const SOLID_THROUGH_ALPHAS: Needs = needs::SOLID | needs::ALPHAS;

pub(crate) struct Built;

impl Links for Built {
    const IS_LEAN: bool = !blit_lanes::arch::BUILD_HAS_VECTORS;
    const NEEDS: Needs = needs::OVER
        // A solid colour through a plane of alphas is drawn as coverage.
        | if SOURCES & SOLID_THROUGH_ALPHAS == SOLID_THROUGH_ALPHAS { needs::of_format(PixelFormat::A8) } else { 0 }
        | needs::OPACITY
        | listed(option_env!("BLIT_MODES"), needs::MODES)
        | SOURCES
        | listed(option_env!("BLIT_EFFECTS"), needs::EFFECTS);
}

/// With no list, or an empty one, it has all of them.
const fn listed(list: Option<&str>, all: Needs) -> Needs {
    let Some(list) = list else { return all };
    let (mut rest, mut found) = (list.as_bytes(), if list.is_empty() { all } else { 0 });
    while !rest.is_empty() {
        let mut length = 0;
        while length < rest.len() && rest[length] != b',' {
            length += 1;
        }
        let (name, after) = rest.split_at(length);
        let need = named(name) & all;
        assert!(
            need != 0 || name.eq_ignore_ascii_case(b"none"),
            "a mode, source or effect of this build is unknown: docs/c-and-lvgl.md lists them"
        );
        (found, rest) = (found | need, if let [_, after @ ..] = after { after } else { after });
    }
    found
}

const fn named(name: &[u8]) -> Needs {
    let mut index = 0;
    while index < PixelFormat::ALL.len() {
        if name.eq_ignore_ascii_case(PixelFormat::ALL[index].name().as_bytes()) {
            return needs::of_format(PixelFormat::ALL[index]);
        }
        if index < Mode::ALL.len() && name.eq_ignore_ascii_case(Mode::ALL[index].name().as_bytes()) {
            return needs::of_mode(Mode::ALL[index]);
        }
        index += 1;
    }
    match name {
        b"solid" => needs::SOLID,
        b"alphas" => needs::ALPHAS,
        b"key" => needs::KEY,
        b"modulate" => needs::MODULATE,
        b"recolour" => needs::RECOLOUR,
        _ => 0,
    }
}
