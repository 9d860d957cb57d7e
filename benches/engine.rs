//! Fights a second, and the time to load a scenario.
//!
//! Each benchmark's name ends in a checksum of its results, so criterion never compares runs that did different work.

mod common;

use std::{hint::black_box, sync::Arc};

use bloodied::{combat::Plan, scenario::Scenario};
use common::{armies, checksum, fight, plan};
use criterion::{BenchmarkId, Criterion, Throughput};

fn fights(criterion: &mut Criterion) {
    let cases: [(&str, Arc<Plan>, u64, usize); 8] = [
        ("damage pipeline", plan("damage", &[]), 1_000, 1),
        ("brawl", plan("brawl", &[]), 20_000, 1),
        ("brawl, two threads", plan("brawl", &[]), 20_000, 2),
        ("conditions", plan("conditions", &[]), 2_000, 1),
        ("heroes", plan("heroes", &[]), 2_000, 1),
        ("heroes, two threads", plan("heroes", &[]), 2_000, 2),
        ("battle of 1,000", armies(1_000, true, "smart"), 8, 1),
        ("battle of 10,000", armies(10_000, true, "smart"), 1, 1),
    ];
    let mut group = criterion.benchmark_group("fights");
    group.sample_size(10);
    for (name, plan, trials, threads) in cases {
        let expected = checksum(&fight(&plan, trials, 1));
        assert_eq!(checksum(&fight(&plan, trials, threads)), expected, "{name} does not repeat itself");
        group.throughput(Throughput::Elements(trials));
        group
            .bench_function(BenchmarkId::new(name, expected), |bencher| bencher.iter(|| fight(&plan, trials, threads)));
    }
}

fn loading(criterion: &mut Criterion) {
    let cases = [
        ("own creatures", include_str!("../scenarios/speed/brawl.toml")),
        ("a day of built-ins", include_str!("../scenarios/day.toml")),
    ];
    let mut group = criterion.benchmark_group("loading");
    for (name, text) in cases {
        let load =
            || Plan::new(Scenario::parse(black_box(text)).and_then(|scenario| scenario.compile()).expect("it loads"));
        group.bench_function(BenchmarkId::new(name, checksum(&fight(&load(), 10, 1))), |bencher| bencher.iter(load));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    fights(&mut criterion);
    loading(&mut criterion);
    criterion.final_summary();
}
