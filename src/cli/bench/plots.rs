//! Line plots with a logarithmic time axis.

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;
use ziggusat::{Error, ErrorKind};

pub struct Series {
    pub name: String,
    pub points: Vec<(usize, f64)>,
}

pub struct Plot {
    pub title: String,
    pub across: &'static str,
    pub up: &'static str,
    pub series: Vec<Series>,
}

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for their pale yellow.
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
const CHART: (u32, u32) = (640, 460);
const LEGEND_LINE: u32 = 22;
const SHORTEST: f64 = 1e-6;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Plot {
    pub fn svg(&self) -> ziggusat::Result<String> {
        let legend_width = self
            .series
            .iter()
            .map(|series| series.name.chars().count())
            .max()
            .unwrap_or(0) as u32
            * 8
            + 60;
        let size = (
            CHART.0 + legend_width,
            CHART.1.max(LEGEND_LINE * (self.series.len() as u32 + 3)),
        );
        let mut text = String::new();
        let drawn = self.draw(&SVGBackend::with_string(&mut text, size).into_drawing_area());
        drawn.map_err(|cause| {
            Error::new(
                ErrorKind::Environment,
                format!("cannot draw a plot: {cause}"),
            )
        })?;
        Ok(text)
    }

    fn draw(&self, whole: &Area<'_>) -> Drawn {
        whole.fill(&WHITE)?;
        let (area, legend) = whole.split_horizontally(CHART.0);
        let points = || {
            self.series
                .iter()
                .flat_map(|series| &series.points)
                .map(|&(x, y)| (x as i32, y.max(SHORTEST)))
        };
        let (left, right) = points()
            .map(|point| point.0)
            .minmax()
            .into_option()
            .unwrap_or((1, 1));
        let (low, high) = points()
            .map(|point| point.1.log10())
            .minmax()
            .into_option()
            .unwrap_or((0.0, 0.0));
        let mut chart = ChartBuilder::on(&area)
            .caption(&self.title, ("sans-serif", 22))
            .margin(14)
            .x_label_area_size(48)
            .y_label_area_size(76)
            .build_cartesian_2d(
                left - 1..right + 1,
                (10f64.powf(low.floor())..10f64.powf(high.floor() + 1.0)).log_scale(),
            )?;
        let seconds = |value: &f64| {
            format!("{value:.6}")
                .trim_end_matches('0')
                .trim_end_matches('.')
                .to_owned()
        };
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(self.across)
            .y_desc(self.up)
            .y_label_formatter(&seconds)
            .label_style(("sans-serif", 17))
            .light_line_style(TRANSPARENT)
            .draw()?;
        for (index, series) in self.series.iter().enumerate() {
            let style = COLOURS[index % COLOURS.len()].stroke_width(2);
            let points = series
                .points
                .iter()
                .map(|&(x, y)| (x as i32, y.max(SHORTEST)))
                .collect_vec();
            chart.draw_series(LineSeries::new(points.clone(), style))?;
            points
                .iter()
                .try_for_each(|point| mark(whole, chart.backend_coord(point), index, style))?;
            let height = (LEGEND_LINE * (index as u32 + 2)) as i32 + 10;
            legend.draw(&PathElement::new([(0, height), (30, height)], style))?;
            mark(&legend, (15, height), index, style)?;
            legend.draw(&Text::new(
                series.name.as_str(),
                (38, height - 7),
                ("sans-serif", 17),
            ))?;
        }
        whole.present()
    }
}

/// Three shapes and eight colours tell 24 series apart.
fn mark(area: &Area<'_>, (x, y): (i32, i32), series: usize, style: ShapeStyle) -> Drawn {
    match series % 3 {
        0 => area.draw(&Circle::new((x, y), 3, style.filled())),
        1 => area.draw(&TriangleMarker::new((x, y), 5, style.filled())),
        _ => area.draw(&Cross::new((x, y), 3, style)),
    }
}
