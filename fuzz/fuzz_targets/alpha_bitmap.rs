//! Any bytes are an error, or a picture that writes back as it was read.
#![no_main]

use blit_kernels::alpha_bitmap::{HEADER_BYTES, file_bytes, read, write};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(picture) = read(file) else { return };
    let mut copy = vec![0; file_bytes(picture.size()).unwrap()];
    write(&picture, &mut copy).unwrap();
    assert_eq!(read(&copy).unwrap().size(), picture.size());
    assert_eq!(copy[HEADER_BYTES..], file[HEADER_BYTES..copy.len()]);
});
