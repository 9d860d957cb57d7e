//! A duel in which every hit deals 1 damage, so that its odds follow from arithmetic alone.

use bloodied::simulation::{Estimate, Options};

use super::support::Setup;

/// The hero strikes first. Both have AC 11, so a bonus of 0 hits half the time.
#[derive(Clone, Copy)]
pub struct Duel {
    pub hero_hp: usize,
    pub hero_attack: i32,
    pub brute_hp: usize,
}

pub const DUEL: Duel = Duel { hero_hp: 2, hero_attack: 0, brute_hp: 2 };

impl Duel {
    pub fn setup(self) -> Setup {
        let Self { hero_hp, hero_attack, brute_hp } = self;
        Setup::default()
            .field("grid = false")
            .add("party", "hero", &format!("ac = 11, hp = {hero_hp}, fixed_initiative = 20"))
            .does(&format!("name = 'Jab', attack = {hero_attack}, damage = '1 piercing'"))
            .add("foes", "brute", &format!("ac = 11, hp = {brute_hp}, fixed_initiative = 1"))
            .does("name = 'Club', attack = 0, damage = '1 bludgeoning'")
    }

    pub fn text(self) -> String {
        self.setup().to_string()
    }

    /// The duel, a long rest, and the same duel against a second brute.
    pub fn day(self) -> String {
        let day = self.setup().add("more", "brute", "fixed_initiative = 1");
        day.stage("fight = ['party', 'foes']").stage("rest = 'long'").stage("fight = ['party', 'more']").to_string()
    }

    /// The chance that the hero wins.
    pub fn win(self) -> f64 {
        self.expect(1.0, 0.0)
    }

    /// The mean round of the decision.
    pub fn rounds(self) -> f64 {
        self.expect(0.0, 1.0)
    }

    /// The mean of `prize` for a win plus `toll` for each round, by the hit points with which a round begins.
    fn expect(self, prize: f64, toll: f64) -> f64 {
        let (hits, is_hit) = (f64::from((10 + self.hero_attack).clamp(1, 19)) / 20.0, 0.5);
        let mut worth = vec![vec![0.0; self.brute_hp + 1]; self.hero_hp + 1];
        for hero in 1..=self.hero_hp {
            for brute in 1..=self.brute_hp {
                let reply = |brute: usize| is_hit * worth[hero - 1][brute];
                let after_hit =
                    if brute == 1 { prize } else { reply(brute - 1) + (1.0 - is_hit) * worth[hero][brute - 1] };
                let both_miss = (1.0 - hits) * (1.0 - is_hit);
                worth[hero][brute] = (toll + hits * after_hit + (1.0 - hits) * reply(brute)) / (1.0 - both_miss);
            }
        }
        worth[self.hero_hp][self.brute_hp]
    }
}

/// Seeded trials on one thread.
pub fn options(trials: u64) -> Options {
    Options { threads: 1.try_into().ok(), ..Options::trials(trials) }
}

/// Fails if the truth is more than about four standard errors away.
#[track_caller]
pub fn assert_near(estimate: Estimate, truth: f64) {
    assert!((estimate.mean - truth).abs() <= 2.0 * estimate.margin(), "{estimate:?} is far from {truth}");
}

#[test]
fn the_solution_matches_a_geometric_series() {
    let first_blood = Duel { hero_hp: 1, hero_attack: 0, brute_hp: 1 };
    assert!((first_blood.win() - 2.0 / 3.0).abs() < 1e-12);
    assert!((first_blood.rounds() - 4.0 / 3.0).abs() < 1e-12);
}
