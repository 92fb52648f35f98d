//! Text in aligned columns.

use prompt_syntax::printable;
use unicode_width::UnicodeWidthStr;

use crate::console::HEADING;

/// A longer cell pushes the rest of its own row along, and not the whole column.
const WIDEST: usize = 48;

/// The rows under a line of headings. Cells are escaped, so each row is one line.
pub fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let escaped = rows.into_iter().map(|row| row.map(|cell| printable(&cell)));
    let rows: Vec<_> = [headings.map(str::to_owned)].into_iter().chain(escaped).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| row[column].width());
        widths.filter(|&width| width <= WIDEST).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let padded = row.iter().zip(widths).map(|(cell, width)| {
            format!("{cell}{}  ", " ".repeat(width.saturating_sub(cell.width())))
        });
        padded.collect::<String>().trim_end().to_owned()
    };
    let body: String = rows[1..].iter().map(|row| line(row) + "\n").collect();
    format!("{HEADING}{}{HEADING:#}\n{body}", line(&rows[0]))
}
