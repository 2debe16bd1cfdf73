use super::*;
use crate::session::live::{Bound, Role};
use crate::{job::Job, session::Session};

fn scene(game: &str, position: &str, preset: &str) -> Scene {
    let mut scene = Scene::new(game);
    (scene.position, scene.player.preset) = (Some(position.into()), Some(preset.into()));
    scene
}

fn tracing(scene: &Scene, switches: &str, opened: &[String], budget: u64) -> TraceJob {
    let mut tracing = LiveSession::open(scene).unwrap().trace(switches, opened).unwrap();
    while tracing.step(budget).unwrap().is_none() {}
    tracing
}

fn trace(tree: &str, switches: &str) -> Trace {
    tracing(&scene("tree", tree, "perfect"), switches, &[], 3).trace().unwrap()
}

fn cut_labels(trace: &Trace) -> Vec<&str> {
    trace.nodes.iter().filter(|node| node.size == 0).map(|node| node.label.as_str()).collect()
}

/// A tree that the test draws and searches by itself.
enum Plain {
    Leaf(f64),
    Node(&'static str, Vec<Plain>),
}

impl Plain {
    fn draw(dice: Dice, levels: u32) -> Self {
        if levels == 0 || dice.roll(0) < 0.1 {
            return Self::Leaf(dice.below(1, 4) as f64);
        }
        let sort = ["max", "min", "max", "min", "chance"][dice.below(1, 5)];
        // Averages of two or four are exact, so their ties are real.
        let count = if sort == "chance" { 2 << dice.below(2, 2) } else { 1 + dice.below(2, 4) };
        Self::Node(sort, (0..count).map(|i| Self::draw(dice.branch(i as u64), levels - 1)).collect())
    }

    fn text(&self) -> String {
        match self {
            Self::Leaf(value) => value.to_string(),
            Self::Node(sort, children) => {
                format!("{sort}({})", children.iter().map(Self::text).collect::<Vec<_>>().join(","))
            }
        }
    }

    /// Alpha-beta as a book has it, writing a line for each thing that it does.
    fn search(&self, path: &str, window: (f64, f64), rules: (bool, bool), log: &mut Vec<String>) -> f64 {
        let ((mut alpha, mut beta), (at_equality, hard)) = (window, rules);
        let (sort, children) = match self {
            Self::Leaf(value) => {
                log.push(format!("Settle {path} {alpha} {beta} {value}"));
                return *value;
            }
            Self::Node(sort, children) => (*sort, children),
        };
        let mut v = [("max", f64::NEG_INFINITY), ("min", f64::INFINITY)]
            .iter()
            .find(|s| s.0 == sort)
            .map_or(0.0, |s| s.1);
        log.push(format!("Enter {path} {alpha} {beta} {v}"));
        for (index, child) in children.iter().enumerate() {
            let below = if sort == "chance" { (f64::NEG_INFINITY, f64::INFINITY) } else { (alpha, beta) };
            let x = child.search(&format!("{path}{}", index + 1), below, rules, log);
            match sort {
                "max" => (v, alpha) = (v.max(x), alpha.max(x)),
                "min" => (v, beta) = (v.min(x), beta.min(x)),
                _ => v += x / children.len() as f64,
            }
            log.push(format!("Back {path} {alpha} {beta} {v}"));
            if (alpha > beta || (at_equality && alpha == beta)) && index + 1 < children.len() {
                log.push(format!("Cut {path} {alpha} {beta} {v}"));
                break;
            }
        }
        log.push(format!("Leave {path} {alpha} {beta} {v}"));
        if hard && sort != "chance" { v.clamp(window.0, window.1) } else { v }
    }

    fn value(&self) -> f64 {
        match self {
            Self::Leaf(value) => *value,
            Self::Node("max", children) => children.iter().map(Self::value).fold(f64::MIN, f64::max),
            Self::Node("min", children) => children.iter().map(Self::value).fold(f64::MAX, f64::min),
            Self::Node(_, children) => children.iter().map(Self::value).sum::<f64>() / children.len() as f64,
        }
    }

