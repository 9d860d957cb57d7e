//! Charts with two axes. Positions are percentages, so a chart fits any width while its text keeps its size.

use maud::{Markup, html};

use super::{bars::length, page::series};

/// About how many ticks an axis has: few enough for a phone.
const TICKS: f64 = 6.0;

/// A range of values, and the marks along it.
pub(super) struct Axis {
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

impl Axis {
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

/// Two axes, which place marks.
pub(super) struct Plot {
    pub x: Axis,
    pub y: Axis,
}

impl Plot {
    fn left(&self, x: f64) -> String {
        length(self.x.place(x))
    }

    fn top(&self, y: f64) -> String {
        length(1.0 - self.y.place(y))
    }

    /// The chart, with `description` for those who cannot see it.
    pub fn draw(&self, description: &str, marks: Markup) -> Markup {
        html! {
            p.axis { (self.y.title) }
            div.plot {
                svg role="img" aria-label=(description) {
                    @for (value, label) in &self.y.ticks {
                        line.grid x2="100%" y1=(self.top(*value)) y2=(self.top(*value)) {}
                        text x="-8" y=(self.top(*value)) dy="4" text-anchor="end" { (label) }
                    }
                    @for (value, label) in &self.x.ticks {
                        text x=(self.left(*value)) y="100%" dy="17" text-anchor="middle" { (label) }
                    }
                    (marks)
                }
            }
            p.axis.across { (self.x.title) }
        }
    }

    /// Paths take no percentages, so they go in a square that is stretched over the chart.
    fn path(&self, class: &str, points: impl Iterator<Item = (f64, f64)>) -> Markup {
        let points: Vec<_> =
            points.map(|(x, y)| format!("{:.1},{:.1}", 1e3 * self.x.place(x), 1e3 - 1e3 * self.y.place(y))).collect();
        html! { svg viewBox="0 0 1000 1000" preserveAspectRatio="none" { polyline class=(class) points=(points.join(" ")) {} } }
    }

    /// A line through points.
    pub fn line(&self, points: impl Iterator<Item = (f64, f64)>) -> Markup {
        self.path("line", points)
    }

    /// The area between a low and a high value at each `x`.
    pub fn band(&self, spans: impl DoubleEndedIterator<Item = (f64, f64, f64)> + Clone) -> Markup {
        self.path("band", spans.clone().map(|(x, low, _)| (x, low)).chain(spans.rev().map(|(x, _, high)| (x, high))))
    }

    /// A point, with a ring around it if it is the one that matters.
    pub fn dot(&self, (x, y): (f64, f64), is_ringed: bool, hint: &str) -> Markup {
        html! {
            @if is_ringed { circle.ring cx=(self.left(x)) cy=(self.top(y)) r="8" {} }
            circle.shape cx=(self.left(x)) cy=(self.top(y)) r="3.5" { title { (hint) } }
        }
    }

    /// A labelled line right across the chart.
    pub fn level(&self, y: f64, label: &str) -> Markup {
        html! {
            line.level x2="100%" y1=(self.top(y)) y2=(self.top(y)) {}
            text.axis x="100%" y=(self.top(y)) dy="-5" text-anchor="end" { (label) }
        }
    }

    /// A rectangle between two values on each axis.
    pub fn column(&self, (left, right): (f64, f64), (bottom, top): (f64, f64), hint: &str) -> Markup {
        let (width, height) = (self.x.place(right) - self.x.place(left), self.y.place(top) - self.y.place(bottom));
        html! { rect.fill x=(self.left(left)) y=(self.top(top)) width=(length(width)) height=(length(height)) { title { (hint) } } }
    }
}

/// The key to a chart's lines: each one's place in the order of styles, and its name.
pub(super) fn legend<'a>(lines: impl IntoIterator<Item = (usize, &'a str)>) -> Markup {
    html! {
        ul.legend {
            @for (index, name) in lines {
                li { svg.(series(index)) width="30" height="10" aria-hidden="true" { line.line x2="30" y1="5" y2="5" {} } (name) }
            }
        }
    }
}
