//! Nothing is misread, ignored or dropped in silence.

use image::{ImageFormat, RgbImage, RgbaImage};

use crate::Folder;
use crate::pictures::bmp;

/// Entries 1 and 5 share a colour.
const PALETTE: [u8; 18] = [0, 0, 0, 9, 9, 9, 20, 0, 0, 30, 0, 0, 40, 0, 0, 9, 9, 9];

impl Folder {
    fn dot(&self, name: &str, colour: [u8; 4]) {
        RgbaImage::from_pixel(1, 1, colour.into()).save(self.path(name)).unwrap();
    }

    /// Six pixels of four bits each.
    fn indexed(&self, name: &str, packed: [u8; 3]) {
        let mut encoder = png::Encoder::new(std::fs::File::create(self.path(name)).unwrap(), 6, 1);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_palette(&PALETTE);
        encoder.write_header().unwrap().write_image_data(&packed).unwrap();
    }

    fn indices_of(&self, name: &str) -> Vec<u8> {
        self.exits(0, &format!("convert {name} --format index8 -o indices.raw"));
        self.read("indices.raw")
    }
}

#[test]
fn an_option_that_can_have_no_effect_is_refused() {
    let folder = Folder::new();
    folder.solid("a.png", (64, 48), [1, 2, 3]);
    for (line, cause) in [
        ("convert a.png --size 32x24", "--size"),
        ("convert a.png --from rgb565", "--from"),
        ("convert a.png --dither --format index8", "--dither"),
        ("convert a.png --dither", "--dither"),
        ("convert a.png --background #000000", "--background"),
        ("convert a.png --key #000000 --format rgb565", "cannot hold"),
        ("apply scale a.png --size 32x24", "--size"),
        ("apply copy a.png a.png --src-size 2x2", "--src-size"),
        ("transition a.png --size 32x24", "--size"),
        ("run --size 64x64 --workloads l1", "--size"),
    ] {
        folder.refuses(&format!("{line} -o out.png"), cause);
    }
}

#[test]
fn an_indexed_picture_keeps_its_indices_and_its_palette() {
    let folder = Folder::new();
    folder.indexed("in.png", [0x31, 0x51, 0x04]);
    for name in ["out.png", "out.bmp"] {
        folder.exits(0, &format!("convert in.png -o {name}"));
        assert_eq!(
            (folder.indices_of(name), folder.picture(name)),
            (vec![3, 1, 5, 1, 0, 4], folder.picture("in.png"))
        );
    }
    folder.indexed("screen.png", [0x22; 3]);
    folder.exits(0, "apply copy in.png screen.png --format index8 --key 0x5 -o drawn.png");
    assert_eq!(folder.indices_of("drawn.png"), [3, 1, 2, 1, 0, 4]);
    folder.write("in.bmp", bmp(-2, 8, 0, &[0xFF, 0xFF_0000, 0xFF], [&[2], &[1]]));
    assert_eq!(folder.indices_of("in.bmp"), [2, 2, 2, 1, 1, 1]);
}

#[test]
fn a_palette_is_read_rightly_or_refused() {
    let folder = Folder::new();
    folder.write("in.raw", [0, 6]);
    folder.write("six.pal", PALETTE);
    folder.write("jasc.pal", "JASC-PAL\r\n0100\r\n1\r\n255 0 0\r\n  ");
    folder.write("hex.pal", "ff0000\n00ff00\n0000ff\n");
    folder.indexed("past.png", [0x31, 0x91, 0x04]);
    folder.write("past.bmp", bmp(2, 8, 0, &[0xFF], [&[0], &[1]]));
    let raw = "convert in.raw --from index8 --size 2x1 -o out.png --palette";
    for (palette, cause) in [
        ("jasc.pal", "JASC"),
        ("hex.pal", "text"),
        ("six.pal --palette-bits 8", "pixel (1, 0) has an index past"),
    ] {
        folder.refuses(&format!("{raw} {palette}"), cause);
    }
    folder.refuses("convert past.png -o out.png", "past.png");
    folder.refuses("convert past.bmp -o out.png", "index past");
}

#[test]
fn a_key_is_never_read_in_the_wrong_format() {
    let folder = Folder::new();
    folder.write("in.bmp", bmp(-2, 16, 3, &[0xF800, 0x7E0, 0x1F], [&[0x1F, 0xF8], &[0xE0, 0x07]]));
    folder.refuses("convert in.bmp --key 0xF81F -o out.png", "#RRGGBB");
    folder.refuses("apply copy in.bmp in.bmp --key 0xF81F -o out.png", "#RRGGBB");
    assert_eq!(folder.warnings("convert in.bmp --key #FF00FF -o out.png"), "");
    assert_eq!([0, 1].map(|y| folder.picture("out.png")[(0, y)][3]), [0, 255]);
    assert!(folder.warnings("convert in.bmp --key #123456 -o out.png").contains("no pixel"));
}

