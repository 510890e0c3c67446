//! Puts your own blend beside the built-in ones: checked, measured for error, and timed.
//!
//! `cargo run --release -p blit-harness --example own_kernel`

use blit_harness::{Custom, Row, Settings, Suite};

/// The well-known 565 blend with one multiply: green moves to the upper half, and alpha has 5 bits.
fn one_multiply(row: Row<'_>) {
    const SPREAD: u32 = 0x07E0_F81F;
    let spread = |pixel: [u8; 2]| (u32::from(u16::from_le_bytes(pixel)) * 0x1_0001) & SPREAD;
    let alpha = (row.amount as u32 + 4) >> 3;
    for (dst, &src) in row.dst.as_chunks_mut().0.iter_mut().zip(row.src.as_chunks().0) {
        let (s, d) = (spread(src), spread(*dst));
        let mixed = d.wrapping_add(s.wrapping_sub(d).wrapping_mul(alpha) >> 5) & SPREAD;
        *dst = ((mixed | mixed >> 16) as u16).to_le_bytes();
    }
}

fn main() -> anyhow::Result<()> {
    let mine = Custom::new("lerp", "rgb565", "mine", one_multiply).within(2);
    let suite = Suite::new().register(mine)?.filter("^lerp/rgb565/[^/]+$")?;

    let checked = suite.check(1);
    println!("{checked}");
    anyhow::ensure!(checked.passed(), "a backend is wrong");
    println!("{}", suite.accuracy()?);

    let mut settings = Settings::default();
    (settings.size, settings.in_place) = (Some((640, 480)), true);
    println!("{}", suite.run(&settings)?);
    Ok(())
}
