use image::{AnimationDecoder, DynamicImage, GrayImage, ImageFormat, RgbImage, RgbaImage};

use crate::Folder;

impl Folder {
    pub fn words(&self, name: &str, words: &[u16]) {
        self.write(name, words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>());
    }

    /// The words of `out.raw` after a command.
    pub fn words_from(&self, line: &str) -> Vec<u16> {
        self.exits(0, &format!("{line} -o out.raw"));
        self.read("out.raw").as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()
    }

    pub fn solid(&self, name: &str, (width, height): (u32, u32), colour: [u8; 3]) {
        RgbImage::from_pixel(width, height, colour.into()).save(self.path(name)).unwrap();
    }

    pub fn picture(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }
}

#[test]
fn apply_on_raw_frames() {
    let folder = Folder::new();
    folder.words("s.raw", &[0xFD20]);
    folder.words("d.raw", &[0x041F]);
    folder.words("alpha.raw", &[0x8000, 0x80FF]);
    folder.write("coverage.raw", [255]);
    folder.words("invert.clut", &(0..=u16::MAX).rev().collect::<Vec<u16>>());
    for (line, expected) in [
        ("lookup s.raw d.raw --amount 12", 0x6452),
        ("float s.raw d.raw --amount 0.4 --backend portable", 0x6493),
        ("over alpha.raw d.raw", 0x840F),
        ("tint s.raw", 0x000E),
        ("clut s.raw --clut invert.clut", 0x02DF),
        ("copy s.raw d.raw --key 0xFD20", 0x041F),
        ("shadow s.raw d.raw --key #FF00FF --amount 0", 0),
        ("mask coverage.raw d.raw --colour #FF0000", 0xF800),
        ("fill d.raw --colour 0x1234 --amount 255", 0x1234),
    ] {
        assert_eq!(
            folder.words_from(&format!("apply {line} --format rgb565 --size 1x1")),
            [expected],
            "{line}"
        );
    }
}

#[test]
fn apply_clips_the_source_or_the_rectangle() {
    let folder = Folder::new();
    folder.words("s.raw", &[1, 2, 3]);
    folder.words("d.raw", &[9; 4]);
    let words =
        |line: &str| folder.words_from(&format!("apply {line} --format rgb565 --size 4x1 --src-size 3x1"));
    assert_eq!(words("copy s.raw d.raw --at -1,0"), [2, 3, 9, 9]);
    assert_eq!(words("copy s.raw d.raw --at -2147483648,2147483647"), [9; 4]);
    assert_eq!(words("scale d.raw --amount 0 --at 2,0"), [9, 9, 0, 0]);
}

#[test]
fn every_kernel_applies_to_pictures_of_different_sizes() {
    let folder = Folder::new();
    folder.solid("a.png", (9, 3), [200, 40, 0]);
    folder.solid("b.png", (5, 7), [0, 90, 255]);
    folder.write("table", [0; 1 << 17]);
    for job in blit_harness::jobs().chunk_by(|a, b| a.kernel.name == b.kernel.name).map(|jobs| &jobs[0]) {
        let (name, src) = (job.kernel.name, if job.source.is_some() { "a.png" } else { "" });
        let extra = if job.kernel.uses_key {
            "--key #000000"
        } else if name == "clut" {
            "--clut table"
        } else {
            ""
        };
        if !["convert", "rotate", "zoom"].contains(&name) {
            folder.exits(0, &format!("apply {name} {src} b.png -o {name}.png {extra}"));
            assert_eq!(folder.picture(&format!("{name}.png")).dimensions(), (5, 7));
        }
    }
    let average = folder.picture("average.png");
    assert_eq!((average[(4, 2)].0, average[(4, 3)].0), ([100, 65, 127, 255], [0, 90, 255, 255]));
}

