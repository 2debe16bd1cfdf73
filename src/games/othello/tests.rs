use super::*;

fn read(text: &str) -> Result<Othello> {
    Othello::read(text, &Options::default())
}

#[test]
fn features_count_what_a_reader_does() {
    let game = read("--XXXXX-/--------/--X-----/---O----/--------/--------/O-------/OOX----- O").unwrap();
    let value =
        |name: &str| <Othello>::FEATURES.iter().find(|item| item.info.name == name).unwrap().value(&game, 0);
    let names = ["discs", "stable", "corners", "unbalanced_edges", "corner_sacrifice", "parity", "mobility"];
    // White can play b2 and d8, and Black e5. With 53 cells empty, White moves last.
    assert_eq!(names.map(value), [3.0, -3.0, -1.0, 1.0, -1.0, -1.0, -1.0]);
}

#[test]
fn a_transcript_may_leave_its_passes_out_and_a_fault_is_named() {
    let stuck = read("1. D3 C3 2. B3 B2 3. F5 A3 4. A1 C1").unwrap();
    assert_eq!((stuck.read_move("Pass"), stuck.actor()), (Ok(PASS), Actor::Player(0)));
    assert_eq!(read("d3c3b3b2f5a3a1c1 e3"), read("Title\r\nd3c3b3b2f5a3a1c1 pass e3"));
    let start = read("").unwrap();
    assert_eq!(read(&start.text().replace('/', "").to_lowercase()), Ok(start));
    for (text, cause) in [
        ("f5d6a1", "Move 3: Black would flip nothing at a1"),
        ("f5f5", "Move 2: f5 is already"),
        ("f5z9", "Move 2"),
        ("XO------", "8 cells"),
    ] {
        assert!(read(text).unwrap_err().message.contains(cause), "{text}");
    }
}
