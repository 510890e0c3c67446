//! libyuv's rotations and zooms. Its functions for video planes are often faster than those that are named for the job.

use std::ffi::c_int;

use anyhow::{Result, ensure};
use blit_measure::{Job, Route};

use crate::library::Library;
use crate::moves::{self, Area};

type Plane = unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, c_int, c_int);
type Rotate = unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, c_int, c_int, c_int) -> c_int;
type SplitRotate =
    unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, *mut u8, c_int, c_int, c_int, c_int) -> c_int;
type Scale = unsafe extern "C" fn(*const u8, c_int, c_int, c_int, *mut u8, c_int, c_int, c_int, c_int);
type Merge = unsafe extern "C" fn(*const u8, c_int, *const u8, c_int, *mut u8, c_int, c_int, c_int);
type Merge16 = unsafe extern "C" fn(*const u8, c_int, *const u8, c_int, *mut u8, c_int, c_int, c_int, c_int);
#[rustfmt::skip]
type MergeFour = unsafe extern "C" fn(
    *const u8, c_int, *const u8, c_int, *const u8, c_int, *const u8, c_int, *mut u8, c_int, c_int, c_int, c_int,
);

/// Its filter that takes the nearest pixel.
const NEAREST: c_int = 0;

/// The functions for 16 bits count a pitch in pixels.
fn in_units(area: Area, job_bytes: usize) -> Area {
    Area { pitch: if job_bytes == 2 { area.pitch / 2 } else { area.pitch }, ..area }
}

fn succeeded(status: c_int) -> Result<()> {
    ensure!(status == 0, "libyuv refused the call");
    Ok(())
}

/// The first is the plain one. A function that this version lacks gives no route.
pub(crate) fn routes(library: &Library, job: &Job) -> Vec<Route> {
    // SAFETY: each name goes with its signature in libyuv's headers, and `moves::route` gives validated areas.
    let routes = unsafe { if job.degrees() == 0 { zooms(library, job) } else { rotations(library, job) } };
    let marked = |(index, route): (usize, Result<Route>)| Some(route.ok()?.plain_if(index == 0));
    routes.into_iter().enumerate().filter_map(marked).collect()
}

/// # Safety
/// The library must be libyuv.
unsafe fn rotations(library: &Library, job: &Job) -> Vec<Result<Route>> {
    let (bytes, degrees) = (job.format.bytes(), job.degrees() as c_int);
    let [rotate, mirror] =
        if bytes == 2 { ["RotatePlane_16", "MirrorUVPlane"] } else { ["ARGBRotate", "ARGBMirror"] };
    // SAFETY: the caller's promise. The two planes of bytes together are as large as the output.
    unsafe {
        let mut routes = vec![library.function::<Rotate>(rotate).map(|run| {
            moves::route(job, rotate, move |from, to, _| {
                let [from, to] = [from, to].map(|area| in_units(area, bytes));
                succeeded(run(from.start, from.pitch, to.start, to.pitch, from.width, from.height, degrees))
            })
        })];
        if degrees == 180 {
            // A negative height turns the picture upside down.
            routes.push(library.function::<Plane>(mirror).map(|run| {
                moves::route(job, mirror, move |from, to, _| {
                    run(from.start, from.pitch, to.start, to.pitch, from.width, -from.height);
                    Ok(())
                })
            }));
        } else if bytes == 2 {
            let merge = library.function::<Merge>("MergeUVPlane");
            routes.push(library.function::<SplitRotate>("SplitRotateUV").and_then(|split| {
                let merge = merge?;
                Ok(moves::route(job, "SplitRotateUV, MergeUVPlane", move |from, to, low| {
                    let (high, pitch) = (low.add((to.width * to.height) as usize), to.width);
                    succeeded(split(
                        from.start,
                        from.pitch,
                        low,
                        pitch,
                        high,
                        pitch,
                        from.width,
                        from.height,
                        degrees,
                    ))?;
                    merge(low, pitch, high, pitch, to.start, to.pitch, to.width, to.height);
                    Ok(())
                }))
            }));
        }
        routes
    }
}

