//! The recorded tree is the real search.

use super::cases::Rolls;
use super::plain::{Line, Plain};
use super::{Case, cases, is_close};
use crate::job::Job;
use crate::scene::Scene;
use crate::session::live::{Analysis, Bound, LiveSession, Role, TreeNode};

fn analyse(lab: &LiveSession, path: &[String], budget: u64) -> Analysis {
    let mut thinking = lab.search(Some(path), 1, u32::MAX).unwrap();
    while thinking.step(budget).unwrap().is_none() {}
    thinking.analysis().unwrap()
}

/// The tree opened along a random path, as a reader would: one node at a time, down to a leaf.
/// Each opening must leave every number that was already shown as it was.
fn explore(lab: &LiveSession, scene: &Scene) -> Analysis {
    let (mut rolls, mut path) = (Rolls::new(scene.seed), Vec::new());
    let mut analysis = analyse(lab, &path, u64::MAX);
    loop {
        let tree = &analysis.tree;
        let end = path
            .iter()
            .fold(&tree[0], |node, step| children(tree, node).find(|child| child.step == *step).unwrap());
        let is_inner = matches!(end.role, Role::Max | Role::Min | Role::Chance);
        assert_eq!(is_inner, !end.children.is_empty(), "{path:?} in {scene:?}");
        if !is_inner {
            return analysis;
        }
        path.push(tree[end.children[rolls.below(end.children.len())]].step.clone());
        let opened = analyse(lab, &path, u64::MAX);
        assert_eq!(opened.decision, analysis.decision, "{path:?} in {scene:?}");
        assert_same_where_both_show([&opened.tree, &analysis.tree], [0, 0], scene);
        analysis = opened;
    }
}

fn children<'a>(tree: &'a [TreeNode], node: &'a TreeNode) -> impl Iterator<Item = &'a TreeNode> {
    node.children.iter().map(|&child| &tree[child])
}

fn assert_same_where_both_show(trees: [&[TreeNode]; 2], nodes: [usize; 2], scene: &Scene) {
    let (a, b) = (&trees[0][nodes[0]], &trees[1][nodes[1]]);
    let principal = |node: &TreeNode| node.children.iter().position(|&child| Some(child) == node.principal);
    let facts = |node: &TreeNode| (node.step.clone(), node.role, node.value, node.bound, node.probability);
    assert_eq!(facts(a), facts(b), "{scene:?}");
    if !a.children.is_empty() && !b.children.is_empty() {
        assert_eq!((a.children.len(), principal(a)), (b.children.len(), principal(b)), "{scene:?}");
        for (&a, &b) in a.children.iter().zip(&b.children) {
            assert_same_where_both_show(trees, [a, b], scene);
        }
    }
}

/// Shows `check` each recorded node of the case's explored tree, with its line and path.
fn each_node(
    case: &Case,
    mut check: impl FnMut(&LiveSession, &Plain, &[TreeNode], &TreeNode, &Line, &[String]),
) {
    let (lab, (plain, root)) = (case.lab(), Plain::new(case));
    let tree = explore(&lab, &case.scene).tree;
    let mut waiting = vec![(&tree[0], root, Vec::new())];
    while let Some((node, line, path)) = waiting.pop() {
        check(&lab, &plain, &tree, node, &line, &path);
        let steps = line.position.steps();
        assert!(node.children.is_empty() || node.children.len() == steps.len(), "{path:?} in {case}");
        for (child, step) in children(&tree, node).zip(steps) {
            assert_eq!(child.step, line.position.move_text(step), "{path:?} in {case}");
            waiting.push((
                child,
                plain.follow(&line, step),
                [&path[..], std::slice::from_ref(&child.step)].concat(),
            ));
        }
    }
}

