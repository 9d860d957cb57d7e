//! A value changed by `+=`, `-=` or `*=`. It is worked out as it is read, when what it inherits and its formulas are.

use super::{Node, Outcome, Problem, Value};
use crate::{
    dice::Dice,
    rules::DamageRoll,
    text::{Word, plain, slug, unknown, whole_number},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Operator {
    #[strum(to_string = "+=")]
    Add,
    #[strum(to_string = "-=")]
    Subtract,
    #[strum(to_string = "*=")]
    Multiply,
}

#[derive(Clone, Debug)]
pub(crate) struct Change {
    /// The value that it changes, once that is known. It may yet come from a spell or an earlier level.
    pub old: Option<Node>,
    /// What the key means when nothing gives it.
    pub default: Option<Node>,
    pub operator: Operator,
    pub by: Node,
}

impl Change {
    /// The new value. With `whole`, a product is rounded down.
    pub fn result(&self, whole: bool) -> Outcome<Node> {
        let Some(old) = self.old.as_ref().or(self.default.as_ref()) else {
            let starts_a_list = self.operator == Operator::Add && self.by.items().iter().all(|item| !is_amount(item));
            let advice = format!("there is no value here for `{}` to change; give one with `=`", self.operator);
            return self.by.origin.require(starts_a_list, &advice).map(|()| self.by.clone());
        };
        let old = old.clone().settled(whole)?;
        let value = match (number(&old), number(&self.by)) {
            (Some(old), Some(by)) => self.arithmetic(old, by, whole),
            _ if self.operator == Operator::Multiply => return Err(self.misfit("a number by a number")),
            _ if is_amount(&self.by) => Value::Text(self.sum_of_dice(&old)?),
            _ if is_amount(&old) => return Err(self.misfit("an amount by a number, dice or damage with its type")),
            _ => Value::List(self.list(old.items())?),
        };
        Ok(Node::new(value, self.by.origin))
    }

    fn misfit(&self, what: &str) -> Problem {
        self.by.origin.problem(format!("`{}` changes {what}", self.operator))
    }

    fn arithmetic(&self, old: f64, by: f64, whole: bool) -> Value {
        let exact = match self.operator {
            Operator::Add => old + by,
            Operator::Subtract => old - by,
            Operator::Multiply => old * by,
        };
        // 100 * 1.15 comes to a hair under 115.
        let tidy = (exact * 1e6).round() / 1e6;
        Value::Real(if whole && self.operator == Operator::Multiply { tidy.floor() } else { tidy })
    }

    /// An amount with no damage type joins the first type of the damage.
    fn sum_of_dice(&self, old: &Node) -> Outcome<String> {
        let advice = "one amount; in a list of numbers, name the entry by its position from 0, as in `slots.2`";
        let old: String = old.read().map_err(|_| self.misfit(advice))?;
        let by: String = self.by.read()?;
        let (sign, is_flat) = (if self.operator == Operator::Add { '+' } else { '-' }, number(&self.by).is_some());
        if self.operator == Operator::Subtract && !is_flat {
            return Err(self.misfit("dice or damage only by a number"));
        }
        match (old.parse::<Dice>(), old.parse::<DamageRoll>(), by.parse::<Dice>()) {
            (Ok(old), _, Ok(by)) => Ok(format!("{old} {sign} {by}")),
            (_, Ok(old), Ok(by)) => Ok(format!("{old} + {sign}{by} {}", old.parts[0].0.map_or("same", Word::word))),
            (_, Ok(old), Err(_)) => Ok(format!("{old} + {}", self.by.read::<DamageRoll>()?)),
            (Ok(Dice { flat: 0, terms }), _, Err(_)) if terms.is_empty() => Ok(by),
            (Ok(_), _, Err(why)) => Err(self.by.origin.problem(why)),
            (Err(_), Err(_), _) => Err(self.misfit("only numbers, dice, damage and lists; use `=` here")),
        }
    }

    fn list(&self, old: &[Node]) -> Outcome<Vec<Node>> {
        let mut items = old.to_vec();
        let name = |item: &Node| item.read::<String>().ok().map(|name| slug(&name)).or_else(|| item.name());
        for item in self.by.items() {
            if self.operator == Operator::Add {
                items.push(item.clone());
                continue;
            }
            let (unwanted, count) = (name(item).ok_or_else(|| item.mismatch("a name"))?, items.len());
            items.retain(|kept| name(kept).as_ref() != Some(&unwanted));
            if items.len() == count {
                return Err(item.origin.problem(unknown("entry", &unwanted, old.iter().filter_map(name))));
            }
        }
        Ok(items)
    }
}

fn number(node: &Node) -> Option<f64> {
    match &node.value {
        Value::Whole(number) => Some(*number as f64),
        Value::Real(number) => Some(*number),
        Value::Text(text) => whole_number(text).map(|number| number as f64),
        _ => None,
    }
}

/// Whether it is meant as a number, dice or damage. `2 claw` is an entry of a list.
fn is_amount(node: &Node) -> bool {
    let Value::Text(text) = &node.value else { return number(node).is_some() };
    let first = plain(text).split([' ', '+', '-']).find(|word| !word.is_empty()).map(str::parse::<Dice>);
    let starts_with_dice = first.is_some_and(|dice| dice.is_ok_and(|dice| dice.count() > 0));
    starts_with_dice || number(node).is_some() || text.parse::<Dice>().is_ok() || text.parse::<DamageRoll>().is_ok()
}

impl Node {
    /// The value with any change worked out.
    pub fn settled(self, whole: bool) -> Outcome<Self> {
        match self.value {
            Value::Changed(change) => change.result(whole),
            _ => Ok(self),
        }
    }

    /// Whether this is a change with nothing under it so far.
    pub fn awaits_a_value(&self) -> bool {
        matches!(&self.value, Value::Changed(change) if change.old.as_ref().is_none_or(Self::awaits_a_value))
    }

    /// Gives such a change the value that it changes.
    pub fn rest_on(&mut self, base: Self) {
        if let Value::Changed(change) = &mut self.value {
            match &mut change.old {
                Some(earlier) => earlier.rest_on(base),
                None => change.old = Some(base),
            }
        }
    }
}
