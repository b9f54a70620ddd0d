//! Boxwood's side of the comparison's rows, under Criterion.

use std::time::Duration;

use boxwood_peers::Clock;
use criterion::{Criterion, SamplingMode, Throughput};

fn main() -> Result<(), String> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    boxwood_benches::for_each_operation(|row, scene, operations, mut round| {
        let mut time = |_| {
            let mut clock = Clock::default();
            round(&mut clock);
            clock.laps.iter().sum::<Duration>()
        };
        criterion
            .benchmark_group(row)
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(operations as u64))
            .bench_function(scene, |bencher| bencher.iter_custom(|rounds| (0..rounds).map(&mut time).sum()));
    })?;
    criterion.final_summary();
    Ok(())
}
