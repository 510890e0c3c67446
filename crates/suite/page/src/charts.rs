//! The three kinds of chart, as SVG. Each is as wide as a phone, and the page sets them in a grid.

use anyhow::Result;
use blit_harness::table::Cell;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const WIDTH: u32 = 380;
const PLOT_HEIGHT: u32 = 290;
const BAR_PITCH: u32 = 24;
const INK: RGBColor = RGBColor(28, 35, 48);
const FAINT_INK: RGBColor = RGBColor(96, 106, 122);
const GRID: RGBColor = RGBColor(229, 232, 238);
const OURS: RGBColor = RGBColor(31, 102, 220);
const OTHERS: RGBColor = RGBColor(166, 175, 190);
const FLOOR: RGBColor = RGBColor(214, 106, 20);
const SERIES: [RGBColor; 6] =
    [OURS, RGBColor(14, 140, 110), RGBColor(150, 70, 190), RGBColor(200, 50, 90), FAINT_INK, INK];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

fn text(colour: &'static RGBColor, horizontal: HPos) -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(colour).pos(Pos::new(horizontal, VPos::Center))
}

fn heading(area: &Area<'_>, title: &str) -> Result<()> {
    Ok(area.draw_text(title, &("sans-serif", 17, FontStyle::Bold).into_font().color(&INK), (10, 8))?)
}

fn svg(size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        area.fill(&WHITE)?;
        draw(&area)?;
        area.present()?;
    }
    Ok(svg)
}

fn number(value: f64) -> String {
    Cell::rounded(value).to_string()
}

/// Room on a logarithmic axis for all the values.
fn log_span(values: impl Iterator<Item = f64> + Clone) -> std::ops::Range<f64> {
    values.clone().fold(f64::MAX, f64::min) / 1.5..values.fold(f64::MIN_POSITIVE, f64::max) * 1.8
}

fn tick(value: &f64) -> String {
    format!("{}", (value * 1e4).round() / 1e4)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Winner,
    Other,
    Floor,
}

pub(crate) struct Bars {
    pub title: String,
    pub bars: Vec<(String, f64, Role)>,
}

impl Bars {
    fn height(&self) -> u32 {
        42 + BAR_PITCH * self.bars.len() as u32
    }

    fn draw(&self, area: &Area<'_>) -> Result<()> {
        heading(area, &self.title)?;
        let (longest, rows) =
            (self.bars.iter().map(|bar| bar.1).fold(f64::MIN_POSITIVE, f64::max), self.bars.len() as f64);
        let area = area.clone().shrink((0, 0), (WIDTH, self.height()));
        let mut chart = ChartBuilder::on(&area)
            .margin_top(32)
            .margin_bottom(10)
            .margin_left(86)
            .margin_right(56)
            .build_cartesian_2d(0.0..longest, 0.0..rows)?;
        for (row, (name, value, role)) in self.bars.iter().enumerate() {
            let middle = rows - row as f64 - 0.5;
            let (colour, ink) = match role {
                Role::Winner => (OURS, &INK),
                Role::Other => (OTHERS, &FAINT_INK),
                Role::Floor => (FLOOR, &FLOOR),
            };
            chart.draw_series([Rectangle::new(
                [(0.0, middle - 0.33), (value.max(longest / 200.0), middle + 0.33)],
                colour.filled(),
            )])?;
            let ((left, y), (right, _)) =
                (chart.backend_coord(&(0.0, middle)), chart.backend_coord(&(*value, middle)));
            let (corner_x, corner_y) = area.get_base_pixel();
            area.draw_text(name, &text(ink, HPos::Right), (left - corner_x - 8, y - corner_y))?;
            area.draw_text(&number(*value), &text(ink, HPos::Left), (right - corner_x + 7, y - corner_y))?;
        }
        Ok(())
    }

    pub fn svg(&self) -> Result<String> {
        svg((WIDTH, self.height()), |area| self.draw(area))
    }
}

/// Several bar charts in two columns, under one caption.
pub(crate) fn bar_panels(caption: &str, panels: &[Bars]) -> Result<String> {
    let heights: Vec<u32> =
        panels.chunks(2).map(|row| row.iter().map(Bars::height).max().unwrap_or(0)).collect();
    svg((2 * WIDTH, 36 + heights.iter().sum::<u32>()), |area| {
        area.draw_text(caption, &text(&FAINT_INK, HPos::Left), (10, 18))?;
        let mut top = 36;
        for (row, height) in panels.chunks(2).zip(&heights) {
            for (column, panel) in (0..).zip(row) {
                panel.draw(&area.clone().shrink((column * WIDTH, top), (WIDTH, *height)))?;
            }
            top += height;
        }
        Ok(())
    })
}

