//! Line plots with a logarithmic time axis, and what the scatter plot shares with them.

use super::palette::{GREY, Look, Marker};
use crate::Error;
use itertools::Itertools;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use std::ops::Range;

pub(super) struct Series<'a> {
    pub name: &'a str,
    /// `None` for the virtual best, which is a broad grey line behind the others.
    pub look: Option<Look>,
    /// A whole number across, and seconds up.
    pub points: Vec<(usize, f64)>,
}

pub(super) struct LinePlot<'a> {
    pub title: &'a str,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub timeout: f64,
    pub series: Vec<Series<'a>>,
}

const CHART_WIDTH: u32 = 640;
const CHART_HEIGHT: u32 = 440;
pub(super) const FONT: (&str, u32) = ("sans-serif", 17);
const TITLE_FONT: (&str, u32) = ("sans-serif", 21);
const TITLE_HEIGHT: u32 = 36;
const TITLE_CHARACTERS: usize = 70;
const NAME_CHARACTERS: usize = 56;
const LEGEND_LINE_HEIGHT: i32 = 22;
const LEGEND_CHARACTER_WIDTH: u32 = 8;
const LEGEND_MARGINS: u32 = 60;
/// More markers on a line would hide it.
const MAX_MARKERS: usize = 16;
pub(super) const GRID_COLOUR: RGBColor = RGBColor(230, 230, 230);

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// An SVG with a title, and below it a chart and a legend that has room for these names.
pub(super) fn picture(
    title: &str,
    chart_height: u32,
    names: &[&str],
    draw: impl FnOnce(&Area<'_>, &Area<'_>) -> Drawn,
) -> crate::Result<String> {
    let lengths = names.iter().map(|name| short_name(name).chars().count());
    let legend_width = lengths.max().unwrap_or(0) as u32 * LEGEND_CHARACTER_WIDTH + LEGEND_MARGINS;
    let size = (CHART_WIDTH + legend_width, TITLE_HEIGHT + chart_height);
    let draw_all = |whole: Area<'_>| {
        whole.fill(&WHITE)?;
        whole.draw(&Text::new(
            label(title, TITLE_CHARACTERS),
            (16, 14),
            TITLE_FONT,
        ))?;
        let (_, below_title) = whole.split_vertically(TITLE_HEIGHT);
        let (chart, legend) = below_title.split_horizontally(CHART_WIDTH);
        draw(&chart, &legend)?;
        whole.present()
    };
    let mut text = String::new();
    let drawn = draw_all(SVGBackend::with_string(&mut text, size).into_drawing_area());
    drawn.map_err(|cause| Error::environment(format!("cannot draw a plot: {cause}")))?;
    Ok(text)
}

impl LinePlot<'_> {
    pub fn svg(&self) -> crate::Result<String> {
        let mut names = self.series.iter().map(|series| series.name).collect_vec();
        names.push("timeout");
        picture(self.title, CHART_HEIGHT, &names, |chart, legend| {
            self.draw(chart, legend)
        })
    }

    fn draw(&self, area: &Area<'_>, legend: &Area<'_>) -> Drawn {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let across = points().map(|&(x, _)| x).minmax().into_option();
        let (left, right) = across.unwrap_or((1, 1));
        let across = left.saturating_sub(1)..right.saturating_add(1);
        let up = time_range(points().map(|&(_, seconds)| seconds), self.timeout);
        let mut chart = ChartBuilder::on(area)
            .margin(14)
            .x_label_area_size(48)
            .y_label_area_size(80)
            .build_cartesian_2d(across.clone(), up.log_scale())?;
        chart
            .configure_mesh()
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .y_label_formatter(&without_trailing_zeros)
            .label_style(FONT)
            .bold_line_style(GRID_COLOUR)
            .light_line_style(TRANSPARENT)
            .draw()?;
        let (x_origin, y_origin) = area.get_base_pixel();
        let pixel = |point: &(usize, f64)| {
            let (x, y) = chart.backend_coord(point);
            (x - x_origin, y - y_origin)
        };
        for (line, series) in self.series.iter().enumerate() {
            let pixels = series.points.iter().map(pixel).collect_vec();
            draw_line(area, &pixels, series.look)?;
            let y = draw_legend_text(legend, line, series.name)?;
            draw_line(legend, &[(0, y), (30, y)], series.look)?;
            if let Some(look) = series.look {
                let step = pixels.len().div_ceil(MAX_MARKERS).max(1);
                for &at in pixels.iter().rev().step_by(step) {
                    draw_marker(area, at, look)?;
                }
                draw_marker(legend, (15, y), look)?;
            }
        }
        let ends = [across.start, across.end].map(|x| pixel(&(x, self.timeout)));
        draw_timeout(area, ends)?;
        draw_timeout_legend(legend, self.series.len())
    }
}

