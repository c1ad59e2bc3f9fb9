//! A drawing surface in chart units, whatever the back end's pixels are.

use std::sync::Once;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontStyle, register_font};

use crate::report::legible;
use crate::report::palette::Rgb;
use crate::{Error, Result};

pub(super) type Spot = (f64, f64);

/// What an SVG asks its viewer for. Measuring and the PNG use DejaVu Sans under this name.
const FAMILY: &str = "Helvetica, Arial, Liberation Sans, sans-serif";
/// Those fonts are narrower than DejaVu Sans, so at this size they fill the same room.
const SVG_TEXT_SCALE: f64 = 1.14;

/// A size, weight and colour of text.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub(super) size: f64,
    pub(super) bold: bool,
    pub(super) colour: Rgb,
}

impl Type {
    fn font(self, zoom: f64) -> FontDesc<'static> {
        static REGISTERED: Once = Once::new();
        REGISTERED.call_once(|| {
            // A failure shows as an error when text is drawn.
            let _ = register_font(FAMILY, FontStyle::Normal, dejavu::sans::regular());
            let _ = register_font(FAMILY, FontStyle::Bold, dejavu::sans::bold());
        });
        let style = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        (FAMILY, self.size * zoom, style).into_font()
    }

    pub(super) fn width_of(self, text: &str) -> f64 {
        self.font(4.0).box_size(&legible(text)).map_or(0.0, |(width, _)| f64::from(width) / 4.0)
    }
}

/// Where text lies from its spot.
#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and read from the bottom up.
    Upright,
}

pub(super) struct Canvas<B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    zoom: f64,
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::External(format!("cannot draw a chart: {error}"))
}

fn paint((red, green, blue): Rgb) -> RGBColor {
    RGBColor(red, green, blue)
}

impl<B: DrawingBackend> Canvas<B> {
    pub(super) fn new(area: DrawingArea<B, Shift>, zoom: u32) -> Result<Self> {
        area.fill(&WHITE).map_err(failed)?;
        Ok(Self { area, zoom: zoom.into() })
    }

    fn is_vector(&self) -> bool {
        self.zoom == 1.0
    }

    fn pixel(&self, (x, y): Spot) -> (i32, i32) {
        ((x * self.zoom).round() as i32, (y * self.zoom).round() as i32)
    }

    fn pixels(&self, spots: &[Spot]) -> Vec<(i32, i32)> {
        let mut pixels: Vec<_> = spots.iter().map(|&spot| self.pixel(spot)).collect();
        pixels.dedup();
        pixels
    }

    pub(super) fn line(&self, spots: &[Spot], colour: Rgb, width: f64) -> Result<()> {
        let pixels = self.pixels(spots);
        let style = paint(colour).stroke_width((width * self.zoom).round() as u32);
        if self.is_vector() {
            return self.area.draw(&PathElement::new(pixels, style)).map_err(failed);
        }
        // The bitmap back end throws spikes at sharp joins, so it gets one segment at a time.
        let joints = pixels.iter().filter(|_| width > 1.0);
        let mut joints =
            joints.map(|&at| Circle::new(at, self.zoom as i32, paint(colour).filled()));
        joints.try_for_each(|joint| self.area.draw(&joint)).map_err(failed)?;
        let mut segments = pixels.windows(2).map(|ends| PathElement::new(ends, style));
        segments.try_for_each(|segment| self.area.draw(&segment)).map_err(failed)
    }

    pub(super) fn dashed(&self, spots: &[Spot], colour: Rgb) -> Result<()> {
        let (zoom, style) = (self.zoom as i32, paint(colour).stroke_width(self.zoom as u32));
        let dashes = plotters::element::DashedPathElement::new(
            self.pixels(spots),
            6 * zoom,
            4 * zoom,
            style,
        );
        self.area.draw(&dashes).map_err(failed)
    }

    pub(super) fn rectangle(&self, corner: Spot, opposite: Spot, colour: Rgb) -> Result<()> {
        let corners = [self.pixel(corner), self.pixel(opposite)];
        self.area.draw(&Rectangle::new(corners, paint(colour).filled())).map_err(failed)
    }

    pub(super) fn disc(&self, centre: Spot, radius: f64, colour: Rgb, opacity: f64) -> Result<()> {
        let style = paint(colour).mix(opacity).filled();
        self.area
            .draw(&Circle::new(self.pixel(centre), (radius * self.zoom) as i32, style))
            .map_err(failed)
    }

    pub(super) fn polygon(&self, spots: &[Spot], colour: Rgb, opacity: f64) -> Result<()> {
        self.area
            .draw(&Polygon::new(self.pixels(spots), paint(colour).mix(opacity)))
            .map_err(failed)
    }

    pub(super) fn text(&self, text: &str, spot: Spot, kind: Type, align: Align) -> Result<()> {
        let (side, turn) = match align {
            Align::Left => (HPos::Left, FontTransform::None),
            Align::Centre => (HPos::Center, FontTransform::None),
            Align::Right => (HPos::Right, FontTransform::None),
            Align::Upright => (HPos::Center, FontTransform::Rotate270),
        };
        // The bitmap back end centres on the ascent, which lifts the text.
        let (scale, drop) =
            if self.is_vector() { (SVG_TEXT_SCALE, 0.0) } else { (self.zoom, 0.15) };
        let spot = (spot.0, spot.1 + drop * kind.size);
        let style = kind.font(scale).color(&paint(kind.colour));
        let style = style.pos(Pos::new(side, VPos::Center)).transform(turn);
        self.area.draw_text(&legible(text), &style, self.pixel(spot)).map_err(failed)
    }

    pub(super) fn finish(self) -> Result<()> {
        self.area.present().map_err(failed)
    }
}
