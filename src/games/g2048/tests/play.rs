use super::*;

/// The board and the points after a slide, by the most direct reading of the rules.
fn plain_slide(ranks: [u8; 16], direction: Direction) -> ([u8; 16], u64) {
    let (mut slid, mut points) = ([0; 16], 0);
    for line in 0..4 {
        let cell = |i: usize| match direction {
            Direction::Left => 4 * line + i,
            Direction::Right => 4 * line + 3 - i,
            Direction::Up => 4 * i + line,
            Direction::Down => 4 * (3 - i) + line,
        };
        let mut tiles: Vec<u8> = (0..4).map(|i| ranks[cell(i)]).filter(|&rank| rank != 0).collect();
        let mut i = 0;
        while i < tiles.len() {
            if tiles.get(i + 1) == Some(&tiles[i]) && tiles[i] < 15 {
                tiles.remove(i + 1);
                tiles[i] += 1;
                points += 1 << tiles[i];
            }
            slid[cell(i)] = tiles[i];
            i += 1;
        }
    }
    (slid, points)
}

#[test]
fn tiles_merge_once_and_nearest_the_wall_first() {
    for (row, direction, slid) in
        [("2 2 2 2", "left", "4 4 0 0"), ("4 2 2 0", "left", "4 4 0 0"), ("2 2 2 0", "right", "0 0 2 4")]
    {
        let rest = "/0 0 0 0".repeat(3);
        assert_eq!(after(&format!("{row}{rest}"), direction).text(), format!("{slid}{rest}"));
    }
}

#[test]
fn moves_points_and_pictures_agree_with_a_plain_slide() {
    let mut lost = 0;
    for game in random_games() {
        let mut legal = Vec::new();
        for (direction, step) in Direction::ALL.into_iter().zip((0..).map(Move)) {
            let (ranks, points) = plain_slide(game.board.ranks(), direction);
            if ranks == game.board.ranks() {
                assert!(game.read_move(direction.name()).is_err());
                continue;
            }
            legal.push(step);
            assert_eq!(game.read_move(&game.move_text(step)), Ok(step));
            let (mut next, mut totals) = (game, Totals::default());
            next.play(step);
            next.count_move(&mut totals);
            assert_eq!((next.board.ranks(), totals.points, totals.moves), (ranks, points, 1));
            assert_eq!(feature("gain").value(&next, 0), points as f64);

            let mut landed = [0; 16];
            for (from, to, rank) in next.picture().slides {
                assert_eq!(game.board.rank(from), rank);
                landed[usize::from(to)] += face(rank);
            }
            assert_eq!(landed, ranks.map(face));
        }
        let mut moves = Vec::new();
        game.moves(&mut moves);
        assert_eq!(moves, legal);
        assert_eq!(game.actor() == Actor::Nobody(Outcome::Lost(0)), legal.is_empty());
        lost += usize::from(legal.is_empty());
    }
    assert!(lost > 0);
}

#[test]
fn a_game_starts_with_two_new_tiles() {
    let mut game = G2048::start(&Options::default()).unwrap();
    assert_eq!(game.key(), None);
    for choices in [32, 30] {
        assert_eq!(game.actor(), Actor::Chance);
        assert!(game.read_move("down").is_err());
        let mut chances = Vec::new();
        game.chances(&mut chances);
        assert_eq!(chances.len(), choices);
        assert!((chances.iter().map(|chance| chance.1).sum::<f64>() - 1.0).abs() < 1e-12);
        game.play(chances[1].0);
    }
    assert_eq!((game.actor(), game.text().as_str()), (Actor::Player(0), "4 4 0 0/0 0 0 0/0 0 0 0/0 0 0 0"));
    assert_eq!(game.key(), Some(0x22));
}

#[test]
fn a_new_tile_comes_in_reading_order_and_keeps_the_last_slide() {
    let mut game = after("2 2 4 8/4 8 16 32/8 16 32 64/0 32 64 128", "left");
    let mut chances = Vec::new();
    game.chances(&mut chances);
    let listed: Vec<_> = chances.iter().map(|&(step, odds)| (game.move_text(step), odds)).collect();
    let expected = [("2@3", 0.45), ("4@3", 0.05), ("2@15", 0.45), ("4@15", 0.05)];
    assert_eq!(listed, expected.map(|(text, odds)| (text.to_string(), odds)));
    assert_eq!(game.move_label(chances[3].0), "New 4");

    game.play(chances[3].0);
    let picture = game.picture();
    assert_eq!((picture.placed, picture.accents, picture.slides.len()), (vec![15], vec![0], 15));
    assert_eq!(feature("gain").value(&game, 0), 4.0);
    game.play(Move(2));
    assert!(game.picture().placed.is_empty());
}

#[test]
fn the_strong_search_deepens_with_the_number_of_distinct_tiles() {
    assert_eq!(read("2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0").adaptive_depth(), 4);
    assert_eq!(read("2 4 8 16/32 0 0 0/0 0 0 0/0 0 0 0").adaptive_depth(), 4);
    assert_eq!(read(EXAMPLE).adaptive_depth(), 5);
}
