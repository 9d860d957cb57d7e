//! One round of each class's basic routine against AC 15 and +0 saves, simulated and worked out from the rules.

use bloodied::simulation::MemberFigure;

use super::{
    duel::{Duel, duel},
    support::run,
    yardsticks::LEVELS,
};

/// What every class has in common at one of [`LEVELS`].
#[derive(Clone, Copy)]
struct Tier {
    index: usize,
    modifier: f64,
    proficiency: f64,
}

impl Tier {
    /// One of four values, for levels 1, 5, 11 and 17.
    fn of<T: Copy>(self, values: [T; 4]) -> T {
        values[self.index]
    }

    fn cantrip_dice(self) -> f64 {
        self.of([1.0, 2.0, 3.0, 4.0])
    }

    fn attack(self) -> Roll {
        self.attack_with(0.0)
    }

    fn attack_with(self, bonus: f64) -> Roll {
        let lowest_face = 15.0 - (self.modifier + self.proficiency + bonus);
        Roll { hit: (21.0 - lowest_face) / 20.0, critical: 0.05 }
    }
}

/// The chances of an attack roll. `hit` includes `critical`.
#[derive(Clone, Copy)]
struct Roll {
    hit: f64,
    critical: f64,
}

impl Roll {
    fn with_advantage(self, has_it: bool) -> Self {
        let either = |chance: f64| if has_it { 1.0 - (1.0 - chance).powi(2) } else { chance };
        Self { hit: either(self.hit), critical: either(self.critical) }
    }

    fn damage(self, dice: f64, flat: f64) -> f64 {
        self.hit * (dice + flat) + self.critical * dice
    }

    /// Dice added to the first hit among so many attacks.
    fn once(self, attacks: i32, dice: f64) -> f64 {
        (0..attacks).map(|misses| (1.0 - self.hit).powi(misses) * self.damage(dice, 0.0)).sum()
    }
}

/// The foe is hurt and an ally stands by it, for Colossus Slayer and Sneak Attack. A monk has no Focus to spend,
/// and a rogue finds nobody sturdy enough for Cunning Strike.
#[track_caller]
fn check(class: &str, keep: &[&str], expected: impl Fn(Tier) -> f64) {
    for (index, level) in LEVELS.into_iter().enumerate() {
        let tier = Tier { index, modifier: [3.0, 4.0, 5.0, 5.0][index], proficiency: [2.0, 3.0, 4.0, 6.0][index] };
        let id = format!("{class}-{level}");
        let duel = duel(&id, keep).hero("pools.focus.size = 0, values.sturdy = 1000");
        let text = duel.ally("").foe("start.hp = 999").to_string();
        let dealt = run(&text, 2_000).day.sides["party"].members["hero"][MemberFigure::DamageDealt];
        let (expected, four_standard_errors) = (expected(tier), dealt.high - dealt.low);
        assert!((dealt.mean - expected).abs() < four_standard_errors, "{id} deals {dealt:?}, not {expected}");
    }
}

#[test]
fn a_barbarian_rages_and_attacks_recklessly() {
    check("barbarian", &["Rage", "Reckless Attack", "Attack", "Maul", "Frenzy"], |tier| {
        let (attacks, rage) = (tier.of([1, 2, 2, 2]), tier.of([2.0, 2.0, 3.0, 4.0]));
        let roll = tier.attack().with_advantage(tier.index > 0);
        let frenzy = tier.of([0.0, 2.0, 3.0, 4.0]) * 3.5;
        f64::from(attacks) * roll.damage(7.0, tier.modifier + rage) + roll.once(attacks, frenzy)
    });
}

#[test]
fn a_bard_casts_true_strike_with_a_crossbow() {
    check("bard", &["True Strike"], |tier| {
        tier.attack().damage(4.5 + 3.5 * (tier.cantrip_dice() - 1.0), tier.modifier)
    });
}

#[test]
fn a_cleric_casts_sacred_flame() {
    check("cleric", &["Sacred Flame"], |tier| {
        let fails = (8.0 + tier.modifier + tier.proficiency - 1.0) / 20.0;
        fails * (4.5 * tier.cantrip_dice() + tier.of([0.0, 0.0, 5.0, 5.0]))
    });
}

