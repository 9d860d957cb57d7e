//! Numbers in JSON, which a tool may write as text, and formulas, which it may write as numbers.

use serde_json::Value;

use crate::text::whole_number;

/// `0.5`, `"0.5"` or `"30 ft."`
pub fn decimal(value: &Value) -> Option<f64> {
    let of_text = |text: &str| text.trim().parse().ok().or_else(|| Some(whole_number(text)? as f64));
    value.as_f64().or_else(|| of_text(value.as_str()?)).filter(|number| number.is_finite())
}

/// The whole part of a number, if it is small enough to be meant.
pub fn number(value: &Value) -> Option<i32> {
    decimal(value).filter(|number| number.abs() <= 1e6).map(|number| number as i32)
}

/// `"1d4 + @mod"`, `"3"` or `3`
pub fn formula_text(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or_else(|| Some(value.as_f64()?.to_string()))
}
