//! An entry's name, and the cost and limits that its title gives it.

use serde_json::{Value, json};

use crate::import::table;

pub struct Title {
    pub name: String,
    /// Keys of an action.
    pub keys: Value,
    /// The entry is a spell of this level, written out.
    pub spell_level: Option<u64>,
    /// Its uses a day in its lair.
    pub uses_in_lair: Option<u64>,
    /// A form or a grip that it needs.
    pub form: Option<String>,
    /// Words in its brackets that were not understood.
    pub unread: Vec<String>,
}

impl Title {
    pub fn read(title: &str) -> Self {
        let (name, brackets) = title.split_once('(').filter(|(name, _)| !name.is_empty()).unwrap_or((title, ""));
        // A limit may also stand outside brackets.
        let outside = regex!(r"(?i)[ ,:-]+(recharges? .*|\d+/day.*)$").captures(name);
        let name = name[..name.len() - outside.as_ref().map_or(0, |found| found[0].len())].trim();
        let name = if name.contains(char::is_alphanumeric) { name.into() } else { "Unnamed".into() };
        let mut title =
            Self { name, keys: json!({}), spell_level: None, uses_in_lair: None, form: None, unread: Vec::new() };
        // A row of a table holds only when its numbers are rolled.
        title.unread.extend(regex!(r"^\d+(-\d+ |[.:] )").find(&title.name).map(|row| row.as_str().trim().to_owned()));
        let remarks = format!("{brackets};{}", outside.as_ref().map_or("", |found| &found[1])).to_lowercase();
        // The comma of "Recharge 5, 6" is between faces of the die, and that of "Recharge 6, 3/Day" is not.
        let faces = regex!(r"(recharge[a-z: ]*[1-6](?:-[2-6])?(?:, ?[2-6])+) *([;,)]|$)");
        let as_range = |found: &regex_lite::Captures| format!("{};", found[1].replace(", ", "-").replace(',', "-"));
        let remarks = faces.replace_all(&remarks, as_range).replace("level:", "level;");
        // "Bear Form Recharge 5-6" has lost its comma.
        let remarks = regex!(r"(form|only) (recharge|costs|\d+/)").replace_all(&remarks, "$1;$2");
        let is_form =
            regex!(r"\bforms?\b|handed|hands$|shapeshifted|(un|dis|not )mounted|^(humanoid|hybrid)$|^while (un)?armed");
        for words in remarks.split([';', ',', '(', ')']).map(str::trim).filter(|words| !words.is_empty()) {
            if let Some(level) = regex!(r"^(?:cantrip|([1-9])\w\w[- ]level|level ([1-9]))(?: spell)?$").captures(words)
            {
                let digit = level.iter().skip(1).flatten().next();
                title.spell_level = Some(digit.and_then(|digit| digit.as_str().parse().ok()).unwrap_or(0));
            } else if let Some(found) = regex!(r"^(?:or )?(\d{1,4})(?:/day)? in lair$").captures(words) {
                title.uses_in_lair = found[1].parse().ok();
            } else if let Some(keys) = limit(words) {
                table::overlay(&mut title.keys, keys);
            } else if words.starts_with("recharge") {
                // However it comes back, it can be used once.
                title.keys["uses"] = 1.into();
                title.unread.push(words.into());
            } else if is_form.is_match(words) && !regex!(r"recharge|\d ?/").is_match(words) {
                title.form = Some(words.into());
            } else {
                title.unread.push(words.into());
            }
        }
        title
    }

    /// `Wing Attack (2)`
    pub fn take_number_for_cost(&mut self) {
        if let [words] = &self.unread[..]
            && let Ok(cost @ 1..=9) = words.parse::<u8>()
        {
            self.keys["legendary_cost"] = cost.into();
            self.unread.clear();
        }
    }

    /// Whether its unread words may say when or how often the entry can be used.
    pub fn has_unread_limit(&self) -> bool {
        self.unread.iter().any(|words| !regex!(r"^(recharge|see )").is_match(words))
    }

    pub fn has_unread_recharge(&self) -> bool {
        self.unread.iter().any(|words| words.starts_with("recharge"))
    }
}

/// The keys for words such as `recharge 5-6` or `3/day`.
fn limit(words: &str) -> Option<Value> {
    let number = regex!(r"\d{1,4}").find(words).and_then(|digits| digits.as_str().parse::<u64>().ok());
    let says = |pattern: &regex_lite::Regex| pattern.is_match(words);
    Some(match words {
        "s" | "m" | "gaze" | "psionic" | "psionics" | "melee" | "ranged" | "at will" | "disease" | "injury" => {
            json!({})
        }
        _ if words.ends_with(" head") => json!({}),
        _ if says(regex!(r"^\d+ (hp|hit points) or (fewer|less)$")) => {
            json!({ "when": format!("self hp <= {}", number?) })
        }
        "v" => json!({ "verbal": true }),
        "concentration" => json!({ "concentration": true }),
        "1/turn" | "once per turn" => json!({ "per": "turn" }),
        "bonus action" => json!({ "cost": "bonus" }),
        _ if says(regex!(r"^(only )?(while |when )?bloodied( only)?$")) => json!({ "when": "self bloodied" }),
        _ if says(regex!(r"^(only )?(while |when )?(under|in) ?water( only)?$")) => json!({ "when": "self submerged" }),
        _ if says(regex!(r"^recharges?:?( on)?( a)? ?[1-6](( ?(-|to|or|/) ?[2-6])*|\+)$")) => {
            json!({ "recharge": number })
        }
        _ if says(regex!(r"^\d+ ?(/|per) ?(day|long rest)( each)?$")) => json!({ "uses": number }),
        _ if says(regex!(r"^(costs? )?\d+ (legendary )?actions?$")) => json!({ "legendary_cost": number }),
        _ if says(regex!(r"^recharges?:?( after| on| with)? (an? )?(short(( or (a )?| ?/ ?)long)? )?rest$")) => {
            json!({ "uses": 1, "per": "short-rest" })
        }
        _ if says(regex!(
            r"^recharges?:?( after| on| with)? (a )?long rest$|^once (per|a) day$|^1/(week|month|year|night)$"
        )) =>
        {
            json!({ "uses": 1 })
        }
        _ if says(regex!(r"^\d+ ?(/|per) ?((short( or long)? )?rest|hour)$")) => {
            json!({ "uses": number, "per": "short-rest" })
        }
        _ if says(regex!(r"^\d+ ?(/|per) ?round$")) => json!({ "uses": number, "per": "round" }),
        _ if says(regex!(r"^\d+ ?(/|per) ?(encounter|combat)$")) => json!({ "uses": number, "per": "fight" }),
        _ => return None,
    })
}
