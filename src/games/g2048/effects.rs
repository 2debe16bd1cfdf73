//! What a slide does with the large tiles.

use super::board::face;
use super::tiles::Tiles;
use crate::game::{Cell, Effect, Move, Topic};

/// A smaller tile is not worth a corner.
const LEAST_CORNER_RANK: u8 = 4;

struct Line {
    ranks: Vec<u8>,
    cells: Vec<Cell>,
}

pub fn effects(game: &impl Tiles, step: Move) -> Vec<Effect> {
    let (mut after, mut travels, mut effects) = (*game, Vec::new(), Vec::new());
    after.play(step);
    after.retrace(|tile| travels.push(tile));
    let origins = |cell: Cell| travels.iter().filter(move |tile| tile.to == cell).map(|tile| tile.from);
    let (largest, corners, width) = (game.largest(), game.corners(), game.grid().width as Cell);
    let mut lines = Vec::new();
    after.each_line(|ranks, cells| lines.push(Line { ranks: ranks.into(), cells: cells.into() }));
    // Small tiles join at almost every move, and seldom decide which is best.
    let topic = |rank: u8, own: Topic| if rank >= 3 && rank + 5 >= largest { own } else { Topic::Detail };

    if let Some(tile) = travels.iter().filter(|tile| tile.merges).max_by_key(|tile| tile.rank) {
        let words = format!("join~ [two {}s]", face(tile.rank));
        effects.push(Effect::new(topic(tile.rank, Topic::Gain), tile.rank, words).ringing(origins(tile.to)));
    }

    let pairs = lines.iter().flat_map(|line| (0..line.ranks.len() - 1).map(move |i| (line, i)));
    let equal = pairs.filter(|(line, i)| line.ranks[*i] != 0 && line.ranks[*i] == line.ranks[i + 1]);
    let were_neighbours = |a: Cell, b: Cell| {
        let sources: Vec<Cell> = origins(a).chain(origins(b)).collect();
        matches!(sources[..], [a, b] if (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width) == 1)
    };
    if let Some((line, i)) = equal.max_by_key(|(line, i)| line.ranks[*i]) {
        let (rank, a, b) = (line.ranks[i], line.cells[i], line.cells[i + 1]);
        let verb = if were_neighbours(a, b) { "keep~" } else { "put~" };
        let words = format!("{verb} [two {}s] side by side", face(rank));
        effects
            .push(Effect::new(topic(rank, Topic::Threat), rank, words).ringing(origins(a).chain(origins(b))));
    }

    let largest_tiles = || travels.iter().filter(|tile| tile.rank == largest && largest >= LEAST_CORNER_RANK);
    let cornered =
        largest_tiles().filter(|tile| corners.contains(&tile.to)).min_by_key(|tile| tile.from != tile.to);
    if let Some(tile) = cornered {
        let is_locked =
            |line: &&Line| !line.ranks.contains(&0) && line.ranks.windows(2).all(|pair| pair[0] != pair[1]);
        for Line { cells, .. } in lines.iter().filter(|line| line.cells.contains(&tile.to)).filter(is_locked)
        {
            let (line, tile) = (
                if cells[0] / width == cells[1] / width { "row" } else { "column" },
                face(after.rank(tile.to)),
            );
            let words = format!("leave~ [the {line}] of {{your}} {tile} full, so that it cannot slide");
            effects.push(Effect::new(Topic::Guard, 1, words).ringing(cells.iter().copied()));
        }
    }
    let (tile, amount, words) = match (cornered, largest_tiles().find(|tile| corners.contains(&tile.from))) {
        (Some(tile), _) if after.rank(tile.to) > largest => return effects,
        (Some(tile), _) if tile.from == tile.to => (tile, 1.0, "keep~ [#] in its corner"),
        (Some(tile), None) => (tile, 1.0, "move~ [#] into a corner"),
        (Some(tile), Some(_)) => (tile, 0.5, "take~ [#] to another corner"),
        (None, Some(tile)) if after.rank(tile.to) == largest => (tile, -1.0, "pull~ [#] out of its corner"),
        _ => return effects,
    };
    let words = words.replace('#', &format!("{{your}} {}", face(largest)));
    effects.push(Effect::new(Topic::Shape, amount, words).ringing([tile.from]));
    effects
}
