//! Boards of other sizes: against their twins, against published results, and as people give them.

use crate::game::{Dice, Options, Position, Twin};
use crate::games::{connect4::ConnectFour, g2048::G2048, othello::Othello, tictactoe::TicTacToe};
use crate::job::Job;
use crate::scene::{Scene, read};
use crate::session::Session;
use crate::session::erased::AnyPosition;

fn open(link: &str) -> crate::error::Result<Session> {
    Session::open(&read(link)?.scene)
}

fn with_position(game: &str, position: &str) -> crate::error::Result<Session> {
    Session::open(&Scene { position: Some(position.into()), ..Scene::new(game) })
}

fn plain_equals_twin<G: Twin>(games: u64) {
    for number in 0..games {
        let (options, dice) = (Options::default(), Dice::for_game(3, number));
        let twin: &mut dyn AnyPosition = &mut G::start(&options).unwrap();
        let plain: &mut dyn AnyPosition = &mut G::plain(None, G::SIZES.usual, &options).unwrap();
        for roll in 0.. {
            let place = twin.text();
            assert_eq!((plain.text(), plain.actor()), (place.clone(), twin.actor()));
            assert_eq!(
                (plain.picture().cells, plain.picture().slides),
                (twin.picture().cells, twin.picture().slides)
            );
            let cells = |own: &dyn AnyPosition| {
                let mut all: Vec<_> =
                    own.steps().into_iter().map(|step| (step.0, own.move_cells(step))).collect();
                all.sort();
                all
            };
            assert_eq!(cells(plain), cells(twin), "{place}");
            let odds = |own: &dyn Position| {
                let mut chances = Vec::new();
                own.chances(&mut chances);
                chances
            };
            assert_eq!(odds(plain), odds(twin));
            for (own, info) in plain.features().iter().enumerate().filter(|own| own.1.cost == 1) {
                let Some(tuned) = twin.features().iter().position(|other| other.name == info.name) else {
                    continue;
                };
                for side in 0..twin.info().sides.len() as u8 {
                    let values = [plain.feature_value(own, side), twin.feature_value(tuned, side)];
                    assert_eq!(values[0], values[1], "{} in {place}", info.name);
                }
            }
            let steps = twin.steps();
            let Some(&step) = steps.get(dice.below(roll, steps.len())) else { break };
            twin.play(step);
            plain.play(step);
        }
    }
}

#[test]
fn at_the_usual_size_each_plain_board_equals_its_twin() {
    plain_equals_twin::<G2048>(10);
    plain_equals_twin::<TicTacToe>(200);
    plain_equals_twin::<ConnectFour>(100);
    plain_equals_twin::<Othello>(20);
}

/// The m,n,k results are from Uiterwijk and van den Herik (2000), and Connect Four's from John Tromp's table.
#[test]
fn the_solver_gives_the_published_results() {
    for (link, outcome) in [
        ("#game=tictactoe&size=4x4&in-a-row=4", "draw"),
        ("#game=tictactoe&size=4x4&in-a-row=3", "win"),
        ("#game=tictactoe&size=4x3&in-a-row=3", "win"),
        ("#game=connect4&size=4x4", "draw"),
        ("#game=connect4&size=5x4", "draw"),
        ("#game=connect4&size=6x4", "loss"),
    ] {
        assert_eq!(open(link).unwrap().solve().unwrap().outcome, outcome, "{link}");
    }
}

#[test]
fn misere_nim_is_solved_as_a_search_to_the_end_finds() {
    for heaps in
        (1..256).map(|n| [n % 4, n / 4 % 4, n / 16 % 4, n / 64]).filter(|heaps| heaps.iter().sum::<u32>() < 9)
    {
        let link = format!("#game=nim&misere=on&position={}", heaps.map(|size| size.to_string()).join("+"));
        let searched = open(&format!("{link}&formula=0&depth=9")).unwrap().best().unwrap().finish().unwrap();
        let wins: Vec<bool> = searched.moves.iter().map(|rated| rated.value > Some(0.0)).collect();
        let solved = open(&link).unwrap().solve().unwrap();
        assert_eq!(solved.moves.iter().map(|step| step.outcome == "win").collect::<Vec<_>>(), wins, "{link}");
        let chosen = open(&link).unwrap().best().unwrap().finish().unwrap().chosen;
        assert!(solved.best.contains(&chosen), "{link}");
    }
}

