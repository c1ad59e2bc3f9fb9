//! Everything around a chart's data: title, legend, grid, ticks and axis labels.

use plotters::prelude::DrawingBackend;

use super::canvas::{Align, Canvas, Spot, Type};
use super::marks::{Look, draw_key};
use super::ruler::Ruler;
use crate::Result;
use crate::figure::{Chart, Mark, Point, Scale};
use crate::report::palette::{INK, MUTED, RULE};
use crate::report::wrap;

const WIDTH: f64 = 720.0;
const PLOT_HEIGHT: f64 = 310.0;
const EDGE: f64 = 14.0;
const LINE: f64 = 17.0;
const KEY_WIDTH: f64 = 28.0;

const TITLE: Type = Type { size: 18.0, bold: true, colour: INK };
const LABEL: Type = Type { size: 16.0, bold: false, colour: INK };
const TICK: Type = Type { size: 15.0, bold: false, colour: MUTED };

/// A legend entry and where it stands.
struct Key<'a> {
    name: &'a str,
    look: Look,
    spot: Spot,
}

pub(super) struct Frame<'a> {
    chart: &'a Chart,
    x: Ruler,
    y: Ruler,
    title: Vec<String>,
    y_label: Vec<String>,
    keys: Vec<Key<'a>>,
    x_ticks: Vec<(f64, Vec<String>)>,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    height: f64,
}

pub(super) fn is_categories(scale: &Scale) -> bool {
    matches!(scale, Scale::Categories(_))
}

/// Whether bars and whiskers run along x.
pub(super) fn lies_sideways(chart: &Chart) -> bool {
    is_categories(&chart.y.scale) && !is_categories(&chart.x.scale)
}

/// Every value that one axis must hold.
fn values_on(chart: &Chart, on_x: bool) -> Vec<f64> {
    let scale = if on_x { &chart.x.scale } else { &chart.y.scale };
    let carries_lengths = on_x == lies_sideways(chart);
    let mut values = Vec::new();
    for series in &chart.series {
        for &Point { x, y, interval } in &series.points {
            let value = if on_x { x } else { y };
            values.push(value);
            let ends = interval.filter(|_| carries_lengths).into_iter().flat_map(<[f64; 2]>::from);
            values.extend(ends.filter(|&end| *scale != Scale::Log || end > 0.0));
            // Bars need their base, and along the other axis half a place on each side.
            match (series.mark, carries_lengths) {
                (Mark::Bars, true) if *scale != Scale::Log => values.push(0.0),
                (Mark::Bars, false) if *scale == Scale::Linear => {
                    values.extend([-0.5, 0.5].map(|side| value + side * bar_pitch(chart)));
                }
                _ => {}
            }
        }
    }
    values
}

/// The least distance between the places of two bars.
pub(super) fn bar_pitch(chart: &Chart) -> f64 {
    if is_categories(&chart.x.scale) || is_categories(&chart.y.scale) {
        return 1.0;
    }
    let gaps = chart.series.iter().filter(|series| series.mark == Mark::Bars).flat_map(|series| {
        series.points.windows(2).take(64).map(|pair| (pair[1].x - pair[0].x).abs())
    });
    gaps.filter(|&gap| gap > 0.0).reduce(f64::min).unwrap_or(1.0)
}

impl<'a> Frame<'a> {
    pub(super) fn new(chart: &'a Chart) -> Self {
        let x = Ruler::new(&chart.x.scale, &values_on(chart, true));
        let y = Ruler::new(&chart.y.scale, &values_on(chart, false));
        let title = wrap(&chart.title, |line| TITLE.width_of(line) < WIDTH - 2.0 * EDGE);
        let (keys, legend_bottom) = lay_out_legend(chart, EDGE + title.len() as f64 * 20.0 + 13.0);
        let top = legend_bottom + 6.0;
        let plot_height = if is_categories(&chart.y.scale) {
            let abreast = chart.series.iter().filter(|series| series.mark != Mark::Guide).count();
            (y.ticks.len() as f64 * (14.0 + 8.0 * abreast.clamp(1, 8) as f64)).clamp(160.0, 1600.0)
        } else {
            PLOT_HEIGHT
        };
        let y_label = wrap(&chart.y.label, |line| LABEL.width_of(line) < plot_height + 40.0);
        let widest = y.ticks.iter().map(|(_, label)| TICK.width_of(label)).fold(0.0, f64::max);
        let left = EDGE + y_label.len() as f64 * LINE + widest.min(WIDTH / 2.5) + 16.0;
        let right = WIDTH - 2.0 * EDGE;
        let x_ticks = lay_out_x_ticks(&x, right - left, is_categories(&chart.x.scale));
        let tick_lines = x_ticks.iter().map(|(_, lines)| lines.len()).max().unwrap_or(1);
        let bottom = top + plot_height;
        let height = bottom + tick_lines as f64 * LINE + 42.0;
        Self { chart, x, y, title, y_label, keys, x_ticks, left, right, top, bottom, height }
    }

    pub(super) fn size(&self) -> (u32, u32) {
        (WIDTH as u32, self.height as u32)
    }

    fn x_at(&self, share: f64) -> f64 {
        self.left + share * (self.right - self.left)
    }

