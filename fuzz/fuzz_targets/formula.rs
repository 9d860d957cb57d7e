//! The arithmetic in braces.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    bloodied_fuzz::check_attack("attack = TEXT\ndamage = '1 fire'", &format!("{{{text}}}"));
});
