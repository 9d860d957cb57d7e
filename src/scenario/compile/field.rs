//! A fight's field: its ground, air and light, and what its legend stands for.

use super::{Compiler, Owner, action::Role, map, squares};
use crate::{
    scenario::{
        defaults,
        model::{ActionId, Cost, On, SideId, *},
        source::Outcome,
        spec::{ActionSpec, At, FieldSpec, OrDefault, ScenarioSpec, SpotSpec},
    },
    text::{printable, quoted, slug, unknown},
};

const MAX_LEGEND: usize = 200;
/// The least feet of air over a map's highest ledge.
const HEADROOM: i32 = 10;

impl Compiler<'_> {
    /// Compiles every hazard, so that the names in them are checked with all the others.
    pub(super) fn hazards(&mut self, spec: &ScenarioSpec) -> Outcome<()> {
        let own = spec.stage.iter().enumerate().filter_map(|(index, stage)| Some((Some(index), stage.field.as_ref()?)));
        for (stage, field) in own.chain([(None, &spec.field)]) {
            field
                .origin
                .require(field.legend.len() <= MAX_LEGEND, &format!("the limit is {MAX_LEGEND} entries in a legend"))?;
            for (symbol, spot) in &field.legend {
                if let Some(hazard) = &spot.hazard {
                    let id = self.hazard(hazard, spot.name.as_deref().unwrap_or("the hazard"))?;
                    self.hazards.push((stage, symbol.clone(), id));
                }
            }
        }
        Ok(())
    }

    /// It is an action that its victim takes on itself.
    fn hazard(&mut self, spec: &At<ActionSpec>, name: &str) -> Outcome<ActionId> {
        let is_aimed = spec.area.is_some() || spec.on.is_some() || spec.trigger.is_some() || spec.cost.is_some();
        spec.origin.require(
            !is_aimed && spec.cast.is_none() && spec.steps.is_empty(),
            "a hazard strikes whoever is on it, so it has no `area`, `on`, `trigger`, `cost`, `cast` or `use`",
        )?;
        let limits = spec.uses.is_some() || spec.recharge.is_some() || spec.per.is_some();
        spec.origin.require(!limits, "a hazard does not run out, so it has no `uses`, `per` or `recharge`")?;
        let name = Some(spec.name.clone().unwrap_or(name.into()));
        let value = ActionSpec { name, on: Some(On::User), cost: Some(Cost::Part), ..spec.value.clone() };
        Ok(self.actions_of(&mut Owner::default(), &[At { value, origin: spec.origin }], Role::Own)?[0])
    }

    /// A fight with no objectives, and nobody surprised. `stage` is the one whose own field this is.
    pub(super) fn battlefield(
        &mut self,
        field: &At<FieldSpec>,
        stage: Option<usize>,
        sides: Vec<SideId>,
    ) -> Outcome<Battle> {
        field.origin.require(
            field.map.is_none() || field.distance.is_none(),
            "a field has a `map` or a `distance`, not both",
        )?;
        field.origin.require(field.map.is_some() || field.legend.is_empty(), "a `legend` needs a `map`")?;
        let map = field.map.as_ref().map(|text| self.map(text, field, stage, &sides)).transpose()?;
        if field.grid == Some(false) {
            self.warn_of_what_needs_a_grid(field, &sides);
        }
        let over_a_map = map.as_ref().map(|map| {
            map.legend.iter().map(|spot| spot.level + squares(HEADROOM)).fold(squares(defaults::CEILING), i32::max)
        });
        Ok(Battle {
            ceiling: field.ceiling.map(|feet| squares(feet.0)).or(over_a_map),
            ground: match map {
                _ if field.grid == Some(false) => Ground::Gridless,
                Some(map) => Ground::Map(map),
                None => Ground::Open { distance: squares(field.distance.or_default_to(defaults::DISTANCE) + FEET - 1) },
            },
            sides,
            surprised: Vec::new(),
            sunlight: field.sunlight,
            running_water: field.running_water,
            light: field.light.unwrap_or(defaults::LIGHT),
            underwater: field.underwater,
            objectives: Vec::new(),
        })
    }

    fn warn_of_what_needs_a_grid(&mut self, field: &At<FieldSpec>, sides: &[SideId]) {
        let any = |has: fn(&SpotSpec) -> bool| field.legend.values().any(|spot| has(spot));
        let mut members = sides.iter().flat_map(|&side| &self.out.members[self.out[side].members.clone()]);
        let parts = [
            ("cover", any(|spot| spot.cover.is_some())),
            ("hazards", any(|spot| spot.hazard.is_some())),
            ("ledges and pits", any(|spot| spot.height.is_some())),
            ("water", any(|spot| spot.water)),
            ("light by square", any(|spot| spot.light.is_some())),
            ("fog", any(|spot| spot.obscured.is_some())),
            ("`ceiling`", field.ceiling.is_some()),
            ("`start.height`", members.any(|member| self.out[member.creature].start.level != 0)),
        ];
        let lost: Vec<_> = parts.into_iter().filter_map(|(what, is_there)| is_there.then_some(what)).collect();
        if !lost.is_empty() {
            self.warn(field.origin, format!("with `grid = false`, these have no effect: {}", lost.join(", ")));
        }
    }

    fn map(&mut self, text: &At<String>, field: &FieldSpec, stage: Option<usize>, sides: &[SideId]) -> Outcome<Map> {
        let (rows, mut legend) = (map::rows(text), Vec::new());
        for (key, spec) in &field.legend {
            let mut symbols = key.chars();
            let (Some(symbol), None) = (symbols.next(), symbols.next()) else {
                return Err(spec
                    .origin
                    .problem(format!("{} is not one character, so no square can have it", quoted(key))));
            };
            let first = map::first_square(&rows, symbol);
            let entry = self.legend_entry(symbol, spec, stage);
            let entry = entry
                .map_err(|why| spec.origin.problem(first.map_or(why.clone(), |square| map::at_square(square, &why))))?;
            match first {
                Some(_) => legend.push(entry),
                None => self.warn(spec.origin, format!("{} is nowhere on the map", quoted(key))),
            }
        }
        map::parse(text, &rows, legend, &self.out, sides)
    }

    fn legend_entry(&self, symbol: char, spec: &SpotSpec, stage: Option<usize>) -> Result<map::Entry, String> {
        if map::is_built_in(symbol) {
            return Err(format!("{} has a meaning already; use another character", quoted(&symbol.to_string())));
        }
        let feet = spec.height.or_default_to(0);
        if feet % FEET != 0 {
            return Err(format!("a `height` is a multiple of {FEET} feet"));
        }
        let starter = spec.start.as_ref().map(|name| {
            let found = self.out.members.iter().find(|member| slug(&member.name) == slug(name));
            found
                .map(|member| member.creature)
                .ok_or_else(|| unknown("member", name, self.out.members.iter().map(|member| &member.name)))
        });
        let is_this =
            |(its_stage, key, _): &&(Option<usize>, String, ActionId)| *its_stage == stage && key.chars().eq([symbol]);
        Ok(map::Entry {
            spot: Spot {
                symbol,
                name: spec.name.as_deref().map(printable),
                cover: spec.cover,
                hazard: self.hazards.iter().find(is_this).map(|&(.., id)| id),
                level: squares(feet),
                water: spec.water,
                light: spec.light,
                obscured: spec.obscured,
            },
            terrain: if spec.difficult.unwrap_or(spec.cover.is_some()) { Terrain::Difficult } else { Terrain::Open },
            starter: starter.transpose()?,
        })
    }
}
