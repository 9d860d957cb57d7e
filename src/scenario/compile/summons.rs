//! Creatures that actions bring in or turn others into, and the places in the roster that wait for them.
//!
//! Such a creature may name the one that names it, so each is compiled only afterwards. Until [`Compiler::link`], its
//! id is its place among those that are wanted.

use indexmap::IndexMap;

use super::{Compiler, Owner, dependants::build_and_prune, payload::Context};
use crate::{
    rules::{Feature, Kind, NpcDeath},
    scenario::{
        Calling, Consequence, CreatureId, Encounter, Member, MemberId, PayloadId, Recruit, SideId, Summons, everyone,
        source::{Node, Origin, Outcome, Value},
        spec::{At, ConditionSpec, InflictSpec, OrDefault, PayloadSpec},
    },
    text::slug,
};

/// The effect that a summoned creature has from its summoner.
pub(super) const SUMMONED: &str = "summoned";
const MAX_WANTED: usize = 500;
/// The most summoned creatures of one kind on a side at a time, and of all kinds and sides.
const MOST_OF_A_KIND: u32 = 200;
const MOST_IN_ALL: u32 = 2_000;
/// Room is made for the summons of the summons of a summons, and no more.
const GENERATIONS: usize = 3;
/// Without Concentration or a `most`, a summoner keeps what so many uses bring.
const USUAL_USES: u16 = 4;

/// A creature that has been named, with the `values` that it is to have.
#[derive(Clone)]
pub(super) struct Wanted {
    name: At<String>,
    values: Vec<(String, i32)>,
    /// The slug of the side whose `everyone` it shares in.
    side: Option<String>,
}

impl Compiler<'_> {
    pub(super) fn want(
        &mut self,
        name: &At<String>,
        values: Vec<(String, i32)>,
        is_a_friend: bool,
    ) -> Outcome<CreatureId> {
        let side = self.side.clone().filter(|_| is_a_friend);
        let known = self
            .wanted
            .iter()
            .position(|old| slug(&old.name) == slug(name) && (&old.values, &old.side) == (&values, &side));
        if known.is_none() {
            let limit = format!("the limit is {MAX_WANTED} different forms and summoned creatures");
            name.origin.require(self.wanted.len() < MAX_WANTED, &limit)?;
            self.wanted.push(Wanted { name: name.clone(), values, side });
        }
        Ok(CreatureId(known.unwrap_or(self.wanted.len() - 1) as u32))
    }

    pub(super) fn summons(
        &mut self,
        owner: &mut Owner,
        spec: &PayloadSpec,
        context: &Context,
    ) -> Outcome<Vec<Summons>> {
        let (terms, mut all) = (spec.summoned.clone().unwrap_or_default(), Vec::new());
        for (name, count) in spec.summon.iter().filter(|(_, count)| count.0 > 0) {
            let (origin, count) = (count.origin, count.0 as u16);
            let value = InflictSpec {
                name: Some(if terms.split { "split-off" } else { SUMMONED }.into()),
                rounds: terms.rounds,
                ends_on: terms.ends_on.clone(),
                ends_beyond: terms.ends_beyond,
                body: ConditionSpec { features: vec![Feature::Summoned], ..ConditionSpec::default() },
                ..InflictSpec::default()
            };
            let values = terms.values.iter().map(|(name, value)| (name.clone(), value.0)).collect();
            let usual = count * if context.concentration || terms.split { 1 } else { USUAL_USES };
            let bond = self.infliction(owner, &At { value, origin }, context)?;
            self.out.inflictions[bond.index()].hidden = true;
            all.push(Summons {
                creature: self.want(&At { value: name.clone(), origin }, values, true)?,
                count,
                most: terms.most.or_default_to(usual.into()) as u16,
                bond,
                effects: terms
                    .inflict
                    .iter()
                    .map(|each| self.infliction(owner, each, context))
                    .collect::<Outcome<_>>()?,
                calling: if terms.split { Calling::Split } else { Calling::Summoned },
                corpse: terms.corpse,
            });
        }
        Ok(all)
    }

    /// Compiles the creatures that are wanted, and those that they want, and gives each mention its real id.
    pub(super) fn link(&mut self) -> Outcome<()> {
        let mut ids = Vec::new();
        while let Some(Wanted { name, values, side }) = self.wanted.get(ids.len()).cloned() {
            let shared = side.as_ref().and_then(|side| everyone::shared_with_summons(&self.everyone[side]));
            self.side = side.filter(|_| shared.is_some());
            ids.push(if values.is_empty() && shared.is_none() {
                self.creature(&name, name.origin)?
            } else {
                self.variant(&name, &values, shared)?
            });
        }
        let forms = self.out.inflictions.iter_mut().flat_map(|each| &mut each.forms);
        let results = self.out.payloads.iter_mut().flat_map(|payload| &mut payload.results);
        let summoned = results
            .filter_map(|it| if let Consequence::Summon(summons) = it { Some(&mut summons.creature) } else { None });
        forms.chain(summoned).for_each(|id| *id = ids[id.index()]);
        Ok(())
    }

    fn variant(&mut self, name: &At<String>, values: &[(String, i32)], shared: Option<Node>) -> Outcome<CreatureId> {
        let here: Origin = name.origin;
        let mut table = Node::empty_table(here);
        for (key, value) in values {
            table.table_mut()?.set(key, Node::new(Value::Whole((*value).into()), here));
        }
        let mut changes = shared.unwrap_or_else(|| Node::empty_table(here));
        changes.table_mut()?.set("values", table);
        let pruned = build_and_prune(self.catalog, name, Some(&changes), here)?;
        self.creature_from(&pruned, name, format!("{} with {values:?} for {:?}", slug(name), self.side), here)
    }
}

