//! Turns a replay's events into lines: a roll with its dice, a hit with its arithmetic.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{combatant_name, effect_words, field_lines, numbers::counted, phrases, side_words};
use crate::{
    combat::{Cause, Event, Id, Plan, Test, TestResult},
    rules::{Edge, Kind, Step},
    scenario::{Consequence, Encounter, FEET, Square},
    simulation::{Board, Replay},
};

/// One line of a replay.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// What kind of thing happened.
    pub event: &'static str,
    /// The same in words.
    pub text: String,
    /// How far it is indented: 0 for a round, 1 for a turn, 2 for a deed and 3 for what comes of it.
    #[serde(skip)]
    pub depth: usize,
    /// The event that it tells of; for a roll, its result.
    #[serde(skip)]
    pub(super) source: Option<Event>,
    /// The squares of a move, step by step.
    #[serde(skip)]
    pub(super) way: Vec<Square>,
    /// Its particulars.
    #[serde(flatten)]
    pub fields: Map<String, Value>,
}

impl Line {
    pub(super) fn new(event: &'static str, depth: usize, text: String, fields: Value) -> Self {
        Self {
            event,
            text,
            depth,
            source: None,
            way: Vec::new(),
            fields: if let Value::Object(fields) = fields { fields } else { Map::new() },
        }
    }
}

/// Hands `tell` each line of a replay, with the board as it then stands. The last line is the event `end`.
pub fn narrate<E>(plan: &Plan, replay: &Replay, mut tell: impl FnMut(&Line, &Board) -> Result<(), E>) -> Result<(), E> {
    let mut narrator = Narrator {
        encounter: &plan.encounter,
        board: Board::new(&plan.encounter),
        dice: Vec::new(),
        kept: None,
        parts: Vec::new(),
        aim: None,
        way: Vec::new(),
    };
    let is_told = is_told(&plan.encounter);
    let mut events = replay.events.iter().filter(|event| is_told(event)).peekable();
    while let Some(event) = events.next() {
        narrator.board.follow(event);
        let line = narrator.line(event).or_else(|| field_lines::line(plan, &narrator.board, event));
        let mut line = line.map(|line| Line { source: Some(*event), ..line });
        if let (Event::D20 { .. }, Some(roll)) = (event, &mut line)
            && let Some(&judged @ Event::Judged { test, against, result, .. }) =
                events.next_if(|next| matches!(next, Event::Judged { .. }))
        {
            roll.source = Some(judged);
            roll.text += &judgement(test, against, result);
            roll.fields
                .extend([("against".into(), against.into()), ("result".into(), result_word(test, result).into())]);
        }
        if let (Event::Turn { who }, Some(turn)) = (event, &mut line)
            && events.peek().is_none_or(|next| {
                matches!(next, Event::Turn { .. } | Event::Round { .. } | Event::Stage { .. } | Event::Stalemate)
            })
        {
            turn.text += " does nothing";
            let is_an_object = plan.encounter[plan.encounter.roster[who.index()].member].kind == Kind::Object;
            line = line.filter(|_| !narrator.board.decided && !is_an_object);
        }
        line.iter().try_for_each(|line| tell(line, &narrator.board))?;
        if let Event::Stage { index } = *event {
            field_lines::setting(&plan.encounter, index).iter().try_for_each(|line| tell(line, &narrator.board))?;
        }
    }

    let winner =
        replay.verdicts.last().and_then(|verdict| verdict.winner).map(|side| plan.encounter[side].name.as_str());
    let rounds: u32 = replay.verdicts.iter().map(|verdict| u32::from(verdict.round)).sum();
    let text = match winner {
        _ if replay.verdicts.is_empty() => "The day is over.".into(),
        Some(winner) => {
            format!("The end: {}, after {}.", side_words::does(winner, "wins"), counted(rounds.into(), "round"))
        }
        None => format!("The end: no winner, after {}.", counted(rounds.into(), "round")),
    };
    tell(&Line::new("end", 0, text, json!({ "winner": winner, "rounds": rounds })), &narrator.board)
}

/// Whether an event is more than the bookkeeping of a `quiet` action.
fn is_told(encounter: &Encounter) -> impl Fn(&Event) -> bool {
    let payloads = encounter.actions.iter().filter(|action| action.quiet).filter_map(|action| action.payload);
    let inflicted = |result: &Consequence| match *result {
        Consequence::Inflict(what) => Some(encounter[what].name),
        _ => None,
    };
    let marks: Vec<_> = payloads.flat_map(|payload| &encounter[payload].results).filter_map(inflicted).collect();
    move |event| match event {
        Event::Used { action, .. } => !encounter[*action].quiet,
        Event::Gained { effect, .. } | Event::Lost { effect, .. } => !marks.contains(effect),
        _ => true,
    }
}

