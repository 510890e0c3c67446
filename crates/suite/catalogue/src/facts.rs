//! What the suite knows about each kernel. Peers, the report and the commands all ask here.

use blit_measure::reference::{Formula, draw, formulas as exact, ideal, layers};
use blit_measure::{Amount, KernelFacts as Facts, Operation, Params, PixelFormat, Ramp, Role, Source};

/// In the order in which tables show them.
pub const ALL: &[Facts] = &[
    LERP,
    PACKED,
    AVERAGE,
    HALVE,
    SHIFT16,
    LOOKUP,
    FLOAT,
    DIM,
    SCALE,
    STEP_DOWN,
    STEP_UP,
    LOOKUP_FADE,
    PALETTE_FADE,
    DIM_ALPHA,
    MODULATE,
    COPY,
    ADD,
    SUBTRACT,
    MULTIPLY,
    SCREEN,
    DARKEN,
    LIGHTEN,
    DIFFERENCE,
    STIPPLE,
    SHADOW,
    FILL,
    SET_PIXELS,
    MASK,
    OVER,
    OVER_PREMUL,
    MERGE_ALPHA,
    KEY_TO_ALPHA,
    CLUT,
    TINT,
    LOOKUP8,
    CONVERT,
    SWAP_BYTES,
    ROTATE,
    ZOOM,
];

pub fn named(name: &str) -> Option<&'static Facts> {
    ALL.iter().find(|kernel| kernel.name == name)
}

pub const LERP: Facts = Facts::new("lerp", &exact::lerp, "the exact blend")
    .levels(255, 102)
    .on_layer(&layers::lerp)
    .ideal(ideal::lerp)
    .operation(Operation::Blend)
    .role(Role::ExactBlend)
    .ramp(Ramp::Rising)
    .on_panel_formats();

pub const PACKED: Facts = Facts {
    default_formats: &[PixelFormat::Rgb565, PixelFormat::Rgb555],
    ..Facts::new("packed", &exact::packed, "the classic one-multiply blend")
}
.levels(32, 13)
.ideal(ideal::thirty_seconds)
.role(Role::OtherBlend)
.classic()
.ramp(Ramp::Rising);

pub const AVERAGE: Facts = Facts::new("average", &exact::average, "the 50% blend")
    .on_layer(&layers::average)
    .ideal(ideal::half)
    .operation(Operation::Half)
    .role(Role::HalfBlend)
    .on_core_formats();

pub const HALVE: Facts = Facts::new("halve", &exact::halve, "the classic shift-mask 50% blend")
    .on_layer(&layers::halve)
    .ideal(ideal::half)
    .operation(Operation::Half)
    .role(Role::HalfBlend)
    .classic()
    .on_core_formats();

pub const SHIFT16: Facts =
    Facts::new("shift16", &exact::shift16, "the classic 16-level shift-subtract blend")
        .levels(16, 5)
        .on_layer(&layers::shift16)
        .ideal(ideal::sixteenths)
        .role(Role::OtherBlend)
        .classic()
        .ramp(Ramp::Rising)
        .on_core_formats();

pub const LOOKUP: Facts = Facts {
    reads_large_table: true,
    ..Facts::new("lookup", &exact::lookup, "the classic 32-level table blend")
}
.levels(31, 12)
.ideal(ideal::lookup)
.role(Role::OtherBlend)
.classic()
.ramp(Ramp::Rising)
.on_core_formats();

pub const FLOAT: Facts = Facts {
    amount: Amount { is_fraction: true, ..Amount::levels(255, 102) },
    ..Facts::new("float", &exact::float, "the classic weighted average in f32")
}
.on_layer(&layers::float)
.ideal(ideal::lerp)
.role(Role::OtherBlend)
.classic()
.ramp(Ramp::Rising)
.on_core_formats();

pub const DIM: Facts = Facts::new("dim", &exact::dim, "the exact fade to black")
    .levels(255, 102)
    .ideal(ideal::dim)
    .operation(Operation::Dim)
    .role(Role::ExactFade)
    .ramp(Ramp::Falling)
    .on_panel_formats()
    .source(Source::None);

pub const DIM_ALPHA: Facts =
    Facts::new("dim-alpha", &layers::dim_alpha, "fades a layer out").levels(255, 102).source(Source::None);

