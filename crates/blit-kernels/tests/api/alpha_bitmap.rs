use blit_kernels::{Argb8888, Error, Surface, alpha_bitmap};
use rand::RngExt;

use crate::support::{generator, pixels_of};

fn file(header: [i32; 3], pixel_bytes: usize) -> Vec<u8> {
    header
        .into_iter()
        .flat_map(i32::to_le_bytes)
        .chain((1..).map(|count: u32| count as u8).take(pixel_bytes))
        .collect()
}

#[test]
fn the_stored_form_is_fixed() {
    let stored = [2, 0, 0, 0, 1, 0, 0, 0, 7, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8];
    let picture = alpha_bitmap::read(&stored).unwrap();
    assert_eq!(pixels_of(&picture), [0x0403_0201, 0x0807_0605]);
    let mut written = [0; 20];
    assert_eq!(alpha_bitmap::write(&picture, &mut written), Ok(20));
    assert_eq!(written, stored);
    assert_eq!(
        alpha_bitmap::write(&picture, &mut [0; 19]),
        Err(Error::BufferTooShort { needed: 20, actual: 19 })
    );
}

#[test]
fn a_side_over_the_limit_is_refused_from_the_header() {
    assert_eq!(alpha_bitmap::read_size(&file([16_384, 1, 65_535], 0)), Ok((16_384, 1)));
    assert_eq!(
        alpha_bitmap::read_size(&file([1, 16_385, 65_539], 0)),
        Err(Error::TooLarge { size: (1, 16_385) })
    );
}

#[test]
fn padded_and_flipped_pictures_survive_a_round_trip() {
    for seed in 0..500 {
        let mut random = generator(seed);
        let (width, height) = (random.random_range(0..9), random.random_range(0..9));
        let (bytes, pitch): (Vec<u8>, _) =
            ((0..400).map(|_| random.random()).collect(), 4 * width as usize + random.random_range(0..7));
        let picture = Surface::<Argb8888>::with_pitch(&bytes, width, height, pitch).unwrap().flipped();
        let mut file = vec![0; alpha_bitmap::file_bytes((width, height)).unwrap()];
        alpha_bitmap::write(&picture, &mut file).unwrap();
        let read = alpha_bitmap::read(&file).unwrap();
        assert_eq!((read.size(), pixels_of(&read)), ((width, height), pixels_of(&picture)));
    }
}

#[test]
fn only_consistent_files_are_read() {
    let mut accepted = 0;
    for seed in 0..20_000 {
        let mut random = generator(seed);
        let [width, height] =
            [0; 2].map(|_| [i32::MIN, -1, 0, 1, 2, 5, 16_385, 65_536, i32::MAX][random.random_range(0..9)]);
        let needed = 4 * i128::from(width) * i128::from(height);
        let length = (needed + random.random_range(-2..2)) as i32;
        let mut bytes = file([width, height, length], random.random_range(0..120));
        bytes.truncate(if random.random_ratio(1, 10) { random.random_range(0..12) } else { usize::MAX });
        let is_sound = [width, height].iter().all(|side| (0..=16_384).contains(side))
            && [needed - 1, needed].contains(&length.into())
            && bytes.len() as i128 >= 12 + needed;
        assert_eq!(alpha_bitmap::read(&bytes).is_ok(), is_sound, "seed {seed}");
        accepted += u32::from(is_sound);
    }
    assert!(accepted > 500);
}
