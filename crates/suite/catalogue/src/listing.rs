//! How a job is listed.

use blit_measure::{Job, KernelFacts, PixelFormat, Source, Variant};

/// The formats on which a run with no filter times a common variant.
pub const MAIN_FORMATS: &[PixelFormat] = &[PixelFormat::Rgb565, PixelFormat::Xrgb8888];

/// A kernel's plain job on a format.
pub fn plain(kernel: KernelFacts, format: PixelFormat) -> Job {
    let source = match kernel.source {
        Source::None => None,
        Source::Same => Some(format),
        Source::Of(source) => Some(source),
    };
    Job::new(kernel, source, format)
}

/// A kernel's job from a source that its id names.
pub fn from(source: PixelFormat, kernel: KernelFacts, format: PixelFormat) -> Job {
    Job::new(kernel, Some(source), format).variant(Variant::PLAIN.from(source))
}

/// Adjustments to a job as it is listed.
pub trait Listing {
    fn variant(self, variant: Variant) -> Job;
    /// A run with no filter times it on these formats alone.
    fn common_on(self, formats: &[PixelFormat]) -> Job;
    /// A run with no filter times it on the main formats, on sprites too.
    fn with_sprites(self) -> Job;
}

impl Listing for Job {
    fn variant(self, variant: Variant) -> Job {
        Job { variant, is_default: false, ..self }
    }

    fn common_on(self, formats: &[PixelFormat]) -> Job {
        Job { is_default: formats.contains(&self.format), ..self }
    }

    fn with_sprites(self) -> Job {
        let is_main = MAIN_FORMATS.contains(&self.format);
        Job { has_sprites: is_main, is_default: self.is_default || is_main, ..self }
    }
}
