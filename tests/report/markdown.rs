//! A report as Markdown.

use bloodied::{
    balance::verdict::Assessment,
    report::{self, CommandLine, Document, Subject},
    simulation::{self, Options},
};

use super::{DUEL, MARKUP, duel_with_markup};
use crate::support::plan;

fn document(scenario: &str) -> Document {
    let plan = plan(scenario);
    let assessment = &Assessment::new(&plan.encounter, simulation::run(&plan, &Options::trials(20), &()));
    let subject = Subject { plan: &plan, assessment, details: None, replay_command: "bloodied replay" };
    report::run(&subject, &CommandLine::new("run"))
}

#[test]
fn its_tables_have_the_cells_of_the_text_even_where_a_row_stops_short() {
    // Bites of 15 drop the knight in round 2, so the rest is never reached.
    let day = "[[stage]]\nfight = ['party', 'foes']\n[[stage]]\nrest = 'short'";
    let document = document(&(DUEL.replace("4 piercing", "15 piercing") + day));
    let (markdown, text) = (document.markdown(), document.text());
    assert!(markdown.contains("\n| short rest | 0% (0-16.1) |  |  |  |  |  |  |\n"), "{markdown}");
    let words = |line: &str| line.replace('|', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let rows: Vec<_> = markdown.lines().filter(|line| line.starts_with('|') && !line.contains("--")).collect();
    // Sides, creatures and stages each have a header and two rows.
    assert_eq!(rows.len(), 9);
    assert!(rows.iter().all(|row| text.lines().any(|line| words(line) == words(row))), "{markdown}\n{text}");
}

#[test]
fn markup_in_names_stays_text() {
    let markdown = document(&duel_with_markup().replace(MARKUP, "<b>|[a](b)*#")).markdown();
    assert!(markdown.contains(r"| \<b\>\|\[a\](b)\*\# |") && !markdown.contains("<b>"), "{markdown}");
}
