//! The catalogue: one entry for each kernel.

mod conversions;
mod prepared;

use blit_kernels::*;

use crate::adapters::{Blends, Fades, OnEveryFormat, UnkeyedBlends, blends_from};
use crate::reference::{formulas as exact, ideal};
use crate::{Amount, Job, Kernel, Params, tables};

/// Every job, with a case for each backend that this CPU has.
pub fn jobs() -> Vec<Job> {
    let mut jobs =
        [blends(), fades(), sprites(), alpha_channels(), table_effects(), conversions::jobs()].concat();
    // The sort is stable, so a kernel's jobs come together with the plain ones first.
    let names: Vec<&str> = jobs.iter().map(|job| job.kernel.name).collect();
    jobs.sort_by_cached_key(|job| {
        (names.iter().position(|&name| name == job.kernel.name), !job.variant.is_empty())
    });
    jobs
}

fn blends() -> Vec<Job> {
    let lerp = Kernel::new("lerp", exact::lerp, "the exact blend").levels(255, 102).ideal(ideal::lerp);
    let average = Kernel::new("average", exact::average, "the 50% blend").ideal(ideal::half);
    let halve = Kernel::new("halve", exact::halve, "the classic shift-mask 50% blend").ideal(ideal::half);
    let shift16 = Kernel::new("shift16", exact::shift16, "the classic 16-level shift-subtract blend")
        .levels(16, 5)
        .ideal(ideal::sixteenths);
    let lookup = Kernel::new("lookup", exact::lookup, "the classic 32-level table blend");
    let lookup = Kernel { reads_large_table: true, ..lookup.levels(31, 12).ideal(ideal::lookup) };
    let float = Kernel::new("float", exact::float, "the classic weighted average in f32").ideal(ideal::lerp);
    let float = Kernel { amount: Amount { is_fraction: true, ..Amount::levels(255, 102) }, ..float };
    [
        Blends(lerp.on_panel_formats(), |p| Lerp::new(p.level())).on_every_format(),
        Blends(average.on_core_formats(), |_| Average).on_every_format(),
        Blends(halve.on_core_formats(), |_| Halve).on_every_format(),
        Blends(shift16.on_core_formats(), |p| Shift16::new(p.level())).on_every_format(),
        [tables::lookup::<Rgb565>, tables::lookup::<Rgb555>, tables::lookup::<Rgb565Be>]
            .map(|jobs| jobs(lookup.on_core_formats()))
            .concat(),
        Blends(float.on_core_formats(), |p| Float::new(p.amount)).on_every_format(),
    ]
    .concat()
}

fn fades() -> Vec<Job> {
    let scale =
        Kernel::new("scale", exact::scale, "the proportional fade").levels(256, 102).ideal(ideal::scale);
    let down = Kernel::new("step-down", exact::step_down, "the classic fixed-increment fade to black")
        .levels(255, 10)
        .ideal(ideal::step_down);
    let up = Kernel::new("step-up", exact::step_up, "the fixed-increment fade to white")
        .levels(255, 10)
        .ideal(ideal::step_up);
    let lookup = Kernel::new("lookup-fade", exact::lookup_fade, "the classic 32-level table fade");
    let lookup = Kernel { reads_large_table: true, ..lookup.levels(31, 12).ideal(ideal::lookup_fade) };
    let palette = Kernel { name: "palette-fade", summary: "scale on a palette's 256 entries", ..scale };
    [
        Fades(scale.on_panel_formats(), |p| Scale::new(p.amount as u16)).on_every_format(),
        Fades(down.on_core_formats(), |p| StepDown::new(p.level())).on_every_format(),
        Fades(up.on_core_formats(), |p| StepUp::new(p.level())).on_every_format(),
        [tables::lookup_fade::<Rgb565>, tables::lookup_fade::<Rgb555>, tables::lookup_fade::<Rgb565Be>]
            .map(|jobs| jobs(lookup.on_core_formats()))
            .concat(),
        vec![Job {
            own_size: Some((256, 1)),
            ..Job::fade::<Xrgb8888, _>(palette, |p| Scale::new(p.amount as u16))
        }],
    ]
    .concat()
}

