//! What the rules themselves do for each built-in condition, beyond its modifiers.

use crate::rules::{Condition, Rules};

/// In sentences, with the numbers that are in force.
pub(crate) fn condition_notes(condition: Condition, rules: &Rules) -> Vec<String> {
    if rules.conditions_off().contains(condition) {
        return vec![format!("Nobody can have it, because `{condition}` is off.")];
    }
    let fixed = |note: &str| vec![note.to_owned()];
    match condition {
        Condition::Bleeding => bleeding(rules),
        Condition::Exhaustion => exhaustion(rules),
        Condition::Intoxicated => intoxicated(rules),
        Condition::Cowering => vec![format!(
            "It can still speak. The condition ends with Frightened, or on a DC {} Wisdom save at the end of its turn.",
            rules.cowering_dc
        )],
        Condition::Frightened => {
            let margin = rules.cowering_margin;
            let cowers = format!("Failing a save against another source of fear by {margin} or more brings Cowering.");
            let sight = "Disadvantage on attacks and checks while it sees the source, which it will not approach.";
            [sight.into()].into_iter().chain(rules.cowering.then_some(cowers)).collect()
        }
        Condition::Dazed => fixed("`one-thing`: on its turn it moves, takes an action or takes a bonus action."),
        Condition::Encumbered => fixed("It has this while `carrying` is above its capacity."),
        Condition::Blinded => fixed("It sees nothing: its attacks have Disadvantage, and those against it Advantage."),
        Condition::Charmed => fixed("It cannot attack the source, or aim harm at it."),
        Condition::Deafened => fixed("It hears nothing."),
        Condition::Grappled => fixed("Disadvantage on attacks against anyone but the grappler."),
        Condition::Invisible => {
            fixed("Against those who cannot see it, its attacks have Advantage and theirs Disadvantage.")
        }
        Condition::Incapacitated => fixed("Its Concentration ends."),
        Condition::Prone => fixed(
            "Attacks against it have Advantage from within 5 feet, and otherwise Disadvantage. Standing takes half its Speed.",
        ),
        _ => Vec::new(),
    }
}

fn bleeding(rules: &Rules) -> Vec<String> {
    let Rules { bleed_stack_rate, bleed_decay, patch_dc, .. } = rules;
    let cures = [(rules.healing_ends_bleeding, "magical healing, "), (rules.kit_ends_bleeding, "a Healer's Kit, ")];
    let cures: String = cures.into_iter().filter_map(|(works, cure)| works.then_some(cure)).collect();
    vec![
        format!("Bleed damage gives {bleed_stack_rate}% as many stacks, and this condition if it costs hit points."),
        format!("It starts each turn by taking its stacks as Bleed damage, and then loses {bleed_decay} of them."),
        format!("It ends at 0 stacks, and with {cures}a rest or a Medicine check against {patch_dc} plus the stacks."),
    ]
}

fn exhaustion(rules: &Rules) -> Vec<String> {
    let Rules { exhaustion_penalty, exhaustion_speed, exhaustion_death, exhaustion_recovery, .. } = rules;
    let on_drop = format!("Each drop to 0 hit points adds {}.", rules.exhaustion_per_drop);
    let notes = [
        format!(
            "Each level takes {exhaustion_penalty} off D20 Tests, {exhaustion_speed} feet off Speed and {} off spell save DCs.",
            rules.dc_penalty(1)
        ),
        format!("Level {exhaustion_death} kills. A long rest removes {exhaustion_recovery}."),
    ];
    notes.into_iter().chain(rules.exhaustion_on_drop.then_some(on_drop)).collect()
}

fn intoxicated(rules: &Rules) -> Vec<String> {
    let Rules { blackout_level, blackout_dc, vomit_levels, .. } = rules;
    let blackout = format!(
        "From level {blackout_level}, each turn starts with a DC {blackout_dc} Constitution save: it blacks out on a \
         failure, and otherwise spends its action on losing {vomit_levels}."
    );
    let notes = [
        format!(
            "A level takes {} drinks, plus {}% of the Constitution modifier. It loses {} for each {} h without a drink.",
            rules.drinks_per_level, rules.drinks_constitution, rules.sobering_levels, rules.sobering_hours
        ),
        format!(
            "Each level takes {} off D20 Tests, with Charisma only from level {}, and adds {} to saves against Frightened.",
            rules.intoxicated_penalty, rules.intoxicated_charisma_level, rules.intoxicated_courage
        ),
        format!(
            "From level {}, it loses {}% of its Speed.",
            rules.intoxicated_speed_level, rules.intoxicated_speed_cut
        ),
    ];
    notes.into_iter().chain(rules.blackout.then_some(blackout)).collect()
}