struct Narrator<'a> {
    encounter: &'a Encounter,
    board: Board,
    /// Dice that have been rolled for an amount still to come.
    dice: Vec<(u16, u16)>,
    /// What those of them that count come to, if not all do.
    kept: Option<i32>,
    /// The arithmetic of each type of the hit being applied.
    parts: Vec<String>,
    /// Whom the last action was said to be aimed at.
    aim: Option<Id>,
    /// The steps of a move that is still to be told.
    way: Vec<(Id, Square)>,
}

impl Narrator<'_> {
    fn name(&self, id: Id) -> String {
        combatant_name(self.encounter, id)
    }

    /// The waiting dice, such as `2d6 [3, 5]`, and their sum.
    fn take_dice(&mut self) -> Option<(String, i32)> {
        let groups = self.dice.chunk_by(|a, b| a.0 == b.0).map(|like| {
            format!("{}d{} {:?}", like.len(), like[0].0, like.iter().map(|(_, face)| face).collect::<Vec<_>>())
        });
        let (text, sum) =
            (groups.collect::<Vec<_>>().join(" + "), self.dice.drain(..).map(|(_, face)| i32::from(face)).sum());
        match self.kept.take() {
            Some(kept) => Some((format!("{text} keeping {kept}"), kept)),
            None => (!text.is_empty()).then_some((text, sum)),
        }
    }

    fn line(&mut self, event: &Event) -> Option<Line> {
        match *event {
            Event::Used { action, target, .. } if self.encounter[action].attack.is_some() => {
                self.aim = target.filter(|_| self.encounter[action].targets == 1);
            }
            Event::Repeated { target, .. } => self.aim = Some(target),
            _ => {}
        }
        match *event {
            Event::Die { sides, face } => self.dice.push((sides, face)),
            Event::Kept { total } => self.kept = Some(total),
            Event::Stepped { who, to } => self.way.push((who, to)),
            Event::Moved { who, to, level, span, feet: cost, how } => {
                let mut way: Vec<_> = self.way.extract_if(.., |step| step.0 == who).map(|(_, square)| square).collect();
                let feet = if way.is_empty() { cost } else { cost.min(FEET * way.len() as i32) };
                let mut line =
                    phrases::line(self.encounter, &self.board, &Event::Moved { who, to, level, span, feet, how })?;
                line.text.extend((feet < cost).then(|| format!(" ({cost} ft of movement)")));
                line.fields.insert("feet".into(), cost.into());
                way.dedup();
                line.fields.insert("path".into(), field_lines::numbered(&way));
                return Some(Line { way, ..line });
            }
            Event::Struck { kind, amount, .. } => self.parts.push(format!("{amount} {kind}")),
            Event::Adjusted { step, amount } => {
                let dice = self.take_dice().map_or(String::new(), |(dice, _)| format!(" (rolled {dice})"));
                *self.parts.last_mut()? += &(adjustment(step, amount) + &dice);
            }
            Event::D20 { who, test, face, other, edge, total } => {
                return Some(self.d20(who, test, (face, other, edge), total));
            }
            Event::Judged { who, test, against, result } => {
                let text = format!("{}{}", self.purpose(who, test), judgement(test, against, result));
                return Some(Line::new(
                    "result",
                    3,
                    text,
                    json!({ "who": self.name(who), "against": against, "result": result_word(test, result) }),
                ));
            }
            Event::Rolled { kind, amount } => {
                let (dice, sum) = self.take_dice()?;
                let text = format!("damage: {dice}{} = {amount} {kind}", signed(amount - sum));
                return Some(Line::new("damage-roll", 3, text, json!({ "type": kind, "amount": amount })));
            }
            Event::Wounded { who, by, cause, taken, from_temp_hp, hp } => {
                return Some(self.wound(who, by, cause, [taken, from_temp_hp, hp]));
            }
            _ => {
                let mut line = phrases::line(self.encounter, &self.board, event)?;
                if let Some((dice, _)) = self.take_dice() {
                    line.text += &format!(" (rolled {dice})");
                }
                return Some(line);
            }
        }
        None
    }

    fn purpose(&self, who: Id, test: Test) -> String {
        let who = self.name(who);
        match test {
            Test::Initiative => format!("{who}, initiative"),
            Test::Attack(target) if self.aim == Some(target) => "attack".into(),
            Test::Attack(target) => format!("attack on {}", self.name(target)),
            Test::Save(ability) => format!("{who}, {} save", ability.name()),
            Test::RepeatSave(ability, effect) => {
                format!("{who}, {} save to stop being {}", ability.name(), effect_words::state(self.encounter, effect))
            }
            Test::Check(skill) => format!("{who}, {skill} check"),
            Test::Dispel(spell) => format!("{who}, check to end {}", effect_words::name(self.encounter, spell)),
            Test::DeathSave => format!("{who}, death save"),
            Test::Concentration => format!("{who}, save to keep concentrating"),
            Test::Blackout => format!("{who}, save against blacking out"),
            Test::Morale => format!("{who}, save to hold its nerve"),
        }
    }

    fn d20(&mut self, who: Id, test: Test, (face, other, edge): (u16, Option<u16>, Edge), total: i32) -> Line {
        let second = other.map_or(String::new(), |other| {
            format!(" ({}; the other was {other})", if edge == Edge::Advantage { "advantage" } else { "disadvantage" })
        });
        let extra = self.take_dice().map_or(String::new(), |(dice, _)| format!(" (with {dice})"));
        let text = format!(
            "{}: d20 {face}{second}{}{extra} = {total}",
            self.purpose(who, test),
            signed(total - i32::from(face))
        );
        let (event, depth, target) = match test {
            Test::Initiative => ("initiative", 1, None),
            Test::Attack(target) => ("attack", 3, Some(self.name(target))),
            Test::Check(_) | Test::Dispel(_) => ("check", 3, None),
            Test::DeathSave => ("death-save", 2, None),
            Test::Save(_) | Test::Concentration => ("save", 3, None),
            _ => ("save", 2, None),
        };
        Line::new(
            event,
            depth,
            text,
            json!({ "who": self.name(who), "target": target, "d20": face, "other_d20": other, "edge": edge, "total": total }),
        )
    }

    fn wound(&mut self, who: Id, by: Option<Id>, cause: Cause, [taken, from_temp_hp, hp]: [i32; 3]) -> Line {
        let (verb, depth) = if cause == Cause::Bleeding { ("bleeds", 2) } else { ("takes", 3) };
        let total = if self.parts.len() > 1 { format!("; {taken} in all") } else { String::new() };
        let buffer =
            if from_temp_hp > 0 { format!(", {from_temp_hp} of it from temporary hit points") } else { String::new() };
        let text = format!(
            "{} {verb} {}{total}{buffer} ({hp} hp left)",
            self.name(who),
            std::mem::take(&mut self.parts).join("; ")
        );
        let fields = json!({ "who": self.name(who), "by": by.map(|by| self.name(by)), "amount": taken, "hp": hp });
        Line::new("damage", depth, text, fields)
    }
}

