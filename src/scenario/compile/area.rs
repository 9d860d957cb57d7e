//! Areas, and those that stay.

use super::{Compiler, Owner, payload::Context, squares};
use crate::scenario::{
    model::{Affects, On, TurnEdge, *},
    source::Outcome,
    spec::{ActionSpec, At, InflictSpec, Number, OrDefault, ZoneEdge, ZoneSpec},
};

pub(super) fn shape(spec: &At<ActionSpec>) -> Outcome<Option<Area>> {
    let Some(area) = &spec.area else {
        return spec
            .origin
            .require(
                spec.zone.is_none() && spec.affects.is_none() && spec.spare.is_none(),
                "`zone`, `affects` and `spare` need an `area`",
            )
            .map(|()| None);
    };
    spec.origin
        .require(spec.on != Some(On::User), "an `area` is on `enemy` or `ally`; an `emanation` surrounds its user")?;
    area.origin.require(area.width.is_none() || area.line.is_some(), "only a `line` has a `width`")?;
    let line = Shape::Line { width: squares(area.width.or_default_to(FEET)).max(1) };
    let shapes = [
        (area.sphere, Shape::Sphere),
        (area.cone, Shape::Cone),
        (area.line, line),
        (area.cube, Shape::Cube),
        (area.wall.map(|length| Number((length.0 - FEET) / 2)), Shape::Wall),
        (area.emanation, Shape::Emanation),
    ];
    let given: Vec<_> = shapes.into_iter().filter_map(|(feet, shape)| Some((squares(feet?.0).max(1), shape))).collect();
    let [(size, shape)] = given[..] else {
        return Err(area.origin.problem("an area is one of `sphere`, `cone`, `line`, `cube`, `wall` and `emanation`"));
    };
    if let Some(zone) = &spec.zone
        && let Some(core) = zone.core
    {
        let fits = matches!(shape, Shape::Sphere | Shape::Cube) && squares(core.0) <= size;
        spec.origin.require(fits, "a `core` is for a sphere or cube, and is no larger than it")?;
        spec.origin.require(zone.on_entry != Some(false) && !zone.each_step, "a `core` needs `on_entry`")?;
    }
    if let Some(zone) = &spec.zone {
        let is_of_terrain = zone.made_of.is_some() || zone.spares_allies || zone.burns.is_some();
        spec.origin.require(
            !is_of_terrain || (zone.difficult == Some(true) && !zone.wall),
            "`made_of`, `spares_allies` and `burns` are for a zone that is `difficult`",
        )?;
        let stays_put = shape != Shape::Emanation && zone.drift.is_none();
        spec.origin.require(zone.burns.is_none() || stays_put, "a zone that `burns` stays where it is")?;
        spec.origin.require(!zone.entirely || zone.inside.is_some(), "`entirely` needs `inside`")?;
    }
    let affects = spec.affects.unwrap_or(if spec.on == Some(On::Ally) { Affects::Allies } else { Affects::All });
    let (most, spare) = (spec.targets.or_default_to(u16::MAX.into()) as u16, spec.spare.or_default_to(0) as u16);
    area.origin.require(!area.on_ground || area.height.is_none(), "an area is `on_ground` or has a `height`")?;
    let height = area.height.map(|feet| squares(feet.0).max(1)).or(area.on_ground.then_some(1));
    let count = area.count.or_default_to(1) as u8;
    let is_plain = spec.zone.is_none() && spec.targets.is_none();
    area.origin.require(count == 1 || is_plain, "an area with a `count` has no `zone` or `targets`")?;
    Ok(Some(Area { shape, size, count, affects, most, spare, height, zone: None }))
}

impl Compiler<'_> {
    pub(super) fn zone(&mut self, owner: &mut Owner, spec: &ZoneSpec, context: &Context) -> Outcome<Lasting> {
        // It is the zone that takes Concentration, and what it does inside comes and goes with it.
        let context = Context { concentration: false, magic: Default::default(), ..context.clone() };
        // It is through those who are inside that fire finds a zone that burns.
        let bare = spec.burns.as_ref().map(|burns| At { value: Default::default(), origin: burns.origin });
        let inside = spec.inside.as_deref().or(bare.as_ref()).map(|inside| {
            let (name, body) = (Some(format!("in {}", context.name)), inside.value.clone());
            self.infliction(
                owner,
                &At { value: InflictSpec { name, body, ..InflictSpec::default() }, origin: inside.origin },
                &context,
            )
        });
        let inside = inside.transpose()?;
        if let Some(inside) = inside.map(|id| &mut self.out.inflictions[id.index()]) {
            (inside.tied, inside.is_flammable) = (true, spec.burns.is_some());
        }
        let bright = squares(spec.light.or_default_to(0));
        Ok(Lasting {
            rounds: spec.rounds.0 as u16,
            at: match spec.at {
                Some(ZoneEdge::TurnStart) => Some(TurnEdge::TurnStart),
                Some(ZoneEdge::TurnEnd) => Some(TurnEdge::TurnEnd),
                Some(ZoneEdge::Never) => None,
                None => Some(TurnEdge::TurnEnd).filter(|_| !spec.each_step),
            },
            at_first: spec.at_first.unwrap_or(!spec.each_step),
            on_entry: spec.on_entry.unwrap_or(true),
            on_exit: spec.on_exit,
            core: spec.core.map(|feet| squares(feet.0).max(1) as u16),
            each_step: spec.each_step,
            save_once: spec.save_once,
            damage_limit: spec.damage_limit.map(|most| most.0 as u16),
            drift: squares(spec.drift.or_default_to(0)),
            terrain: match spec.difficult {
                _ if spec.wall => Terrain::Wall,
                Some(true) => Terrain::Difficult,
                _ => Terrain::Open,
            },
            made_of: spec.made_of.as_ref().map(|stuff| Tag(self.tags.define(stuff))),
            spares_allies: spec.spares_allies,
            burns: spec.burns.as_deref().map(|burns| self.infliction(owner, burns, &context)).transpose()?,
            light: (bright as u16, squares(spec.dim_light.or_default_to(0)).max(2 * bright) as u16),
            quenches: spec.quenches.map(|level| level.0 as u8),
            entirely: spec.entirely,
            obscured: spec.obscured,
            darkness: spec.darkness,
            inside,
        })
    }
}
