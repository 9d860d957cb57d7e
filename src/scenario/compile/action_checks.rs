//! The keys of an action that cannot go together, and those that are likely to be slips.

use super::{Compiler, action::Role};
use crate::{
    scenario::{
        model::*,
        source::Outcome,
        spec::{ActionSpec, At, PayloadSpec},
    },
    text::quoted,
};

pub(super) fn refuse_clashes(spec: &At<ActionSpec>, role: Role) -> Outcome<()> {
    let here = spec.origin;
    here.require(spec.cast.is_none(), "an action that an effect grants cannot `cast`; write it out")?;
    here.require(spec.casting.is_none(), "`casting` goes on the spell, not on an action that it grants")?;
    here.require(spec.upcast.is_empty(), "`upcast` goes on the spell, not on an action that it grants")?;
    here.require(role == Role::Granted || !spec.consume, "`consume` is for an action that an effect grants")?;
    here.require(
        spec.attack.is_some() || (spec.advantage.is_none() && spec.disadvantage.is_none() && spec.on_miss.is_none()),
        "`advantage`, `disadvantage` and `on_miss` need an `attack`",
    )?;
    here.require(spec.modes.is_empty(), "`modes` go on the spell, not on an action that it grants")?;
    here.require(spec.times_from.is_none() || role == Role::Own, "`times_from` is for a creature's own action")?;
    here.require(spec.disperses.is_empty() || spec.area.is_some(), "`disperses` needs an `area`")?;
    here.require(spec.teleport.is_some() || !spec.takes_an_ally, "`takes_an_ally` needs a `teleport`")?;
    here.require(spec.spread.is_some() || !spec.arcs, "`arcs` needs `spread`")?;
    here.require(spec.reroll || !spec.favored, "`favored` needs `reroll`")?;
    here.require(spec.supply.is_none() || spec.range.is_some(), "`supply` is for an action with a `range`")?;
    here.require(spec.supply.is_none() || role == Role::Own, "`supply` is for a creature's own action")?;

    let is_bare = |first: &At<PayloadSpec>| first.damage.is_none() && first.save.is_none() && first.riders.is_empty();
    here.require(spec.first.iter().all(is_bare), "`first` takes no `damage`, `save` or `rider`")
}

impl Compiler<'_> {
    /// What an action costs, if that and its other keys fit its trigger.
    pub(super) fn cost(&self, spec: &At<ActionSpec>, trigger: Option<Trigger>) -> Outcome<Cost> {
        let here = spec.origin;
        here.require(trigger.is_some() || spec.chance.is_none(), "`chance` needs a `trigger`")?;
        here.require(trigger.is_some() || !(spec.passive || spec.forced), "`passive` and `forced` need a `trigger`")?;
        here.require(
            spec.spread.is_none() || (spec.targets.is_some() && spec.area.is_none()),
            "`spread` needs `targets`, and no `area`",
        )?;
        here.require(
            trigger != Some(Trigger::EffectEnd) || (self.within_effect.is_some() && spec.on == Some(On::User)),
            "`effect-end` is for an action that an effect grants, with `on = \"self\"`",
        )?;
        let cost = spec.cost.unwrap_or(if trigger.is_some() { Cost::Free } else { Cost::Action });
        let fits_trigger = matches!(cost, Cost::Free | Cost::Reaction | Cost::Bonus);
        here.require(
            trigger.is_none() || fits_trigger,
            "an action with a `trigger` costs `free`, `reaction` or `bonus`",
        )?;
        Ok(cost)
    }

    pub(super) fn trigger(&mut self, spec: &At<ActionSpec>, name: &str) -> Outcome<Option<Trigger>> {
        use Trigger::*;
        let retries = spec.boost.is_some() || spec.reroll || spec.succeed || spec.treat_as.is_some();
        spec.origin.require(
            retries
                || (spec.rolls.is_empty()
                    && spec.up_to.is_none()
                    && !spec.refund
                    && spec.trigger != Some(AllyFailedSave)),
            "`rolls`, `up_to`, `refund` and `ally-failed-save` need `boost`, `reroll`, `treat_as` or `succeed`",
        )?;
        let needs: [(bool, &str, &[Trigger]); 7] = [
            (
                spec.deflect || !spec.blocks.is_empty(),
                "`deflect` and `blocks` need the trigger `attacked`",
                &[Attacked],
            ),
            (
                spec.parry.is_some(),
                "`parry` needs the trigger `attacked` or `ally-attacked`",
                &[Attacked, AllyAttacked],
            ),
            (
                retries,
                "`boost`, `reroll`, `treat_as` and `succeed` need the trigger `miss`, `failed-save`, `ally-failed-save` or `failed-check`",
                &[Miss, FailedSave, AllyFailedSave, FailedCheck],
            ),
            (
                spec.absorb.is_some() || spec.resist_it || spec.vulnerable_to_it.is_some(),
                "`absorb`, `resist_it` and `vulnerable_to_it` need the trigger `damaged`",
                &[Damaged],
            ),
            (spec.endure.is_some(), "`endure` needs the trigger `drop`", &[Drop]),
            (spec.counter, "`counter` needs the trigger `enemy-spell` or `own-spell`", &[EnemySpell, OwnSpell]),
            (spec.divert.is_some(), "`divert` needs the trigger `targeted`", &[Targeted]),
        ];
        for (used, message, triggers) in needs {
            spec.origin.require(!used || spec.trigger.is_some_and(|trigger| triggers.contains(&trigger)), message)?;
        }
        if spec.cost == Some(Cost::Reaction) && spec.trigger.is_none() {
            self.warn(
                spec.origin,
                format!("the reaction {} has no `trigger`, so it answers taking damage", quoted(name)),
            );
            return Ok(Some(Damaged));
        }
        Ok(spec.trigger)
    }

    pub(super) fn warn_of_slips(&mut self, action: &Action, spec: &At<ActionSpec>) {
        let name = quoted(&action.name);
        let moves = action.stride.is_some() || action.teleport.is_some() || action.disengage || action.hide;
        let heals = spec.payload.heal.is_some() || spec.payload.temp_hp.is_some();
        if action.only_moves() && !moves && spec.tags.is_empty() {
            self.warn(spec.origin, format!("{name} does nothing: it has no damage, healing or other effect"));
        } else if heals && spec.on.is_none() {
            self.warn(spec.origin, format!("{name} helps an enemy; is `on = \"self\"` or `on = \"ally\"` missing?"));
        }
    }
}
