//! What a command may lose only when it is asked to.

use std::path::Path;

use anyhow::{Result, ensure};
use blit_measure::{Params, PixelFormat};
use clap::Args;

use super::{Loaded, RawShape, palette};

#[derive(Args, Clone, Copy)]
pub struct Losses {
    /// Let alpha be lost where the format or the file cannot hold it. The colours of clear pixels then show
    #[arg(long)]
    pub drop_alpha: bool,
    /// Take the first frame of an animated input
    #[arg(long)]
    first_frame: bool,
}

impl Losses {
    pub fn read(self, path: &Path, raw: RawShape) -> Result<Loaded> {
        let loaded = super::read(path, raw)?;
        ensure!(
            loaded.frames == 1 || self.first_frame,
            "{} is an animation of {} frames, and only one can be read. Give --first-frame to take the first",
            path.display(),
            loaded.frames
        );
        Ok(loaded)
    }

    /// Refuses to bring a file that has transparency into a format that would drop it.
    pub fn check_alpha_is_kept(
        self,
        input: &Loaded,
        path: &Path,
        format: PixelFormat,
        params: &Params,
    ) -> Result<()> {
        let is_indexed = |format: PixelFormat| format == PixelFormat::Index8;
        let has_transparency =
            input.has_transparency() || is_indexed(input.format) && palette::has_transparency(params);
        let holds_alpha = format.has_alpha() || is_indexed(format) && palette::has_transparency(params);
        if has_transparency && !holds_alpha {
            self.allow_dropping_alpha(&format!(
                "{} has transparency, which {format} cannot hold",
                path.display()
            ))?;
        }
        Ok(())
    }

    pub fn allow_dropping_alpha(self, why: &str) -> Result<()> {
        ensure!(
            self.drop_alpha,
            "{why}. Flatten it with `convert --background C`, or give --drop-alpha to show its hidden colours"
        );
        Ok(())
    }
}
