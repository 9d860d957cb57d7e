//! What sides fight for, and whom they go for first.

use super::Compiler;
use crate::{
    scenario::{
        model::{MemberId, SideId, *},
        source::Outcome,
        spec::{At, ObjectiveSpec, Rounds, ScenarioSpec, StageSpec},
    },
    text::{quoted, slug, unknown},
};

impl Compiler<'_> {
    pub(super) fn focuses(&mut self, spec: &ScenarioSpec) -> Outcome<()> {
        for (id, side) in self.out.side_ids().zip(spec.side.values()) {
            for name in &side.focus {
                let found = self.members_named(name, "enemy", |other| other != id)?;
                self.out.sides[id.index()].focus.extend(found);
            }
        }
        Ok(())
    }

    /// At least one member of this name, on the sides that `is_among` accepts.
    fn members_named(
        &self,
        name: &At<String>,
        what: &str,
        is_among: impl Fn(SideId) -> bool,
    ) -> Outcome<Vec<MemberId>> {
        let members = || (0..).map(MemberId).zip(&self.out.members).filter(|(_, member)| is_among(member.side));
        let found: Vec<_> =
            members().filter(|(_, member)| slug(&member.name) == slug(name)).map(|(id, _)| id).collect();
        if found.is_empty() {
            return Err(name.origin.problem(unknown(what, name, members().map(|(_, member)| &member.name))));
        }
        Ok(found)
    }

    pub(super) fn objectives(
        &mut self,
        scenario: &ScenarioSpec,
        stage: &StageSpec,
        battle: &Battle,
    ) -> Outcome<Vec<Objective>> {
        let mut specs: Vec<_> =
            battle.sides.iter().map(|side| scenario.side[side.index()].objective.as_ref()).collect();
        for (name, spec) in &stage.objective {
            let side = self.side_named(&At { value: name.clone(), origin: spec.origin })?;
            let place = battle.sides.iter().position(|&other| other == side);
            specs[place.ok_or_else(|| spec.origin.problem("this side is not in the fight"))?] = Some(spec);
        }
        let given = battle.sides.iter().zip(specs).filter_map(|(&side, spec)| Some((side, spec?)));
        given.filter_map(|(side, spec)| self.objective(side, spec, battle).transpose()).collect()
    }

    /// An empty table is no objective, so that a stage can set a side's own aside.
    fn objective(&mut self, side: SideId, spec: &At<ObjectiveSpec>, battle: &Battle) -> Outcome<Option<Objective>> {
        let (here, round) = (spec.origin, |round: Option<Rounds>| round.map(|round| round.0 as u16));
        let has_a_task = spec.destroy.is_some() || spec.reach.is_some();
        here.require(spec.who.is_none() || spec.reach.is_some(), "`who` needs `reach`")?;
        if !has_a_task && spec.survive.is_none() && spec.protect.is_none() {
            return here
                .require(spec.by_round.is_none(), "`by_round` needs `destroy`, `reach` or `protect`")
                .map(|()| None);
        }
        let is_too_late = spec.survive.zip(spec.by_round).is_some_and(|(survive, deadline)| survive.0 > deadline.0);
        here.require(!is_too_late, "`by_round` comes before `survive`, which could then never be achieved")?;
        if round(spec.survive).max(round(spec.by_round)) > Some(self.out.max_rounds) {
            self.warn(here, "this round comes after `max_rounds`, when the fight is a draw");
        }
        let own = |name| self.members_named(name, "member of this side", |other| other == side).map(|found| found[0]);
        let among = |name, what, is_among: &dyn Fn(SideId) -> bool| {
            self.members_named(name, what, |other| battle.sides.contains(&other) && is_among(other))
                .map(|found| found[0])
        };
        let ward = |name| own(name).or_else(|_| among(name, "creature in this fight", &|_| true));
        let who = spec.who.as_ref().map(own).transpose()?;
        Ok(Some(Objective {
            side,
            survive: round(spec.survive.or(spec.by_round.filter(|_| !has_a_task))),
            protect: spec.protect.as_ref().map(ward).transpose()?,
            destroy: spec
                .destroy
                .as_ref()
                .map(|name| among(name, "enemy in this fight", &|other| other != side))
                .transpose()?,
            reach: spec.reach.as_ref().map(|symbol| destination(symbol, who, battle)).transpose()?,
            deadline: round(spec.by_round),
        }))
    }
}

fn destination(symbol: &At<String>, who: Option<MemberId>, battle: &Battle) -> Outcome<Destination> {
    let map = battle.map().ok_or_else(|| symbol.origin.problem("`reach` needs a `map` with a `legend`, on a grid"))?;
    let spot = map.legend.iter().find(|spot| symbol.chars().eq([spot.symbol]));
    let missing =
        || format!("the map has no square {} in its `legend`; an entry may be empty, as in `X = {{}}`", quoted(symbol));
    let symbol = spot.ok_or_else(|| symbol.origin.problem(missing()))?.symbol;
    let squares = map.squares().filter(|&square| map.spot(square).is_some_and(|spot| spot.symbol == symbol)).collect();
    Ok(Destination { symbol, squares, who })
}
