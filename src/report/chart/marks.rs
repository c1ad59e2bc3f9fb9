//! A chart's data: lines, steps, dots, bars and whiskers.

use std::collections::HashSet;

use plotters::prelude::DrawingBackend;

use super::canvas::{Canvas, Spot};
use super::frame::{Frame, bar_pitch, is_categories, lies_sideways};
use crate::Result;
use crate::figure::{Chart, Mark, Point, Series};
use crate::report::palette::{INK, MUTED, Rgb, SERIES};

/// A line with more points than this has no markers.
const MOST_MARKED_POINTS: usize = 30;
/// More dots than this are drawn small and see-through.
const MOST_SOLID_DOTS: usize = 150;
/// The share of a category's place that its bars or dots fill.
const FILLED: f64 = 0.8;

/// How a series looks. Marker shapes vary with colours, so that grey print still tells them apart.
#[derive(Clone, Copy)]
pub(super) struct Look {
    mark: Mark,
    style: usize,
}

impl Look {
    /// Series with one name share a style.
    pub(super) fn of_all(chart: &Chart) -> Vec<Self> {
        let mut names: Vec<&str> = Vec::new();
        let look = |series: &'_ Series, names: &[&str]| {
            let style = names.iter().position(|&name| name == series.name).unwrap_or(0);
            Self { mark: series.mark, style }
        };
        for series in chart.series.iter().filter(|series| series.mark != Mark::Guide) {
            if !names.contains(&series.name.as_str()) {
                names.push(&series.name);
            }
        }
        chart.series.iter().map(|series| look(series, &names)).collect()
    }

    fn colour(self) -> Rgb {
        SERIES[self.style % SERIES.len()]
    }

    fn marker<B: DrawingBackend>(
        self,
        canvas: &Canvas<B>,
        (x, y): Spot,
        size: f64,
        opacity: f64,
    ) -> Result<()> {
        let corners: &[Spot] = match self.style % 5 {
            0 => return canvas.disc((x, y), size, self.colour(), opacity),
            1 => &[(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
            2 => &[(0.0, -1.2), (1.2, 0.9), (-1.2, 0.9)],
            3 => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
            _ => &[(0.0, 1.2), (1.2, -0.9), (-1.2, -0.9)],
        };
        let at =
            |&(dx, dy): &Spot| (x.round() + (dx * size).round(), y.round() + (dy * size).round());
        canvas.polygon(&corners.iter().map(at).collect::<Vec<_>>(), self.colour(), opacity)
    }
}

/// The sample of a series in the legend.
pub(super) fn draw_key<B: DrawingBackend>(
    canvas: &Canvas<B>,
    look: Look,
    (x, y): Spot,
) -> Result<()> {
    let stroke = [(x - 10.0, y), (x + 10.0, y)];
    match look.mark {
        Mark::Guide => canvas.dashed(&stroke, MUTED),
        Mark::Bars => canvas.rectangle((x - 6.0, y - 6.0), (x + 6.0, y + 6.0), look.colour()),
        Mark::Dots => look.marker(canvas, (x, y), 4.0, 1.0),
        Mark::Line | Mark::Steps => {
            canvas.line(&stroke, look.colour(), 2.0)?;
            look.marker(canvas, (x, y), 4.0, 1.0)
        }
    }
}

/// One series on its way to the canvas.
struct Pen<'a, B: DrawingBackend> {
    canvas: &'a Canvas<B>,
    frame: &'a Frame<'a>,
    look: Look,
    sideways: bool,
    /// Whether the chart has so many dots that they must be small.
    crowded: bool,
    /// How far the series stands from the middle of its place, and how wide its bars are.
    shift: f64,
    breadth: f64,
}

