//! Guards, in a rider, where they may ask the most.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    bloodied_fuzz::check_attack(
        "attack = 1\ndamage = '1 fire'\nrider = [{ when = TEXT, later = true, push = 5 }]",
        text,
    );
});
