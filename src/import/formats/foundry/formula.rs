//! Foundry's formulas, as far as they are sums of dice, numbers and products.

use serde_json::Value;

use super::Actor;
use crate::import::numbers::formula_text;

impl Actor<'_> {
    /// A formula that has no dice.
    pub(super) fn number(&self, formula: &Value) -> Option<i64> {
        self.dice(formula, 0).parse().ok()
    }

    /// A formula with its references worked out, where `@mod` is `modifier`. One that cannot be stays as it is.
    pub(super) fn dice(&self, formula: &Value, modifier: i64) -> String {
        let text = formula_text(formula).unwrap_or_default();
        self.sum(&text, modifier).unwrap_or(text)
    }

    fn sum(&self, formula: &str, modifier: i64) -> Option<String> {
        let (mut dice, mut flat) = (String::new(), 0_i64);
        let formula = formula.replace(' ', "").replace("+-", "-").replace('-', "+-");
        for term in Some(formula.split('+').filter(|term| !term.is_empty())).filter(|_| !formula.is_empty())? {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |term| (-1, term));
            if regex!(r"^\d*d\d+$").is_match(term) {
                dice += if sign < 0 { "-" } else { "+" };
                dice += term;
            } else {
                let factor =
                    |text: &str| text.parse().ok().or_else(|| self.reference(text.strip_prefix('@')?, modifier));
                let product =
                    term.split('*').try_fold(sign, |product: i64, text| product.checked_mul(factor(text)?))?;
                flat = flat.checked_add(product).filter(|sum| sum.unsigned_abs() < 1 << 30)?;
            }
        }
        Some(match (dice.trim_start_matches('+'), flat) {
            ("", flat) => flat.to_string(),
            (dice, 0) => dice.into(),
            (dice, flat) => format!("{dice}{flat:+}"),
        })
    }

    pub(super) fn reference(&self, path: &str, modifier: i64) -> Option<i64> {
        let proficiency = self.basics.proficiency();
        Some(match path.split('.').collect::<Vec<_>>()[..] {
            ["mod"] => modifier,
            ["prof"] | ["attributes", "prof"] => proficiency,
            ["abilities", ability, "mod"] => self.modifier(&ability.into())?,
            ["abilities", ability, "dc"] => 8 + proficiency + self.modifier(&ability.into())?,
            ["attributes", "spell", "mod"] | ["attributes", "spellmod"] => self.casting_modifier(),
            ["attributes", "spell", "attack"] => proficiency + self.casting_modifier(),
            ["attributes", "spell", "dc"] | ["attributes", "spelldc"] => 8 + proficiency + self.casting_modifier(),
            ["skills", skill, "passive"] => 10 + self.skill(skill),
            _ => return None,
        })
    }
}
