use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Command, Error, Format, Job, Response, source::changes};
use crate::{
    balance::reference::Changes,
    report,
    rules::{self, Preset, SETTINGS},
    scenario::{Loader, Scenario},
    simulation::Control,
};

/// Lists every setting of the rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Files of rules, whose values are shown beside those of the presets.
    pub from: Vec<PathBuf>,
    /// Changes, such as `rules.bleed_decay=2`, which are too.
    pub set: Vec<String>,
}

impl Command for Rules {
    /// Each setting by its key, with `house`, `srd` and `meaning`, a number's `min` and `max`, a choice's `words`,
    /// and perhaps `yours`.
    type Result = Map<String, Value>;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let changes = Changes { from: Scenario::gather(&self.from, loader)?, set: changes(&self.set)? };
        let yours = changes.scenario("rules", "")?;
        let warnings = yours.check_definitions()?;
        let yours = Some(json!(yours.rules()?)).filter(|_| !changes.is_empty());
        let [house, srd] = [Preset::House, Preset::Srd].map(|preset| json!(rules::Rules::from(preset)));
        let describe = |setting: &rules::Setting| {
            let key = setting.key;
            let mut entry = json!({ "house": house[key], "srd": srd[key], "meaning": setting.meaning });
            if let Some(limits) = &setting.limits {
                (entry["min"], entry["max"]) = (json!(limits.start()), json!(limits.end()));
            }
            if !setting.words.is_empty() {
                entry["words"] = json!(setting.words);
            }
            if let Some(yours) = &yours {
                entry["yours"] = yours[key].clone();
            }
            (key.to_owned(), entry)
        };
        let settings: Map<_, _> = SETTINGS.iter().map(describe).collect();
        Job::new(warnings, move |_, output| {
            output.line(Format::Text, || report::settings_listing(&settings));
            output.json(&settings);
            Ok(Response::whole(settings))
        })
    }
}
