//! A creature that builds on a built-in one, with all that it inherits.

use serde_json::{Value, json};

use super::{block::Section, findings::Findings, table::items, write};
use crate::{
    scenario::{Error, Scenario, library, read_spec, spec::CreatureSpec},
    text::slug,
};

/// Written out in full, it does not depend on what else is called by its base's id. It inherits no action of a
/// section that is `replaced`.
pub fn written_out(
    id: &str,
    own: CreatureSpec,
    base: &str,
    replaced: &[Section],
    findings: &mut Findings,
) -> Result<CreatureSpec, String> {
    let first_line = |error: Error| error.to_string().lines().next().unwrap_or_default().to_owned();
    let built_in = library::creature(base).map_err(first_line)?;
    for entry in &built_in.unmodelled {
        findings.not_understood(entry, "as in the built-in", built_in.drawbacks.contains(entry));
    }
    if replaced.contains(&Section::Traits) {
        findings.not_understood("Traits", "in place of the built-in's, which are still there", false);
    }
    let keys = built_in.to_json(base);
    let gone =
        items(&keys["action"]).iter().filter(|action| section_of(action).is_some_and(|it| replaced.contains(&it)));
    let removal = |action: &Value| json!({ "name": action.get("name").unwrap_or(&action["cast"]), "remove": true });
    let kept = json!({ "extends": base, "action": Vec::from_iter(gone.map(removal)) });

    let (kept_id, own_id) = (slug(&format!("{base} kept")), slug(&format!("{base} as {id}")));
    let text = write::creature_toml(&kept_id, &read_spec(&write::table(&kept).to_string())?)
        + &write::creature_toml(&own_id, &CreatureSpec { extends: Some(kept_id), ..own });
    let file = Scenario::standalone("scenario.toml", &text).map_err(first_line)?;
    file.check_definitions().map_err(first_line)?;
    Ok(CreatureSpec { extends: None, ..file.creature(&own_id).map_err(first_line)? })
}

/// Where a stat block would print an action. `None` for a trait.
fn section_of(action: &Value) -> Option<Section> {
    match action["cost"].as_str() {
        Some("bonus") => Some(Section::BonusActions),
        Some("reaction") => Some(Section::Reactions),
        Some("legendary") => Some(Section::Legendary),
        None | Some("action" | "part") if action["trigger"].is_null() => Some(Section::Actions),
        _ => None,
    }
}
