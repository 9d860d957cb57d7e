//! Actions made of actions must come to an end, and soon.

use crate::{
    scenario::{
        model::*,
        source::{Origin, Outcome},
    },
    text::quoted,
};

const MAX_DEPTH: usize = 8;
/// The most parts that one action may unfold into, counting every option.
const MAX_PARTS: u64 = 2_000;

pub(super) fn check(encounter: &Encounter, origins: &[Origin]) -> Outcome<()> {
    let mut walk = Walk { encounter, origins, sizes: vec![None; origins.len()], trail: Vec::new() };
    (0..origins.len() as u32).try_for_each(|id| walk.action(ActionId(id)).map(drop))
}

struct Walk<'a> {
    encounter: &'a Encounter,
    origins: &'a [Origin],
    /// Each action's parts and depth, once known.
    sizes: Vec<Option<(u64, usize)>>,
    trail: Vec<ActionId>,
}

impl Walk<'_> {
    fn action(&mut self, id: ActionId) -> Outcome<(u64, usize)> {
        if let Some(size) = self.sizes[id.index()] {
            return Ok(size);
        }
        let (action, origin) = (&self.encounter[id], self.origins[id.index()]);
        if self.trail.contains(&id) {
            return Err(origin.problem(format!("{} uses itself in a cycle", quoted(&action.name))));
        }
        let too_deep = format!("actions use each other deeper than the limit of {MAX_DEPTH}");
        origin.require(self.trail.len() <= MAX_DEPTH, &too_deep)?;
        self.trail.push(id);
        let mut steps: Vec<(&Step, u64)> = action.steps.iter().map(|step| (step, 1)).collect();
        let strikes = u64::from(action.times);
        if let Some(payload) = action.payload {
            follow_ups(self.encounter, payload, &mut |step| steps.push((step, strikes * u64::from(action.targets))));
        }
        let (mut parts, mut depth) = (strikes, 0);
        for (step, repeats) in steps {
            for &option in &step.options {
                let (option_parts, option_depth) = self.action(option)?;
                parts += repeats * u64::from(step.times) * option_parts;
                depth = depth.max(option_depth + 1);
            }
        }
        self.trail.pop();
        origin.require(depth <= MAX_DEPTH, &too_deep)?;
        origin.require(
            parts <= MAX_PARTS,
            &format!("this action unfolds into more than the limit of {MAX_PARTS} parts"),
        )?;
        self.sizes[id.index()] = Some((parts, depth));
        Ok((parts, depth))
    }
}

fn follow_ups<'a>(encounter: &'a Encounter, payload: PayloadId, found: &mut dyn FnMut(&'a Step)) {
    for result in &encounter[payload].results {
        if let Consequence::FollowUp(step) = result {
            found(step);
        }
    }
    encounter[payload].riders.iter().for_each(|rider| follow_ups(encounter, rider.payload, found));
}
