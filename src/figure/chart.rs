//! A chart on two axes.

/// How values map to an axis.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scale {
    Linear,
    /// Shares in `0..=1`, labelled as percentages.
    Percent,
    /// Logarithmic. If any value is zero, the axis gains a separate, labelled place for it.
    Log,
    /// Value `i` is the `i`-th name.
    Categories(Vec<String>),
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    /// The quantity, with its unit.
    pub(crate) label: String,
    pub(crate) scale: Scale,
}

impl Axis {
    pub(crate) fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), scale: Scale::Linear }
    }

    pub(crate) fn percent(label: impl Into<String>) -> Self {
        Self { label: label.into(), scale: Scale::Percent }
    }

    pub(crate) fn log(label: impl Into<String>) -> Self {
        Self { label: label.into(), scale: Scale::Log }
    }

    pub(crate) fn categories<S: ToString>(
        label: impl Into<String>,
        names: impl IntoIterator<Item = S>,
    ) -> Self {
        let names = names.into_iter().map(|name| name.to_string()).collect();
        Self { label: label.into(), scale: Scale::Categories(names) }
    }
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// A line, with markers if the points are few.
    Line,
    /// A staircase, for cumulative counts and shares.
    Steps,
    /// Markers only. On a category axis, series stand side by side.
    Dots,
    /// Bars from zero along the axis that has no categories; series stand side by side.
    Bars,
    /// A grey dashed line for reference, such as a diagonal or a published value.
    Guide,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
    /// Whiskers: along x if the y axis has categories, otherwise along y.
    pub(crate) interval: Option<(f64, f64)>,
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y, interval: None }
    }
}

/// `(x, y, (low, high))`.
impl From<(f64, f64, (f64, f64))> for Point {
    fn from((x, y, interval): (f64, f64, (f64, f64))) -> Self {
        Self { x, y, interval: Some(interval) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// Its entry in the legend; empty for none. Series with one name share a colour.
    pub(crate) name: String,
    pub(crate) mark: Mark,
    pub(crate) points: Vec<Point>,
}

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) series: Vec<Series>,
}

impl Chart {
    pub(crate) fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), x, y, series: Vec::new() }
    }

    /// Adds a series.
    pub(crate) fn add<P: Into<Point>>(
        &mut self,
        name: impl Into<String>,
        mark: Mark,
        points: impl IntoIterator<Item = P>,
    ) -> &mut Self {
        let points = points.into_iter().map(Into::into).collect();
        self.series.push(Series { name: name.into(), mark, points });
        self
    }
}