pub const SCALE: Facts = Facts::new("scale", &exact::scale, "the classic multiply fade")
    .levels(256, 102)
    .ideal(ideal::scale)
    .operation(Operation::Scale)
    .role(Role::ProportionalFade)
    .classic()
    .ramp(Ramp::Falling)
    .on_panel_formats()
    .source(Source::None);

pub const STEP_DOWN: Facts =
    Facts::new("step-down", &exact::step_down, "the classic fixed-increment fade to black")
        .levels(255, 10)
        .on_layer(&layers::step_down)
        .ideal(ideal::step_down)
        .operation(Operation::StepDown)
        .role(Role::OtherFade)
        .classic()
        .ramp(Ramp::Rising)
        .on_core_formats()
        .source(Source::None);

pub const STEP_UP: Facts = Facts::new("step-up", &exact::step_up, "the fixed-increment fade to white")
    .levels(255, 10)
    .on_layer(&layers::step_up)
    .ideal(ideal::step_up)
    .operation(Operation::StepUp)
    .on_core_formats()
    .source(Source::None);

pub const LOOKUP_FADE: Facts = Facts {
    reads_large_table: true,
    ..Facts::new("lookup-fade", &exact::lookup_fade, "the classic 32-level table fade")
}
.levels(31, 12)
.ideal(ideal::lookup_fade)
.ramp(Ramp::Falling)
.on_core_formats()
.source(Source::None);

pub const PALETTE_FADE: Facts = Facts {
    own_size: Some((256, 1)),
    ..Facts::new("palette-fade", &exact::scale, "scale on a palette's 256 entries")
}
.levels(256, 102)
.ideal(ideal::scale)
.operation(Operation::PaletteFade)
.source(Source::None);

pub const MODULATE: Facts =
    Facts { uses_colour: true, ..Facts::new("modulate", &exact::modulate, "multiplies by one colour") }
        .ideal(ideal::multiply)
        .operation(Operation::Modulate)
        .source(Source::None);

pub const COPY: Facts =
    Facts { ignores_destination: true, ..Facts::new("copy", &exact::copy, "the source as it is") }
        .operation(Operation::Copy);

/// A blend mode. Its amount is the opacity.
const fn mode(name: &'static str, operation: Operation, summary: &'static str) -> Facts {
    Facts::new(name, &draw::at_opacity, summary).levels(255, 255).ideal(ideal::mode).operation(operation)
}

pub const ADD: Facts = mode("add", Operation::Add, "adds a source, up to white");
pub const SUBTRACT: Facts = mode("subtract", Operation::Subtract, "subtracts a source, down to black");
pub const MULTIPLY: Facts = mode("multiply", Operation::Multiply, "darkens by a source, as a light map does");
pub const SCREEN: Facts = mode("screen", Operation::Screen, "lightens by a source, and does not clip");
pub const DARKEN: Facts = mode("darken", Operation::Darken, "the darker of each channel");
pub const LIGHTEN: Facts = mode("lighten", Operation::Lighten, "the lighter of each channel");
pub const DIFFERENCE: Facts = mode("difference", Operation::Difference, "the distance between the channels");

/// The facts of a mode for its plain job, which has an opaque source in the destination's format and no opacity.
pub const fn of_opaque_source(mode: Facts) -> Facts {
    let plain = mode.levels(0, 0).on_layer(&draw::in_full);
    // These two have loops of their own, which treat a spare byte as a channel.
    match mode.operation {
        Operation::Add => Facts { reference: &exact::add, ..plain }.ideal(ideal::add),
        Operation::Multiply => Facts { reference: &exact::multiply, ..plain }.ideal(ideal::multiply),
        _ => Facts { reference: &draw::in_full, ..plain },
    }
}

pub const STIPPLE: Facts =
    Facts { is_positional: true, ..Facts::new("stipple", &exact::stipple, "screen-door translucency") }
        .levels(16, 5)
        .ideal(ideal::sixteenths)
        .ramp(Ramp::Rising);

pub const SHADOW: Facts =
    Facts { uses_key: true, ..Facts::new("shadow", &exact::shadow, "darkens under a keyed sprite") }
        .levels(16, 5)
        .on_layer(&layers::shadow)
        .ideal(ideal::shadow);

