//! What a colour is to say. The front end chooses the colours.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Text,
    Dim,
    Faint,
    Good,
    Bad,
    Neutral,
    Notable,
    /// Notable, on a background that stands apart from that tone's.
    Strong,
    /// What only bears on the selection: its old path, its neighbours, its line of sight.
    Secondary,
    Path,
    Mob,
}
