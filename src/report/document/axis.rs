//! The axes of a plot.

/// About how many ticks an axis has: few enough for a phone.
const TICKS: f64 = 6.0;

/// A range of values, and the marks along it.
#[derive(Debug)]
pub struct ChartAxis {
    pub title: String,
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
}

/// The smallest of 1, 2, 5, 10 and so on, or of their tenths, that cuts a span into few enough parts.
fn round_step(span: f64) -> f64 {
    let power = 10f64.powf((span / TICKS).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|step| span / step <= TICKS).unwrap_or(10.0 * power)
}

/// A tick's number, free of rounding errors and with no long run of zeros.
fn short(value: f64) -> String {
    let tidy = |value: f64| (value * 1e7).round() / 1e7;
    if value.abs() >= 1e4 && value % 100.0 == 0.0 { format!("{}k", tidy(value / 1e3)) } else { tidy(value).to_string() }
}

impl ChartAxis {
    /// From `low` to `high`, with ticks at round whole numbers.
    pub fn whole(title: &str, low: f64, high: f64) -> Self {
        let (low, high) = if high > low { (low, high) } else { (low - 0.5, low + 0.5) };
        Self::ticked(title, low, high, round_step(high - low).max(1.0), short)
    }

    /// Over some rising numbers. The ticks are whole if the numbers are.
    pub fn numbers(title: &str, numbers: &[f64]) -> Self {
        let (low, high) = (numbers[0], numbers[numbers.len() - 1]);
        if low == high || numbers.iter().all(|number| number.fract() == 0.0) {
            return Self::whole(title, low, high);
        }
        Self::ticked(title, low, high, round_step(high - low), short)
    }

    /// From 0 to a round percentage that is at least `most`.
    pub fn share(title: &str, most: f64) -> Self {
        Self::up_to(title, most, |value| short(100.0 * value) + "%")
    }

    /// From 0 to a round amount that is at least `most`.
    pub fn amount(title: &str, most: f64) -> Self {
        Self::up_to(title, most, short)
    }

    fn up_to(title: &str, most: f64, label: impl Fn(f64) -> String) -> Self {
        let (most, step) = (most.max(0.01), round_step(most.max(0.01)));
        Self::ticked(title, 0.0, (most / step - 1e-9).ceil() * step, step, label)
    }

    fn ticked(title: &str, low: f64, high: f64, step: f64, label: impl Fn(f64) -> String) -> Self {
        let multiples = (low / step).ceil() as i64..=(high / step + 1e-9).floor() as i64;
        let ticks = multiples.map(|multiple| multiple as f64 * step).map(|value| (value, label(value))).collect();
        Self { title: title.into(), low, high, ticks }
    }

    /// How far along a value is, from 0 to 1.
    pub fn place(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}
