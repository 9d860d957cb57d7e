use indexmap::IndexMap;

use super::Compiler;
use crate::{
    rules::{Kind, NpcDeath},
    scenario::{
        defaults,
        model::*,
        source::Outcome,
        spec::{Amount, At, Count, OrDefault, ScenarioSpec, SideSpec, StageSpec},
    },
    text::{printable, quoted, slug, unknown},
};

const MAX_COMBATANTS: usize = 1_000_000;
const MAX_SIDES: usize = 64;
const MAX_STAGES: usize = 100;
const MAX_MEMBERS: usize = 2_000;

impl Compiler<'_> {
    pub(super) fn sides(&mut self, spec: &At<ScenarioSpec>) -> Outcome<()> {
        let advice = "a scenario needs two or more sides, such as [side.party] and [side.foes], each with `members`";
        spec.origin.require(spec.side.len() >= 2, advice)?;
        self.everyone = self.catalog.everyone()?;
        for (name, side) in &spec.side {
            side.origin.require(self.out.sides.len() < MAX_SIDES, &format!("the limit is {MAX_SIDES} sides"))?;
            self.side(name, side)?;
        }
        Ok(())
    }

    fn side(&mut self, name: &str, spec: &At<SideSpec>) -> Outcome<()> {
        let (first_member, first_recruit) = (self.out.members.len(), self.out.roster.len());
        self.enlist(name, spec, &spec.members, 1)?;
        for wave in &spec.reinforcements {
            self.enlist(name, spec, &wave.members, wave.round.0 as u16)?;
        }
        let members = first_member..self.out.members.len();
        spec.origin.require(!members.is_empty(), &format!("the side {} has no members", quoted(name)))?;
        let skill = spec.skill.clone().unwrap_or(1.0.into());
        skill.origin.require((0.0..=1.0).contains(&skill.value), "`skill` is from 0 to 1")?;
        self.out.sides.push(Side {
            name: printable(name),
            only_objects: self.out.members[members.clone()].iter().all(|member| member.kind == Kind::Object),
            members,
            roster: first_recruit..self.out.roster.len(),
            tactics: spec.tactics.unwrap_or(defaults::TACTICS),
            targeting: spec.target.unwrap_or(defaults::TARGETING),
            first_aid: spec.first_aid.unwrap_or(defaults::FIRST_AID),
            pacing: spec.pacing.unwrap_or(defaults::PACING),
            finish_downed: spec.finish_downed,
            mistakes: ((1.0 - skill.value) * 1000.0).round() as u16,
            morale: spec.morale.as_ref().map(|morale| Morale {
                losses: morale.losses.or_default_to(defaults::MORALE_LOSSES),
                dc: morale.dc.or_default_to(defaults::MORALE_DC),
            }),
            roll_hp: spec.roll_hp,
            focus: Vec::new(),
        });
        Ok(())
    }

    fn enlist(
        &mut self,
        side_name: &str,
        side: &SideSpec,
        counts: &IndexMap<String, At<Amount>>,
        arrives: u16,
    ) -> Outcome<()> {
        let side_id = SideId(self.out.sides.len() as u32);
        for (name, count) in counts {
            let (here, count) = (count.origin, count.0 as u32);
            here.require(
                self.out.roster.len() + count as usize <= MAX_COMBATANTS,
                &format!("the limit is {MAX_COMBATANTS} combatants"),
            )?;
            here.require(
                self.out.members.len() < MAX_MEMBERS,
                &format!("the limit is {MAX_MEMBERS} entries in `members`"),
            )?;
            let id = self.member_of(side_name, name, here)?;
            if count == 0 {
                continue;
            }
            let creature = &self.out[id];
            let kind = creature.kind.unwrap_or(if side_name == "party" { Kind::Pc } else { Kind::Npc });
            let death = match kind {
                Kind::Object => NpcDeath::Instant,
                Kind::Npc if !creature.death_saves => self.out.rules.npc_death,
                _ => NpcDeath::Saves,
            };
            let is_idle = kind != Kind::Object && creature.choices.is_empty() && creature.triggers.is_empty();
            if side.roll_hp && creature.hit_dice.is_none() {
                self.warn(here, format!("{} has no `hit_dice` to roll, so it takes its `hp`", quoted(name)));
            }
            if is_idle {
                self.warn(here, format!("{} has no actions", quoted(name)));
            }

            let members = &mut self.out.members;
            let index = members
                .iter()
                .position(|member| (member.side, member.creature) == (side_id, id))
                .unwrap_or_else(|| {
                    members.push(Member {
                        name: printable(name),
                        side: side_id,
                        creature: id,
                        count: 0,
                        kind,
                        death,
                        calling: None,
                    });
                    members.len() - 1
                });
            let (member, enlisted) = (MemberId(index as u32), members[index].count);
            members[index].count += count;
            self.out.roster.extend((enlisted + 1..=enlisted + count).map(|copy| Recruit { member, copy, arrives }));
        }
        Ok(())
    }

    pub(super) fn stages(&mut self, spec: &ScenarioSpec) -> Outcome<()> {
        self.out.staged = !spec.stage.is_empty();
        if !self.out.staged {
            let battle = self.battle(spec, self.out.side_ids().collect(), &At::default())?;
            self.out.stages.push(Stage { name: "fight".into(), activity: Activity::Fight(battle) });
        }
        for stage in &spec.stage {
            stage.origin.require(self.out.stages.len() < MAX_STAGES, &format!("the limit is {MAX_STAGES} stages"))?;
            let activity = self.activity(spec, stage)?;
            let name = stage.name.as_deref().map_or_else(|| self.describe(&activity), printable);
            self.out.stages.push(Stage { name, activity });
        }
        self.warn_of_turned_fights(spec);
        for (id, (name, side)) in self.out.side_ids().zip(&spec.side) {
            if self.out.battles().next().is_some() && !self.out.battles().any(|battle| battle.sides.contains(&id)) {
                self.warn(side.origin, format!("the side {} is in no fight", quoted(name)));
            }
            for wave in side
                .reinforcements
                .iter()
                .filter(|wave| wave.round.0 > spec.max_rounds.or_default_to(defaults::MAX_ROUNDS))
            {
                self.warn(wave.origin, "these reinforcements are due after `max_rounds`");
            }
        }
        Ok(())
    }

    fn warn_of_turned_fights(&mut self, spec: &ScenarioSpec) {
        for index in self.out.turned_stages().collect::<Vec<_>>() {
            let name = quoted(&self.out[self.out.lead_side()].name);
            let advice = format!("the day ends here if {name} wins; name it first for the day to go on");
            self.warn(spec.stage[index].origin, advice);
        }
    }

    pub(super) fn side_named(&self, name: &At<String>) -> Outcome<SideId> {
        let found = self.out.side_ids().find(|&id| slug(&self.out[id].name) == slug(name));
        found.ok_or_else(|| name.origin.problem(unknown("side", name, self.out.sides.iter().map(|side| &side.name))))
    }

    fn activity(&mut self, scenario: &ScenarioSpec, stage: &At<StageSpec>) -> Outcome<Activity> {
        let dresses_a_fight = stage.field.is_some() || !stage.surprised.is_empty() || !stage.objective.is_empty();
        stage.origin.require(
            stage.fight.is_some() || !dresses_a_fight,
            "`field`, `surprised` and `objective` belong to a `fight`",
        )?;
        match (&stage.fight, &stage.drink, stage.hours, stage.rest) {
            (Some(names), None, None, None) => {
                let sides = names.iter().map(|name| self.side_named(name)).collect::<Outcome<Vec<_>>>()?;
                let distinct = sides.iter().enumerate().all(|(index, side)| !sides[..index].contains(side));
                stage.origin.require(sides.len() >= 2 && distinct, "a fight names two or more different sides")?;
                self.battle(scenario, sides, stage).map(Activity::Fight)
            }
            (None, Some(drinks), None, None) => {
                let round = |(name, count): (&String, &At<Count>)| {
                    Ok((self.side_named(&At { value: name.clone(), origin: count.origin })?, count.0 as u32))
                };
                drinks.iter().map(round).collect::<Outcome<_>>().map(Activity::Drink)
            }
            (None, None, Some(hours), None) => Ok(Activity::Wait(hours.0 as u16)),
            (None, None, None, Some(rest)) => Ok(Activity::Rest(rest)),
            _ => Err(stage.origin.problem("a stage is exactly one of `fight`, `drink`, `hours` and `rest`")),
        }
    }

    fn battle(&mut self, scenario: &ScenarioSpec, sides: Vec<SideId>, stage: &At<StageSpec>) -> Outcome<Battle> {
        let mut surprised: Vec<_> =
            sides.iter().copied().filter(|side| scenario.side[side.index()].surprised).collect();
        for name in &stage.surprised {
            surprised.push(self.side_named(name)?);
            name.origin.require(sides.contains(&self.side_named(name)?), "this side is not in the fight")?;
        }
        let field = stage.field.as_ref().unwrap_or(&scenario.field);
        let mut battle = Battle {
            surprised,
            ..self.battlefield(field, stage.field.is_some().then_some(self.out.stages.len()), sides)?
        };
        battle.objectives = self.objectives(scenario, stage, &battle)?;
        self.warn_of_the_helpless(&battle, scenario);
        Ok(battle)
    }

    fn describe(&self, activity: &Activity) -> String {
        match activity {
            Activity::Fight(battle) => {
                battle.sides.iter().map(|&side| self.out[side].name.as_str()).collect::<Vec<_>>().join(" vs ")
            }
            Activity::Drink(_) => "drinks".into(),
            Activity::Wait(1) => "1 hour".into(),
            Activity::Wait(hours) => format!("{hours} hours"),
            Activity::Rest(rest) => format!("{rest} rest"),
        }
    }
}
