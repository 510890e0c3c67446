//! Runs a kernel on pictures that have alpha, as its [`AlphaRule`] says.

use anyhow::Result;
use blit_measure::{AlphaRule, Params, Picture, PixelFormat};

use super::Loaded;

/// Applies the kernel to a destination, from a source of its size.
pub type Run<'a> = &'a dyn Fn(&Picture, &Picture) -> Result<Picture>;

/// The straight and the premultiplied format with the same order of colours, for one that has 8 bits of alpha.
pub fn twins(format: PixelFormat) -> Option<[PixelFormat; 2]> {
    use PixelFormat::{Abgr8888, Abgr8888Premul, Argb8888, Argb8888Premul};
    [[Argb8888, Argb8888Premul], [Abgr8888, Abgr8888Premul]].into_iter().find(|twins| twins.contains(&format))
}

fn pixels(picture: &Picture) -> &[[u8; 4]] {
    picture.bytes.as_chunks().0
}

/// Gives back their alpha to the pixels that a key left opaque.
pub fn keep_where_uncut(before: &Picture, cut: &mut Picture) {
    cut.bytes
        .as_chunks_mut::<4>()
        .0
        .iter_mut()
        .zip(pixels(before))
        .for_each(|(new, old)| new[3] = new[3].min(old[3]));
}

/// Mends `out`, which is what the kernel made of these pictures. All have straight alpha, in `twins[0]`.
pub fn honouring(
    rule: AlphaRule,
    twins: [PixelFormat; 2],
    [src, dst]: [&Picture; 2],
    mut out: Picture,
    run: Run<'_>,
) -> Result<Picture> {
    let changed = out.bytes.as_chunks_mut::<4>().0.iter_mut().zip(pixels(dst));
    match rule {
        AlphaRule::Native | AlphaRule::Replace => {}
        AlphaRule::Cut => keep_where_uncut(dst, &mut out),
        AlphaRule::Effect => {
            for ((new, old), &[.., alpha]) in changed.zip(pixels(src)) {
                let part = |index: usize| {
                    (u32::from(new[index]) * u32::from(alpha)
                        + u32::from(old[index]) * u32::from(!alpha)
                        + 127)
                        / 255
                };
                *new = [part(0) as u8, part(1) as u8, part(2) as u8, old[3]];
            }
        }
        AlphaRule::Mix => {
            let [straight, premultiplied] = twins;
            let converted = |picture: &Picture, from, to| {
                Loaded::new(picture.clone(), from).into_format(to, &Params::new(0.0))
            };
            let weighted =
                run(&converted(src, straight, premultiplied)?, &converted(dst, straight, premultiplied)?)?;
            let weighted = converted(&weighted, premultiplied, straight)?;
            // Premultiplying loses precision, so it decides only where the two alphas differ and both count.
            for (((new, old), source), weighted) in changed.zip(pixels(src)).zip(pixels(&weighted)) {
                if source[3] == old[3] {
                    new[3] = old[3];
                } else if new != old && new != source {
                    *new = *weighted;
                }
            }
        }
    }
    Ok(out)
}
