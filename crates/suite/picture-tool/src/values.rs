//! The sizes and the positions that options take.

use anyhow::{Context, Result, ensure};
use blit_kernels::alpha_bitmap::MAX_SIDE;

pub type Size = (u32, u32);

pub fn check_size((width, height): Size) -> Result<Size> {
    ensure!(width.max(height) <= MAX_SIDE, "{width}x{height} is more than {MAX_SIDE} pixels a side");
    ensure!(width.min(height) > 0, "{width}x{height} has no pixels");
    Ok((width, height))
}

pub fn size(text: &str) -> Result<Size> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    check_size(sides.context("expected WxH, such as 640x480")?)
}

pub fn position(text: &str) -> Result<(i32, i32)> {
    let parts = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    parts.context("expected X,Y as two 32-bit integers, such as 16,-8")
}