/// What the actions of one creature, or of none, may bring about.
#[derive(Default)]
struct Calls {
    summons: Vec<Summons>,
    forms: Vec<CreatureId>,
}

impl Calls {
    fn gather(&mut self, encounter: &Encounter, payload: PayloadId) {
        for result in &encounter[payload].results {
            match result {
                Consequence::Summon(summons) => self.summons.push(summons.clone()),
                Consequence::Inflict(what) => {
                    let stages = encounter[*what].then.iter().chain([what]);
                    self.forms.extend(stages.flat_map(|&stage| &encounter[stage].forms));
                }
                _ => {}
            }
        }
        encounter[payload].riders.iter().for_each(|rider| self.gather(encounter, rider.payload));
    }
}

type Demand = IndexMap<(CreatureId, Calling), u32>;

/// Gives each side room for what it could summon.
pub(super) fn make_room(encounter: &mut Encounter) {
    let mut calls = IndexMap::<Option<CreatureId>, Calls>::new();
    for action in &encounter.actions {
        action
            .payload
            .into_iter()
            .chain(action.first)
            .for_each(|payload| calls.entry(action.owner).or_default().gather(encounter, payload));
    }
    let demand_of = |side: SideId| {
        let members = &encounter.members[encounter[side].members.clone()];
        let mut callers: Vec<_> = members.iter().map(|member| (Some(member.creature), member.count)).collect();
        callers.push((None, encounter[side].roster.len() as u32));
        let mut all = Demand::new();
        for _ in 0..GENERATIONS {
            let more = demand(&calls, &callers);
            callers = more.iter().map(|(&(creature, _), &count)| (Some(creature), count)).collect();
            more.into_iter().for_each(|(kind, count)| *all.entry(kind).or_default() += count);
        }
        (side, all)
    };
    let demands: Vec<_> = encounter.side_ids().map(demand_of).filter(|(_, all)| !all.is_empty()).collect();
    for (side, all) in &demands {
        // Sides that could want more than there is share it evenly, and so do the kinds of one side.
        let (room, wanted) = (MOST_IN_ALL / demands.len() as u32, all.values().map(|&it| it.min(MOST_OF_A_KIND)).sum());
        for (&(creature, calling), &count) in all {
            let count = (count.min(MOST_OF_A_KIND) * room.min(wanted) / wanted.max(1)).max(1);
            enlist(encounter, *side, creature, calling, count);
        }
    }
    pass_on_notes(encounter, &calls);
}

/// What a creature's summons and forms leave out, it leaves out too.
fn pass_on_notes(encounter: &mut Encounter, calls: &IndexMap<Option<CreatureId>, Calls>) {
    for (owner, calls) in calls.iter().filter_map(|(owner, calls)| Some(((*owner)?, calls))) {
        for other in calls.summons.iter().map(|summons| summons.creature).chain(calls.forms.iter().copied()) {
            let notes = encounter[other].unmodelled.iter().filter(|_| other != owner);
            let notes: Vec<_> = notes.map(|note| format!("{}: {note}", encounter[other].name)).collect();
            let own = &mut encounter.creatures[owner.index()].unmodelled;
            notes.into_iter().for_each(|note| own.extend((!own.contains(&note)).then_some(note)));
        }
    }
}

/// What so many of each caller could summon, in its own form or in any that it leads to.
fn demand(calls: &IndexMap<Option<CreatureId>, Calls>, callers: &[(Option<CreatureId>, u32)]) -> Demand {
    let mut all = Demand::new();
    for &(caller, copies) in callers {
        let (mut shapes, mut next) = (indexmap::IndexSet::from([caller]), 0);
        let mut own = Demand::new();
        while let Some(shape) = shapes.get_index(next).copied() {
            next += 1;
            let Some(calls) = calls.get(&shape) else { continue };
            shapes.extend(calls.forms.iter().copied().map(Some));
            for summons in &calls.summons {
                let most = own.entry((summons.creature, summons.calling)).or_default();
                *most = (*most).max(summons.most.into());
            }
        }
        for (kind, most) in own {
            let count = all.entry(kind).or_default();
            *count = (*count + copies * most).min(MOST_OF_A_KIND);
        }
    }
    all
}

fn enlist(encounter: &mut Encounter, side: SideId, creature: CreatureId, calling: Calling, count: u32) {
    let count = count.min(MOST_IN_ALL - encounter.places_on_call().len() as u32);
    let (id, member) = (&encounter[creature].id, MemberId(encounter.members.len() as u32));
    let namesakes = encounter.members.iter().filter(|each| each.side == side && encounter[each.creature].id == *id);
    let name = match namesakes.count() {
        0 => id.clone(),
        count => format!("{id} ({})", count + 1),
    };
    let kind = encounter[creature].kind.unwrap_or(Kind::Npc);
    encounter.members.push(Member {
        name,
        side,
        creature,
        count,
        kind,
        death: NpcDeath::Instant,
        calling: Some(calling),
    });
    encounter.roster.extend((1..=count).map(|copy| Recruit { member, copy, arrives: Recruit::ON_CALL }));
}
