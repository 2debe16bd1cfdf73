//! Games whose mistakes are well known, or can be worked out.

use super::coached;
use crate::coach::review::{Grade, Review};
use crate::game::Dice;
use crate::job::Job;
use crate::scene::Scene;
use crate::session::Session;

fn review(scene: &Scene, side: Option<&str>) -> Review {
    Session::open(scene).unwrap().review(side).unwrap().finish().unwrap()
}

fn reason(scene: &Scene, review: &Review, ply: usize) -> String {
    let case = review.moves[ply - 1].case.clone();
    Session::open(scene).unwrap().why(ply - 1, case, true).unwrap().finish().unwrap().text
}

#[test]
fn it_does_not_blame_the_sacrifices_of_legal_and_morphy() {
    let legal = review(&coached("chess", None, "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#"), None);
    assert_eq!([9, 11].map(|ply| legal.moves[ply - 1].grade), [Grade::Best; 2]);

    let opera = "3rkb1r/p2nqppp/5n2/1B2p1B1/4P3/1Q6/PPP2PPP/2KR3R w k - 3 13";
    let found =
        review(&coached("chess", Some(opera), "Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"), Some("white"));
    assert!(found.worst.is_empty() && found.moves[0].number == 1, "{:?}", found.worst);
}

#[test]
fn it_leads_with_the_move_that_lost_and_blames_nothing_after_it() {
    let scene =
        coached("chess", Some("4k3/r7/8/8/8/1r6/7Q/4K3 w - - 0 1"), "Qb2 Rxb2 Kd1 Ra6 Kc1 Rh2 Kd1 Ra1#");
    let found = review(&scene, Some("white"));
    assert_eq!((&found.worst[..], found.decisive, found.moves[0].grade), (&[1][..], Some(1), Grade::Blunder));
    assert!(reason(&scene, &found, 1).starts_with("Qb2 loses your queen to Rxb2."));
    assert_eq!(found.chances.last(), Some(&0.0));
    assert!(found.accuracy[0] < found.accuracy[1]);

    let nim = review(&coached("nim", Some("4 4"), "a2 b2 a2 b2"), None);
    assert!(nim.worst.is_empty() && nim.moves.iter().all(|own| own.loss == 0.0));
}

#[test]
fn only_a_persons_moves_are_listed_where_there_are_some() {
    // Against a corner opening, only the centre draws.
    let scene = coached("tictactoe", None, "7 8 5 3 1 4 9");
    let found = review(&Scene { by_person: vec![1, 3, 5], ..scene.clone() }, None);
    assert_eq!((found.decisive, found.moves[1].better.as_deref()), (Some(2), Some("5")));
    assert!(review(&Scene { by_person: vec![0, 2, 4, 6], ..scene }, None).worst.is_empty());
}

#[test]
fn a_move_loses_what_the_solver_says() {
    for (game, plies_before, games) in
        [("connect4", 22, 6), ("othello", 50, 4), ("tictactoe", 1, 30), ("nim", 0, 30)]
    {
        let mut mistakes = 0;
        for seed in 0..games {
            let (dice, mut session) =
                (Dice::for_game(seed, 0), Session::open(&coached(game, None, "")).unwrap());
            let (mut start, mut moves, mut losses) = (None, Vec::new(), Vec::new());
            while !session.is_over() {
                let (now, at) = (session.now().boxed(), session.history.at());
                let mut steps = now.steps();
                // A game that is played at random would end before it is late enough.
                steps.sort_by_key(|&step| now.after(step).winner().is_some());
                let going_on =
                    steps.iter().filter(|&&step| now.after(step).winner().is_none()).count().max(1);
                let text = now.move_text(steps[dice.below(at as u64, going_on)]);
                if at >= plies_before {
                    let solution = session.solve().unwrap();
                    let chance = |outcome| {
                        ["loss", "draw", "win"].iter().position(|&own| own == outcome).unwrap() as f64 / 2.0
                    };
                    let own = solution.moves.iter().find(|own| own.text == text).unwrap();
                    losses.push(chance(solution.outcome) - chance(own.outcome));
                    start.get_or_insert(now.text());
                    moves.push(text.clone());
                }
                session.play(&text).unwrap();
            }
            let Some(start) = start else { continue };
            let found = review(&coached(game, Some(&start), &moves.join(" ")), None);
            assert_eq!(
                found.moves.iter().map(|own| own.loss).collect::<Vec<_>>(),
                losses,
                "{start} {moves:?}"
            );
            mistakes += losses.iter().filter(|&&loss| loss > 0.0).count();
        }
        assert!(mistakes > 3, "{game}: {mistakes}");
    }
}

#[test]
fn in_a_game_for_one_a_person_who_follows_every_hint_loses_nothing_and_one_who_does_not_is_told() {
    let mut scene = coached("tetris", None, "");
    scene.player.depth = Some(2);
    let mut game = Session::open(&scene).unwrap();
    for _ in 0..20 {
        game.play(&game.best().unwrap().finish().unwrap().chosen).unwrap();
    }
    let found = review(&game.scene(), None);
    assert!(found.moves.iter().all(|own| own.grade == Grade::Best) && found.accuracy == [Some(1.0)]);

    while !game.is_over() {
        game.play(&game.now().move_text(game.now().steps()[0])).unwrap();
    }
    let found = review(&game.scene(), None);
    assert!(found.worst.iter().all(|&ply| ply > 20) && !found.worst.is_empty());
    assert!(found.chances[20] > found.chances[found.chances.len() - 2]);
}

#[test]
fn one_move_is_graded_without_being_played() {
    let session = Session::open(&coached("chess", None, "e4 e5 Qh5 Nc6 Bc4")).unwrap();
    let grade = |text| session.review_move(5, text, false).unwrap().finish().unwrap().moves[0].grade;
    assert_eq!(grade("Nf6"), Grade::Blunder);
    assert!(grade("g6") <= Grade::Good);
}
