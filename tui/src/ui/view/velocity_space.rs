//! The picture of a unit's choice: every velocity up to its speed, east to the right and south down.

use ratatui::text::Line;

use super::theme;
use super::write::coloured;

/// Rows from the middle to the edge.
const MAX_RADIUS: usize = 7;

pub fn lines(
    speed: f32,
    choice: Option<[[f32; 2]; 2]>,
    ruled_out_by: &dyn Fn([f32; 2]) -> usize,
    rows: usize,
) -> Vec<Line<'static>> {
    let radius = (rows.saturating_sub(2) / 2).clamp(1, MAX_RADIUS) as i32;
    let per_row = speed.max(f32::MIN_POSITIVE) / radius as f32;
    let place =
        |[x, z]: [f32; 2]| Some([(2.0 * x / per_row).round() as i32, (z / per_row).round() as i32]);
    let [preferred, chosen] = choice.map_or([None; 2], |pair| pair.map(place));
    let dot = |column: i32, row: i32| {
        let [x, z] = [column as f32 / 2.0 * per_row, row as f32 * per_row];
        match (Some([column, row]), ruled_out_by([x, z])) {
            (here, _) if here == chosen => coloured("C", theme::ACCENT),
            (here, _) if here == preferred => coloured("P", theme::ACCENT),
            (Some([0, 0]), _) => coloured("+", theme::TEXT),
            _ if x.hypot(z) > speed + per_row / 3.0 => coloured(" ", theme::TEXT),
            (_, 0) => coloured("·", theme::GOOD),
            (_, 1) => coloured("░", theme::BAD),
            _ => coloured("▒", theme::BAD),
        }
    };
    let line = |row| Line::from_iter((-2 * radius..=2 * radius).map(|column| dot(column, row)));
    let legend = vec![coloured("· allowed  ", theme::GOOD), coloured("░ ruled out", theme::BAD)];
    (-radius..=radius).map(line).chain([legend.into()]).collect()
}
