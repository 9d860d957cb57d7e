//! What a frame of a replay draws on the map: moves, blows, areas, zones and light.

use std::collections::BTreeMap;

use crate::{
    combat::{Cause, Event, Id, Passage, Plan, Test, TestResult, bounds, covered},
    report::{
        Line,
        document::{Arrow, Deed, Overlay, OverlayKind, Point, Sketch, Tag, Trail},
        scenery::{self, Lighting},
    },
    rules::Light,
    scenario::{ActionId, FEET, On, SideId, Square},
    simulation::{Board, Piece},
};

/// Follows a replay's lines, and hands over a sketch at the end of each frame.
pub(super) struct Sketcher<'a> {
    plan: &'a Plan,
    sketch: Sketch,
    /// The middle of each combatant, as last seen.
    middles: Vec<Option<Point>>,
    /// The last action that was taken in this frame.
    in_hand: Option<(Id, ActionId)>,
    /// How much of each deed each combatant has had in this frame.
    tallies: BTreeMap<(usize, Deed), i32>,
}

fn middle(corner: Square, span: i32) -> Point {
    (f64::from(corner.x) + f64::from(span) / 2.0, f64::from(corner.y) + f64::from(span) / 2.0)
}

impl<'a> Sketcher<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let middles = vec![None; plan.encounter.roster.len()];
        Self { plan, sketch: Sketch::default(), middles, in_hand: None, tallies: BTreeMap::new() }
    }

    fn side(&self, id: Id) -> SideId {
        self.plan.encounter[self.plan.encounter.roster[id.index()].member].side
    }

    pub fn follow(&mut self, line: &Line, board: &Board) {
        let (encounter, Some(event)) = (&self.plan.encounter, line.source) else { return };
        match event {
            Event::Stage { .. } => self.middles.fill(None),
            Event::Moved { who, to, span, how, .. } => {
                let from = self.middles[who.index()].replace(middle(to, span));
                let onward = line.way.iter().chain([&to]).map(|&square| middle(square, span));
                let mut points: Vec<_> = from.into_iter().chain(onward).collect();
                points.dedup();
                if how != Passage::Placed && points.len() > 1 {
                    self.sketch.trails.push(Trail { points, is_a_jump: line.way.is_empty() });
                }
            }
            Event::Used { who, action, target } => {
                self.in_hand = Some((who, action));
                let is_aimed = encounter[action].area.is_none() && encounter[action].steps.is_empty();
                target.into_iter().filter(|_| is_aimed).for_each(|target| self.arrow(who, target, Deed::Other));
            }
            Event::Spread { who, action, aim } if encounter[action].area.is_some_and(|area| area.zone.is_none()) => {
                let squares = covered(self.plan, board.stage, action, aim);
                self.sketch.overlays.push(Overlay { kind: OverlayKind::Area(self.side(who)), squares });
            }
            Event::Judged { who, test: Test::Attack(target), result: TestResult::Failure, .. } => {
                self.count(Some(who), target, Deed::Miss, 1);
            }
            Event::Wounded { who, by, cause, taken: taken @ 1.., .. } => {
                // An area shows whom it strikes, and Bleeding is nobody's blow.
                let is_a_blow = matches!(cause, Cause::Action(action) if encounter[action].area.is_none());
                self.count(by.filter(|_| is_a_blow), who, Deed::Harm, taken);
            }
            Event::Healed { who, amount: amount @ 1.., .. } => {
                let healer = self.in_hand.filter(|&(_, action)| encounter[action].on == On::Ally);
                self.count(healer.map(|(healer, _)| healer), who, Deed::Heal, amount);
            }
            _ => {}
        }
    }

    fn count(&mut self, by: Option<Id>, who: Id, deed: Deed, amount: i32) {
        let tally = self.tallies.entry((who.index(), deed)).or_default();
        *tally = tally.saturating_add(amount);
        by.into_iter().for_each(|by| self.arrow(by, who, deed));
    }

    fn arrow(&mut self, by: Id, who: Id, deed: Deed) {
        let (Some(from), Some(to)) = (self.middles[by.index()], self.middles[who.index()]) else { return };
        match self.sketch.arrows.iter_mut().find(|arrow| (arrow.from, arrow.to) == (from, to)) {
            Some(arrow) => arrow.deed = arrow.deed.max(deed),
            None => self.sketch.arrows.extend((from != to).then_some(Arrow { from, to, deed })),
        }
    }

    /// The frame's sketch, with the board as the frame leaves it.
    pub fn finish(&mut self, board: &Board) -> Sketch {
        let (mut sketch, tallies) = (std::mem::take(&mut self.sketch), std::mem::take(&mut self.tallies));
        self.in_hand = None;
        let zones = board.zones.iter().map(|zone| Overlay {
            kind: OverlayKind::Zone(self.side(zone.owner), self.plan.encounter[zone.action].name.clone()),
            squares: scenery::zone_squares(self.plan, board, zone),
        });
        sketch.overlays.splice(..0, self.gloom(board).into_iter().chain(zones));
        for (place, piece) in board.pieces.iter().enumerate() {
            let Some((x, y)) = piece.square.map(|corner| middle(corner, piece.span)) else { continue };
            let (half, tally) = (f64::from(piece.span) / 2.0, |deed| tallies.get(&(place, deed)));
            let news = match (tally(Deed::Harm), tally(Deed::Heal)) {
                (Some(harm), Some(heal)) => Some((format!("−{harm} +{heal}"), Deed::Harm)),
                (Some(harm), None) => Some((format!("−{harm}"), Deed::Harm)),
                (None, Some(heal)) => Some((format!("+{heal}"), Deed::Heal)),
                (None, None) => tally(Deed::Miss).map(|_| ("miss".into(), Deed::Miss)),
            };
            sketch.tags.extend(news.map(|(text, deed)| Tag { at: (x, y - half), text, deed }));
            let rise = piece.level - self.floor(board, piece);
            if piece.in_play && rise != 0 {
                let text = format!("{}{}", if rise > 0 { '↑' } else { '↓' }, FEET * rise.abs());
                sketch.tags.push(Tag { at: (x, y + half), text, deed: Deed::Other });
            }
        }
        sketch
    }

    /// The highest ground under a piece.
    fn floor(&self, board: &Board, piece: &Piece) -> i32 {
        let map = self.plan.encounter.stages[board.stage].battle().and_then(|battle| battle.map());
        piece
            .squares()
            .map(|square| map.and_then(|map| map.spot(square)).map_or(0, |spot| spot.level))
            .max()
            .unwrap_or(0)
    }

    fn gloom(&self, board: &Board) -> Vec<Overlay> {
        let Some(((width, height), lighting)) = bounds(self.plan, board.stage).zip(Lighting::of(self.plan, board))
        else {
            return Vec::new();
        };
        let squares = || (0..height).flat_map(|y| (0..width).map(move |x| Square { x, y }));
        let overlay =
            |(kind, light)| Overlay { kind, squares: squares().filter(|&at| lighting.on(at) == light).collect() };
        [(OverlayKind::Dim, Light::Dim), (OverlayKind::Dark, Light::Dark)].map(overlay).into()
    }
}