    /// Categories run down the page, as a list does; numbers run up.
    fn y_at(&self, share: f64) -> f64 {
        let share = if is_categories(&self.chart.y.scale) { 1.0 - share } else { share };
        self.bottom - share * (self.bottom - self.top)
    }

    /// Where a pair of values is drawn.
    pub(super) fn spot(&self, x: f64, y: f64) -> Spot {
        (self.x_at(self.x.share(x)), self.y_at(self.y.share(y)))
    }

    pub(super) fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>) -> Result<()> {
        for (line, text) in (0..).zip(&self.title) {
            canvas.text(text, (EDGE, EDGE + 8.0 + f64::from(line) * 20.0), TITLE, Align::Left)?;
        }
        for key in &self.keys {
            draw_key(canvas, key.look, (key.spot.0 + 10.0, key.spot.1))?;
            canvas.text(key.name, (key.spot.0 + KEY_WIDTH, key.spot.1), LABEL, Align::Left)?;
        }
        self.draw_x_axis(canvas)?;
        self.draw_y_axis(canvas)?;
        if self.chart.series.iter().all(|series| series.points.is_empty()) {
            canvas.text("no data", (self.x_at(0.5), self.y_at(0.5)), TICK, Align::Centre)?;
        }
        Ok(())
    }

    fn draw_x_axis<B: DrawingBackend>(&self, canvas: &Canvas<B>) -> Result<()> {
        for (share, lines) in &self.x_ticks {
            let x = self.x_at(*share);
            if !is_categories(&self.chart.x.scale) {
                canvas.line(&[(x, self.top), (x, self.bottom)], RULE, 1.0)?;
            }
            for (line, text) in (0..).zip(lines) {
                canvas.text(
                    text,
                    (x, self.bottom + 14.0 + f64::from(line) * LINE),
                    TICK,
                    Align::Centre,
                )?;
            }
        }
        if let Some(x) = self.x.break_share().map(|share| self.x_at(share)) {
            canvas.dashed(&[(x, self.top), (x, self.bottom)], RULE)?;
            canvas.text("//", (x, self.bottom), TICK, Align::Centre)?;
        }
        canvas.text(&self.chart.x.label, (self.x_at(0.5), self.height - 20.0), LABEL, Align::Centre)
    }

    fn draw_y_axis<B: DrawingBackend>(&self, canvas: &Canvas<B>) -> Result<()> {
        for (value, label) in &self.y.ticks {
            let y = self.y_at(self.y.share(*value));
            // Categories get a line between them, and numbers a line through them.
            let between = if is_categories(&self.chart.y.scale) { 0.5 } else { 0.0 };
            let ruled = self.y_at(self.y.share(value - between));
            canvas.line(&[(self.left, ruled), (self.right, ruled)], RULE, 1.0)?;
            canvas.text(label, (self.left - 8.0, y), TICK, Align::Right)?;
        }
        if let Some(y) = self.y.break_share().map(|share| self.y_at(share)) {
            canvas.dashed(&[(self.left, y), (self.right, y)], RULE)?;
            canvas.text("≈", (self.left, y), TICK, Align::Centre)?;
        }
        for (line, text) in (0..).zip(&self.y_label) {
            canvas.text(
                text,
                (EDGE + 6.0 + f64::from(line) * LINE, self.y_at(0.5)),
                LABEL,
                Align::Upright,
            )?;
        }
        let corner = (self.left, self.bottom);
        canvas.line(&[(self.left, self.top), corner, (self.right, self.bottom)], MUTED, 1.0)
    }
}

/// Flows the legend in rows from `top`, and returns where it ends.
fn lay_out_legend(chart: &Chart, top: f64) -> (Vec<Key<'_>>, f64) {
    let mut keys: Vec<Key> = Vec::new();
    let mut spot = (EDGE, top);
    for (series, look) in chart.series.iter().zip(Look::of_all(chart)) {
        if series.name.is_empty() || keys.iter().any(|key| key.name == series.name) {
            continue;
        }
        let width = KEY_WIDTH + LABEL.width_of(&series.name);
        if spot.0 > EDGE && spot.0 + width > WIDTH - EDGE {
            spot = (EDGE, spot.1 + LINE + 2.0);
        }
        keys.push(Key { name: &series.name, look, spot });
        spot.0 += width + 16.0;
    }
    let bottom = if keys.is_empty() { top - 6.0 } else { spot.1 + 12.0 };
    (keys, bottom)
}

/// Wraps category names to their places, and thins out ticks that would still overlap.
fn lay_out_x_ticks(ruler: &Ruler, width: f64, categories: bool) -> Vec<(f64, Vec<String>)> {
    let room = if categories { width / ruler.ticks.len() as f64 - 6.0 } else { width };
    let mut free_from = f64::NEG_INFINITY;
    let mut ticks = Vec::new();
    for (value, label) in &ruler.ticks {
        let (share, lines) = (ruler.share(*value), wrap(label, |line| TICK.width_of(line) < room));
        let half = lines.iter().map(|line| TICK.width_of(line)).fold(0.0, f64::max) / 2.0;
        if share * width - half >= free_from {
            free_from = share * width + half + 2.0;
            ticks.push((share, lines));
        }
    }
    ticks
}