#[test]
fn palettes() {
    let folder = Folder::new();
    folder.write("greys.pal", [0, 0, 0, 254, 254, 254, 120, 120, 120]);
    folder.write("s.raw", [1, 1]);
    folder.write("d.raw", [0, 1]);
    let indexed = "--size 2x1 --palette greys.pal";
    folder.exits(0, &format!("apply lookup8 s.raw d.raw -o out.raw --format index8 {indexed}"));
    assert_eq!(folder.read("out.raw"), [2, 1]);
    folder.exits(0, &format!("apply palette-fade d.raw -o out.png --format index8 --amount 128 {indexed}"));
    assert_eq!(folder.picture("out.png")[(1, 0)].0, [127, 127, 127, 255]);
    assert_eq!(
        folder.words_from(&format!("convert d.raw --from index8 --format rgb565 {indexed}")),
        [0, 0xFFFF]
    );
    folder.refuses("convert d.raw --from index8 --size 2x1 -o out.png", "--palette");
}

/// A BMP of one odd-width row of red and one of blue, from its depth, compression, table and rows.
pub fn bmp(height: i32, bits: i32, compression: i32, table: &[u32], rows: [&[u8]; 2]) -> Vec<u8> {
    let (start, colours) = (54 + 4 * table.len() as i32, if bits == 8 { table.len() as i32 } else { 0 });
    let header = [0, 0, start, 40, 3, height, 1 | bits << 16, compression, 0, 0, 0, colours, 0];
    let mut file: Vec<u8> =
        b"BM".iter().copied().chain(header.into_iter().flat_map(i32::to_le_bytes)).collect();
    file.extend(table.iter().flat_map(|entry| entry.to_le_bytes()));
    for pixel in rows {
        let mut row = pixel.repeat(3);
        row.resize(row.len().next_multiple_of(4), 0);
        file.extend(row);
    }
    file
}

#[test]
fn pictures_as_people_have_them() {
    let folder = Folder::new();
    for file in [
        bmp(2, 24, 0, &[], [&[255, 0, 0], &[0, 0, 255]]),
        bmp(-2, 24, 0, &[], [&[0, 0, 255], &[255, 0, 0]]),
        bmp(2, 16, 0, &[], [&[0x1F, 0], &[0, 0x7C]]),
        bmp(2, 16, 3, &[0xF800, 0x7E0, 0x1F], [&[0x1F, 0], &[0, 0xF8]]),
        bmp(2, 8, 0, &[0xFF, 0xFF_0000], [&[0], &[1]]),
    ] {
        folder.write("IN.BMP", file);
        assert_eq!(folder.words_from("convert IN.BMP --format rgb565"), [[0xF800; 3], [0x001F; 3]].concat());
    }
    let white = DynamicImage::from(GrayImage::from_pixel(1, 1, [255].into()));
    white.save(folder.path("grey.png")).unwrap();
    white.to_rgb16().save(folder.path("deep.png")).unwrap();
    white.save_with_format(folder.path("PHOTO.JPG"), ImageFormat::Jpeg).unwrap();
    let mut indexed = png::Encoder::new(std::fs::File::create(folder.path("indexed.png")).unwrap(), 1, 1);
    indexed.set_color(png::ColorType::Indexed);
    indexed.set_palette(&[0, 0, 0, 255, 255, 255]);
    indexed.write_header().unwrap().write_image_data(&[1]).unwrap();
    for name in ["grey.png", "deep.png", "PHOTO.JPG", "indexed.png"] {
        assert_eq!(folder.words_from(&format!("convert {name} --format rgb565")), [0xFFFF], "{name}");
    }
}

