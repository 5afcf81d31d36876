//! Runs mobstep on a pseudo-terminal, presses keys, and prints its screen as SVG or as text.
//!
//! usage: screenshot svg|text PROGRAM MAP COLUMNS ROWS KEYS

#[allow(dead_code)]
#[path = "../tests/terminal/pty.rs"]
mod pty;

use std::time::Duration;

use anyhow::{Result, bail};
use vt100::{Cell, Color, Screen};

/// A character's size, in pixels.
const WIDTH: u16 = 8;
const HEIGHT: u16 = 16;
/// These are drawn as rectangles, since fonts leave gaps between them.
const QUARTERS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [format, program, map, columns, rows, keys] = &arguments[..] else {
        bail!("usage: screenshot svg|text PROGRAM MAP COLUMNS ROWS KEYS");
    };
    let program = std::fs::canonicalize(program)?.display().to_string();
    let mut pty =
        pty::Pty::start(pty::command(&program, &[map]), pty::size(columns.parse()?, rows.parse()?));
    pty.see("q quit").press(&keys.replace("Enter", "\r"));
    while pty.listen(Duration::from_millis(500)) {}
    if format == "svg" {
        println!("{}", svg(pty.parser.screen()));
    } else {
        pty.parser
            .screen()
            .rows(0, columns.parse()?)
            .for_each(|row| println!("{}", row.trim_end()));
    }
    Ok(())
}

/// The UI uses only the colour cube and the greys.
fn hex(colour: Color) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(index @ 16..) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        _ => [0; 3],
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn rectangle([x, y, width, height]: [u16; 4], colour: Color) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#, hex(colour))
}

fn draw(cell: &Cell, [x, y]: [u16; 2], background: Color) -> String {
    let (coloured, paper) = if cell.inverse() {
        (cell.bgcolor(), cell.fgcolor())
    } else {
        (cell.fgcolor(), cell.bgcolor())
    };
    let mut shapes =
        if paper == background { String::new() } else { rectangle([x, y, WIDTH, HEIGHT], paper) };
    let symbol = cell.contents().chars().next().unwrap_or(' ');
    match QUARTERS.chars().position(|known| known == symbol) {
        Some(15) => shapes += &rectangle([x, y, WIDTH, HEIGHT], coloured),
        Some(filled) => {
            shapes.extend((0..4).filter(|quarter| filled >> quarter & 1 == 1).map(|quarter| {
                rectangle(
                    [
                        x + quarter % 2 * WIDTH / 2,
                        y + quarter / 2 * HEIGHT / 2,
                        WIDTH / 2,
                        HEIGHT / 2,
                    ],
                    coloured,
                )
            }));
        }
        None => {
            shapes += &format!(
                r#"<text x="{x}" y="{}" fill="{}">&#{};</text>"#,
                y + 12,
                hex(coloured),
                u32::from(symbol)
            );
        }
    }
    shapes
}

fn svg(screen: &Screen) -> String {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let background = screen.cell(rows - 1, columns - 1).map_or(Color::Default, Cell::bgcolor);
    let (width, height) = (columns * WIDTH, rows * HEIGHT);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="13" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" shape-rendering="crispEdges">"#
        ),
        rectangle([0, 0, width, height], background),
    ];
    for row in 0..rows {
        let cell = |column| {
            Some(draw(screen.cell(row, column)?, [column * WIDTH, row * HEIGHT], background))
        };
        lines.push((0..columns).filter_map(cell).collect());
    }
    lines.join("\n") + "</svg>"
}