    fn at(&self, path: &str) -> &Self {
        match (self, path.bytes().next()) {
            (Self::Node(_, children), Some(digit)) => children[usize::from(digit - b'1')].at(&path[1..]),
            _ => self,
        }
    }
}

fn path(trace: &Trace, node: usize) -> String {
    trace.nodes[node].parent.map_or(String::new(), |parent| path(trace, parent) + &trace.nodes[node].step)
}

#[test]
fn steps_and_cuts_are_those_of_a_plain_alpha_beta() {
    let mut cuts = 0;
    for seed in 0..300 {
        let plain = Plain::draw(Dice::for_game(seed, 0), 4);
        for (switches, rules) in [
            ("", (true, false)),
            ("equal=off", (false, false)),
            ("returns=bound", (true, true)),
            ("Equal = OFF, returns: bound", (false, true)),
        ] {
            let (trace, mut expected) = (trace(&plain.text(), switches), Vec::new());
            plain.search("", (f64::NEG_INFINITY, f64::INFINITY), rules, &mut expected);
            let line = |s: &trace::TraceStep| {
                format!("{:?} {} {} {} {}", s.event, path(&trace, s.node), s.alpha, s.beta, s.value)
            };
            assert_eq!(
                trace.steps.iter().map(line).collect::<Vec<_>>(),
                expected,
                "{switches} {}",
                plain.text()
            );
            cuts += trace.steps.iter().filter(|step| step.event == TraceEvent::Cut).count();
            for (index, node) in trace.nodes.iter().enumerate().filter(|(_, node)| node.size > 0) {
                let (shown, exact) = (node.value.unwrap(), plain.at(&path(&trace, index)).value());
                let holds = match node.bound {
                    Bound::Exact => shown == exact,
                    Bound::AtMost => exact <= shown,
                    Bound::AtLeast => exact >= shown,
                };
                assert!(holds, "{switches} {} at {}", plain.text(), path(&trace, index));
            }
        }
        for order in ["order=best", "order=worst", "order=random", "pruning=off"] {
            assert_eq!(trace(&plain.text(), order).nodes[0].value, Some(plain.value()), "{}", plain.text());
        }
    }
    assert!(cuts > 1_000, "{cuts}");
}

/// Russell and Norvig, Artificial Intelligence: A Modern Approach, the two-ply tree of its chapter on games.
#[test]
fn a_textbooks_worked_example_has_its_cuts_and_bounds() {
    let trace = trace("max(min(3, 12, 8), min(2, 4, 6), min(14, 5, 2))", "");
    let leaves = trace.steps.iter().filter(|step| step.event == TraceEvent::Settle).map(|step| step.value);
    assert_eq!(leaves.collect::<Vec<_>>(), [3.0, 12.0, 8.0, 2.0, 14.0, 5.0, 2.0]);
    assert_eq!(cut_labels(&trace), ["4", "6"]);
    let inner = trace.nodes.iter().filter(|node| node.role != Role::Leaf);
    assert_eq!(
        inner.map(|node| (node.label.as_str(), node.bound, node.value.unwrap())).collect::<Vec<_>>(),
        [
            ("A", Bound::Exact, 3.0),
            ("B", Bound::Exact, 3.0),
            ("C", Bound::AtMost, 2.0),
            ("D", Bound::Exact, 2.0)
        ]
    );
}

#[test]
fn a_bound_never_ties_with_the_best_move() {
    let tree = "max(min(3,5), min(3,1))";
    assert_eq!(trace(tree, "").nodes[0].principal, Some(1));
    assert_eq!((cut_labels(&trace(tree, "")).len(), cut_labels(&trace(tree, "equal=off")).len()), (1, 0));
    let best = |tree, seed| {
        Session::open(&Scene { seed, ..scene("tree", tree, "perfect") })
            .unwrap()
            .best()
            .unwrap()
            .finish()
            .unwrap()
    };
    assert!((0..20).all(|seed| best(tree, seed).chosen == "1"));
    assert_eq!(best("min(max(3,5), chance(2,4))", 0).value, Some(3.0));
}

/// Knuth and Moore: with the best move first, b^⌈d/2⌉ + b^⌊d/2⌋ − 1 leaves are rated.
#[test]
fn best_first_rates_only_the_minimal_tree() {
    for seed in 0..10 {
        let trace = trace(&exercise(5, 3, false, seed).unwrap(), "order=best");
        assert_eq!(trace.steps.iter().filter(|step| step.event == TraceEvent::Settle).count(), 27 + 9 - 1);
    }
}

#[test]
fn the_switches_give_tic_tac_toes_known_counts() {
    let empty = scene("tictactoe", ".../.../...", "perfect");
    let visited = |switches| tracing(&empty, switches, &[], u64::MAX).visited();
    assert_eq!(visited("pruning=off"), 549_946);
    // Each of the 16,167 moves between the 5,478 positions is made once.
    assert_eq!(visited("pruning=off table"), 16_168);
    assert_eq!(visited("pruning=off symmetry"), 58_524);
    assert!(visited("order=best") < visited("") && visited("") < visited("order=worst"));
}

#[test]
fn no_switch_changes_the_value() {
    let mut hostile = scene("2048", "4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0", "starter");
    (hostile.player.depth, hostile.player.chance) = (Some(3), Some("worst".into()));
    let mut averaged = hostile.clone();
    (averaged.player.chance, averaged.player.formula) = (None, Some("gain + empty".into()));
    let mut tetris = scene("tetris", "##.# TI", "starter");
    tetris.options.size = Some("4x6".into());
    for scene in [
        scene("tictactoe", "X../.../...", "perfect"),
        scene("tictactoe", ".../.X./...", "starter"),
        hostile,
        averaged,
        tetris,
    ] {
        let expected = Session::open(&scene).unwrap().best().unwrap().finish().unwrap().value;
        for mask in 0..64 {
            let words = ["table", "symmetry", "deepening", "equal=off", "returns=bound", "pruning"];
            let on = words.iter().enumerate().filter(|(i, _)| mask >> i & 1 == 1).map(|word| *word.1);
            let order = ["order=natural", "order=best", "order=worst", "order=random"][(mask + mask / 4) % 4];
            let switches = on.chain([order]).collect::<Vec<_>>().join(" ");
            let trace = tracing(&scene, &switches, &[], 1_000).trace().unwrap();
            assert_eq!(
                trace.nodes[trace.rounds.last().unwrap().0].value,
                expected,
                "{switches} in {scene:?}"
            );
        }
    }
}

#[test]
fn a_large_search_keeps_whole_levels_and_opens_any_node() {
    let opened = ["3 2 1 4 6 5".to_string()];
    let trace = tracing(&scene("tictactoe", ".../.../...", "perfect"), "pruning=off", &opened, 9_999)
        .trace()
        .unwrap();
    assert_eq!(trace.nodes.len(), 1 + 9 + 72 + 504 + 3_024 + 5 + 4 + 3);
    for node in trace.nodes.iter().filter(|node| !node.children.is_empty()) {
        let below = || node.children.iter().map(|&child| &trace.nodes[child]);
        assert_eq!(node.size, 1 + below().map(|child| child.size).sum::<u64>());
        let best = below().map(|child| child.value.unwrap()).reduce(if node.role == Role::Max {
            f64::max
        } else {
            f64::min
        });
        assert_eq!(node.value, best);
    }
}

#[test]
fn the_terms_of_each_move_add_up_to_its_value_through_a_cache() {
    let mut scene = scene("2048", "4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0", "starter");
    (scene.player.depth, scene.player.end) = (Some(5), Some("formula".into()));
    let mut thinking = LiveSession::open(&scene).unwrap().search_every_term(None, None).unwrap();
    while thinking.step(u64::MAX).unwrap().is_none() {}
    let Variations { decision, lines } = thinking.lines().unwrap();
    assert!(decision.nodes > 50_000);
    for (line, rated) in lines.iter().zip(&decision.moves) {
        assert!((line.terms.iter().sum::<f64>() - rated.value.unwrap()).abs() < 1e-6);
        assert_eq!((line.endings, &line.nodes[1].step), (0.0, &rated.text));
    }
}

fn audit(preset: &str) -> Audit {
    let mut auditing =
        LiveSession::open(&scene("tictactoe", ".../.../...", preset)).unwrap().audit(1).unwrap();
    while auditing.step(500).unwrap().is_none() {}
    auditing.audit().unwrap()
}

#[test]
fn the_audit_finds_the_known_mistakes_and_a_line_that_wins() {
    for (preset, count) in [("rules", 250), ("rating", 206), ("perfect", 0)] {
        let Audit { positions, blunders, defeats, .. } = audit(preset);
        assert_eq!((positions, blunders.len()), (4_520, count));
        assert!(blunders.is_sorted_by_key(|blunder| blunder.moves.len()));
        assert_eq!((defeats[0].is_some(), defeats[1].is_some()), (false, count > 0));
        let mut session = Session::open(&scene("tictactoe", ".../.../...", preset)).unwrap();
        for (ply, text) in defeats[1].iter().flat_map(|defeat| &defeat.moves).enumerate() {
            let decision = session.best().unwrap().finish().unwrap();
            assert!(ply % 2 == 0 || decision.moves.iter().any(|rated| rated.tied && rated.text == *text));
            session.play(text).unwrap();
        }
        assert!(count == 0 || (session.is_over() && session.solve().unwrap().outcome == "loss"));
    }
}

#[test]
fn uct_never_loses_to_perfect_play() {
    for seed in 0..24 {
        let mut scene = Scene { seed, ..Scene::new("tictactoe") };
        for ply in 0.. {
            let is_uct = (ply + seed) % 2 == 0;
            scene.player.preset = Some(if is_uct { "uct" } else { "perfect" }.into());
            let session = Session::open(&scene).unwrap();
            if session.is_over() {
                assert_eq!(session.solve().unwrap().outcome, "draw", "{scene:?}");
                break;
            }
            scene.moves += &format!(" {}", session.best().unwrap().finish().unwrap().chosen);
        }
    }
}

#[test]
fn the_playouts_on_show_are_those_of_the_players_search() {
    for game in ["tictactoe", "2048", "tetris", "tree"] {
        let mut scene = Scene::new(game);
        (scene.player.search, scene.player.playouts) = (Some("mcts".into()), Some(200));
        let lab = LiveSession::open(&scene).unwrap();
        let PlayoutTrace { nodes, playouts } = lab.playout_trace().unwrap();
        let decision = lab.session().best().unwrap().finish().unwrap();
        for (rated, &node) in decision.moves.iter().zip(&nodes[0].children) {
            let rewards: Vec<f64> =
                playouts.iter().filter(|playout| playout.path[1] == node).map(|item| item.reward).collect();
            assert_eq!(rated.visits, Some(rewards.len() as u32));
            assert_eq!(rated.value, Some(rewards.iter().sum::<f64>() / rewards.len() as f64));
        }
    }
}

#[test]
fn random_playouts_come_near_their_exact_expectation() {
    fn exact(position: &dyn crate::session::erased::AnyPosition) -> f64 {
        let values: Vec<f64> =
            position.steps().into_iter().map(|step| exact(position.after(step).as_ref())).collect();
        match position.actor() {
            crate::game::Actor::Nobody(crate::game::Outcome::Lost(side)) => f64::from(side) * 2.0 - 1.0,
            _ => values.iter().sum::<f64>() / values.len().max(1) as f64,
        }
    }
    for position in [".../.X./...", "X../.O./...", "XX./OO./...", "XXX/OO./..."] {
        let session = Session::open(&scene("tictactoe", position, "montecarlo")).unwrap();
        let value = session.evaluate(None, Some("X")).unwrap().value;
        assert!((value - exact(session.now())).abs() < 0.25, "{position}: {value}");
    }
}
