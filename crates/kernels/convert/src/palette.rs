use core::marker::PhantomData;

use blit_lanes::Backend;
use blit_lanes::op::alpha::premultiplied_pixel;
use blit_lanes::prelude::*;
use blit_lanes::rows::Rows;

/// From 1 to 256 colours, as [`Xrgb8888`] values. An index past the last colour shows black.
///
/// The colours are opaque unless [`with_alphas`](Self::with_alphas) says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Little-endian, so that the entries are a row of pixels.
    entries: [[u8; 4]; 256],
    alphas: [u8; 256],
    count: u32,
}

impl Palette {
    /// A palette of these colours.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for none, or more than 256.
    pub fn new(colours: &[u32]) -> Result<Self, Error> {
        if !(1..=256).contains(&colours.len()) {
            return Err(Error::OutOfRange {
                what: "a palette's size",
                value: colours.len() as f32,
                min: 1,
                max: 256,
            });
        }
        let entries =
            core::array::from_fn(|index| colours.get(index).map_or([0; 4], |colour| colour.to_le_bytes()));
        Ok(Self { entries, alphas: [255; 256], count: colours.len() as u32 })
    }

    /// Gives the first entries these straight alphas, as a PNG file's `tRNS` chunk does.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for more alphas than colours.
    pub fn with_alphas(mut self, alphas: &[u8]) -> Result<Self, Error> {
        Error::check_at_most(
            "the number of alphas",
            alphas.len().try_into().unwrap_or(u32::MAX),
            self.count,
        )?;
        self.alphas[..alphas.len()].copy_from_slice(alphas);
        Ok(self)
    }

    /// The alpha at an index.
    #[inline]
    pub fn alpha(&self, index: u8) -> u8 {
        self.alphas[usize::from(index)]
    }

    /// The colour at an index.
    #[inline]
    pub fn colour(&self, index: u8) -> u32 {
        u32::from_le_bytes(self.entries[usize::from(index)])
    }

    /// The colours in order.
    pub fn colours(&self) -> impl Iterator<Item = u32> {
        self.entries[..self.count as usize].iter().map(|&entry| u32::from_le_bytes(entry))
    }

    /// The index of the colour at the least squared RGB distance, and the lowest on a tie.
    pub fn nearest(&self, colour: u32) -> u8 {
        let wanted = FourBytes::unpack(colour);
        let distance = |entry: u32| -> u32 {
            FourBytes::unpack(entry).into_iter().zip(wanted).map(|(a, b)| a.abs_diff(b).pow(2)).sum()
        };
        self.colours().zip(0..).map(|(entry, index)| distance(entry) << 8 | index).min().unwrap_or(0) as u8
    }

    /// The palette with a fade applied to its colours: `palette.faded(Dim::new(128))` dims a whole
    /// indexed screen without touching a pixel.
    ///
    /// # Errors
    /// Those of the kernel, such as an amount out of range.
    pub fn faded(&self, kernel: impl Fade<Xrgb8888>) -> Result<Self, Error> {
        let mut faded = self.clone();
        let mut row = SurfaceMut::<Xrgb8888>::new(faded.entries.as_flattened_mut(), self.count, 1)?;
        kernel.run(Blit::new(&mut Rows::new(&mut row), Fastest))?;
        Ok(faded)
    }
}

/// Converts an [`Index8`] source to format `F`. The palette's alphas are dropped if `F` has no alpha.
///
/// With [`keyed`](Keyable::keyed) it draws a paletted sprite. The key is an index, since two entries may
/// share a colour.
#[derive(Clone, Copy, Debug)]
pub struct Expand<F> {
    pixels: [u32; 256],
    format: PhantomData<F>,
}

impl<F: DirectColour> Expand<F> {
    /// Converts the palette's colours to `F`, once for every use of this value.
    pub fn new(palette: &Palette) -> Self {
        let spare = if F::Packing::BYTES == 4 { F::Packing::TOP } else { 0 };
        let alpha_bits = const { F::ID.masks().alpha };
        let pixels = core::array::from_fn(|index| {
            let ([blue, green, red, _], alpha) = (palette.entries[index], u32::from(palette.alphas[index]));
            let opaque = F::rgb(red, green, blue);
            if !F::ID.has_alpha() {
                return opaque | spare;
            }
            let shift = alpha_bits.trailing_zeros();
            let straight = opaque & !alpha_bits | div255(alpha * (alpha_bits >> shift) + 127) << shift;
            if F::ID.is_premultiplied() { premultiplied_pixel(straight) } else { straight }
        });
        Self { pixels, format: PhantomData }
    }

    #[doc(hidden)]
    pub fn entries(&self) -> &[u32; 256] {
        &self.pixels
    }

    /// As [`Blend::run`], from a table of pixel values.
    #[doc(hidden)]
    #[inline]
    pub fn run_with(entries: &[u32; 256], blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        expand::<F::Packing, _>(entries, blit)
    }
}

impl<F: DirectColour> Kernel for Expand<F> {}
impl<F: DirectColour> Keyable for Expand<F> {}

