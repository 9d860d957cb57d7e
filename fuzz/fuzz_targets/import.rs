//! Whole files of stat blocks.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    bloodied_fuzz::import_and_load(text);
});
