//! Weights with which one rounding multiply gives the nearest value to `x * alpha / 255`.

/// For each alpha, a weight with `fraction` bits of fraction that is exact for every `x` within `±farthest`, or 0 if
/// there is none. It is one of the two beside the true weight, and not always the nearer.
pub const fn exact_weights(farthest: i32, fraction: u32) -> [u16; 256] {
    let mut weights = [0; 256];
    let mut alpha = 0;
    while alpha < 256 {
        // The largest must still fit a signed word.
        let below = (alpha << fraction) / 255 - (alpha == 255 && fraction == 15) as i32;
        if is_exact(alpha, below, farthest, fraction) {
            weights[alpha as usize] = below as u16;
        } else if is_exact(alpha, below + 1, farthest, fraction) {
            weights[alpha as usize] = below as u16 + 1;
        }
        alpha += 1;
    }
    weights
}

/// A product that is strictly between two halves rounds rightly with either sign.
const fn is_exact(alpha: i32, weight: i32, mut x: i32, fraction: u32) -> bool {
    while x > 0 && (x * weight - (((x * alpha + 127) / 255) << fraction)).abs() < 1 << (fraction - 1) {
        x -= 1;
    }
    x == 0
}
