//! One job on several workers that share no memory and cannot wait for each other, as a browser's cannot.
//!
//! Every worker does the whole job, over and over. A batch of trials that the crew has already fought is read from
//! their shares. Of the first other one, a worker fights its own share, and the job sees the batch as interrupted.
//! Shares are known only by their order, so nothing more is fought in that pass unless the job asks to [`look_ahead`].

use std::{ops::Range, sync::Mutex};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Control, Options, Trials};

/// One worker's place in a crew, for one pass over a job. Lend it through [`Control::crew`].
///
/// A pass that leaves no [new shares](Self::new_shares) has the job's answer, just as one worker alone would. After
/// any other, add each worker's new shares to its list, and make another pass. The job must be the same each time,
/// and on one thread; shares of another job may cause a panic.
#[derive(Debug, Deserialize)]
pub struct Crew {
    worker: usize,
    /// For each worker, its share of each batch so far.
    shares: Vec<Vec<String>>,
    #[serde(skip)]
    pass: Mutex<Pass>,
}

#[derive(Debug, Default)]
struct Pass {
    batches_read: usize,
    new_shares: Vec<String>,
    /// It has met a batch that the crew has yet to finish, and cannot know which comes next.
    is_waiting: bool,
}

impl Crew {
    /// `shares` has a list for each worker, empty at first, and `worker` is the place of this one's.
    pub fn new(worker: usize, shares: Vec<Vec<String>>) -> Self {
        Self { worker, shares, pass: Mutex::default() }
    }

    /// What this worker has fought in this pass.
    pub fn new_shares(&self) -> Vec<String> {
        self.pass().new_shares.clone()
    }

    fn pass(&self) -> std::sync::MutexGuard<'_, Pass> {
        self.pass.lock().expect("no thread panics with the lock")
    }

    /// Every worker's share of the next batch, if they have fought it.
    fn next_batch(&self) -> Option<Vec<&str>> {
        let mut pass = self.pass();
        pass.batches_read += 1;
        self.shares.iter().map(|shares| shares.get(pass.batches_read - 1).map(String::as_str)).collect()
    }

    fn own_part(&self, trials: Range<u64>) -> Range<u64> {
        let edge =
            |worker: usize| trials.start + (trials.end - trials.start) * worker as u64 / self.shares.len() as u64;
        edge(self.worker)..edge(self.worker + 1)
    }
}

/// The sums over a batch of trials, in pieces to be added up. `fight` gives those of any range. `None` if the rest of
/// a crew has yet to fight theirs.
pub(crate) fn fight_together<T: Serialize + DeserializeOwned>(
    control: &impl Control,
    trials: Range<u64>,
    fight: impl FnOnce(Range<u64>) -> Vec<T>,
) -> Option<Vec<T>> {
    let Some(crew) = control.crew() else { return Some(fight(trials)) };
    if crew.pass().is_waiting {
        return None;
    }
    if let Some(shares) = crew.next_batch() {
        let read = |share| serde_json::from_str::<Vec<T>>(share).expect("the shares are of this job");
        return Some(shares.into_iter().flat_map(read).collect());
    }
    let share = serde_json::to_string(&fight(crew.own_part(trials))).expect("sums have only text keys");
    let mut pass = crew.pass();
    pass.new_shares.push(share);
    pass.is_waiting = true;
    None
}

/// Whether to go on from an unfinished run to one that comes next whatever its results, which saves a crew a pass.
/// `options` say how both choose their trials.
pub(crate) fn look_ahead(control: &impl Control, options: &Options) -> bool {
    // A run to a precision may have more batches of its own to come first.
    let is_one_batch = !matches!(options.trials, Trials::Precision(_));
    let Some(crew) = control.crew().filter(|_| is_one_batch && !control.is_stopping()) else { return false };
    crew.pass().is_waiting = false;
    true
}