fn signed(number: i32) -> String {
    match number {
        0 => String::new(),
        ..0 => format!(" - {}", -number),
        _ => format!(" + {number}"),
    }
}

fn adjustment(step: Step, amount: i32) -> String {
    match step {
        Step::Saved => format!(", halved by the save to {amount}"),
        Step::Missed => format!(", halved by the miss to {amount}"),
        Step::Evaded => format!(", evaded to {amount}"),
        Step::Absorbed => format!(", lessened to {amount}"),
        Step::Immune => ", immune so 0".into(),
        Step::Resisted => format!(", resisted to {amount}"),
        Step::Vulnerable => format!(", increased by vulnerability to {amount}"),
        Step::Cancelled => ", resistance and vulnerability cancel".into(),
        Step::Reduced => format!(", reduced to {amount}"),
    }
}

fn result_word(test: Test, result: TestResult) -> &'static str {
    match (test, result) {
        (Test::Attack(_), TestResult::Success) => "hit",
        (Test::Attack(_), TestResult::Failure) => "miss",
        (Test::Attack(_), TestResult::Critical) => "critical hit",
        (_, TestResult::Failure) => "failure",
        _ => "success",
    }
}

fn judgement(test: Test, against: i32, result: TestResult) -> String {
    format!(
        " against {} {against}: {}",
        if matches!(test, Test::Attack(_)) { "AC" } else { "DC" },
        result_word(test, result)
    )
}