/// Two routes from a function that only widens rows. One copies its rows to those below, and one calls it for each.
///
/// # Safety
/// The library must be libyuv.
unsafe fn by_rows(
    library: &Library,
    job: &Job,
    [then_copy, for_each_row]: [&'static str; 2],
    widen: Result<impl Fn(Area, Area, *mut u8) + Copy + Send + Sync + 'static>,
) -> Vec<Result<Route>> {
    let Ok(widen) = widen else { return Vec::new() };
    let (zoom, bytes) = (job.zoom() as c_int, job.format.bytes() as c_int);
    let rows = move |to: Area, first: c_int| Area {
        start: to.start.wrapping_add((first * to.pitch) as usize),
        pitch: zoom * to.pitch,
        height: to.height / zoom,
        ..to
    };
    // SAFETY: the caller's promise, and both sets of rows lie in the output.
    let copying = unsafe {
        library.function::<Plane>("CopyPlane").map(|copy| {
            moves::route(job, then_copy, move |from, to, scratch| {
                let first = rows(to, 0);
                widen(from, first, scratch);
                for other in (1..zoom).map(|row| rows(to, row)) {
                    copy(first.start, first.pitch, other.start, other.pitch, bytes * to.width, from.height);
                }
                Ok(())
            })
        })
    };
    let repeating = moves::route(job, for_each_row, move |from, to, scratch| {
        (0..zoom).for_each(|row| widen(from, rows(to, row), scratch));
        Ok(())
    });
    vec![copying, Ok(repeating)]
}

/// # Safety
/// The library must be libyuv.
unsafe fn zooms(library: &Library, job: &Job) -> Vec<Result<Route>> {
    let (bytes, zoom) = (job.format.bytes(), job.zoom());
    let name = if bytes == 2 { "ScalePlane_16" } else { "ARGBScale" };
    // SAFETY: the caller's promise. A source that is doubled across is smaller than the output.
    unsafe {
        let scaler = |name: &str, bytes: usize| {
            library.function::<Scale>(name).map(move |run| {
                move |from: Area, to: Area, _: *mut u8| {
                    let [from, to] = [from, to].map(|area| in_units(area, bytes));
                    run(
                        from.start,
                        from.pitch,
                        from.width,
                        from.height,
                        to.start,
                        to.pitch,
                        to.width,
                        to.height,
                        NEAREST,
                    );
                }
            })
        };
        let merger = || {
            library.function::<Merge16>("MergeUVPlane_16").map(|run| {
                move |from: Area, to: Area, _: *mut u8| {
                    let (src, pitch) = (from.start, from.pitch / 2);
                    run(src, pitch, src, pitch, to.start, to.pitch / 2, from.width, from.height, 16);
                }
            })
        };
        let mut routes = vec![scaler(name, bytes).map(|scale| {
            moves::route(job, name, move |from, to, scratch| {
                scale(from, to, scratch);
                Ok(())
            })
        })];
        routes.extend(by_rows(
            library,
            job,
            ["scale across, CopyPlane", "scale across for each row"],
            scaler(name, bytes),
        ));
        match (bytes, zoom) {
            (2, 2) => {
                routes.extend(by_rows(
                    library,
                    job,
                    ["MergeUVPlane_16, CopyPlane", "MergeUVPlane_16 twice"],
                    merger(),
                ));
            }
            (2, 4) => {
                let widen = library.function::<MergeFour>("MergeAR64Plane").map(|run| {
                    move |from: Area, to: Area, _: *mut u8| {
                        let (src, pitch, Area { width, height, .. }) = (from.start, from.pitch / 2, from);
                        run(
                            src,
                            pitch,
                            src,
                            pitch,
                            src,
                            pitch,
                            src,
                            pitch,
                            to.start,
                            to.pitch / 2,
                            width,
                            height,
                            16,
                        );
                    }
                });
                routes.extend(by_rows(
                    library,
                    job,
                    ["MergeAR64Plane, CopyPlane", "MergeAR64Plane for each row"],
                    widen,
                ));
            }
            // Only a factor of 2 has vector code.
            (4, 4) => {
                let widen = scaler(name, bytes).map(|scale| {
                    move |from: Area, to: Area, start: *mut u8| {
                        let doubled = Area { start, pitch: 8 * from.width, width: 2 * from.width, ..from };
                        scale(from, doubled, start);
                        scale(doubled, to, start);
                    }
                });
                routes.extend(by_rows(
                    library,
                    job,
                    ["ARGBScale by 2 twice, CopyPlane", "ARGBScale by 2 twice for each row"],
                    widen,
                ));
            }
            _ => {}
        }
        routes
    }
}