#[test]
fn a_traced_search_equals_an_untraced_one_in_any_slices() {
    for case in cases().map(Case::with_some_cutoff) {
        let lab = case.lab();
        let (whole, sliced) = (analyse(&lab, &[], u64::MAX), analyse(&lab, &[], 3));
        assert_eq!(whole.decision, case.as_searched(), "{case}");
        assert_eq!(format!("{sliced:?}"), format!("{whole:?}"), "{case}");
    }
}

#[test]
fn a_node_agrees_with_its_children_and_a_leaf_with_its_overlay() {
    let mut roles = Vec::new();
    for case in cases().map(Case::with_some_cutoff) {
        each_node(&case, |lab, plain, tree, node, line, path| {
            roles.extend((!roles.contains(&node.role)).then_some(node.role));
            let entered = || children(tree, node).filter(|child| child.role != Role::Pruned);
            let values = || entered().map(|child| child.value.unwrap());
            let expected = match node.role {
                Role::Leaf | Role::Unlikely => lab.look(path).unwrap().evaluation.unwrap().value,
                _ if node.children.is_empty() => return,
                Role::Max => values().fold(f64::MIN, f64::max),
                Role::Min => values().fold(f64::MAX, f64::min),
                _ => entered().map(|child| child.probability.unwrap() * child.value.unwrap()).sum(),
            };
            // The root has the value of the chosen move, which may only tie with the largest.
            let agrees = |value: Option<f64>, expected: f64| is_close(value.unwrap(), expected);
            assert!(agrees(node.value, plain.floored(line, expected)), "{path:?} in {case}");
            if matches!(node.role, Role::Max | Role::Min) {
                assert!(agrees(tree[node.principal.unwrap()].value, expected), "{path:?} in {case}");
            }
        });
    }
    assert_eq!(roles.len(), 8, "the cases must meet every role: {roles:?}");
}

#[test]
fn the_bounds_of_alpha_beta_are_true() {
    let mut bounds = 0;
    for case in cases().map(|case| case.with_search("alphabeta")) {
        each_node(&case, |_, plain, _, node, line, path| {
            if node.role == Role::Pruned || path.is_empty() {
                return;
            }
            let (shown, exact) = (node.value.unwrap(), plain.value(line));
            let is_beyond = match node.bound {
                Bound::Exact => false,
                Bound::AtMost => exact < shown,
                Bound::AtLeast => exact > shown,
            };
            assert!(is_beyond || is_close(shown, exact), "{shown} for {exact} at {path:?} in {case}");
            bounds += u32::from(is_beyond);
        });
    }
    assert!(bounds > 100, "{bounds}");
}

#[test]
fn the_terms_account_for_the_lead_when_the_formula_rates_every_leaf() {
    let mut margins = 0;
    for mut case in cases() {
        case.scene.player.end = Some("formula".into());
        let Analysis { decision, margin: Some(margin), .. } = analyse(&case.lab(), &[], u64::MAX) else {
            continue;
        };
        let others = decision.moves.iter().filter(|rated| !rated.tied);
        let second = others.map(|rated| rated.value.unwrap()).fold(f64::MIN, f64::max);
        assert!(is_close(margin.lead, decision.value.unwrap() - second), "{case}");
        assert_eq!(margin.terms.len(), case.terms.len(), "{case}");
        assert!(is_close(margin.terms.iter().sum(), margin.lead), "{case}");
        margins += 1;
    }
    assert!(margins > 100, "{margins}");
}

/// The tracer stops following terms in a large search, and must carry on without them.
#[test]
fn a_large_search_with_a_cache_and_a_cutoff_can_be_opened() {
    let mut scene = Scene::new("2048");
    scene.position = Some("4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0".into());
    (scene.player.preset, scene.player.depth) = (Some("nneonneo".into()), Some(5));
    let lab = LiveSession::open(&scene).unwrap();
    let decision = explore(&lab, &scene).decision;
    assert!(decision.nodes > 50_000, "{}", decision.nodes);
    assert_eq!(decision, crate::job::Job::finish(lab.session().best().unwrap()).unwrap());
}
