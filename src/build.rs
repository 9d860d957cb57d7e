//! Rebuilds the crate when a file joins or leaves the embedded library.

fn main() {
    println!("cargo::rerun-if-changed=scenarios/library");
    println!("cargo::rerun-if-changed=scenarios/benchmarks");
}
