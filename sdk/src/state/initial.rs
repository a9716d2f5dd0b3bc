//! Finds the values that `init` has for the fields that a new build added.

use ciborium::Value as Tree;

/// Marks initial values of which only some fields are known. It is never stored.
const PARTIAL: u64 = u64::MAX;

pub(super) fn is_partial(tree: &Tree) -> bool {
    matches!(tree, Tree::Tag(PARTIAL, _))
}

pub(super) fn field<'a>(tree: Option<&'a Tree>, name: &str) -> Option<&'a Tree> {
    let tree = match tree? {
        Tree::Tag(PARTIAL, fields) => fields,
        whole => whole,
    };
    tree.as_map()?.iter().find(|(key, _)| key.as_text() == Some(name)).map(|(_, value)| value)
}

/// What all these trees have in common: the whole if they are equal, or else some fields.
fn common(trees: &[&Tree]) -> Option<Tree> {
    let first = *trees.first()?;
    if trees.iter().all(|tree| *tree == first) {
        return Some(first.clone());
    }
    let mut shared = Vec::new();
    for (key, _) in first.as_map()? {
        let name = key.as_text()?;
        let values: Option<Vec<_>> = trees.iter().map(|tree| field(Some(tree), name)).collect();
        shared.extend(values.and_then(|values| common(&values)).map(|value| (key.clone(), value)));
    }
    Some(Tree::Tag(PARTIAL, Box::new(Tree::Map(shared))))
}

/// What all the items of an array have in common.
pub(super) fn common_item(array: Option<&Tree>) -> Option<Tree> {
    common(&Vec::from_iter(array?.as_array()?))
}
