//! Presents a handheld's 240x160 frame on a 320x480 SPI panel that is mounted sideways, a strip at a time.
//!
//! `cargo run -p blit-kernels --example handheld -- handheld.png`

use blit_kernels::*;

const PANEL: (u32, u32) = (320, 480);
const STRIP_ROWS: u32 = 16;

/// A sky, a hill, and an arrow that points up and to the right.
fn game_pixel(x: i32, y: i32) -> u16 {
    let is_arrow = (x + y - 190).abs() < 5 && (40..100).contains(&y) || (x - y > 95 && x < 156 && y > 34);
    let colour = match () {
        () if is_arrow => Bgr555::hex(0xFF_D030),
        () if y > 130 - (x - 60) * (180 - x) / 200 => {
            Bgr555::hex(if (x / 8 + y / 8) % 2 == 0 { 0x30_9040 } else { 0x28_7838 })
        }
        () => Bgr555::rgb(40 + y as u8, 90 + y as u8, 255),
    };
    (colour as u16).to_le()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let pixels: Vec<u16> = (0..240 * 160).map(|at| game_pixel(at % 240, at / 240)).collect();
    let frame = Surface::<Bgr555>::new(&pixels, 240, 160)?;

    let (mut strip, mut sent) = ([0_u8; (2 * PANEL.0 * STRIP_ROWS) as usize], Vec::new());
    for top in (0..PANEL.1 as i32).step_by(STRIP_ROWS as usize) {
        // This one call rotates, zooms, converts, swaps bytes and clips.
        let mut surface = SurfaceMut::<Rgb565Be>::new(&mut strip, PANEL.0, STRIP_ROWS)?;
        draw(&mut surface, &frame, (0, -top), Paint::new().rotate(90).zoom(2))?;
        sent.extend(strip);
    }

    let mut picture = image::RgbImage::new(PANEL.0, PANEL.1);
    let panel = Surface::<Rgb565Be>::new(&sent, PANEL.0, PANEL.1)?;
    blend(&mut SurfaceMut::<Bgr888>::new(&mut picture, PANEL.0, PANEL.1)?, &panel, Convert::new())?;
    Ok(picture.save(path)?)
}
