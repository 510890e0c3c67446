//! A shared library's functions as one more backend. `include/blitbench.h` has the contract.

mod routes;

use std::ffi::{CStr, c_char};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use blit_harness::{Custom, Suite};
use blit_host::names;
use blit_host::watch::{self, CrashReport, Running};
use blit_measure::c_kernel::{self, CKernel, PREFIX, function_name};
use blit_measure::records::C_LIBRARY;
use blit_measure::{Case, LoadedAs, Origin, Rival};
use object::Object;

use routes::FindRoutes;

/// The exports that are no kernel.
const PEER_VERSION: &str = "blitbench_peer_version";
const ROUTES: &str = "blitbench_routes";
const RENAME: &str = "a plug-in is named after its file, so rename that";

pub struct Plugin {
    pub name: String,
    /// The version of the project that it wraps, if it is a peer.
    pub peer_version: Option<String>,
    functions: Vec<(String, CKernel)>,
    find_routes: Option<FindRoutes>,
    loaded_as: LoadedAs,
}

pub fn is_library(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split('.').skip(1).any(|extension| ["so", "dylib", "dll"].contains(&extension))
}

/// `libmine.so` is `mine`.
pub fn backend_name(path: &Path) -> String {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = file.split('.').next().unwrap_or_default();
    stem.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(stem).into()
}

fn exports(path: &Path) -> Result<Vec<String>> {
    let bytes = std::fs::read(path)?;
    let exports =
        object::File::parse(&*bytes).and_then(|file| file.exports()).context("it is not a shared library")?;
    // Mach-O puts an underscore first.
    let names = exports
        .iter()
        .map(|export| String::from_utf8_lossy(export.name()).trim_start_matches('_').to_owned());
    let mut names: Vec<String> = names.filter(|name| name.starts_with(PREFIX)).collect();
    names.sort();
    Ok(names)
}

impl Plugin {
    pub fn load(path: &Path) -> Result<Self> {
        let load = || -> Result<Self> {
            let names = exports(path)?;
            watch::divert_standard_output()?;
            let option = format!("--plugin '{}'", path.display().to_string().replace('\'', r"'\''"));
            let replay = format!("blitbench list {option}");
            let _running =
                Running::new(&CrashReport::new(&backend_name(path), "while it was loaded", &replay, true));
            // SAFETY: the user asked to run this library's code. It is never unloaded.
            let library = Box::leak(Box::new(unsafe { libloading::Library::new(path.canonicalize()?) }?));
            let mut plugin = Self {
                name: backend_name(path),
                peer_version: None,
                functions: Vec::new(),
                find_routes: None,
                loaded_as: LoadedAs { name: backend_name(path), options: option },
            };
            for name in names {
                // SAFETY: the header gives each name its signature.
                unsafe {
                    if name == PEER_VERSION {
                        let version = library.get::<unsafe extern "C" fn() -> *const c_char>(&name)?();
                        plugin.peer_version =
                            (!version.is_null()).then(|| CStr::from_ptr(version).to_string_lossy().into());
                    } else if name == ROUTES {
                        plugin.find_routes = Some(*library.get::<FindRoutes>(&name)?);
                    } else {
                        plugin.functions.push((name.clone(), *library.get::<CKernel>(&name)?));
                    }
                }
            }
            ensure!(
                plugin.functions.is_empty() || plugin.find_routes.is_none(),
                "it exports {ROUTES} beside functions for single jobs, and may have only one of the two"
            );
            ensure!(
                !plugin.functions.is_empty() || plugin.find_routes.is_some(),
                "it exports no function named {PREFIX}KERNEL_FORMAT, such as {PREFIX}lerp_rgb565. In C++, declare it extern \"C\""
            );
            Ok(plugin)
        };
        load().with_context(|| format!("cannot load the plug-in {}", path.display()))
    }

    pub fn join(&self, mut suite: Suite, tolerance: Option<u32>) -> Result<Suite> {
        let within = tolerance.map(|steps| format!(" --within {steps}")).unwrap_or_default();
        let loaded_as =
            LoadedAs { options: self.loaded_as.options.clone() + &within, ..self.loaded_as.clone() };
        if let Some(find) = self.find_routes {
            return suite.join(self.rival(find, tolerance, loaded_as)).context(RENAME);
        }
        let known: Vec<String> = suite.jobs().iter().map(function_name).collect();
        for &(ref name, function) in &self.functions {
            let place = known.iter().position(|known| known == name).with_context(|| {
                let nearest = names::nearest(name, known.iter().map(String::as_str));
                let hint = nearest.map(|near| format!(" Did you mean {near}?")).unwrap_or_default();
                format!("the plug-in {} exports {name}, which names no kernel and format.{hint}", self.name)
            })?;
            let job = &suite.jobs()[place];
            // SAFETY: the user asked for the function to be tested.
            let case = unsafe { c_kernel::case(job, &self.name, function) };
            let case = Case { tolerance, plugin: Some(loaded_as.clone()), ..case };
            let custom =
                Custom::from_case(job.kernel.name, job.format.name(), case).variant(&job.variant.to_string());
            suite = suite.register(custom).context(RENAME)?;
        }
        Ok(suite)
    }

    fn rival(&self, find: FindRoutes, tolerance: Option<u32>, loaded_as: LoadedAs) -> Rival {
        let (origin, tolerance) = match self.peer_version {
            Some(_) => (Origin::Peer, tolerance),
            // `blit_draw` keeps spare bits that a named kernel may blend.
            None if self.name == C_LIBRARY => (Origin::Library, Some(0)),
            None => (Origin::Custom, tolerance),
        };
        let name = self.name.clone();
        Rival::new(&self.name, move |job, _| {
            // SAFETY: the user asked for the plug-in to be tested.
            let routes = unsafe { routes::routes_for(job, find) }?;
            let first = routes.first().ok_or("it gave neither a route nor a reason")?.clone();
            Ok(Case {
                routes,
                tolerance,
                in_place_only: true,
                needs_aligned_pixels: true,
                needs_aligned_rows: origin == Origin::Peer,
                plugin: Some(loaded_as.clone()),
                ..Case::new(&name, origin, first)
            })
        })
    }
}
