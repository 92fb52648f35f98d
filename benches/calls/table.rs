//! Times each contender with Criterion, and sums the run up as ratios.

use std::cell::RefCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;

pub struct Table {
    criterion: Criterion,
    pub round: usize,
    /// Each job and contender, with its median nanoseconds for a call.
    times: Vec<(&'static str, &'static str, f64)>,
}

impl Table {
    pub fn new() -> Self {
        let brief = Criterion::default()
            .warm_up_time(Duration::from_millis(10))
            .measurement_time(Duration::from_millis(50));
        Table {
            criterion: brief.sample_size(10).nresamples(1001).configure_from_args(),
            round: 0,
            times: Vec::new(),
        }
    }

    /// Times `call` on each of `inputs` in turn.
    pub fn time<'a, I, O>(
        &mut self,
        job: &'static str,
        contender: &'static str,
        inputs: &'a [I],
        mut call: impl FnMut(&'a I) -> O,
    ) {
        let samples = RefCell::new(Vec::new());
        self.criterion.bench_function(
            &format!("{job}/{contender} ×{}/{}", inputs.len(), self.round),
            |bencher| {
                bencher.iter_custom(|rounds| {
                    let start = Instant::now();
                    for _ in 0..rounds {
                        inputs.iter().for_each(|input| drop(black_box(call(black_box(input)))));
                    }
                    let elapsed = start.elapsed();
                    samples
                        .borrow_mut()
                        .push(elapsed.as_secs_f64() * 1e9 / (rounds as f64 * inputs.len() as f64));
                    elapsed
                });
            },
        );
        let mut samples = samples.into_inner();
        samples.sort_by(f64::total_cmp);
        self.times.extend(samples.get(samples.len() / 2).map(|&median| (job, contender, median)));
    }

    /// Like `time`, after checking that `call` gives the `expected` texts.
    pub fn text<'a, I>(
        &mut self,
        job: &'static str,
        contender: &'static str,
        inputs: &'a [I],
        expected: &[String],
        call: impl Fn(&'a I) -> String,
    ) {
        inputs
            .iter()
            .zip(expected)
            .for_each(|(input, expected)| assert_eq!(call(input), *expected, "{job}/{contender}"));
        self.time(job, contender, inputs, call);
    }

    fn get(&self, job: &str, contender: &str) -> Option<f64> {
        self.times
            .iter()
            .filter(|time| (time.0, time.1) == (job, contender))
            .map(|time| time.2)
            .min_by(f64::total_cmp)
    }

    /// Prints every time, in nanoseconds for a call.
    pub fn print_times(&self, jobs: &[&str]) {
        println!("\n| ns a call | {} |\n| --- |{}", jobs.join(" | "), " ---: |".repeat(jobs.len()));
        let mut printed = Vec::new();
        for &(_, contender, _) in self.times.iter().filter(|time| jobs.contains(&time.0)) {
            if !printed.contains(&contender) {
                printed.push(contender);
                let cells: Vec<_> = jobs
                    .iter()
                    .map(|job| {
                        self.get(job, contender).map_or(String::new(), |time| format!("{time:.0}"))
                    })
                    .collect();
                println!("| {contender} | {} |", cells.join(" | "));
            }
        }
    }

    /// Prints how many times as fast `ours` is as the fastest of `peers`, on each job and as a geometric mean.
    pub fn print_ratios(&self, jobs: &[&str], ours: &str, peers: &[&str]) {
        let ratio = |job: &&str| {
            Some(
                peers.iter().filter_map(|peer| self.get(job, peer)).min_by(f64::total_cmp)?
                    / self.get(job, ours)?,
            )
        };
        let Some(ratios) = jobs.iter().map(ratio).collect::<Option<Vec<_>>>() else { return };
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        let cells: Vec<_> = ratios.iter().map(|ratio| format!("{ratio:.2}")).collect();
        println!(
            "{ours} against the fastest of {}: {} (geometric mean {mean:.2})",
            peers.join(", "),
            cells.join(", ")
        );
    }
}
