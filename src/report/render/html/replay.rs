//! A replay to step through. Without the script it is a plain log.

use maud::{Markup, html};
use serde_json::json;

use super::{
    bars::bar,
    map::{key, map},
    parts::{label, series, summary},
};
use crate::report::document::{Frame, Label, Player};

pub(super) fn player(player: &Player) -> Markup {
    html! {
        details.replay open[player.is_open] {
            (summary(&player.title))
            div.controls {
                button data-go="back" { "Back" }
                button data-go="next" { "Next turn" }
                button data-go="round" { "Next round" }
                @if player.stages.len() > 1 { button data-go="stage" { "Next stage" } }
                button data-go="play" aria-pressed="false" { "Play" }
                input type="range" min="0" max=(player.frames.len().saturating_sub(1)) value="0" aria-label="Step";
                output {}
            }
            div.scene {
                div.field { @for field in &player.fields { (map(field, player)) } }
                ol.steps aria-live="polite" tabindex="0" { @for each in &player.frames { (frame(player, each)) } }
                ul.roster {
                    @for (place, token) in player.tokens.iter().enumerate() {
                        li.(series(token.side.index())) data-who=(place) data-fate="absent" {
                            span { (label(&Label::new(&token.name).of_side(token.side))) " " small.mark { (token.mark) } }
                            span.hp {}
                            (bar(1.0, None))
                            small.held {}
                        }
                    }
                }
                div.keys { @for field in &player.fields { (key(field, player)) } }
            }
            label.whole { input type="checkbox"; " Show the whole log" }
            @if let Some(caution) = &player.caution { p.caution { (caution) } }
            pre { (player.command) }
        }
    }
}

fn frame(player: &Player, frame: &Frame) -> Markup {
    let round = if frame.round == 0 { "Start".into() } else { format!("Round {}", frame.round) };
    let title = player.stages.get(frame.stage).map_or(round.clone(), |stage| format!("{stage} · {round}"));
    html! {
        li data-stage=(frame.stage) data-round=(frame.round) data-title=(title) data-actor=[frame.actor] data-changes=(json!(frame.changes)) {
            @for line in &frame.lines { p class={ "d" (line.depth) " is-" (line.event) } { (line.text) } }
        }
    }
}
