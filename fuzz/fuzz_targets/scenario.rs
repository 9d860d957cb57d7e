//! Scenario files, from text to a compiled encounter.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = bloodied_fuzz::read(text).and_then(|scenario| scenario.compile()) {
        assert!(!error.to_string().is_empty());
    }
});