#[test]
fn convert_makes_and_reads_alpha() {
    let folder = Folder::new();
    folder.solid("red.png", (1, 1), [255, 0, 0]);
    folder.solid("grey.bmp", (1, 1), [77; 3]);
    folder.exits(0, "convert red.png --alpha grey.bmp -o sprite.ABM");
    assert_eq!(folder.read("sprite.ABM"), [1, 0, 0, 0, 1, 0, 0, 0, 3, 0, 0, 0, 0, 0, 255, 77]);
    assert_eq!(folder.words_from("convert sprite.ABM --format argb8888-premul"), [0, 0x4D4D]);
    folder.words("two.raw", &[0xF81F, 0xF81E]);
    assert_eq!(
        folder.words_from("convert two.raw --from rgb565 --size 2x1 --key 0xF81F --format argb1555"),
        [0x7C1F, 0xFC1E]
    );
    folder.solid("dim.png", (2, 1), [4, 0, 0]);
    assert_eq!(folder.words_from("convert dim.png --format rgb565 --dither"), [0, 0x0800]);
    folder.refuses("convert dim.png --alpha grey.bmp -o x.png", "grey.bmp is 1x1");
}

#[test]
fn transitions_as_one_file_or_many() {
    let folder = Folder::new();
    folder.solid("a.png", (4, 2), [255, 0, 0]);
    folder.solid("b.png", (9, 9), [0, 0, 255]);
    folder.exits(0, "transition a.png b.png -o both.png --steps 3");
    let decoder = image::codecs::png::PngDecoder::new(std::io::Cursor::new(folder.read("both.png"))).unwrap();
    let frames = decoder.apng().unwrap().into_frames().map(|frame| frame.unwrap().buffer()[(3, 1)].0);
    assert_eq!(frames.collect::<Vec<_>>(), [[255, 0, 0, 255], [127, 0, 128, 255], [0, 0, 255, 255]]);

    folder.exits(0, "transition a.png -o f%02d.bmp --steps 2 --kernel lookup-fade --from-black");
    assert_eq!(["f00.bmp", "f01.bmp"].map(|name| folder.picture(name)[(0, 0)][0]), [0, 255]);
    folder.exits(0, "transition a.png -o frames/");
    assert_eq!(folder.path("frames").read_dir().unwrap().count(), 32);
    folder.refuses("transition a.png b.png -o x.png --kernel halve", "no amount");
    folder.refuses("transition a.png -o x.png --steps 1", "--steps");
}

#[test]
fn an_error_names_its_cause_and_leaves_the_output() {
    let folder = Folder::new();
    folder.solid("a.png", (4, 4), [1, 2, 3]);
    folder.write("cut.png", &folder.read("a.png")[..50]);
    folder.write("short.raw", [0; 7]);
    folder.write("tall.bmp", bmp(20_000, 24, 0, &[], [&[0; 3]; 2]));
    folder.write("wide.abm", [16_385, 1, 65_539].map(i32::to_le_bytes).concat());
    folder.write("out.png", "precious");
    for (line, cause) in [
        ("apply scale short.raw --format rgb565 --size 2x2", "expected 8 bytes for 2x2 of rgb565, found 7"),
        ("apply scale short.raw --format rgb565", "--size"),
        ("apply scale cut.png", "cut.png"),
        ("apply scale none.png", "none.png"),
        ("convert tall.bmp", "more than 16384"),
        ("convert wide.abm", "16385x1"),
        ("apply scale a.png --amount 257", "from 0 to 256"),
        ("apply lerp a.png a.png --amount 0.5", "whole number"),
        ("apply float a.png a.png --amount NaN", "NaN"),
        ("apply halve a.png a.png --amount 1", "takes no amount"),
        ("apply lerp a.png", "two files"),
        ("apply scale a.png a.png", "one file"),
        ("apply scale a.png --key #000000", "takes no --key"),
        ("apply lookup a.png a.png --format rgb888", "does not work on rgb888"),
        ("apply copy a.png a.png --format rgb565 --key 0x10000", "too large"),
        ("apply lookup8 a.png a.png --backend portable", "no portable backend"),
    ] {
        folder.refuses(&format!("{line} -o out.png"), cause);
    }
    assert_eq!(folder.read("out.png"), b"precious");
    folder.refuses("convert a.png -o out.gif", "extension");
}
