//! Rotating and zooming, and the ways in which files are named and written.

use image::{ImageDecoder, ImageEncoder};

use crate::Folder;

#[test]
fn convert_and_apply_mirror_rotate_and_zoom_in_that_order() {
    let folder = Folder::new();
    folder.write("a.raw", [1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0]);
    folder.write("black.raw", [0; 18]);
    let pixels = |line: &str| {
        folder.exits(0, &format!("{line} -o out.raw"));
        folder.read("out.raw").into_iter().step_by(2).collect::<Vec<u8>>()
    };
    let convert = "convert a.raw --from rgb565 --format rgb565 --size 3x2";
    assert_eq!(pixels(&format!("{convert} --rotate 90")), [4, 1, 5, 2, 6, 3]);
    assert_eq!(pixels(&format!("{convert} --rotate 90 --mirror")), [6, 3, 5, 2, 4, 1]);
    assert_eq!(pixels(&format!("{convert} --zoom 2"))[..12], [1, 1, 2, 2, 3, 3, 1, 1, 2, 2, 3, 3]);
    let apply = "apply add a.raw black.raw --format rgb565 --size 3x3 --src-size 3x2";
    assert_eq!(pixels(&format!("{apply} --rotate 270 --zoom 2 --at -1,-3")), [2, 5, 5, 1, 4, 4, 1, 4, 4]);
    for (option, cause) in [("--rotate 45", "45"), ("--zoom 0", "zoom"), ("--zoom 17", "zoom")] {
        folder.refuses(&format!("{convert} {option} -o out.raw"), cause);
    }
}

#[test]
fn a_header_is_skipped_on_request() {
    let folder = Folder::new();
    folder.write("icon.raw", [&[0xFF; 12][..], &[7; 16 * 12 * 2]].concat());
    let line = "convert icon.raw --from rgb565 --format rgb565 --size 16x12 -o out.raw";
    folder.refuses(line, "--offset for a header");
    folder.exits(0, &format!("{line} --offset 12"));
    assert_eq!(folder.read("out.raw"), [7; 16 * 12 * 2]);
}

#[test]
fn a_profile_stays_and_a_jpeg_has_quality_95() {
    let (folder, mut png) = (Folder::new(), Vec::new());
    let mut encoder = image::codecs::png::PngEncoder::new(&mut png);
    let profile = [&[7; 16][..], b"RGB ", &[7; 180]].concat();
    encoder.set_icc_profile(profile.clone()).unwrap();
    encoder.write_image(&[9; 3], 1, 1, image::ExtendedColorType::Rgb8).unwrap();
    folder.write("a.png", png);
    folder.exits(0, "convert a.png -o b.png");
    let mut decoder =
        image::codecs::png::PngDecoder::new(std::io::Cursor::new(folder.read("b.png"))).unwrap();
    assert_eq!(decoder.icc_profile().unwrap(), Some(profile));

    folder.exits(0, "convert a.png -o a.jpg");
    let jpeg = folder.read("a.jpg");
    let table = jpeg.windows(2).position(|marker| marker == [0xFF, 0xDB]).unwrap();
    // The first step of the standard table is 16, which quality 95 scales to 2.
    assert_eq!(jpeg[table + 5], 2);
}

#[test]
fn a_percent_sign_is_no_pattern_and_a_picture_is_never_replaced_by_results() {
    let folder = Folder::new();
    folder.row("a.png", &[[9, 9, 9, 255]]);
    folder.exits(0, "transition a.png -o my%20dusk.png --steps 2");
    let picture = folder.read("my%20dusk.png");
    folder.refuses("run ^halve/rgb565/scalar$ --rounds 1 --out my%20dusk.png", "would be lost");
    assert_eq!(folder.read("my%20dusk.png"), picture);
}
