//! The names of jobs and cases.

use core::fmt;

use blit_pixels::PixelFormat;

/// The backend name of the path that users get when they name none.
pub const DEFAULT_BACKEND: &str = "default";

/// `kernel/format/backend/variant`. A job's id has no backend, and a plain job's has no variant.
#[derive(Clone, Copy, Debug)]
pub struct Id<'a> {
    pub kernel: &'a str,
    pub format: &'a str,
    pub backend: &'a str,
    pub variant: &'a str,
}

impl<'a> Id<'a> {
    pub fn on(self, backend: &'a str) -> Self {
        Self { backend, ..self }
    }
}

impl fmt::Display for Id<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.kernel, self.format)?;
        let mut rest = [self.backend, self.variant].into_iter().filter(|segment| !segment.is_empty());
        rest.try_for_each(|segment| write!(f, "/{segment}"))
    }
}

/// How a job differs from its kernel's plain one. It prints as the last segment of an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub is_keyed: bool,
    pub is_prepared: bool,
    pub is_mirrored: bool,
    pub is_modulated: bool,
    pub is_recoloured: bool,
    /// The destination has alpha.
    pub is_layered: bool,
    /// A source with a plane of alpha. The job's source has 32 bits with alpha, and is split in the set-up.
    pub is_masked: bool,
    /// The depth of packed coverage. The job's source is `a8`, whose top bits are packed in the set-up.
    pub packed_bits: Option<u32>,
    pub has_opacity: bool,
    pub has_small_tables: bool,
    /// A `Paint` does what a named kernel also does.
    pub is_painted: bool,
    /// The angle of `rotate` or the factor of `zoom`, where that is not the usual one.
    pub by: Option<u32>,
    /// A rotation is also zoomed by 2.
    pub is_zoomed: bool,
    /// The angle and the zoom of a trace's blit that no listed job does.
    pub moves: (u32, u32),
    /// The source of a paint is one colour.
    pub is_solid: bool,
    /// The source's format, where the kernel takes several.
    pub from: Option<PixelFormat>,
    pub is_dithered: bool,
}

impl Variant {
    pub const PLAIN: Self = Self {
        is_keyed: false,
        is_prepared: false,
        is_mirrored: false,
        is_modulated: false,
        is_recoloured: false,
        is_layered: false,
        is_masked: false,
        packed_bits: None,
        has_opacity: false,
        has_small_tables: false,
        is_painted: false,
        by: None,
        is_zoomed: false,
        moves: (0, 1),
        is_solid: false,
        from: None,
        is_dithered: false,
    };
    pub const KEYED: Self = Self { is_keyed: true, ..Self::PLAIN };
    pub const PREPARED: Self = Self { is_prepared: true, ..Self::PLAIN };
    pub const KEYED_PREPARED: Self = Self { is_prepared: true, ..Self::KEYED };
    pub const MIRRORED: Self = Self { is_mirrored: true, ..Self::PLAIN };
    pub const LAYERED: Self = Self { is_layered: true, ..Self::PLAIN };
    pub const MASKED: Self = Self { is_masked: true, ..Self::PLAIN };
    pub const OPACITY: Self = Self { has_opacity: true, ..Self::PLAIN };
    pub const SMALL_TABLES: Self = Self { has_small_tables: true, ..Self::PLAIN };

    pub const fn from(self, source: PixelFormat) -> Self {
        Self { from: Some(source), ..self }
    }

    pub fn is_plain(self) -> bool {
        self == Self::PLAIN
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let by = self.by.map(|by| alloc::format!("by-{by}"));
        let (turned, zoomed) =
            (alloc::format!("rotated-{}", self.moves.0), alloc::format!("zoomed-{}", self.moves.1));
        let words = [
            (by.is_some(), by.as_deref().unwrap_or_default()),
            (self.is_zoomed, "zoomed"),
            (self.moves.0 != 0, &turned),
            (self.moves.1 != 1, &zoomed),
            (self.is_solid, "solid"),
            (self.is_painted, "painted"),
            (self.is_keyed, "keyed"),
            (self.is_prepared, "prepared"),
            (self.is_mirrored, "mirrored"),
            (self.is_modulated, "modulated"),
            (self.is_recoloured, "recoloured"),
            (self.is_layered, "layered"),
            (self.is_masked, "masked"),
            (self.packed_bits == Some(1), "1-bit"),
            (self.packed_bits == Some(2), "2-bit"),
            (self.packed_bits == Some(4), "4-bit"),
            (self.has_opacity, "opacity"),
            (self.has_small_tables, "small-tables"),
            (self.from.is_some(), "from"),
            (self.from.is_some(), self.from.map_or("", PixelFormat::name)),
            (self.is_dithered, "dither"),
        ];
        let mut separator = "";
        for (_, word) in words.into_iter().filter(|(applies, _)| *applies) {
            write!(f, "{separator}{word}")?;
            separator = "-";
        }
        Ok(())
    }
}