#[test]
fn a_position_gives_its_own_size() {
    for (game, text, size, written) in [
        ("2048", "2 0 0\n0 4 0\n0 0 8", "3x3", "2 0 0/0 4 0/0 0 8"),
        ("2048", "My game\r\n2,,,,4\r\n,,,,\r\n8,,,,2\r\n", "5x3", "2 0 0 0 4/0 0 0 0 0/8 0 0 0 2"),
        ("2048", "[[2,0,0],[0,4,0],[0,0,8],[0,0,0]]", "3x4", "2 0 0/0 4 0/0 0 8/0 0 0"),
        ("tictactoe", "x . . .\n. o . .\n. . . .\n. . . .", "4x4", "X.../.O../..../...."),
        ("tictactoe", "Puzzle one\nX..../.O.../..... O", "5x3", "X..../.O.../..... O"),
        ("connect4", "...../...../..O../..X..", "5x4", "...../...../..O../..X.."),
        (
            "othello",
            "------/------/--OX--/--XO--/------/------",
            "6x6",
            "------/------/--OX--/--XO--/------/------ X",
        ),
    ] {
        let session = with_position(game, text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(
            (session.position().as_str(), session.scene().options.size.as_deref()),
            (written, Some(size))
        );
    }
    let usual = open("#game=tictactoe&size=5x5&position=X../.O./...").unwrap();
    assert_eq!((usual.position().as_str(), usual.scene().options.size), ("X../.O./...", None));
    let low = open("#game=connect4&size=10x4&position=X........O").unwrap();
    assert_eq!(low.position(), "........../........../........../X........O");
    let moves = open("#game=connect4&size=10x4&position=1+10").unwrap();
    assert_eq!(moves.position(), low.position());
}

#[test]
fn what_is_out_of_range_is_refused_with_the_range() {
    for (link, cause) in [
        ("#game=2048&size=7x7", "7x7 is out of range: a board is 3 to 6 cells wide and high"),
        ("#game=2048&position=2+2/0+0", "size 2x2 is out of range"),
        ("#game=tictactoe&size=20x3", "3 to 19 cells"),
        ("#game=tictactoe&in-a-row=4", "on a board of 3x3 it is from 2 to 3"),
        ("#game=connect4&size=11x6", "3 to 10 cells"),
        ("#game=othello&size=7x7", "Choose from: 6x6, 8x8, 10x10"),
        ("#game=othello&size=large", "is not a size"),
        ("#game=tictactoe&position=X..../...../..../...../.....", "Row 3 has 4 cells"),
        ("#game=checkers", "rules are a script"),
    ] {
        let message = open(link).err().unwrap_or_else(|| panic!("{link}")).message;
        assert!(message.contains(cause), "{link}: {message}");
    }
}

const TWO_LARGEST: &str = "#game=2048&position=32768+32768+0+0/0+0+0+0/0+0+0+0/0+0+0+2";

#[test]
fn the_usual_game_of_2048_goes_on_past_32768() {
    // The twin opens this position, and hands over as the small tiles add up.
    let near = "#game=2048&player=strong&nodes=2000&position=32768+16384+8192+4096/128+512+1024+2048/64+32+16+0/0+0+0+0";
    let mut session = open(near).unwrap();
    let mut contest = crate::arena::Contest::new(session.scene(), vec![session.scene().player], 1);
    contest.max_moves = Some(12);
    assert!((session.now() as &dyn std::any::Any).is::<G2048>());
    while (session.now() as &dyn std::any::Any).is::<G2048>() {
        session.play(&session.best().unwrap().finish().unwrap().chosen).unwrap();
    }
    assert_eq!(Session::open(&session.scene()).unwrap().position(), session.position());
    assert!(crate::arena::Runner::new(&contest, 0, 1).unwrap().finish().is_ok());

    let mut joined = open(TWO_LARGEST).unwrap();
    joined.play("right").unwrap();
    assert!(joined.position().split('/').next().unwrap().ends_with(" 65536"));
    assert_eq!(open(&format!("{TWO_LARGEST}&moves=right")).unwrap().position(), joined.position());
    let by_a_person = Scene { by_person: vec![0], ..joined.scene() };
    assert_eq!(Session::open(&by_a_person).unwrap().position(), joined.position());
}

#[test]
fn a_stored_game_in_which_two_32768s_stayed_apart_is_the_same_game() {
    let stored = open(&format!("{TWO_LARGEST}&by-person=0&moves=right")).unwrap();
    assert!(stored.position().split('/').next().unwrap().ends_with("32768 32768"));
    assert_eq!(Session::open(&stored.scene()).unwrap().position(), stored.position());
    // With the two joined, nothing could be dealt where the second stood.
    let by_the_ai = open(&format!("{TWO_LARGEST}&moves=right:2@0+down:2@2+up:2@15+left")).unwrap();
    assert_eq!(Session::open(&by_the_ai.scene()).unwrap().position(), by_the_ai.position());
}
