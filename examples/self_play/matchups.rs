//! Seeded close fights between four random heroes and one or two random kinds of monster.

use std::sync::Arc;

use bloodied::{
    combat::{Arena, Fight, Milestone, Observer, Plan, Weights},
    dice::Roller,
    scenario::{
        Scenario,
        library::{self, Shelf},
    },
};

/// The weights of the party and of its foes.
pub type Sides = [Weights; 2];

pub const USUAL: Sides = [Weights::HEROES, Weights::MONSTERS];

pub struct Matchup {
    pub party: String,
    pub foes: String,
    pub plan: Arc<Plan>,
}

/// Counts the wins of each side.
struct Wins {
    seed: u64,
    trials: std::ops::Range<u64>,
    wins: [u32; 2],
}

impl Observer for Wins {
    fn next_trial(&mut self, dice: &mut Roller) -> Option<u64> {
        self.trials.next().inspect(|&trial| *dice = Roller::new(self.seed, trial))
    }

    fn observe(&mut self, milestone: Milestone, fight: &Fight) {
        if let Some(winner) =
            fight.verdicts().last().and_then(|verdict| verdict.winner).filter(|_| milestone == Milestone::Day)
        {
            self.wins[winner.index()] += 1;
        }
    }
}

impl Matchup {
    fn new(party: String, foes: String) -> Self {
        let encounter =
            Scenario::between(&party, &foes).and_then(|scenario| scenario.compile()).expect("built-ins load");
        Self { party, foes, plan: Plan::new(encounter) }
    }

    /// Each side's share of the wins, in points.
    pub fn fight(&self, weights: Sides, seed: u64, trials: u64) -> [f64; 2] {
        let mut wins = Wins { seed, trials: 0..trials, wins: [0; 2] };
        Arena::weighted(&self.plan, 16, &weights).run(&mut wins);
        wins.wins.map(|wins| 100.0 * f64::from(wins) / trials as f64)
    }
}

/// So many matchups in which the party wins from a quarter to four fifths of the time.
pub fn draw(seed: u64, count: usize) -> Vec<Matchup> {
    let rating = |id| Some((id, library::creature(id).ok()?.cr?.value())).filter(|&(_, cr)| cr >= 0.25);
    let monsters: Vec<_> = Shelf::Creatures.ids().into_iter().filter_map(rating).collect();
    (0..).filter_map(|number| draw_one(&mut Roller::new(seed, number), &monsters)).take(count).collect()
}

fn draw_one(dice: &mut Roller, monsters: &[(&str, f64)]) -> Option<Matchup> {
    let (leader, cr) = monsters[dice.pick(monsters.len())];
    let mut foes = format!("{} {leader}", if cr > 10.0 { dice.die(2) } else { 1 + dice.die(6) });
    let lesser: Vec<_> = monsters.iter().filter(|(_, other)| (cr / 6.0..cr).contains(other)).collect();
    if !lesser.is_empty() && dice.die(2) == 1 {
        foes += &format!(", {} {}", 1 + dice.die(4), lesser[dice.pick(lesser.len())].0);
    }
    let mut all = Shelf::Classes.ids();
    let classes = [(); 4].map(|()| all.swap_remove(dice.pick(all.len())));
    let mut levels = 1..21;
    while !levels.is_empty() {
        let level = (levels.start + levels.end) / 2;
        let matchup = Matchup::new(classes.map(|class| format!("{class}-{level}")).join(", "), foes.clone());
        match matchup.fight(USUAL, 0, 32)[0] {
            ..25.0 => levels.start = level + 1,
            25.0..=80.0 => return Some(matchup),
            _ => levels.end = level,
        }
    }
    None
}
