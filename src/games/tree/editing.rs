//! Changing one node of a tree, and drawing a whole one at random. Both give the tree's text.

use super::notation::{self, MAX_LEVELS, MAX_NODES};
use super::{NodeKind, Typed};
use crate::error::{Result, refuse};
use crate::game::Dice;
use crate::text::trimmed;

fn leaf(value: f64) -> Typed {
    Typed {
        label: None,
        kind: NodeKind::Leaf(value),
        probability: None,
        estimate: None,
        children: Vec::new(),
    }
}

/// Changes the node that `path` leads to. `action` is `add` (a child), `remove`, `max`, `min`,
/// `chance`, `label`, `probability`, `estimate`, or `value`, which takes any subtree.
pub fn edit(tree: &str, path: &[usize], action: &str, text: &str) -> Result<String> {
    // Under a parent of its own, the root is edited like any other node.
    let mut above = Typed { kind: NodeKind::Min, children: vec![notation::read(tree)?], ..leaf(0.0) };
    let (mut parent, mut index) = (&mut above, 0);
    for &step in path {
        if step >= parent.children[index].children.len() {
            refuse!("That node is no longer in the tree.");
        }
        (parent, index) = (&mut parent.children[index], step);
    }
    let (usual, siblings) =
        (if parent.kind == NodeKind::Max { NodeKind::Min } else { NodeKind::Max }, &mut parent.children);
    let is_estimated = siblings.iter().any(|sibling| sibling.estimate.is_some());
    match action {
        "remove" if siblings.len() == 1 => refuse!("A node keeps at least one child. Remove the node above."),
        "remove" => {
            siblings.remove(index);
            *siblings = notation::normalised(std::mem::take(siblings));
        }
        "probability" => set_probability(siblings, index, text)?,
        "estimate" => set_estimate(siblings, index, text)?,
        _ => edit_node(&mut siblings[index], usual, is_estimated, action, text)?,
    }
    // Read back, so that an edit keeps to the limits of a typed tree.
    Ok(notation::write(&notation::read(&notation::write(&above.children[0]))?))
}

fn edit_node(node: &mut Typed, usual: NodeKind, is_estimated: bool, action: &str, text: &str) -> Result<()> {
    let kind = match (action, node.kind) {
        ("label", _) => {
            let label = trimmed(text).replace(' ', "_");
            let is_plain = label.chars().all(|c| c.is_alphanumeric() || "_'".contains(c));
            if !is_plain || label.starts_with(|c: char| !c.is_alphabetic()) {
                refuse!("A label is a letter, and then letters or digits.");
            }
            node.label = (!label.is_empty()).then_some(label);
            return Ok(());
        }
        ("value", _) => {
            let typed = notation::read(text)?;
            *node =
                Typed { label: typed.label.or(node.label.take()), probability: node.probability, ..typed };
            return Ok(());
        }
        ("max", _) => NodeKind::Max,
        ("min", _) => NodeKind::Min,
        ("chance", _) => NodeKind::Chance,
        (_, NodeKind::Leaf(_)) => usual,
        (_, kind) => kind,
    };
    if let NodeKind::Leaf(value) = std::mem::replace(&mut node.kind, kind) {
        node.children.push(leaf(value));
        node.estimate = is_estimated.then_some(value);
    }
    if action == "add" {
        node.children.push(leaf(0.0));
    }
    if action == "add" || kind != NodeKind::Chance {
        node.children.iter_mut().for_each(|child| child.probability = None);
    }
    Ok(())
}

/// Inner siblings all have an estimate or all have none, so the first gives the others 0, and a blank clears them.
fn set_estimate(siblings: &mut [Typed], index: usize, text: &str) -> Result<()> {
    let own = match (!trimmed(text).is_empty()).then(|| notation::read(text).map(|typed| typed.kind)) {
        None => None,
        Some(Ok(NodeKind::Leaf(own))) => Some(own),
        _ => refuse!("An estimate is a number."),
    };
    for (i, node) in siblings.iter_mut().enumerate().filter(|(_, node)| !node.children.is_empty()) {
        node.estimate = own.map(|own| if i == index { own } else { node.estimate.unwrap_or(0.0) });
    }
    Ok(())
}

/// The siblings share what is left, in the proportions that they had.
fn set_probability(siblings: &mut [Typed], index: usize, text: &str) -> Result<()> {
    let own = match notation::read(text)?.kind {
        NodeKind::Leaf(own) if own > 0.0 && own < 1.0 && siblings.len() > 1 => own,
        _ => refuse!("Among several children, a probability lies between 0 and 1."),
    };
    let even = 1.0 / siblings.len() as f64;
    let scale = (1.0 - own) / (1.0 - siblings[index].probability.unwrap_or(even));
    for (i, sibling) in siblings.iter_mut().enumerate() {
        let share = if i == index { own } else { sibling.probability.unwrap_or(even) * scale };
        let short = (share * 1e6).round() / 1e6;
        sibling.probability = Some(if (short - share).abs() < 1e-14 { short } else { share });
    }
    Ok(())
}

/// A full tree with leaves from 0 to 19. With `chance`, the level above the leaves averages.
pub fn random(levels: u32, branches: u32, chance: bool, dice: Dice) -> Result<String> {
    let leaves = (branches as usize).checked_pow(levels).filter(|_| levels as usize <= MAX_LEVELS);
    if levels == 0 || branches < 2 || leaves.is_none_or(|leaves| leaves > MAX_NODES / 2) {
        refuse!(
            "A random tree has a level or more, two branches or more, and up to {} leaves.",
            MAX_NODES / 2
        );
    }
    fn grow(sorts: &[NodeKind], branches: u32, dice: Dice) -> Typed {
        let Some((&kind, below)) = sorts.split_first() else { return leaf(dice.below(0, 20) as f64) };
        let children = (0..branches).map(|i| grow(below, branches, dice.branch(i.into()))).collect();
        Typed { kind, children, ..leaf(0.0) }
    }
    let kind = |level: u32| match level % 2 {
        _ if chance && level == levels - 1 => NodeKind::Chance,
        0 => NodeKind::Max,
        _ => NodeKind::Min,
    };
    Ok(notation::write(&grow(&(0..levels).map(kind).collect::<Vec<_>>(), branches, dice)))
}
