//! Estimates as people read them.

use crate::simulation::Estimate;

/// A whole number with its thousands set apart.
pub fn grouped(number: u64) -> String {
    if number < 1_000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1_000), number % 1_000) }
}

/// A chance in percent, without the sign. Only certainty is shown as 0 or 100.
pub fn percent(chance: f64) -> String {
    match 100.0 * chance {
        0.0 => "0".into(),
        100.0 => "100".into(),
        ..0.005 => "<0.01".into(),
        99.995.. => ">99.99".into(),
        near @ (..0.095 | 99.905..) => format!("{near:.2}"),
        other => format!("{other:.1}"),
    }
}

/// A chance with its interval: `97.8% (97.6-98.0)`.
pub fn chance(estimate: &Estimate) -> String {
    format!("{}% ({})", percent(estimate.mean), ends(estimate).join("-"))
}

/// The ends of a chance's interval. The extremes are rounded outward, which needs no `<` or `>`.
fn ends(chance: &Estimate) -> [String; 2] {
    [
        percent(chance.low).replace("<0.01", "0").replace('>', ""),
        percent(chance.high).replace(">99.99", "100").replace('<', ""),
    ]
}

/// A mean with its interval: `4.98 ±0.02`.
pub fn amount(estimate: &Estimate) -> String {
    let places = if estimate.mean.abs() < 10.0 { 2 } else { 1 };
    with_interval(estimate, places, "")
}

/// A change in a mean, with its sign and interval: `-0.31 ±0.02`.
pub fn change(estimate: &Estimate) -> String {
    let margin = (estimate.high - estimate.mean).max(estimate.mean - estimate.low);
    let places = if margin > 0.0 && margin < 0.005 { 3 } else { 1 + usize::from(margin < 0.5) };
    with_interval(estimate, places, "+")
}

/// An interval that a bound has cut short is given by its ends, since ± would reach past the bound.
fn with_interval(&Estimate { mean, low, high }: &Estimate, places: usize, plus: &str) -> String {
    let number = |value: f64| match format!("{:.places$}", value.abs()) {
        zero if zero.trim_matches(['0', '.']).is_empty() => zero,
        digits => format!("{}{digits}", if value < 0.0 { "-" } else { plus }),
    };
    let (below, above) = (mean - low, high - mean);
    if (above - below).abs() < 0.5 / 10f64.powi(places as i32) {
        format!("{} ±{:.places$}", number(mean), above.max(below))
    } else {
        format!("{} ({} to {})", number(mean), number(low), number(high))
    }
}

/// A change in a chance, in percentage points.
pub fn points(&Estimate { mean, low, high }: &Estimate) -> String {
    change(&Estimate { mean: 100.0 * mean, low: 100.0 * low, high: 100.0 * high })
}

/// A bare mean: a percentage if it runs from 0 to 1.
pub fn mean(mean: f64, is_share: bool) -> String {
    if is_share { format!("{}%", percent(mean)) } else { fixed(mean, 2) }
}

/// A number to so many places, with no sign if it rounds to nothing.
pub fn fixed(number: f64, places: usize) -> String {
    let digits = format!("{:.places$}", number.abs());
    if number < 0.0 && !digits.trim_matches(['0', '.']).is_empty() { format!("-{digits}") } else { digits }
}

/// A count with its noun: `2,000 trials`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The ends of a chance's interval, for a page: `97.6–98.0`.
pub fn interval(chance: &Estimate) -> String {
    ends(chance).join("–")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_that_is_cut_short_is_printed_by_its_ends() {
        assert_eq!(amount(&Estimate { mean: 0.1, low: 0.0, high: 0.5 }), "0.10 (0.00 to 0.50)");
        assert_eq!(amount(&Estimate { mean: 3.0, low: 2.5, high: 3.5 }), "3.00 ±0.50");
        assert_eq!(points(&Estimate { mean: -1.0, low: -1.0, high: -0.85 }), "-100.0 (-100.0 to -85.0)");
        assert_eq!(change(&Estimate { mean: -0.001, low: -0.101, high: 0.099 }), "0.00 ±0.10");
    }

    #[test]
    fn thousands_are_set_apart() {
        assert_eq!([999, 1_000, 20_003_040].map(grouped), ["999", "1,000", "20,003,040"]);
    }
}
