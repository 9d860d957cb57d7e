//! What several fuzz targets check.

use bloodied::{
    import,
    scenario::{Error, Files, Scenario},
};

/// Reads a scenario that can include nothing.
pub fn read(text: &str) -> Result<Scenario, Error> {
    Scenario::load("fuzz.toml", &Files::default().with("fuzz.toml", text))
}

/// Whatever is imported must load.
pub fn import_and_load(text: &str) {
    for creature in import::read(text).into_iter().flat_map(|batch| batch.creatures) {
        let toml = creature.to_toml();
        if let Err(error) = read(&toml).and_then(|file| file.check_definitions()) {
            panic!("{error}\n{toml}");
        }
    }
}

/// Checks a creature with one attack, in whose `keys` each `TEXT` stands for the text as a string.
pub fn check_attack(keys: &str, text: &str) {
    let keys = keys.replace("TEXT", &serde_json::Value::from(text).to_string());
    let file = format!("[creature.a]\nhp = 9\n[[creature.a.action]]\nname = 'Jab'\n{keys}");
    if let Err(error) = read(&file).and_then(|file| file.check_definitions()) {
        assert!(!error.to_string().is_empty());
    }
}
