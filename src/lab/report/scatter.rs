//! Two contestants' times against each other, a point for each puzzle.

use super::palette::{GREY, Look, Marker};
use super::plot::{self, Area, Drawn, FONT, GRID_COLOUR};
use plotters::prelude::*;
use std::cmp::Ordering;

/// With this height the chart is square, so its diagonal rises at 45 degrees.
const CHART_HEIGHT: u32 = 608;
/// The marker of a puzzle, by whether it is satisfiable.
const KINDS: [(Option<bool>, Marker, &str); 3] = [
    (Some(true), Marker::Disc, "satisfiable"),
    (Some(false), Marker::Cross, "unsatisfiable"),
    (None, Marker::Ring, "not known"),
];

pub(super) struct ScatterPoint {
    /// The time across and the time up.
    pub seconds: (f64, f64),
    pub is_satisfiable: Option<bool>,
}

pub(super) struct ScatterPlot<'a> {
    pub title: &'a str,
    pub timeout: f64,
    /// The contestant across and the one up. A point has the colour of the faster.
    pub contestants: [(&'a str, RGBColor); 2],
    pub points: Vec<ScatterPoint>,
}

impl ScatterPlot<'_> {
    pub fn svg(&self) -> crate::Result<String> {
        let [one, other] = self.contestants.map(|(name, _)| faster(name));
        plot::picture(
            self.title,
            CHART_HEIGHT,
            &[&one, &other, KINDS[1].2],
            |chart, legend| {
                self.draw(chart)?;
                self.draw_legend(legend)
            },
        )
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        let [(across, across_colour), (up, up_colour)] = self.contestants;
        let times = self
            .points
            .iter()
            .flat_map(|point| [point.seconds.0, point.seconds.1]);
        let range = plot::time_range(times, self.timeout);
        let (low, high) = (range.start, range.end);
        let mut chart = ChartBuilder::on(area)
            .margin(14)
            .x_label_area_size(48)
            .y_label_area_size(80)
            .build_cartesian_2d(range.clone().log_scale(), range.log_scale())?;
        chart
            .configure_mesh()
            .x_desc(format!("seconds: {}", plot::short_name(across)))
            .y_desc(format!("seconds: {}", plot::short_name(up)))
            .x_label_formatter(&plot::without_trailing_zeros)
            .y_label_formatter(&plot::without_trailing_zeros)
            .label_style(FONT)
            .bold_line_style(GRID_COLOUR)
            .light_line_style(TRANSPARENT)
            .draw()?;
        let (x_origin, y_origin) = area.get_base_pixel();
        let pixel = |point: (f64, f64)| {
            let (x, y) = chart.backend_coord(&point);
            (x - x_origin, y - y_origin)
        };
        area.draw(&PathElement::new(
            [(low, low), (high, high)].map(pixel),
            GREY,
        ))?;
        let corner = (self.timeout, self.timeout);
        plot::draw_timeout(area, [(low, self.timeout), corner].map(pixel))?;
        plot::draw_timeout(area, [(self.timeout, low), corner].map(pixel))?;
        for (kind, marker, _) in KINDS {
            for point in self
                .points
                .iter()
                .filter(|point| point.is_satisfiable == kind)
            {
                let colour = match point.seconds.0.total_cmp(&point.seconds.1) {
                    Ordering::Less => across_colour,
                    Ordering::Equal => GREY,
                    Ordering::Greater => up_colour,
                };
                plot::draw_marker(area, pixel(point.seconds), Look { colour, marker })?;
            }
        }
        Ok(())
    }

    fn draw_legend(&self, legend: &Area<'_>) -> Drawn {
        let mut entries = Vec::new();
        for (name, colour) in self.contestants {
            entries.push((faster(name), colour, Marker::Square));
        }
        for (kind, marker, text) in KINDS {
            if self.points.iter().any(|point| point.is_satisfiable == kind) {
                entries.push((text.to_owned(), GREY, marker));
            }
        }
        plot::draw_timeout_legend(legend, entries.len())?;
        for (line, (text, colour, marker)) in entries.into_iter().enumerate() {
            let y = plot::draw_legend_text(legend, line, &text)?;
            plot::draw_marker(legend, (15, y), Look { colour, marker })?;
        }
        Ok(())
    }
}

fn faster(name: &str) -> String {
    format!("faster: {name}")
}
