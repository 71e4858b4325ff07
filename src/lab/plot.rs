//! Line plots with a logarithmic time axis.

use crate::Error;
use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;
use std::ops::Range;

pub(super) struct Series {
    pub name: String,
    /// A whole number across, and seconds up.
    pub points: Vec<(usize, f64)>,
}

pub(super) struct Plot {
    pub title: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub series: Vec<Series>,
}

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for their pale
/// yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(140, 140, 140),
];
const CHART_WIDTH: u32 = 640;
const CHART_HEIGHT: u32 = 460;
const LEGEND_LINE_HEIGHT: u32 = 22;
const LEGEND_CHARACTER_WIDTH: u32 = 8;
const LEGEND_MARGINS: u32 = 60;
const FONT: (&str, u32) = ("sans-serif", 17);
const TITLE_FONT: (&str, u32) = ("sans-serif", 22);
/// The axis is logarithmic, so a time of zero is drawn as this one.
const SHORTEST_SECONDS: f64 = 1e-6;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Series {
    fn coordinates(&self) -> impl Iterator<Item = (i32, f64)> {
        self.points
            .iter()
            .map(|&(x, seconds)| (x as i32, seconds.max(SHORTEST_SECONDS)))
    }
}

impl Plot {
    pub fn svg(&self) -> crate::Result<String> {
        let longest_name = self
            .series
            .iter()
            .map(|series| series.name.chars().count())
            .max();
        let legend_width =
            longest_name.unwrap_or(0) as u32 * LEGEND_CHARACTER_WIDTH + LEGEND_MARGINS;
        let legend_height = LEGEND_LINE_HEIGHT * (self.series.len() as u32 + 3);
        let size = (CHART_WIDTH + legend_width, CHART_HEIGHT.max(legend_height));
        let mut text = String::new();
        let drawn = self.draw(&SVGBackend::with_string(&mut text, size).into_drawing_area());
        drawn.map_err(|cause| Error::environment(format!("cannot draw a plot: {cause}")))?;
        Ok(text)
    }

    /// The ranges of the axes. The time runs from one power of ten to another.
    fn ranges(&self) -> (Range<i32>, Range<f64>) {
        let points = || self.series.iter().flat_map(Series::coordinates);
        let across = points().map(|(x, _)| x).minmax().into_option();
        let decades = points()
            .map(|(_, seconds)| seconds.log10().floor())
            .minmax()
            .into_option();
        let (left, right) = across.unwrap_or((1, 1));
        let (low, high) = decades.unwrap_or((0.0, 0.0));
        (left - 1..right + 1, 10f64.powf(low)..10f64.powf(high + 1.0))
    }

    fn draw(&self, whole: &Area<'_>) -> Drawn {
        whole.fill(&WHITE)?;
        let (chart_area, legend) = whole.split_horizontally(CHART_WIDTH);
        let (across, up) = self.ranges();
        let mut chart = ChartBuilder::on(&chart_area)
            .caption(&self.title, TITLE_FONT)
            .margin(14)
            .x_label_area_size(48)
            .y_label_area_size(76)
            .build_cartesian_2d(across, up.log_scale())?;
        chart
            .configure_mesh()
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .y_label_formatter(&without_trailing_zeros)
            .label_style(FONT)
            .light_line_style(TRANSPARENT)
            .draw()?;
        for (index, series) in self.series.iter().enumerate() {
            chart.draw_series(LineSeries::new(series.coordinates(), style(index)))?;
            for point in series.coordinates() {
                draw_marker(whole, chart.backend_coord(&point), index)?;
            }
            draw_legend_line(&legend, &series.name, index)?;
        }
        whole.present()
    }
}

fn without_trailing_zeros(seconds: &f64) -> String {
    let digits = format!("{seconds:.6}");
    digits
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

fn style(series: usize) -> ShapeStyle {
    COLOURS[series % COLOURS.len()].stroke_width(2)
}

fn draw_legend_line(legend: &Area<'_>, name: &str, series: usize) -> Drawn {
    let y = (LEGEND_LINE_HEIGHT * (series as u32 + 2)) as i32 + 10;
    legend.draw(&PathElement::new([(0, y), (30, y)], style(series)))?;
    draw_marker(legend, (15, y), series)?;
    legend.draw(&Text::new(name, (38, y - 7), FONT))
}

/// Three shapes and eight colours tell 24 series apart.
fn draw_marker(area: &Area<'_>, at: (i32, i32), series: usize) -> Drawn {
    let style = style(series);
    match series % 3 {
        0 => area.draw(&Circle::new(at, 3, style.filled())),
        1 => area.draw(&TriangleMarker::new(at, 5, style.filled())),
        _ => area.draw(&Cross::new(at, 3, style)),
    }
}