#[test]
fn a_druid_casts_starry_wisp() {
    check("druid", &["Starry Wisp"], |tier| {
        tier.attack().damage(4.5 * tier.cantrip_dice(), tier.of([0.0, 0.0, 5.0, 5.0]))
    });
}

#[test]
fn a_fighter_swings_a_greatsword_that_grazes() {
    check("fighter", &["Attack", "Greatsword"], |tier| {
        let roll = Roll { critical: tier.of([0.05, 0.1, 0.1, 0.15]), ..tier.attack() };
        // Great Weapon Fighting makes a d6 average (3 + 3 + 3 + 4 + 5 + 6) / 6.
        let each = roll.damage(tier.of([7.0, 7.0, 8.0, 8.0]), tier.modifier) + (1.0 - roll.hit) * tier.modifier;
        tier.of([1.0, 2.0, 3.0, 3.0]) * each
    });
}

#[test]
fn a_monk_attacks_and_adds_an_unarmed_strike() {
    check(
        "monk",
        &["Attack", "Quarterstaff", "Unarmed Strike", "Martial Arts", "Quivering Palm", "End the Quivering"],
        |tier| {
            let die: f64 = tier.of([3.5, 4.5, 5.5, 6.5]);
            let strike = |dice| tier.attack().damage(dice, tier.modifier);
            tier.of([1.0, 2.0, 2.0, 2.0]) * strike(die.max(4.5)) + strike(die)
        },
    );
}

#[test]
fn a_paladin_swings_a_longsword() {
    check("paladin", &["Attack", "Longsword", "Radiant Strikes"], |tier| {
        tier.of([1.0, 2.0, 2.0, 2.0]) * tier.attack().damage(tier.of([4.5, 4.5, 9.0, 9.0]), tier.modifier)
    });
}

#[test]
fn a_ranger_marks_its_quarry_and_shoots() {
    check("ranger", &["Favored Enemy", "Attack", "Longbow", "Colossus Slayer"], |tier| {
        let attacks = tier.of([1, 2, 2, 2]);
        let roll = tier.attack_with(tier.of([0.0, 2.0, 2.0, 2.0])).with_advantage(tier.index == 3);
        f64::from(attacks) * roll.damage(4.5 + 3.5, tier.modifier) + roll.once(attacks, tier.of([0.0, 4.5, 4.5, 4.5]))
    });
}

#[test]
fn a_rogue_aims_and_makes_a_sneak_attack() {
    check("rogue", &["Steady Aim", "Shortbow", "Sneak Attack"], |tier| {
        let dice = 1.0 + tier.of([1.0, 3.0, 6.0, 9.0]);
        tier.attack().with_advantage(tier.index > 0).damage(3.5 * dice, tier.modifier)
    });
}

#[test]
fn a_sorcerer_casts_fire_bolt_with_innate_sorcery() {
    check("sorcerer", &["Innate Sorcery", "Fire Bolt"], |tier| {
        tier.attack().with_advantage(true).damage(5.5 * tier.cantrip_dice(), tier.of([0.0, 0.0, 5.0, 5.0]))
    });
}

#[test]
fn a_warlock_casts_eldritch_blast() {
    check("warlock", &["Eldritch Blast"], |tier| {
        tier.cantrip_dice() * tier.attack().damage(5.5, tier.of([0.0, 4.0, 5.0, 5.0]))
    });
}

#[test]
fn a_wizard_casts_a_potent_fire_bolt() {
    check("wizard", &["Fire Bolt"], |tier| {
        let (roll, dice, flat) = (tier.attack(), 5.5 * tier.cantrip_dice(), tier.of([0.0, 0.0, 5.0, 5.0]));
        // Half of the totals are odd, and lose a half to rounding.
        let on_a_miss = if tier.index > 0 { (dice + flat - 0.5) / 2.0 } else { 0.0 };
        roll.damage(dice, flat) + (1.0 - roll.hit) * on_a_miss
    });
}
