//! The modes, sources and effects that `blit_draw` has in this build. Each is a list in an environment variable.

use blit_kernels::{Mode, PixelFormat};
use blit_paint::needs::{self, Needs, of_format, of_mode};

pub(crate) const LISTED: Needs = {
    let (sources, modes, effects) = (
        listed(
            option_env!("BLIT_SOURCES"),
            Needs { sources: needs::SOURCES, effects: needs::ALPHAS, ..NONE },
        ),
        listed(option_env!("BLIT_MODES"), Needs { modes: needs::MODES, ..NONE }),
        listed(
            option_env!("BLIT_EFFECTS"),
            Needs { effects: needs::KEY | needs::MODULATE | needs::RECOLOUR, ..NONE },
        ),
    );
    // A solid colour through a plane of alphas is drawn as coverage.
    let has_coverage = sources.sources & needs::SOLID != 0 && sources.effects != 0;
    Needs {
        sources: sources.sources | if has_coverage { of_format(PixelFormat::A8) } else { 0 },
        modes: modes.modes | needs::OVER,
        effects: sources.effects | effects.effects | needs::OPACITY | needs::MOVES,
    }
};

const NONE: Needs = Needs { sources: 0, modes: 0, effects: 0 };

/// With no list, or an empty one, it has all of them.
const fn listed(list: Option<&str>, all: Needs) -> Needs {
    let Some(list) = list else { return all };
    let (mut rest, mut found) = (list.as_bytes(), if list.is_empty() { all } else { NONE });
    while !rest.is_empty() {
        let mut length = 0;
        while length < rest.len() && rest[length] != b',' {
            length += 1;
        }
        let (name, after) = rest.split_at(length);
        let Needs { sources, modes, effects } = named(name);
        let is_known = sources & all.sources != 0 || modes & all.modes != 0 || effects & all.effects != 0;
        assert!(
            is_known || name.eq_ignore_ascii_case(b"none"),
            "a mode, source or effect of this build is unknown: docs/c-and-lvgl.md lists them"
        );
        found = Needs {
            sources: found.sources | sources,
            modes: found.modes | modes,
            effects: found.effects | effects,
        };
        rest = if let [_, after @ ..] = after { after } else { after };
    }
    found
}

const fn named(name: &[u8]) -> Needs {
    let mut index = 0;
    while index < PixelFormat::ALL.len() {
        if name.eq_ignore_ascii_case(PixelFormat::ALL[index].name().as_bytes()) {
            return Needs { sources: of_format(PixelFormat::ALL[index]), ..NONE };
        }
        if index < Mode::ALL.len() && name.eq_ignore_ascii_case(Mode::ALL[index].name().as_bytes()) {
            return Needs { modes: of_mode(Mode::ALL[index]), ..NONE };
        }
        index += 1;
    }
    match name {
        b"solid" => Needs { sources: needs::SOLID, ..NONE },
        b"alphas" => Needs { effects: needs::ALPHAS, ..NONE },
        b"key" => Needs { effects: needs::KEY, ..NONE },
        b"modulate" => Needs { effects: needs::MODULATE, ..NONE },
        b"recolour" => Needs { effects: needs::RECOLOUR, ..NONE },
        _ => NONE,
    }
}