impl<F: DirectColour> Blend<Index8, F> for Expand<F> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        expand::<F::Packing, _>(&self.pixels, blit)
    }
}

#[inline(always)]
fn expand<P: Packing, K: Key>(pixels: &[u32; 256], blit: Blit<'_, impl Dispatch, K>) -> Result<(), Error> {
    let has_vectors = blit.chosen().unwrap_or_else(Backend::best).vector_bytes() > 0;
    if !K::PRESENT && !K::KEEPS_SPARE_BITS && !has_vectors {
        return blit.run_per_pixel(ReadEntry::<P>(pixels, PhantomData));
    }
    let clear = blit.key().unwrap_or(0);
    if const { P::BYTES == 2 } {
        blit.run(ReadCopy::<P, K, 2> { pixels: *pixels, clear, types: PhantomData })
    } else if const { P::BYTES == 3 } {
        blit.run(ReadCopy::<P, K, 3> { pixels: *pixels, clear, types: PhantomData })
    } else {
        blit.run(ReadCopy::<P, K, 4> { pixels: *pixels, clear, types: PhantomData })
    }
}

/// Through a reference the compiler makes plain loads. From a copy it would make slower gathers.
#[derive(Clone, Copy)]
struct ReadEntry<'a, P>(&'a [u32; 256], PhantomData<P>);

impl<P: Packing> PixelOp for ReadEntry<'_, P> {
    type Src = OneByte;
    type Dst = P;
    const READS_DST: bool = false;

    #[inline(always)]
    fn pixel(&self, index: u32, _: u32, _: Phase) -> u32 {
        self.0[usize::from(index as u8)]
    }
}

#[derive(Clone, Copy)]
struct ReadCopy<P, K, const BYTES: usize> {
    /// A copy cannot alias the output, so a loop may keep it in registers.
    pixels: [u32; 256],
    clear: u32,
    types: PhantomData<(P, K)>,
}

impl<P, K, const BYTES: usize> ReadCopy<P, K, BYTES> {
    /// The low `WIDTH` bytes of each index's entry.
    #[inline(always)]
    fn entries<const WIDTH: usize>(&self, indices: &[usize]) -> [[u8; WIDTH]; 32] {
        let mut entries = [[0; WIDTH]; 32];
        for place in 0..indices.len() {
            entries[place].copy_from_slice(&self.pixels[indices[place]].to_le_bytes()[..WIDTH]);
        }
        entries
    }
}

impl<P: Packing, K: Key, const BYTES: usize> PixelOp for ReadCopy<P, K, BYTES> {
    type Src = OneByte;
    type Dst = P;
    const READS_DST: bool = K::PRESENT;

    #[inline(always)]
    fn pixel(&self, index: u32, d: u32, _: Phase) -> u32 {
        core::hint::select_unpredictable(
            K::PRESENT && index == self.clear,
            d,
            self.pixels[usize::from(index as u8)],
        )
    }
}

impl<P: Packing, K: Key> VectorOp for ReadCopy<P, K, 2> {
    type SrcShape = Indices<Split>;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, (words, indices): (V, [usize; 32]), d: V, _: Phase) -> V {
        let entries = match words.look_up_split(&self.pixels) {
            Some([low, _]) => low,
            None => V::load(d.token(), self.entries::<2>(&indices[..V::BYTES / 2]).as_flattened()),
        };
        if K::PRESENT { words.select_equal(d.splat(self.clear), d, entries) } else { entries }
    }
}

impl<P: Packing, K: Key> VectorOp for ReadCopy<P, K, 3> {
    type SrcShape = Indices<Grouped<FourBytes>>;
    type DstShape = Grouped<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, (words, indices): (V, [usize; 32]), d: V::Quads, _: Phase) -> V::Quads {
        let (token, indices) = (words.token(), &indices[..V::Quads::PIXELS]);
        let entries = V::Quads::load(token, self.entries::<4>(indices).as_flattened(), 4);
        if !K::PRESENT {
            return entries;
        }
        let mut as_colours = [[0; 4]; 32];
        for place in 0..indices.len() {
            as_colours[place][0] = indices[place] as u8;
        }
        V::Quads::load(token, as_colours.as_flattened(), 4).select_colour(self.clear, d, entries)
    }
}

impl<P: Packing, K: Key> VectorOp for ReadCopy<P, K, 4> {
    type SrcShape = Indices<Split>;
    type DstShape = Split<FourBytes>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, (words, indices): (V, [usize; 32]), d: [V; 2], _: Phase) -> [V; 2] {
        let [low, high] = match words.look_up_split(&self.pixels) {
            Some(entries) => entries,
            None => Self::DstShape::load(
                words.token(),
                self.entries::<4>(&indices[..V::BYTES / 2]).as_flattened(),
            ),
        };
        if !K::PRESENT {
            return [low, high];
        }
        let (words, clear) = (Self::DstShape::in_its_order(words), low.splat(self.clear));
        [words.select_equal(clear, d[0], low), words.select_equal(clear, d[1], high)]
    }
}
