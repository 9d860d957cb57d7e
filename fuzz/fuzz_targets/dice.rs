//! Dice and damage. What is read can be written, and reads back the same.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    use bloodied::{dice::Dice, rules::DamageRoll};

    if let Ok(dice) = text.parse::<Dice>() {
        assert!(dice.mean().is_finite() && dice.mean() <= f64::from(dice.most()) + 1e-6, "{dice}");
        assert_eq!(dice.to_string().parse::<Dice>().as_ref(), Ok(&dice));
    }
    if let Ok(damage) = text.parse::<DamageRoll>() {
        assert_eq!(damage.to_string().parse::<DamageRoll>().as_ref(), Ok(&damage));
    }
});
