//! Races a hand-written AVX2 or NEON kernel against the built-in ones, with no `unsafe`.
//!
//! `cargo run --release -p blit-harness --example own_simd`
//!
//! A token of `pulp` proves that the CPU has an instruction set, and offers its intrinsics as safe methods.
#![forbid(unsafe_code)]

use anyhow::{Context, Result, ensure};
use blit_harness::{Custom, Row, Settings, Suite};

/// Each channel of an `rgb565` pixel but its lowest bit.
const HIGH_BITS: u16 = 0xF7DE;

/// Runs `halve` on whole vectors of `N` bytes. The last is padded.
#[inline(always)]
fn by_vectors<const N: usize>(row: Row<'_>, halve: impl Fn([u8; N], [u8; N]) -> [u8; N]) {
    let ((src, src_rest), (dst, dst_rest)) = (row.src.as_chunks(), row.dst.as_chunks_mut());
    for (d, &s) in dst.iter_mut().zip(src) {
        *d = halve(s, *d);
    }
    if !dst_rest.is_empty() {
        let padded = |rest: &[u8]| std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        dst_rest.copy_from_slice(&halve(padded(src_rest), padded(dst_rest))[..src_rest.len()]);
    }
}

#[cfg(target_arch = "x86_64")]
fn mine() -> Option<Custom> {
    let simd = pulp::x86::V3::try_new()?;
    let (avx, avx2) = (simd.avx, simd.avx2);
    Some(Custom::new("halve", "rgb565", "my-avx2", move |row| {
        simd.vectorize(
            #[inline(always)]
            || {
                let high_bits = avx._mm256_set1_epi16(HIGH_BITS.cast_signed());
                by_vectors::<32>(
                    row,
                    #[inline(always)]
                    |s, d| {
                        let s = avx2._mm256_srli_epi16::<1>(avx2._mm256_and_si256(pulp::cast(s), high_bits));
                        let d = avx2._mm256_srli_epi16::<1>(avx2._mm256_and_si256(pulp::cast(d), high_bits));
                        pulp::cast(avx2._mm256_add_epi16(s, d))
                    },
                );
            },
        );
    }))
}

#[cfg(target_arch = "aarch64")]
fn mine() -> Option<Custom> {
    let neon = pulp::aarch64::Neon::try_new()?.neon;
    Some(Custom::new("halve", "rgb565", "my-neon", move |row| {
        let high_bits = neon.vdupq_n_u16(HIGH_BITS);
        by_vectors::<16>(row, |s, d| {
            let (s, d) = (neon.vandq_u16(pulp::cast(s), high_bits), neon.vandq_u16(pulp::cast(d), high_bits));
            pulp::cast(neon.vhaddq_u16(s, d))
        });
    }))
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn mine() -> Option<Custom> {
    None
}

fn main() -> Result<()> {
    let mine = mine().context("this CPU has neither AVX2 nor NEON")?;
    let suite = Suite::new().register(mine)?.filter("^halve/rgb565/[^/]+$")?;

    let checked = suite.check(1);
    println!("{checked}");
    ensure!(checked.passed(), "a backend is wrong");

    let mut settings = Settings::default();
    (settings.size, settings.in_place) = (Some((640, 480)), true);
    println!("{}", suite.run(&settings)?);
    Ok(())
}
