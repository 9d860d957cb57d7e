//! The measured figures in the repository are those of this engine.

#[allow(dead_code, reason = "only the example writes")]
#[path = "../../examples/measure/record.rs"]
mod record;

#[test]
fn no_measured_figure_is_stale() {
    let stale = record::stale(&record::engine_fingerprint());
    assert!(stale.is_empty(), "{stale:?} are stale. Measure them again:\n  cargo run --release --example measure");
}

#[test]
fn every_file_is_stale_on_another_engine() {
    assert_eq!(record::stale("another"), record::FILES);
}