#[test]
fn transparency_is_kept() {
    let folder = Folder::new();
    folder.dot("green.png", [0, 200, 0, 128]);
    folder.dot("clear.png", [70, 110, 80, 0]);
    let result = |line: &str| {
        assert_eq!(folder.warnings(&format!("{line} -o out.png")), "");
        folder.picture("out.png")[(0, 0)].0
    };
    assert_eq!(result("apply over green.png clear.png"), [0, 200, 0, 128]);
    assert_eq!(result("apply over-premul green.png clear.png"), [0, 199, 0, 128]);
    assert_eq!(result("apply fill clear.png --colour #FF0000 --amount 51"), [255, 0, 0, 51]);
    assert_eq!(result("apply mask green.png clear.png"), [255, 255, 255, 128]);
    assert_eq!(result("apply scale green.png --amount 128"), [0, 100, 0, 128]);
    assert_eq!(folder.words_from("convert clear.png --format rgb565 --background #FF0000"), [0xF800]);
}

#[test]
fn dither_leaves_a_colour_that_fits() {
    let folder = Folder::new();
    folder.words("flat.raw", &[0xC638; 16]);
    folder.exits(0, "convert flat.raw --from rgb565 --size 4x4 -o wide.png");
    assert_eq!(folder.words_from("convert wide.png --format rgb565 --dither"), [0xC638; 16]);
}

#[test]
fn usual_raw_files_are_read() {
    let folder = Folder::new();
    folder.words("frame.bin", &[1, 2, 3, 99, 4, 5, 6, 99]);
    let line = "convert frame.bin --from rgb565 --size 3x2 --format rgb565";
    folder.refuses(&format!("{line} -o out.raw"), "--pitch for padded rows");
    assert_eq!(folder.words_from(&format!("{line} --pitch 8")), [1, 2, 3, 4, 5, 6]);
    assert_eq!(
        folder.words_from("apply scale frame.bin --amount 256 --format rgb565 --size 3x2 --pitch 8"),
        [1, 2, 3, 4, 5, 6]
    );
    folder.refuses(&format!("{line} --pitch 5 -o out.raw"), "less than a row");
}

#[test]
fn half_a_jpeg_is_refused() {
    let folder = Folder::new();
    let picture = RgbImage::from_fn(128, 128, |x, y| [(x * y) as u8, (7 * x) as u8, (x ^ y) as u8].into());
    picture.save_with_format(folder.path("whole.jpg"), ImageFormat::Jpeg).unwrap();
    let whole = folder.read("whole.jpg");
    folder.write("half.jpg", &whole[..whole.len() / 2]);
    folder.write("trailing.jpg", [&whole[..], b"a camera's notes"].concat());
    folder.refuses("convert half.jpg -o out.png", "cut short");
    folder.exits(0, "convert trailing.jpg -o out.png");
}

#[test]
fn a_raw_file_of_the_wrong_length_gets_no_guess() {
    let folder = Folder::new();
    for length in [4 + 3 * 32 * 24, 2 * 36 * 24, 4 * 32 * 24, 100] {
        folder.write("icon.bin", vec![0; length]);
        let message = folder.exits(2, "convert icon.bin --from rgb565 --size 32x24 -o out.png");
        let numbers: Vec<usize> = message.split([' ', '.']).filter_map(|word| word.parse().ok()).collect();
        assert_eq!(numbers, [2 * 32 * 24, length], "{message}");
        assert!(["--size", "--from", "--offset", "--pitch"].iter().all(|option| message.contains(option)));
    }
}

#[test]
fn the_pixels_that_a_bmp_skips_are_black_in_every_format() {
    let folder = Folder::new();
    let reds: Vec<u32> = (0..256).map(|index| 0xFF_0000 | index << 8).collect();
    // One pixel of index 1 and the end of its row. Then a move by one, and another such pixel.
    for (bits, compression, pixel) in [(8, 1, 0x01), (4, 2, 0x10)] {
        for palette in [&reds[..16], &[0xFF, 0xFF00, 0].repeat(6)[..16], &reds[..1 << bits]] {
            let mut file = bmp(2, bits, compression, palette, [&[], &[]]);
            file.extend([1, pixel, 0, 0, 0, 2, 1, 0, 1, pixel, 0, 1]);
            folder.write("runs.bmp", file);
            folder.exits(0, "convert runs.bmp --format index8 -o indexed.png");
            let colours = image::open(folder.path("indexed.png")).unwrap().into_rgb8();
            let values: Vec<u32> =
                colours.pixels().map(|pixel| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])).collect();
            assert_eq!(
                values,
                [0, palette[1], 0, palette[1], 0, 0],
                "{bits} bits, {} colours",
                palette.len()
            );
        }
    }
}

#[test]
fn the_kind_of_a_mask_decides_how_it_is_read() {
    let folder = Folder::new();
    folder.solid("black.png", (2, 1), [0, 0, 0]);
    let painted = || folder.words_from("apply mask mask.png black.png --format rgb565 --colour #FFFFFF");
    for alphas in [[255, 254], [255, 255]] {
        RgbaImage::from_fn(2, 1, |x, _| [0, 0, 0, alphas[x as usize]].into())
            .save(folder.path("mask.png"))
            .unwrap();
        assert_eq!(painted(), [0xFFFF; 2]);
    }
    RgbImage::from_fn(2, 1, |x, _| [255 * x as u8; 3].into()).save(folder.path("mask.png")).unwrap();
    assert_eq!(painted(), [0, 0xFFFF]);
}
