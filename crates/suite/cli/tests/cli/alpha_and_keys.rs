//! A picture's alpha and a key mean what a user thinks, and nothing in an input is dropped in silence.

use image::{ImageBuffer, Rgb, RgbaImage};

use crate::Folder;

impl Folder {
    pub(crate) fn row(&self, name: &str, pixels: &[[u8; 4]]) {
        RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap().save(self.path(name)).unwrap();
    }

    /// The pixels that a command gives, with no warning.
    pub(crate) fn row_from(&self, line: &str) -> Vec<[u8; 4]> {
        assert!(!self.warnings(&format!("{line} -o out.png")).contains("warning"), "{line}");
        self.row_of("out.png")
    }

    pub(crate) fn row_of(&self, name: &str) -> Vec<[u8; 4]> {
        self.picture(name).pixels().map(|pixel| pixel.0).collect()
    }

    fn warns(&self, line: &str, words: &str) {
        let warnings = self.warnings(&format!("{line} -o out.png"));
        assert!(warnings.contains(words), "{line}: no '{words}' in {warnings}");
    }

    fn png(&self, name: &str, frames: &[&[u8]], set_up: impl Fn(&mut png::Encoder<'_, std::fs::File>)) {
        let mut encoder =
            png::Encoder::new(std::fs::File::create(self.path(name)).unwrap(), frames[0].len() as u32, 1);
        set_up(&mut encoder);
        let mut writer = encoder.write_header().unwrap();
        frames.iter().for_each(|frame| writer.write_image_data(frame).unwrap());
    }
}

const CLEAR_GREEN: [u8; 4] = [0, 255, 0, 0];

#[test]
fn a_blend_gives_a_clear_colour_no_weight() {
    let folder = Folder::new();
    folder.row("red.png", &[[255, 0, 0, 255], [200, 100, 50, 255], [90, 0, 0, 3]]);
    folder.row("green.png", &[CLEAR_GREEN, [200, 100, 50, 255], [90, 0, 0, 3]]);
    let mixed = [[255, 0, 0, 128], [200, 100, 50, 255], [90, 0, 0, 3]];
    assert_eq!(folder.row_from("apply lerp red.png green.png --amount 128"), mixed);
    assert_eq!(folder.row_from("apply lerp red.png green.png --amount 128 --format abgr8888"), mixed);
    for kernel in ["average", "halve", "shift16", "float"] {
        let row = folder.row_from(&format!("apply {kernel} red.png green.png"));
        assert!(
            row[0][..3] == [255, 0, 0] && (126..=129).contains(&row[0][3]) && row[1][3] == 255,
            "{kernel}: {row:?}"
        );
    }
}

#[test]
fn an_effect_goes_as_far_as_its_source_shows() {
    let folder = Folder::new();
    folder.row("shade.png", &[[0, 0, 0, 51], [255, 255, 255, 0], [9, 9, 9, 255]]);
    folder.row("scene.png", &[[40, 80, 120, 255], [40, 80, 120, 99], CLEAR_GREEN]);
    assert_eq!(
        folder.row_from("apply multiply shade.png scene.png")[..2],
        [[32, 64, 96, 255], [40, 80, 120, 99]]
    );
    for (line, new_alpha) in [("add", 255), ("shadow --key #090909", 0)] {
        let row = folder.row_from(&format!("apply {line} shade.png scene.png"));
        assert_eq!((row[1], row[2][3]), ([40, 80, 120, 99], new_alpha), "{line}");
    }
}

#[test]
fn a_key_leaves_other_pixels_their_alpha() {
    let folder = Folder::new();
    folder.row("sprite.png", &[[200, 0, 0, 51], [255, 0, 255, 255]]);
    for command in ["convert", "apply key-to-alpha"] {
        let row = folder.row_from(&format!("{command} sprite.png --key #FF00FF"));
        assert_eq!((row[0], row[1][3]), ([200, 0, 0, 51], 0), "{command}");
    }
    folder.write("sprite.raw", [200, 0, 0, 51]);
    folder
        .warnings("convert sprite.raw --from abgr8888 --size 1x1 --key #FF00FF -o out.raw --format abgr8888");
    assert_eq!(folder.read("out.raw"), [200, 0, 0, 51]);
}

#[test]
fn a_key_is_matched_before_narrowing() {
    let folder = Folder::new();
    folder.row("sprite.png", &[[3, 2, 3, 255], [0, 0, 0, 255]]);
    folder.solid("white.png", (2, 1), [255; 3]);
    assert_eq!(
        folder.words_from("apply copy sprite.png white.png --format rgb565 --key #000000"),
        [0, 0xFFFF]
    );
    folder.refuses("apply copy sprite.png white.png --format rgb565 --key 0x0000 -o out.png", "2 colours");
}

#[test]
fn an_index_as_a_key_is_the_sprites_own() {
    let folder = Folder::new();
    for (name, indices, palette) in
        [("sprite.png", [0, 1], [255, 0, 0, 0, 255, 0]), ("scene.png", [0, 0], [0, 0, 255, 255, 0, 0])]
    {
        folder.png(name, &[&indices], |encoder| {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.to_vec());
        });
    }
    let row = folder.row_from("apply copy sprite.png scene.png --format index8 --key 0x01");
    assert_eq!(row, [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn what_is_not_read_is_named() {
    let folder = Folder::new();
    folder.png("film.png", &[&[1], &[2], &[3]], |encoder| encoder.set_animated(3, 0).unwrap());
    folder.refuses("convert film.png -o out.png", "3 frames");
    ImageBuffer::from_pixel(1, 1, Rgb([1000_u16; 3])).save(folder.path("deep.png")).unwrap();
    folder.warns("convert deep.png", "16 bits");
    folder.exits(0, "convert deep.png -o one.abm");
    folder.write("two.abm", folder.read("one.abm").repeat(2));
    folder.warns("convert two.abm", "the rest is not read");
    folder.warns("apply copy deep.png deep.png --at 5,0", "nothing lands");
}

#[test]
fn messages_suggest_nothing_wrong() {
    let folder = Folder::new();
    folder.row("a.png", &[CLEAR_GREEN]);
    for format in ["rgb565", "rgb888", "argb8888-premul"] {
        folder.refuses("apply over a.png a.png --format argb1555 -o out.png", format);
    }
    folder.write("two-frames.raw", [0; 32]);
    let message = folder.exits(2, "convert two-frames.raw --from rgb565 --size 4x2 -o out.png");
    assert!(message.contains("expected 16 bytes") && message.contains("found 32"), "{message}");
}

#[test]
fn a_24_bit_bmp_may_have_bit_fields() {
    let folder = Folder::new();
    let fields =
        [70, 0, 66, 40, 1, 1, 24 << 16 | 1, 3, 4, 0, 0, 0, 0, 0xFF_0000, 0xFF00, 0xFF, 0x0A_141E_u32];
    folder.write("gimp.bmp", [b"BM", fields.map(u32::to_le_bytes).as_flattened()].concat());
    assert_eq!(folder.row_from("convert gimp.bmp"), [[10, 20, 30, 255]]);
}

#[test]
fn a_count_file_may_lie_in_a_probes_log_and_its_text_stays_text() {
    let folder = Folder::new();
    let count = r#"{"kernel":"lerp\u001b[2J","format":"rgb565","variant":"","backend":"default","width":160,"height":24,"content":"noise","per_blit":9}"#;
    let file = format!(
        r#"{{"schema":1,"core":"M\u009b4","unit":"cycles","target":"t","rustc":"r","opt_level":"3","counts":[{count}]}}"#
    );
    folder.write("log.json", format!("12:00 Erasing {{1/2}}\n{file}\nFirmware exited successfully\n"));
    let shown = folder.exits(0, "compare log.json");
    assert!(shown.contains("lerp") && !shown.contains(['\u{1b}', '\u{9b}']), "{shown}");
    folder.write("twice.json", format!("{file}\n{file}"));
    folder.refuses("compare twice.json", "more than one");
}
