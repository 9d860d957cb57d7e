//! Options within the text of one entry, a line each: named, bulleted, numbered, or the rows of a table.

use super::title::Title;
use crate::import::block::Entry;

/// A choice is between at least two, whatever they are called.
pub const FEWEST_OPTIONS: usize = 2;
/// Each option is read with the introduction in front, so this bounds the time that an entry takes.
const MAX_LINES: usize = 40;

pub struct OptionList<'a> {
    /// The first line.
    pub introduction: &'a str,
    pub options: Vec<Entry>,
    /// How many numbers each option has in front: three for `1-3`, and one if it has none.
    pub faces: Vec<u32>,
}

impl<'a> OptionList<'a> {
    pub fn of(entry: &'a Entry) -> Self {
        let mut lines = entry.text.lines().map(str::trim);
        let mut list = Self { introduction: lines.next().unwrap_or_default(), options: Vec::new(), faces: Vec::new() };
        let is_table_head = |line: &&str| regex!(r"^\|? *1?d\d+ *\||^[-|: ]*$").is_match(line);
        let lines: Vec<&str> = lines.filter(|line| !is_table_head(line)).collect();
        if lines.len() > MAX_LINES {
            return list;
        }
        // Where bullets were lost, only their likeness shows that lines are a list.
        let are_alike = list.introduction.ends_with(':') && lines.iter().all(|line| line.starts_with("The "));
        for line in lines {
            let (faces, words) = unmarked(line);
            let (title, text) = match (named(&words), list.options.last_mut()) {
                (Some((name, text)), _) => (name.to_owned(), text),
                (None, _) if faces.is_some() || are_alike => {
                    (format!("{} {}", Title::read(&entry.title).name, list.options.len() + 1), &*words)
                }
                (None, Some(last)) => {
                    last.text += &format!(" {words}");
                    continue;
                }
                (None, None) => break,
            };
            list.options.push(Entry { section: entry.section, title, text: text.into(), parent: None });
            list.faces.push(faces.unwrap_or(1));
        }
        list
    }

    /// Whether a die picks the option, and the options have all of its faces.
    pub fn is_rolled(&self) -> bool {
        let die = regex!(r"\b[Rr]olls? (?:a |1)d(\d+)\b").captures(self.introduction);
        self.options.len() >= FEWEST_OPTIONS
            && die.is_some_and(|die| die[1].parse() == Ok(self.faces.iter().sum::<u32>()))
    }
}

/// A line without its markup, and the faces of its bullet or numbers if it has any.
fn unmarked(line: &str) -> (Option<u32>, String) {
    let mark = regex!(r"^(?:[-*•] +|\|? *(\d{1,3})(?: ?- ?(\d{1,3}))? *[.:|)] +)").captures(line);
    let faces = mark.as_ref().map(|mark| {
        let [first, last] = [1, 2].map(|group| mark.get(group).and_then(|it| it.as_str().parse::<u32>().ok()));
        first.zip(last).map_or(1, |(first, last)| last.saturating_sub(first) + 1)
    });
    let words = &line[mark.map_or(0, |mark| mark[0].len())..];
    (faces, words.trim_end_matches(['|', ' ']).replace('*', ""))
}

/// The name that a line opens with, and the rest of it.
fn named(line: &str) -> Option<(&str, &str)> {
    let found = regex!(r"^([A-Z][\w' -]{1,40}(?:\([^()]*\))?)[.:] (.*)").captures(line)?;
    let (name, text) = (found.get(1)?.as_str(), found.get(2)?.as_str());
    let is_sentence = regex!(r"^(The|An?|Each|It) [a-z]").is_match(name);
    (!matches!(name, "Failure" | "Success" | "Hit") && !name.ends_with("Throw") && !is_sentence).then_some((name, text))
}
