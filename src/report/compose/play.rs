//! How much the way of playing matters, and why a side cannot win.

use crate::{
    balance::{Assessment, Chances, Deadlock, Reason},
    report::{
        document::{Block, Section},
        numbers::{counted, mean},
    },
    rules::DamageType,
};

pub(super) fn section(Assessment { verdict, play_range, obstacles, .. }: &Assessment) -> Section {
    let range = verdict.as_ref().zip(play_range.as_ref()).map(|(verdict, range)| {
        let ways =
            [("with its foes on instinct", &range.foes_on_instinct), ("playing loosely", &range.playing_loosely)];
        let words = |(way, chances): (&str, &Option<Chances>)| {
            let Chances { win, any_death, danger } = chances.as_ref()?;
            Some(format!(
                "{way}, {danger} ({} to win, {} for a death)",
                mean(win.mean, true),
                mean(any_death.mean, true)
            ))
        };
        let ways: Vec<_> = ways.into_iter().filter_map(words).collect();
        Block::Paragraph(format!(
            "How play matters to {}: {}. From {} each.",
            verdict.side,
            ways.join("; "),
            counted(range.trials, "trial")
        ))
    });
    Section::new("", obstacles.iter().map(|obstacle| Block::Caution(explanation(obstacle))).chain(range))
}

fn explanation(Deadlock { side, enemy, reason }: &Deadlock) -> String {
    let list = |types: &[DamageType], joint| types.iter().map(ToString::to_string).collect::<Vec<_>>().join(joint);
    match reason {
        Reason::Immune { types } => format!(
            "Nobody in {side} can hurt {enemy}: it takes no {} damage, and they deal no other.",
            list(types, " or ")
        ),
        Reason::Regenerates { types } if types.is_empty() => {
            format!("Nobody in {side} can finish {enemy}: no damage stops it from regenerating.")
        }
        Reason::Regenerates { types } => format!(
            "Nobody in {side} can finish {enemy}: it regenerates unless it takes {} damage, and they deal none.",
            list(types, " or ")
        ),
    }
}
