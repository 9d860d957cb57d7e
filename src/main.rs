//! The `bloodied` command.

fn main() {
    for path in std::env::args().skip(1) {
        let checked = bloodied::scenario::Scenario::read(&path).and_then(|scenario| {
            if scenario.has_sides() {
                scenario.compile().map(|encounter| encounter.warnings)
            } else {
                scenario.check_definitions()
            }
        });
        match checked {
            Ok(warnings) => warnings.iter().for_each(|warning| eprintln!("{warning}")),
            Err(error) => eprintln!("{error}"),
        }
    }
}
