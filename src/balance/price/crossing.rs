//! From how far a rider is ahead of some amounts of flat damage to the amount that draws level with it.

use crate::simulation::Estimate;

/// The amounts that are fought first, in rising order. Prices between them are interpolated.
pub const AMOUNTS: [u32; 16] = [0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256];
/// The place of the largest.
pub const TOP: usize = AMOUNTS.len() - 1;

/// Where the rider's lead falls to 0. The interval has the amounts that the dice cannot tell from the rider.
///
/// `leads` has two or more rising amounts. It starts at 0 or at one that the rider surely beats, and ends at the top or
/// at one that surely beats the rider.
pub fn break_even(leads: &[(f64, Estimate)]) -> Estimate {
    let (first, last) = (leads[0], leads[leads.len() - 1]);
    let between = |place: usize, end: fn(&Estimate) -> f64| {
        let ((from, ahead), (to, behind)) = (leads[place], leads[place + 1]);
        from + (to - from) * end(&ahead) / (end(&ahead) - end(&behind))
    };
    // No amount below 0 is fought, so a rider that does harm is priced by the slope above 0.
    let slope = (first.1.mean - last.1.mean) / (last.0 - first.0);
    let below_zero = |lead: f64| if lead < 0.0 { (lead / slope.max(0.0)).max(-f64::from(AMOUNTS[TOP])) } else { 0.0 };
    let first_zero = |end: fn(&Estimate) -> f64| match leads.iter().position(|(_, lead)| end(lead) <= 0.0) {
        Some(0) => below_zero(end(&first.1)),
        Some(place) => between(place - 1, end),
        None => last.0,
    };
    let high = match leads.iter().rposition(|(_, lead)| lead.high >= 0.0) {
        None => below_zero(first.1.high),
        Some(place) if place + 1 < leads.len() => between(place, |lead| lead.high),
        Some(_) => last.0,
    };
    Estimate { mean: first_zero(|lead| lead.mean), low: first_zero(|lead| lead.low), high }
}

/// An amount to fight next and its place among the `leads`, while the price is read off a straight line that is longer
/// than its interval. Damage does less and less good, so such a line would put it too high.
pub fn amount_to_add(leads: &[(f64, Estimate)]) -> Option<(usize, u32)> {
    let price = break_even(leads);
    let place = leads.iter().position(|&(amount, _)| amount >= price.mean).filter(|&place| place > 0)?;
    let (from, to) = (leads[place - 1].0, leads[place].0);
    (price.mean < to && to - from > (price.high - price.low).max(1.0)).then_some((place, from.midpoint(to) as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(leads: &[(f64, f64)], doubt: f64) -> [f64; 3] {
        let lead = |&(amount, mean): &(f64, f64)| (amount, Estimate { mean, low: mean - doubt, high: mean + doubt });
        let Estimate { mean, low, high } = break_even(&leads.iter().map(lead).collect::<Vec<_>>());
        [low, mean, high]
    }

    #[test]
    fn each_end_is_interpolated_on_its_own_stretch() {
        assert_eq!(solve(&[(3.0, 3.0), (4.0, 1.0), (6.0, -1.0), (8.0, -5.0)], 2.0), [3.5, 5.0, 6.5]);
        assert_eq!(solve(&[(3.0, 1.0), (4.0, 0.0), (6.0, -1.0)], 0.0), [4.0; 3]);
    }

    #[test]
    fn amounts_are_added_until_a_curve_is_crossed_where_it_should_be() {
        let lead = |amount: f64| {
            let mean = 20f64.sqrt() - amount.sqrt();
            (amount, Estimate { mean, low: mean - 0.005, high: mean + 0.005 })
        };
        let mut leads = vec![lead(16.0), lead(32.0)];
        assert!(break_even(&leads).low > 20.0);
        while let Some((place, amount)) = amount_to_add(&leads) {
            leads.insert(place, lead(amount.into()));
        }
        assert_eq!((break_even(&leads).mean, leads.len()), (20.0, 4));
    }

    #[test]
    fn a_rider_may_be_worth_nothing_or_less() {
        assert_eq!(solve(&[(0.0, 0.0), (1.0, -2.0)], 0.0), [0.0; 3]);
        assert_eq!(solve(&[(0.0, 0.0), (1.0, -2.0)], 1.0), [-0.5, 0.0, 0.5]);
        assert_eq!(solve(&[(0.0, -4.0), (1.0, -6.0)], 1.0), [-2.5, -2.0, -1.5]);
    }

    #[test]
    fn where_damage_changes_nothing_any_amount_might_do() {
        assert_eq!(solve(&[(0.0, 0.0), (256.0, 0.0)], 1.0), [-256.0, 0.0, 256.0]);
        assert_eq!(solve(&[(128.0, 3.0), (256.0, 2.0)], 1.0), [256.0; 3]);
    }
}
