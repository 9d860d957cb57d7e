//! The one thread pool, which is rayon's. Without the `threads` feature, all work stays on the calling thread.

use std::{
    num::NonZero,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// How many workers to start for so many jobs. The pool is not woken for one.
pub fn workers(wanted: Option<NonZero<usize>>, jobs: usize) -> usize {
    match wanted.map_or(jobs, |wanted| jobs.min(wanted.get())) {
        #[cfg(feature = "threads")]
        several @ 2.. => several.min(rayon::current_num_threads()),
        _ => 1,
    }
}

/// Runs `work` once for each worker, all at the same time.
pub fn run<T: Send>(workers: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    match workers {
        #[cfg(feature = "threads")]
        2.. => {
            use rayon::prelude::*;
            (0..workers).into_par_iter().with_max_len(1).map(|_| work()).collect()
        }
        _ => vec![work()],
    }
}

/// What `job` makes of each item, in order.
pub fn map_in_parallel<I: Sync, T: Send>(
    threads: Option<NonZero<usize>>,
    items: &[I],
    job: impl Fn(&I) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        places.map_while(|place| Some((place, job(items.get(place)?)))).collect::<Vec<_>>()
    };
    let mut done: Vec<_> = run(workers(threads, items.len()), work).into_iter().flatten().collect();
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, result)| result).collect()
}
