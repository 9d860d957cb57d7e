use std::sync::Arc;

use crate::{
    combat::{Arena, Event, Fight, Milestone, Observer, Plan, Verdict},
    dice::Roller,
};

/// One trial, roll by roll.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// Everything that happened. A combatant's id is its place in the roster.
    pub events: Vec<Event>,
    /// How each fight was decided.
    pub verdicts: Vec<Verdict>,
}

/// Fights one trial alone. It is the very trial that [`run`](super::run) counts under that number.
pub fn replay(plan: &Arc<Plan>, seed: u64, trial: u64) -> Replay {
    struct Recorder(Option<(u64, Roller)>, Replay);

    impl Observer for Recorder {
        fn next_trial(&mut self, dice: &mut Roller) -> Option<u64> {
            let trial;
            (trial, *dice) = self.0.take()?;
            Some(trial)
        }

        fn observe(&mut self, milestone: Milestone, fight: &Fight) {
            if milestone == Milestone::Day {
                self.1 = Replay { events: fight.events().to_vec(), verdicts: fight.verdicts().to_vec() };
            }
        }
    }

    let mut recorder = Recorder(Some((trial, Roller::new(seed, trial))), Replay::default());
    Arena::recording(plan).run(&mut recorder);
    recorder.1
}