/// A time axis from a little below a power of ten to a little past the timeout.
pub(super) fn time_range(times: impl Iterator<Item = f64>, timeout: f64) -> Range<f64> {
    const MARGIN: f64 = 1.4;
    let times = times
        .chain([timeout / 10.0, timeout])
        .filter(|&time| time > 0.0);
    let (shortest, longest) = times.minmax().into_option().unwrap_or((1.0, 1.0));
    10f64.powf(shortest.log10().floor()) / MARGIN..longest * MARGIN
}

pub(super) fn without_trailing_zeros(seconds: &f64) -> String {
    let digits = format!("{seconds:.6}");
    digits
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

pub(super) fn short_name(name: &str) -> String {
    label(name, NAME_CHARACTERS)
}

/// A user's text, which loses its middle if it is too long. plotters escapes markup, but not the
/// characters that XML cannot hold.
fn label(text: &str, most_characters: usize) -> String {
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let mut characters = text.replace(is_unfit, " ").chars().collect_vec();
    if characters.len() > most_characters {
        let kept = most_characters / 2;
        characters.splice(kept..=characters.len() - kept, ['…']);
    }
    characters.into_iter().collect()
}

fn draw_line(area: &Area<'_>, pixels: &[(i32, i32)], look: Option<Look>) -> Drawn {
    let style = match look {
        Some(look) => look.colour.stroke_width(2),
        None => GREY.mix(0.4).stroke_width(7),
    };
    area.draw(&PathElement::new(pixels, style))
}

pub(super) fn draw_timeout(area: &Area<'_>, ends: [(i32, i32); 2]) -> Drawn {
    area.draw(&DashedPathElement::new(ends, 7, 5, GREY.stroke_width(2)))
}

pub(super) fn draw_timeout_legend(legend: &Area<'_>, line: usize) -> Drawn {
    let y = draw_legend_text(legend, line, "timeout")?;
    draw_timeout(legend, [(0, y), (30, y)])
}

/// Writes a line of the legend, and gives the height at which its sample goes.
pub(super) fn draw_legend_text(
    legend: &Area<'_>,
    line: usize,
    text: &str,
) -> Result<i32, DrawingAreaErrorKind<std::io::Error>> {
    let y = LEGEND_LINE_HEIGHT * (line as i32 + 1);
    legend.draw(&Text::new(short_name(text), (38, y - 6), FONT))?;
    Ok(y)
}

pub(super) fn draw_marker(area: &Area<'_>, at: (i32, i32), look: Look) -> Drawn {
    let (x, y) = at;
    let filled = look.colour.filled();
    let outline = look.colour.stroke_width(2);
    match look.marker {
        Marker::Disc => area.draw(&Circle::new(at, 4, filled)),
        Marker::Triangle => area.draw(&TriangleMarker::new(at, 5, filled)),
        Marker::Square => area.draw(&Rectangle::new([(x - 3, y - 3), (x + 3, y + 3)], filled)),
        Marker::Cross => area.draw(&Cross::new(at, 3, outline)),
        Marker::Ring => area.draw(&Circle::new(at, 4, outline)),
    }
}
