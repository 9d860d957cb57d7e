//! Tables for the documentation.

/// A Markdown table. The first `labels` columns are set left, and the rest right.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>, labels: usize) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let escaped = |cells: Vec<String>| cells.iter().map(|cell| text(cell)).collect();
    let rule = (0..header.len()).map(|column| if column < labels { "---" } else { "--:" }.into()).collect();
    let head = [header.iter().map(|title| text(title)).collect(), rule];
    head.into_iter().chain(rows.into_iter().map(escaped)).map(line).collect::<Vec<_>>().join("\n")
}

/// Text that stays text.
pub fn text(plain: &str) -> String {
    plain
        .chars()
        .flat_map(|letter| "\\|<>*_`[]&~".contains(letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}
