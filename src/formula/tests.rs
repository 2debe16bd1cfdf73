use super::*;
use crate::error::Result;
use crate::game::{FeatureInfo, Game, Kind, Options, RawMark, Scope};
use crate::games::tictactoe::TicTacToe;
use proptest::prelude::*;

/// A game whose features are `a` = 3, `b` = 4 and `big_c` = 0, with a `width` of 10.
fn parse(text: &str) -> Result<Formula> {
    let info = |name| FeatureInfo {
        name,
        alias: None,
        scope: Scope::Board,
        gist: "",
        description: "",
        cost: 1,
        theme: None,
        lower_is_better: false,
        sayings: [None; 2],
    };
    let features = vec![info("a"), info("b"), info("big_c")];
    Formula::parse(
        text,
        &Vocabulary {
            code: None,
            features,
            constants: vec![("width", "", 10.0)],
            layout: None,
            host_features: Vec::new(),
            without_network: None,
        },
    )
}

fn evaluate(text: &str) -> Result<Evaluation> {
    let mark = |cell| RawMark { kind: Kind::Cell, cells: vec![cell], amount: 1.0 };
    explain(&parse(text)?, &TicTacToe::start(&Options::default())?, 0, &|feature| {
        (0..[3, 4, 0][feature]).map(mark).collect()
    })
}

fn value(text: &str) -> f64 {
    evaluate(text).unwrap_or_else(|error| panic!("{text}: {error}")).value
}

/// The text that an error underlines, and its message.
fn fault(text: &str) -> (String, String) {
    let error = evaluate(text).expect_err(text);
    let (start, end) = error.span.unwrap();
    (text.chars().skip(start).take(end - start).collect(), error.message)
}

#[test]
fn operators_bind_as_in_school() {
    for (text, expected) in [
        ("1 + 2*a", 7.0),
        ("-a^2", -9.0),
        ("(-a^2)", -9.0),
        ("2^a^2", 512.0),
        ("2^-1", 0.5),
        ("-2^2", -4.0),
        ("12/a/2", 2.0),
        ("a - -b", 7.0),
        ("a - b - 1", -2.0),
        ("a + 1 >= b", 1.0),
        ("10*(a != b) + (a == b) + (a < b)", 11.0),
        ("if(big_c, 1/big_c, b)", 4.0),
        ("min(a, b, 1) + max(a, b)", 5.0),
        ("abs(-a) + sqrt(b) + log2(8) + ln(exp(0)) + sigmoid(0)", 8.5),
        ("a*width", 30.0),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn a_formula_pasted_from_an_article_reads_like_the_clean_one() {
    for (text, expected) in [
        ("−2×A – 3·b", -18.0),
        ("a² + b⁻¹", 9.25),
        ("\u{feff}2\u{a0}*\ta\r\n+ BigC\r\n", 6.0),
        ("20 a + 2(a + b)", 74.0),
        ("a**2 ÷ 3", 3.0),
        ("1,600,000 + 1 000 + 1,000.5", 1_602_000.5),
        ("0,5*b + 1,25 + 0,125", 3.375),
        ("max(1,600)", 600.0),
        ("1e3 + 5E−1 + .5", 1001.0),
        ("IF(a ≤ b; 1; 2)", 1.0),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn an_error_points_at_its_place() {
    for (text, place, words) in [
        ("2×big_d + a", "big_d", "Did you mean \"big_c\"?"),
        ("sqr(a)", "sqr", "Did you mean \"sqrt\"?"),
        ("a +", "+", "stops here"),
        ("(a + b", "(", "never closed"),
        ("a + b)", ")", "closes nothing"),
        ("a b", "b", "missing"),
        ("a * / b", "/", "must stand here"),
        ("a $ b", "$", "no meaning"),
        ("1,600*a", "1,600", "two ways"),
        ("1,2,3", "1,2,3", "not a number"),
        ("1e999", "1e999", "too large"),
        ("if(a, b)", "if(a, b)", "three values"),
        ("1 < a < 5", "<", "two things at a time"),
        ("  ", "", "empty"),
        ("a + 1/big_c", "1/big_c", "finite number in the position ..."),
        ("b - max(0, sqrt(-a))", "max(0, sqrt(-a))", "finite"),
    ] {
        let (underlined, message) = fault(text);
        assert_eq!(underlined, place, "{text}");
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn limits_are_stated_and_hold() {
    let nested = |levels| format!("{}a{}", "(".repeat(levels), ")".repeat(levels));
    assert_eq!(value(&nested(64)), 3.0);
    assert!(fault(&nested(65)).1.contains("64 levels"));
    assert!(fault(&"2^".repeat(4_000)).1.contains("64 levels"));
    assert!(fault(&"a+".repeat(101)).1.contains("limit is 100"));
    assert!(fault(&"a".repeat(10_001)).1.contains("10000 characters"));
    assert_eq!(value(&format!("a{}", "*1".repeat(4_000))), 3.0);
}

#[test]
fn terms_are_the_top_level_summands() {
    let evaluation = evaluate("7 - 0.5*(a + b) - b^2 + a/width + 2^a").unwrap();
    let terms: Vec<_> = evaluation.terms.iter().map(|t| (t.text.as_str(), t.weight, t.linear)).collect();
    let expected = [
        ("7", 7.0, true),
        ("-0.5*(a + b)", -0.5, true),
        ("-b^2", -1.0, false),
        ("a/width", 1.0, true),
        ("2^a", 1.0, false),
    ];
    assert_eq!(terms, expected);
    let amounts = |term: usize| evaluation.terms[term].marks.iter().map(|m| m.amount).collect::<Vec<_>>();
    assert_eq!((amounts(0), amounts(1), amounts(2)), (vec![], vec![-0.5; 7], vec![1.0; 4]));
}

#[test]
fn a_new_weight_changes_only_its_term() {
    for (text, term, weight, expected) in [
        ("20×A − b", 1, 2.5, "20×A + 2.5*b"),
        ("20×A − b", 0, -3.0, "-3×A − b"),
        ("-a", 0, 0.0, "0*a"),
        ("a - -2 b", 1, -1.0, "a - 1 b"),
        ("2^a", 0, 2.0, "2*2^a"),
        ("a + 1 > b", 0, 2.0, "2*(a + 1 > b)"),
    ] {
        assert_eq!(parse(text).unwrap().with_weight(term, weight).unwrap(), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4_000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_refused_at_a_place_or_adds_up(text in r"(a|b|2|0\.5|width|[-+*/^(),<²] ?|min\(|\PC){0,8}") {
        match evaluate(&text) {
            Err(error) => prop_assert!(error.span.is_some_and(|(a, b)| a <= b && b <= text.chars().count())),
            Ok(evaluation) => {
                for term in evaluation.terms.iter().filter(|term| term.linear && !term.features.is_empty()) {
                    let sum: f64 = term.marks.iter().map(|mark| mark.amount).sum();
                    prop_assert!((sum - term.value).abs() <= 1e-9 * (1.0 + term.value.abs()));
                }
            }
        }
    }
}
