//! A sweep's first figure, drawn in the terminal: a curve for one key, and a heat map for two.

use super::{figure_path, table};
use crate::{balance::sweep::Sweep, text::printable};

/// The characters in a full bar.
const BAR: usize = 50;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// From the least to the most.
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];
/// A heat map with more columns than this has only shades in its cells.
const NUMBERED_COLUMNS: usize = 12;

/// `None` with fewer than two rows to draw, or more than two keys that vary.
pub fn chart(sweep: &Sweep) -> Option<String> {
    let (figure, axes) = (sweep.figures.first()?, sweep.grid.axes());
    let read = sweep.rows.iter().filter_map(|row| Some((row.point, figure.read(&row.result.results)?.mean)));
    let points: Vec<_> = read.map(|(point, mean)| (sweep.grid.position(point), mean)).collect();
    points.get(1)?;
    let most = points.iter().map(|(_, mean)| *mean).fold(0.0, f64::max);
    let least = points.iter().map(|(_, mean)| *mean).fold(most, f64::min);
    let label = |axis: usize, index: usize| printable(&axes[axis].values[index]);
    let (title, path) = (figure_path::title(figure), |axis: usize| printable(&axes[axis].path));

    match (0..axes.len()).filter(|&axis| axes[axis].values.len() > 1).collect::<Vec<_>>()[..] {
        [axis] => {
            let rows = points.iter().map(|(position, mean)| {
                let eighths = (mean / most * (8 * BAR) as f64).round() as usize;
                let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
                vec![label(axis, position[axis]), format!("│{bar} {}", figure_path::value(figure, *mean))]
            });
            Some(table(&["", &format!("{title}, by {}", path(axis))], rows, 2))
        }
        [down, across] => {
            let columns = axes[across].values.len();
            let mut cells = vec![Vec::new(); axes[down].values.len()];
            for (position, mean) in &points {
                let step = ((mean - least) / (most - least) * SHADES.len() as f64) as usize;
                let shade = SHADES[step.min(SHADES.len() - 1)];
                let number =
                    if columns > NUMBERED_COLUMNS { String::new() } else { figure_path::value(figure, *mean) + " " };
                cells[position[down]].resize(columns, String::new());
                cells[position[down]][position[across]] = format!("{number}{shade}{shade}");
            }
            let header: Vec<_> = [String::new()].into_iter().chain((0..columns).map(|at| label(across, at))).collect();
            let rows = cells.into_iter().enumerate().filter(|(_, cells)| !cells.is_empty());
            let rows = rows.map(|(index, cells)| [label(down, index)].into_iter().chain(cells).collect());
            Some(format!(
                "{title}, by {} (down) and {} (across)\n{}\n{} {} {}",
                path(down),
                path(across),
                table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows, 1),
                figure_path::value(figure, least),
                String::from_iter(SHADES),
                figure_path::value(figure, most),
            ))
        }
        _ => None,
    }
}