fn sprites() -> Vec<Job> {
    let copy =
        Kernel { ignores_destination: true, ..Kernel::new("copy", exact::copy, "the source as it is") };
    let add = Kernel::new("add", exact::add, "saturating addition").ideal(ideal::add);
    let stipple = Kernel::new("stipple", exact::stipple, "screen-door translucency");
    let stipple = Kernel { is_positional: true, ..stipple.levels(16, 5).ideal(ideal::sixteenths) };
    let shadow = Kernel::new("shadow", exact::shadow, "darkens under a keyed sprite");
    let shadow = Kernel { uses_key: true, ..shadow.levels(16, 5).ideal(ideal::shadow) };
    [
        Blends(copy, |_| CopyPixels).on_every_format(),
        prepared::Keyed(copy).on_every_format(),
        Blends(add, |_| Add).on_every_format(),
        Blends(stipple, |p| Stipple::new(p.level())).on_every_format(),
        UnkeyedBlends(shadow, |p| Shadow::new(p.key, p.level())).on_every_format(),
    ]
    .concat()
}

fn alpha_channels() -> Vec<Job> {
    let fill = Kernel::new("fill", exact::fill, "the exact blend towards one colour");
    let fill = Kernel { uses_colour: true, ..fill.levels(255, 102).ideal(ideal::lerp) };
    let mask = Kernel::new("mask", exact::mask, "one colour through a coverage mask");
    let mask = Kernel { uses_colour: true, ..mask.ideal(ideal::mask) };
    let over = Kernel::new("over", exact::over, "a straight-alpha source, with an opacity")
        .levels(255, 255)
        .ideal(ideal::over);
    let premul =
        Kernel::new("over-premul", exact::over_premul, "a premultiplied source").ideal(ideal::over_premul);
    let merge = Kernel::new("merge-alpha", exact::merge_alpha, "a grey picture as the alpha channel");
    let unkey = Kernel::new("key-to-alpha", exact::key_to_alpha, "a colour key as the alpha channel");
    let unkey = Kernel { uses_key: true, ..unkey };
    let make_over: fn(&Params) -> Over = |p| Over::new(p.level());
    let from_abgr = blends_from::<Abgr8888, _>(over, make_over).on_every_format();
    [
        Fades(fill, |p| Fill::new(p.colour, p.level())).on_every_format(),
        blends_from::<A8, _>(mask, |p| Mask::new(p.colour)).on_every_format(),
        blends_from::<Argb8888, _>(over.on_panel_formats(), make_over).on_every_format(),
        from_abgr.into_iter().map(|job| job.variant("from-abgr8888", false)).collect(),
        prepared::WithAlpha(Kernel { amount: Amount::only(255), ..over }).on_every_format(),
        vec![
            Job::blend::<Argb8888Premul, Argb8888Premul, _>(premul, |_| OverPremul),
            Job { is_default: false, ..Job::blend::<Argb8888Premul, Xrgb8888, _>(premul, |_| OverPremul) },
            Job::blend::<Abgr8888Premul, Abgr8888Premul, _>(premul, |_| OverPremul),
            Job::blend::<Abgr8888Premul, Xbgr8888, _>(premul, |_| OverPremul),
            Job::blend::<A8, Argb8888, _>(merge, |_| MergeAlpha),
            Job::blend::<A8, Abgr8888, _>(merge, |_| MergeAlpha),
            Job::fade::<Argb8888, _>(unkey, |p| KeyToAlpha::new(p.key)),
            Job::fade::<Abgr8888, _>(unkey, |p| KeyToAlpha::new(p.key)),
        ],
    ]
    .concat()
}

fn table_effects() -> Vec<Job> {
    let clut = Kernel::new("clut", exact::clut, "any table of 65,536 pixels");
    let tint = Kernel::new("tint", exact::tint, "the blue text box");
    let lookup8 = Kernel::new("lookup8", exact::lookup8, "the blend of palette indices");
    [
        [tables::clut::<Rgb565>, tables::clut::<Rgb555>, tables::clut::<Rgb565Be>]
            .map(|job| job(clut))
            .into(),
        [tables::tint::<Rgb565>, tables::tint::<Rgb555>, tables::tint::<Rgb565Be>]
            .map(|job| job(tint))
            .into(),
        tables::lookup8(Kernel { has_costly_amounts: true, ..lookup8.levels(255, 102) }),
    ]
    .concat()
}