pub(crate) struct Point {
    pub name: String,
    pub microseconds: f64,
    pub error: f64,
    pub is_best: bool,
}

pub(crate) fn trade_offs(title: &str, points: &[Point]) -> Result<String> {
    svg((WIDTH, PLOT_HEIGHT), |area| {
        heading(area, title)?;
        let highest = points.iter().map(|point| point.error).fold(1.0, f64::max);
        let span = log_span(points.iter().map(|point| point.microseconds));
        let round_times = (-4..12).flat_map(|power| [1.0, 3.0].map(|digit| digit * 10_f64.powi(power)));
        let times = span
            .clone()
            .log_scale()
            .with_key_points(round_times.filter(|time| span.contains(time)).collect());
        let mut chart = plot(area).build_cartesian_2d(times, 0.0..highest * 1.15)?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc("µs per frame")
            .y_desc("largest error, in steps")
            .x_label_formatter(&tick)
            .y_label_formatter(&tick)
            .x_labels(5)
            .y_labels(5);
        mesh.light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .axis_style(OTHERS)
            .label_style(("sans-serif", 15, &FAINT_INK))
            .draw()?;
        let places: Vec<(i32, i32)> =
            points.iter().map(|point| chart.backend_coord(&(point.microseconds, point.error))).collect();
        // The middle and the half width of everything drawn so far.
        let mut taken: Vec<((i32, i32), i32)> = places.iter().map(|&place| (place, 4)).collect();
        for (point, &(x, y)) in points.iter().zip(&places) {
            // The rings keep a best point visible under a close neighbour.
            let dot = if point.is_best { OURS.filled() } else { FAINT_INK.stroke_width(1) };
            area.draw(&Circle::new((x, y), 5, dot))?;
            let half = 4 * point.name.chars().count() as i32 - 2;
            let choices = [
                (half + 10, 0),
                (0, -14),
                (0, 15),
                (-half - 10, 0),
                (half, -14),
                (half, 15),
                (0, 28),
                (0, -27),
            ];
            let is_free = |&(x, y): &(i32, i32)| {
                let is_apart = |&((other_x, other_y), other): &((i32, i32), i32)| {
                    (x - other_x).abs() > half + other + 2 || (y - other_y).abs() > 12
                };
                x - half > 44 && x + half < WIDTH as i32 && taken.iter().all(is_apart)
            };
            let place = choices
                .map(|(right, down)| (x + right, y + down))
                .into_iter()
                .find(is_free)
                .unwrap_or((x, y - 14));
            taken.push((place, half));
            area.draw_text(
                &point.name,
                &text(if point.is_best { &OURS } else { &FAINT_INK }, HPos::Center),
                place,
            )?;
        }
        Ok(())
    })
}

fn plot<'a, 'b, 'c>(area: &'a Area<'c>) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin_top(36).margin_right(20).margin_bottom(4).x_label_area_size(40).y_label_area_size(50);
    builder
}

/// Pixels per nanosecond at each of the named sizes. The line named `floor` gets the floor's colour.
pub(crate) fn throughput(title: &str, sizes: &[&str], lines: &[(&str, Vec<Option<f64>>)]) -> Result<String> {
    svg((WIDTH, PLOT_HEIGHT + 24), |area| {
        heading(area, title)?;
        let (above, legend) = area.split_vertically(PLOT_HEIGHT);
        let highest = lines
            .iter()
            .flat_map(|line| &line.1)
            .flatten()
            .fold(f64::MIN_POSITIVE, |most, &value| most.max(value));
        let mut chart =
            plot(&above).build_cartesian_2d(0..(sizes.len() as i32 - 1).max(1), 0.0..highest * 1.08)?;
        let size_name = |&index: &i32| sizes.get(index as usize).copied().unwrap_or_default().to_owned();
        let mut mesh = chart.configure_mesh();
        mesh.x_desc("size of the work")
            .y_desc("pixels per ns")
            .x_label_formatter(&size_name)
            .y_label_formatter(&tick)
            .x_labels(sizes.len())
            .y_labels(5);
        mesh.light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .axis_style(OTHERS)
            .label_style(("sans-serif", 14, &FAINT_INK))
            .draw()?;
        for ((index, (name, values)), colour) in (0..).zip(lines).zip(SERIES.iter().cycle()) {
            let colour = if *name == "floor" { &FLOOR } else { colour };
            let points = (0..).zip(values).filter_map(|(x, value)| Some((x, (*value)?)));
            chart.draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(2))?;
            let left = 14 + 72 * index;
            legend.draw(&Circle::new((left, 10), 4, colour.filled()))?;
            legend.draw_text(name, &text(&FAINT_INK, HPos::Left), (left + 9, 10))?;
        }
        Ok(())
    })
}
