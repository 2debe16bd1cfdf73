//! What must hold for any position, formula and settings. `cases` draws those from a seed, `plain`
//! is the slow search that the real one is held to, and `search` and `tree` compare the two.

mod aids;
mod cases;
mod coach;
mod duels;
mod opponent;
mod paced;
mod plain;
mod search;
mod sizes;
mod small;
mod tree;
mod typed;

use cases::{Case, cases};

/// Equal but for the order in which sums were added. An average with a lost game in it has
/// summands near 10⁹, so its error is far above that of its own size.
fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-6 + 1e-11 * a.abs().max(b.abs())
}

#[test]
fn marks_add_up_to_their_term_and_terms_to_the_total() {
    for case in cases() {
        let (session, root) = (case.session(), case.root());
        for step in root.steps() {
            let evaluation = session.evaluate(Some(&root.move_text(step)), None).unwrap();
            let after = root.after(step);
            let feature = |index| after.feature_value(index, after.last_mover());
            assert_eq!(evaluation.terms.len(), case.terms.len(), "{case}");
            for (term, drawn) in evaluation.terms.iter().zip(&case.terms) {
                assert!(is_close(term.value, drawn.value(&feature)), "{}: {case}", term.text);
                assert!(is_close(term.value, term.weight * term.factor), "{}: {case}", term.text);
                assert_eq!(term.linear, drawn.is_linear(), "{}: {case}", term.text);
                let marked: f64 = term.marks.iter().map(|mark| mark.amount).sum();
                let expected = match &drawn.features()[..] {
                    [] => 0.0,
                    _ if term.linear => term.value,
                    inputs => inputs.iter().map(|&index| feature(index)).sum(),
                };
                assert!(is_close(marked, expected), "{}: {case}", term.text);
            }
            assert!(
                is_close(evaluation.value, evaluation.terms.iter().map(|term| term.value).sum()),
                "{case}"
            );
        }
    }
}
