//! Times the encounter-design benchmarks, a level at a time, on one thread.
#![allow(missing_docs, reason = "criterion's macros define public functions")]

#[allow(dead_code, reason = "only the checksum is needed here")]
mod common;

use std::num::NonZero;

use bloodied::{
    balance::suite::{Benchmark, Change, LEVELS, Suite},
    simulation::Options,
};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

const TRIALS: u64 = 25;

fn suite(criterion: &mut Criterion) {
    let options = Options { threads: NonZero::new(1), ..Options::trials(TRIALS) };
    let mut group = criterion.benchmark_group("suite");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for level in LEVELS {
        let benchmarks: Vec<_> = Benchmark::all().into_iter().filter(|each| each.level == level).collect();
        let suite = Suite::new(&benchmarks, &Change::default()).expect("the benchmarks compile");
        let expected = suite.run(&options, &());
        println!("suite/level-{level} checksum: {}", common::checksum(&expected));
        group.throughput(Throughput::Elements(2 * TRIALS * suite.rows() as u64));
        group.bench_function(format!("level-{level}"), |bencher| {
            bencher.iter(|| assert!(suite.run(&options, &()) == expected, "a seeded run gave other results"));
        });
    }
    group.finish();
}

criterion_group!(benches, suite);
criterion_main!(benches);
