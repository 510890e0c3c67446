//! What the suite knows about a kernel, whatever its format.

use anyhow::{Result, ensure};
use blit_pixels::PixelFormat::{
    self, Argb8888, Argb8888Premul, Index8, Rgb555, Rgb565, Rgb565Be, Rgb888, Xrgb8888,
};

use crate::prelude::*;
use crate::reference::Formula;
use crate::reference::ideal::Ideal;

/// The amounts that a kernel takes, as levels from `min` to `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Amount {
    pub min: u32,
    pub max: u32,
    /// The level that benchmarks use. It takes no shortcut.
    pub timed: u32,
    /// Whether the amount is the level over `max`, and may be anything between.
    pub is_fraction: bool,
}

impl Amount {
    pub const fn levels(max: u32, timed: u32) -> Self {
        Self { min: 0, max, timed, is_fraction: false }
    }

    pub const fn only(level: u32) -> Self {
        Self { min: level, ..Self::levels(level, level) }
    }

    pub fn exists(self) -> bool {
        self.max > 0
    }

    pub fn at(self, level: u32) -> f32 {
        if self.is_fraction { level as f32 / self.max as f32 } else { level as f32 }
    }

    pub fn range(self) -> String {
        match self {
            Self { is_fraction: true, .. } => "0.0 to 1.0".into(),
            Self { max: 0, .. } => "none".into(),
            Self { min, max, .. } => format!("{min} to {max}"),
        }
    }
}

/// What another library would call a kernel's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// A blend of two frames at an alpha from 0 to 255.
    Blend,
    /// A blend of two frames at one half.
    Half,
    /// A fade that leaves so many 255ths.
    Dim,
    /// A fade that leaves so many 256ths.
    Scale,
    /// A fade that takes the same amount from every channel.
    StepDown,
    StepUp,
    Fill,
    /// A fill of every bit.
    SetPixels,
    Mask,
    Over,
    OverPremultiplied,
    Add,
    Subtract,
    Multiply,
    Screen,
    Darken,
    Lighten,
    Difference,
    Modulate,
    Copy,
    Convert,
    MergeAlpha,
    Rotate,
    Zoom,
    Scroll,
    /// A fade of a palette's entries, not of pixels.
    PaletteFade,
    /// Something that no other library does.
    Own,
}

impl Operation {
    /// Whether it is a blend mode, which draws any source by its alpha.
    pub fn is_mode(self) -> bool {
        use Operation::*;
        matches!(self, Over | Add | Subtract | Multiply | Screen | Darken | Lighten | Difference)
    }
}

/// A kernel's place in the answer: which blend and which fade to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    ExactBlend,
    /// An approximation with a choice of alphas.
    OtherBlend,
    HalfBlend,
    ExactFade,
    /// An approximation of the exact fade.
    ProportionalFade,
    OtherFade,
}

impl Role {
    pub fn is_fade(self) -> bool {
        matches!(self, Self::ExactFade | Self::ProportionalFade | Self::OtherFade)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    None,
    /// A frame in the destination's format.
    Same,
    Of(PixelFormat),
}

/// Which way a kernel's amount goes as a transition leaves its first picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ramp {
    Rising,
    Falling,
}

#[derive(Clone, Copy, Debug)]
pub struct KernelFacts {
    pub name: &'static str,
    pub summary: &'static str,
    pub amount: Amount,
    pub reference: &'static dyn Formula,
    /// The reference on a destination with alpha, if that is another.
    pub on_layer: Option<&'static dyn Formula>,
    /// The real-valued result, where there is one to measure against.
    pub ideal: Option<Ideal>,
    pub operation: Operation,
    pub role: Option<Role>,
    /// What its plain job reads beside the destination.
    pub source: Source,
    /// Whether it is one of the old tricks that the suite sets against the exact kernels.
    pub is_classic: bool,
    /// `None` if it cannot make a transition.
    pub ramp: Option<Ramp>,
    /// The table of pixel values to check and time it with, if it reads one.
    pub clut: &'static [u16],
    /// The size to time it at, if it does not work on frames.
    pub own_size: Option<(u32, u32)>,
    pub uses_colour: bool,
    /// Whether it reads the key even with no `keyed` variant.
    pub uses_key: bool,
    pub ignores_destination: bool,
    /// Whether the result depends on the pixel's position.
    pub is_positional: bool,
    /// Whether each amount takes so long to set up that checks sample them.
    pub has_costly_amounts: bool,
    /// Whether its speed depends on how smooth the picture is.
    pub reads_large_table: bool,
    /// The formats that a run with no filter times.
    pub default_formats: &'static [PixelFormat],
}

impl KernelFacts {
    pub const fn new(name: &'static str, reference: &'static dyn Formula, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            amount: Amount::levels(0, 0),
            reference,
            on_layer: None,
            ideal: None,
            operation: Operation::Own,
            role: None,
            source: Source::Same,
            is_classic: false,
            ramp: None,
            clut: &[],
            own_size: None,
            uses_colour: false,
            uses_key: false,
            ignores_destination: false,
            is_positional: false,
            has_costly_amounts: false,
            reads_large_table: false,
            default_formats: &[Rgb565, Xrgb8888, Argb8888, Argb8888Premul, Index8],
        }
    }

    /// Times it by default on the four core formats.
    pub const fn on_core_formats(self) -> Self {
        Self { default_formats: &[Rgb565, Rgb555, Rgb888, Xrgb8888], ..self }
    }

    /// Times it by default on the core formats and `rgb565be`.
    pub const fn on_panel_formats(self) -> Self {
        Self { default_formats: &[Rgb565, Rgb555, Rgb565Be, Rgb888, Xrgb8888], ..self }
    }

    pub const fn levels(self, max: u32, timed: u32) -> Self {
        Self { amount: Amount::levels(max, timed), ..self }
    }

    pub const fn on_layer(self, reference: &'static dyn Formula) -> Self {
        Self { on_layer: Some(reference), ..self }
    }

    pub const fn ideal(self, ideal: Ideal) -> Self {
        Self { ideal: Some(ideal), ..self }
    }

    pub const fn operation(self, operation: Operation) -> Self {
        Self { operation, ..self }
    }

    pub const fn role(self, role: Role) -> Self {
        Self { role: Some(role), ..self }
    }

    pub const fn source(self, source: Source) -> Self {
        Self { source, ..self }
    }

    pub const fn classic(self) -> Self {
        Self { is_classic: true, ..self }
    }

    pub const fn ramp(self, ramp: Ramp) -> Self {
        Self { ramp: Some(ramp), ..self }
    }

    /// The levels that checks and digests cover.
    pub fn checked_levels(&self) -> Vec<u32> {
        let Amount { min, max, timed, .. } = self.amount;
        if self.has_costly_amounts { vec![min, timed, max] } else { (min..=max).collect() }
    }

    /// Accepts an amount that a user gave.
    pub fn accept_amount(&self, amount: f32) -> Result<f32> {
        let (name, levels) = (self.name, self.amount);
        ensure!(levels.exists(), "{name} takes no amount");
        let in_range = (levels.at(levels.min)..=levels.at(levels.max)).contains(&amount);
        let kind = if levels.is_fraction { "number" } else { "whole number" };
        ensure!(
            in_range && (levels.is_fraction || amount == libm::truncf(amount)),
            "the amount of {name} must be a {kind} from {}, not {amount}",
            levels.range()
        );
        Ok(amount)
    }
}
