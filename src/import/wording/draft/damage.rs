//! Arithmetic on damage as it is written, such as `2d6+3 fire + 1d4 acid`.

use crate::dice::Dice;

/// Damage with half as many dice and half the bonus, if its dice can be shared so.
pub fn halved(damage: &str) -> Option<String> {
    let mut is_even = true;
    let half = regex!(r"(\d+)(d\d+)?").replace_all(damage, |found: &regex_lite::Captures| {
        let (number, die) = (found[1].parse::<u32>().unwrap_or(0), found.get(2).map_or("", |die| die.as_str()));
        is_even &= die.is_empty() || number % 2 == 0;
        format!("{}{die}", number / 2)
    });
    is_even.then(|| half.into_owned())
}

/// Damage without its bonuses, if it has any dice.
pub fn dice_alone(damage: &str) -> Option<String> {
    let blows = regex!(r"(\d+d\d+)[+\-\d]* (\w+)").captures_iter(damage);
    let blows: Vec<String> = blows.map(|blow| format!("{} {}", &blow[1], &blow[2])).collect();
    (!blows.is_empty()).then(|| blows.join(" + "))
}

pub fn mean(damage: &str) -> Option<f64> {
    damage.split(" + ").map(|blow| Some(blow.split(' ').next()?.parse::<Dice>().ok()?.mean())).sum()
}
