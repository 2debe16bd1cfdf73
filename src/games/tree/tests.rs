use super::editing::{edit, random};
use super::*;
use crate::game::Dice;

fn clean(text: &str) -> String {
    notation::write(&notation::read(text).unwrap_or_else(|error| panic!("{text}: {error}")))
}

#[test]
fn a_tree_reads_alike_however_it_is_typed() {
    for text in [
        "max(min(3,5),min(2,-9))",
        "\u{feff}Exercise 4\r\n\r\nMAX(\r\n  Min(3; 5),  # the left one\r\n  min(2.0 −9),\r\n)\r\n",
        "```\n[[3, 5], [2, -9]]\n```",
        "\"max{min[+3\t5] min[4/2, -9]}\";",
    ] {
        assert_eq!(clean(text), "max(min(3, 5), min(2, -9))");
    }
    assert_eq!(clean("A: avg(25% * x=1, 3/4: max(2))"), "A = chance(0.25: x = 1, 0.75: max(2))");
    assert_eq!(clean("chance(0.33: 1, 0.33: 2, 0.33: 3)"), "chance(1/3: 1, 1/3: 2, 1/3: 3)");
}

#[test]
fn a_fault_is_named_with_its_place() {
    let (deep, wide) = ("max(".repeat(99), format!("max({})", "1,".repeat(5_000)));
    for (text, start, words) in [
        ("max(min(3,5), min(2,9)", 0, "character 1: this bracket is never closed"),
        ("max(1,\n mni(2))", 8, "line 2, character 2: \"mni\" is not a number"),
        ("max(1, min())", 7, "no children"),
        ("max(1,,2)", 6, "is wanted here"),
        ("max(1))", 6, "already ended"),
        ("max(1e99)", 4, "within"),
        ("max(1/0)", 4, "within"),
        ("max(0.5: 1)", 4, "only the children of chance"),
        ("chance(0.5: 1, 0.2: 2)", 0, "add up to 0.7"),
        ("chance(0.5: 1, 2)", 0, "every child"),
        ("chance(50: 1, 50: 2)", 7, "such as 25%"),
        ("", 0, "is wanted here"),
        (&deep, 124, "30 levels"),
        (&wide, 8_002, "4000 nodes"),
        (&" ".repeat(60_000), 50_000, "50000 characters"),
    ] {
        let error = notation::read(text).unwrap_err();
        assert!(error.message.contains(words), "{error}");
        assert_eq!(error.span.map(|span| span.0), Some(start), "{error}");
    }
}

#[test]
fn nodes_are_lettered_level_by_level_round_the_labels() {
    let tree = Tree::read("max(min(max(1), 2), B = min(x = 3))", &Options::default()).unwrap();
    let names: Vec<&str> = tree.whole.1.iter().map(|node| node.name.as_str()).collect();
    assert_eq!(names, ["A", "C", "B", "D", "2", "x", "1"]);
    assert_eq!((tree.read_move("b"), tree.read_move("1")), (Ok(Move(1)), Ok(Move(0))));
    assert_eq!(letters(27), "AB");
}

#[test]
fn inner_siblings_gain_and_lose_their_estimates_together() {
    let (bare, estimated) = ("max(min(3, 5), 1, min(2, 9))", "max(min(3, 5) ~ 4, 1, min(2, 9) ~ 0)");
    assert_eq!(edit(bare, &[0], "estimate", " 4").as_deref(), Ok(estimated));
    assert_eq!(edit(estimated, &[2], "estimate", "6"), Ok(estimated.replace('0', "6")));
    assert_eq!(edit(estimated, &[2], "estimate", "").as_deref(), Ok(bare));
    assert!(edit(bare, &[0], "estimate", "max(1, 2)").is_err());
}

#[test]
fn edits_change_one_node() {
    let tree = "max(3, chance(0.5: 1, 0.25: 2, 0.25: 4))";
    for (path, action, text, expected) in [
        (&[0][..], "value", "min(1 2)", "max(min(1, 2), chance(0.5: 1, 0.25: 2, 0.25: 4))"),
        (&[0], "add", "", "max(min(3, 0), chance(0.5: 1, 0.25: 2, 0.25: 4))"),
        (&[1], "min", "", "max(3, min(1, 2, 4))"),
        (&[1, 0], "remove", "", "max(3, chance(0.5: 2, 0.5: 4))"),
        (&[1, 0], "probability", "80%", "max(3, chance(0.8: 1, 0.1: 2, 0.1: 4))"),
        (&[], "label", "my root", "my_root = max(3, chance(0.5: 1, 0.25: 2, 0.25: 4))"),
    ] {
        assert_eq!(edit(tree, path, action, text).as_deref(), Ok(expected));
    }
    for (path, action, text) in
        [(&[][..], "remove", ""), (&[7], "add", ""), (&[0], "label", "a,b"), (&[0], "probability", "0.5")]
    {
        assert!(edit(tree, path, action, text).is_err(), "{action}");
    }
}

#[test]
fn a_random_tree_is_full_and_within_the_limits() {
    let text = random(3, 2, true, Dice::for_game(1, 0)).unwrap();
    assert_eq!(
        text.replace(char::is_numeric, ""),
        "max(min(chance(, ), chance(, )), min(chance(, ), chance(, )))"
    );
    assert!(random(10, 2, false, Dice::for_game(1, 0)).is_ok_and(|text| notation::read(&text).is_ok()));
    assert!(random(99, 99, false, Dice::for_game(1, 0)).is_err());
}