impl<B: DrawingBackend> Pen<'_, B> {
    /// Where a point lies if its length is `length` and it is moved `aside` from its lane.
    fn spot(&self, point: &Point, length: Option<f64>, aside: f64) -> Spot {
        if self.sideways {
            self.frame.spot(length.unwrap_or(point.x), point.y + self.shift + aside)
        } else {
            self.frame.spot(point.x + self.shift + aside, length.unwrap_or(point.y))
        }
    }

    fn draw(&self, points: &[Point]) -> Result<()> {
        let spots: Vec<Spot> = points.iter().map(|point| self.spot(point, None, 0.0)).collect();
        let colour = self.look.colour();
        match self.look.mark {
            Mark::Guide => self.canvas.dashed(&spots, MUTED)?,
            Mark::Dots => self.markers(&spots)?,
            Mark::Bars => points.iter().try_for_each(|point| {
                let half = self.breadth * 0.46;
                self.canvas.rectangle(
                    self.spot(point, Some(0.0), -half),
                    self.spot(point, None, half),
                    colour,
                )
            })?,
            Mark::Line => {
                self.canvas.line(&spots, colour, 2.0)?;
                if spots.len() <= MOST_MARKED_POINTS {
                    self.markers(&spots)?;
                }
            }
            Mark::Steps => {
                let stairs =
                    spots.windows(2).flat_map(|pair| [pair[0], (pair[1].0, pair[0].1), pair[1]]);
                self.canvas.line(&stairs.collect::<Vec<_>>(), colour, 2.0)?;
            }
        }
        points.iter().try_for_each(|point| self.whisker(point))
    }

    fn markers(&self, spots: &[Spot]) -> Result<()> {
        let (size, opacity) =
            if self.crowded && self.look.mark == Mark::Dots { (2.5, 0.6) } else { (4.0, 0.9) };
        // Dots that coincide would only swell the file.
        let mut taken = HashSet::new();
        let mut fresh = spots.iter().filter(|(x, y)| taken.insert((*x as i32 / 2, *y as i32 / 2)));
        fresh.try_for_each(|&spot| self.look.marker(self.canvas, spot, size, opacity))
    }

    fn whisker(&self, point: &Point) -> Result<()> {
        let Some((low, high)) =
            point.interval.filter(|(low, high)| !low.is_nan() && !high.is_nan())
        else {
            return Ok(());
        };
        let colour = if self.look.mark == Mark::Bars { INK } else { self.look.colour() };
        let ends = [low, high].map(|end| self.spot(point, Some(end), 0.0));
        self.canvas.line(&ends, colour, 1.0)?;
        let (dx, dy) = if self.sideways { (0.0, 2.0) } else { (3.0, 0.0) };
        ends.iter().try_for_each(|&(x, y)| {
            self.canvas.line(&[(x - dx, y - dy), (x + dx, y + dy)], colour, 1.0)
        })
    }
}

pub(super) fn draw_series<B: DrawingBackend>(
    chart: &Chart,
    frame: &Frame,
    canvas: &Canvas<B>,
) -> Result<()> {
    let crowded =
        |series: &Series| series.mark == Mark::Dots && series.points.len() > MOST_SOLID_DOTS;
    let crowded = chart.series.iter().any(crowded);
    let one_category_axis = is_categories(&chart.x.scale) != is_categories(&chart.y.scale);
    let stands_abreast =
        |look: &Look| look.mark == Mark::Bars || look.mark == Mark::Dots && one_category_axis;
    let looks = Look::of_all(chart);
    let mut lanes: Vec<usize> =
        looks.iter().filter(|look| stands_abreast(look)).map(|look| look.style).collect();
    lanes.sort_unstable();
    lanes.dedup();
    let breadth = bar_pitch(chart) * FILLED / lanes.len().max(1) as f64;
    for (series, look) in chart.series.iter().zip(looks) {
        // A line keeps to the lane of the dots or bars that share its name.
        let lane = lanes.iter().position(|&style| style == look.style && look.mark != Mark::Guide);
        let shift =
            lane.map_or(0.0, |lane| (lane as f64 - (lanes.len() - 1) as f64 / 2.0) * breadth);
        let drawable =
            series.points.iter().filter(|point| point.x.is_finite() && point.y.is_finite());
        let pen =
            Pen { canvas, frame, look, sideways: lies_sideways(chart), crowded, shift, breadth };
        pen.draw(&drawable.copied().collect::<Vec<_>>())?;
    }
    Ok(())
}