pub const FILL: Facts =
    Facts { uses_colour: true, ..Facts::new("fill", &exact::fill, "the exact blend towards one colour") }
        .levels(255, 102)
        .on_layer(&layers::fill)
        .ideal(ideal::lerp)
        .operation(Operation::Fill)
        .ramp(Ramp::Rising)
        .source(Source::None);

pub const SET_PIXELS: Facts = Facts {
    uses_colour: true,
    ignores_destination: true,
    default_formats: &[PixelFormat::Rgb565, PixelFormat::Xrgb8888],
    ..Facts::new("set-pixels", &exact::set_pixels, "one value in every bit")
}
.operation(Operation::SetPixels)
.source(Source::None);

pub const MASK: Facts =
    Facts { uses_colour: true, ..Facts::new("mask", &exact::mask, "one colour through a coverage mask") }
        .on_layer(&layers::mask)
        .ideal(ideal::mask)
        .operation(Operation::Mask)
        .source(Source::Of(PixelFormat::A8));

/// The facts of `mask` for its variant with an opacity.
pub const FAINT_MASK: Facts = Facts { reference: &exact::faint_mask, ..MASK }.levels(255, 102);

/// The facts of `mask` for coverage of 1, 2 or 4 bits.
pub const fn packed_mask(depth: u32) -> Facts {
    let reference: &dyn Formula = match depth {
        1 => &exact::packed_mask::<1>,
        2 => &exact::packed_mask::<2>,
        _ => &exact::packed_mask::<4>,
    };
    Facts { reference, ideal: None, operation: Operation::Own, ..MASK }
}

/// The facts of `lerp` for an image with a plane of alpha. Its amount is an opacity.
pub const MASKED_LERP: Facts = Facts::new(LERP.name, &exact::over, LERP.summary).levels(255, 255);

pub const OVER: Facts = Facts::new("over", &exact::over, "a source by its alpha, with an opacity")
    .levels(255, 255)
    .on_layer(&layers::over)
    .ideal(ideal::over)
    .operation(Operation::Over)
    .on_panel_formats()
    .source(Source::Of(PixelFormat::Argb8888));

pub const OVER_PREMUL: Facts = Facts::new("over-premul", &exact::over_premul, "a premultiplied source")
    .ideal(ideal::over_premul)
    .operation(Operation::OverPremultiplied)
    .source(Source::Of(PixelFormat::Argb8888Premul));

pub const MERGE_ALPHA: Facts =
    Facts::new("merge-alpha", &exact::merge_alpha, "a grey picture as the alpha channel")
        .operation(Operation::MergeAlpha)
        .source(Source::Of(PixelFormat::A8));

pub const KEY_TO_ALPHA: Facts = Facts {
    uses_key: true,
    ..Facts::new("key-to-alpha", &exact::key_to_alpha, "a colour key as the alpha channel")
}
.source(Source::None);

pub const CLUT: Facts =
    Facts { clut: &SCATTERED_PIXELS, ..Facts::new("clut", &exact::clut, "any table of 65,536 pixels") }
        .source(Source::None);

static SCATTERED_PIXELS: [u16; 1 << 16] = {
    let mut pixels = [0; 1 << 16];
    let mut index = 0;
    while index < 1 << 16 {
        pixels[index] = (Params::scattered(index) >> 16) as u16;
        index += 1;
    }
    pixels
};

pub const TINT: Facts = Facts::new("tint", &exact::tint, "the blue text box").source(Source::None);

pub const LOOKUP8: Facts = Facts {
    has_costly_amounts: true,
    ..Facts::new("lookup8", &exact::lookup8, "the blend of palette indices")
}
.levels(255, 102);

pub const ROTATE: Facts =
    Facts { ignores_destination: true, ..Facts::new("rotate", &draw::in_full, "a quarter turn clockwise") }
        .operation(Operation::Rotate);

pub const ZOOM: Facts = Facts {
    ignores_destination: true,
    ..Facts::new("zoom", &draw::in_full, "each pixel twice across and down")
}
.operation(Operation::Zoom);

pub const CONVERT: Facts = Facts {
    ignores_destination: true,
    ..Facts::new("convert", &exact::convert, "the source in the destination's format")
}
.operation(Operation::Convert);

pub const SWAP_BYTES: Facts = Facts {
    default_formats: &[],
    ..Facts::new("swap-bytes", &exact::swap_bytes, "exchanges a pixel's two bytes")
}
.source(Source::None);
