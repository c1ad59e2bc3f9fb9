//! The distribution, cactus and scatter charts of a comparison.

use super::Parameters;
use super::standings::{Dataset, Standing, time_within};
use crate::experiment::Findings;
use crate::figure::{Axis, Chart, Mark};

const SECONDS: &str = "time for a puzzle (seconds)";

pub(super) fn add_to(findings: &mut Findings, parameters: &Parameters, datasets: &[Dataset]) {
    let solvers = &parameters.solvers;
    findings.show(
        "distribution",
        distribution(parameters, datasets),
        "Medians, with whiskers from the 5th to the 95th percentile. Unsolved puzzles count at the time-out.",
    );
    for (number, dataset) in (1..).zip(datasets) {
        let caption = "A curve further down and to the right solves more in less time. It ends where a solver's answers do.";
        findings.show(format!("cactus-{number}"), cactus(solvers, dataset), caption);
    }
    let entered = |pair: &&[String; 2]| pair.iter().all(|name| solvers.contains(name));
    let mut pairs: Vec<[String; 2]> = parameters.scatter.iter().filter(entered).cloned().collect();
    if let ([], Some((first, others))) = (&pairs[..], solvers.split_first()) {
        pairs = others.iter().map(|other| [first.clone(), other.clone()]).collect();
    }
    for (number, [x, y]) in (1..).zip(&pairs) {
        let caption = format!(
            "One dot for each puzzle. Above the dashed line, {x} is the quicker. Unsolved puzzles stand at the time-out."
        );
        findings.show(
            format!("scatter-{number}"),
            scatter(x, y, datasets, parameters.timeout),
            caption,
        );
    }
}

fn standing_of<'a>(solver: &str, dataset: &'a Dataset) -> Option<&'a Standing> {
    dataset
        .standings
        .iter()
        .find(|standing| standing.solver == solver && !standing.times.is_empty())
}

fn distribution(parameters: &Parameters, datasets: &[Dataset]) -> Chart {
    let solvers = Axis::categories("solver", &parameters.solvers);
    let mut chart = Chart::new("How solving times are spread", Axis::log(SECONDS), solvers);
    for dataset in datasets {
        let spread = |(place, solver): (u32, &String)| {
            let times = standing_of(solver, dataset)?.sorted_times();
            let [low, median, high] = [0.05, 0.5, 0.95]
                .map(|share| Some(time_within(&times, share)?.min(parameters.timeout)));
            Some((median?, f64::from(place), (low?, high?)))
        };
        chart.add(&dataset.name, Mark::Dots, (0..).zip(&parameters.solvers).filter_map(spread));
    }
    chart
}

fn cactus(solvers: &[String], dataset: &Dataset) -> Chart {
    let title = format!("Puzzles solved within a time: {}", dataset.name);
    let mut chart = Chart::new(title, Axis::linear("puzzles solved"), Axis::log(SECONDS));
    for standing in solvers.iter().filter_map(|solver| standing_of(solver, dataset)) {
        let solved = standing.sorted_times().into_iter().take_while(|time| time.is_finite());
        chart.add(&standing.solver, Mark::Line, (1u32..).map(f64::from).zip(solved));
    }
    chart
}

fn scatter(x: &str, y: &str, datasets: &[Dataset], timeout: f64) -> Chart {
    let axis = |solver| Axis::log(format!("{solver} (seconds)"));
    let mut chart = Chart::new(format!("Puzzle by puzzle: {x} against {y}"), axis(x), axis(y));
    for dataset in datasets {
        let Some((across, up)) = standing_of(x, dataset).zip(standing_of(y, dataset)) else {
            continue;
        };
        let pair = |(instance, time): (_, &f64)| {
            Some((time.min(timeout), up.times.get(instance)?.min(timeout)))
        };
        chart.add(&dataset.name, Mark::Dots, across.times.iter().filter_map(pair));
    }
    let times =
        chart.series.iter().flat_map(|series| &series.points).flat_map(|point| [point.x, point.y]);
    let ends = [times.clone().filter(|&time| time > 0.0).reduce(f64::min), times.reduce(f64::max)];
    chart.add("equal time", Mark::Guide, ends.into_iter().flatten().map(|time| (time, time)));
    chart
}
