//! Judges wording that is not simulated: whether it matters in a fight, and whom it favours.

use super::{title::Passage, vocabulary::CONDITION};
use crate::import::block::Section;

/// Whether the words could change a fight on any reading.
fn has_rules(words: &str) -> bool {
    let rules = regex!(
        r"\b(damage|attacks?|saving throws?|saves?|hit points?|hp\b|ac\b|armor class|(dis)?advantage|resistan|immun|vulnerab|",
        r"initiative|rounds?\b|twice|fear|deals|harm\b|wound|bleed|critical|bonus to|penalty|reactions?|dash|disengage|dodge|moves? up to|extra|additional (turn|action)|summons?|casts?|dies|kills?|regains?|heals?|",
        &CONDITION,
        r")"
    );
    // Advantage on a check that no fight calls for is no rule of a fight.
    let idle = regex!(
        r"(dis)?advantage on (\w+ \((perception|stealth|insight|survival|deception|persuasion|intimidation|investigation)\)( and )?)+ checks",
        r"|extra movement|wisdom \(insight\) checks.*|advantage [a-z ]* check using that skill"
    );
    rules.is_match(&idle.replace_all(words, ""))
}

/// Whether a whole entry is about life outside a fight on open, dry ground.
pub fn is_outside_fights(passage: &Passage) -> bool {
    let text = passage.sentences.join(". ");
    let elsewhere = regex!(
        r"^(if (destroyed|it has a phylactery)|if (@|it) dies|when (@|it) (dies|is destroyed)|a destroyed)[^.]*(new body|reviv|returns to life|reforms)[^.]*(days?|hours?|somewhere)\b",
        r"|^if @ dies, its body (disintegrates|dissolves)[^.]*leaving behind only|^@ can't use its blindsight while deafened",
        r"|^[^.]* comes back to life [^.]* days|^while (underwater|on the ethereal plane|within \d+ feet of at least \w+ [a-z]+ allies)",
        r"|^when @ finishes a long rest|^trigger:[^.]*while underwater|^@ has a \d+ percent chance of knowing",
        r"|^(if [^.]*, it|@) (can use its action to )?(magically )?(shape-shifts|polymorphs?) (in)?to"
    );
    let has_save = regex!(r"saving throw|\bdc \d").is_match(&text);
    match passage.section {
        Section::Lore => {
            !has_save
                && !regex!(
                    r"\dd\d.* damage|to hit|attack roll|advantage on|\d hit points|(at will|/day|slots?\)|each):"
                )
                .is_match(&text)
        }
        _ if text.is_empty() => passage.section == Section::Traits,
        _ if elsewhere.is_match(&text) => {
            !regex!(r"(regains|temporary).* hit points.* (form|shape)|explodes|bursts|\bform\b[^.]*(\dd\d|advantage)")
                .is_match(&text)
        }
        _ => false,
    }
}

/// Whether an entry in which nothing was understood is only description, senses or travel.
pub fn is_harmless(passage: &Passage) -> bool {
    let text = passage.sentences.join(". ");
    match passage.section {
        // A trait without a number or a word of the rules is description.
        Section::Traits if !regex!(r"\d|\b(turns?|actions?|spells?|enem|all(y|ies)|target|speed|cover|hit|miss|rolls?|fights?|combat|teleport|split|difficult|space|control)").is_match(&text) => !has_rules(&text),
        _ => is_idle(&passage.sentences[0]) && !has_rules(&text),
    }
}

/// Whether a sentence is about senses, travel or talk.
fn is_idle(sentence: &str) -> bool {
    let topics = regex!(
        r"breathe?|climb|burrow|jump|telepath|communicat|speak|language|mimic|sheds|ablaze|senses|pinpoint|knows|emotions|thoughts|ethereal",
        r"|\(insight\)|narrow|carrying capacity|wear or carry|ignores movement|indistinguishable|motionless|plain sight|darkvision|proficiency|can see \d+ feet",
        r"|\((perception|stealth|insight|survival|deception)\)|hide action$|difficult terrain (composed|caused)|any path|residence|(eat|eats) through"
    );
    topics.is_match(sentence) && !has_rules(sentence)
}

/// Whether a sentence that no phrase fits only adds colour to its entry.
pub fn is_colour(sentence: &str, position: usize, passage: &Passage) -> bool {
    let has_terms = regex!(
        r"\d|\b(if|when|whenever|while|until|unless|only|must|can't|after|before|turn|each|target|moves?|teleports?)\b"
    );
    let leads_to_save = position == 0 && passage.sentences.get(1).is_some_and(|next| next.contains("saving throw"));
    let is_flourish = leads_to_save && sentence.contains('@') && !has_terms.is_match(sentence) && !has_rules(sentence);
    is_flourish || (passage.section == Section::Traits && is_idle(sentence))
}

/// Whether the sentences after unread words would mean something else without them.
pub fn governs_what_follows(unread: &str, next: Option<&String>, is_opening: bool) -> bool {
    regex!(
        r"saving throw:|must (make|succeed)|following|^trigger|attack( roll)?:|failures?:|^otherwise|roll (a )?\d*d\d"
    )
    .is_match(unread)
        || ((is_opening || next.is_some_and(|next| next.contains("saving throw:")))
            && regex!(r"\b(if|when|whenever|while|after|once)\b").is_match(unread))
}

/// Whether unread words work against the creature, so that it is stronger without them.
pub fn hinders(passage: &Passage, words: &str) -> bool {
    let limits = regex!(
        r"@ (can't (take|use|make|regain|move|attack)|has disadvantage|is destroyed|goes berserk|can \w+ only|can have (only|no more))",
        r"|@ takes \S+ \w+ damage (if|for|when)|\bends?( the effect)? early|(destroyed|ends) \(ac \d|until [^,]* is destroyed"
    );
    let flaw = regex!(r"(?i)weakness|sensitiv|susceptib|aversion|vulnerab|fear of");
    limits.is_match(words) || (passage.section == Section::Traits && flaw.is_match(&passage.name))
}
