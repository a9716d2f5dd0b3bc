//! Lets a cart reshape its old state as a [`Value`], and loses nothing in the parts that it leaves alone.

use ciborium::Value as Tree;

use super::tree_of;
use crate::Value;

pub(super) fn migrated(tree: Tree, migrate: fn(&mut Value)) -> Result<Tree, String> {
    let old = value_of(&tree);
    let mut new = old.clone();
    migrate(&mut new);
    patched(tree, &old, &new)
}

/// As much of a tree as a value can hold.
fn value_of(tree: &Tree) -> Value {
    match tree {
        Tree::Array(items) => Value::List(items.iter().map(value_of).collect()),
        Tree::Map(entries) => Value::Table(
            entries.iter().map(|(key, value)| (value_of(key), value_of(value))).collect(),
        ),
        Tree::Tag(_, content) => value_of(content),
        other => other.deserialized().unwrap_or_default(),
    }
}

/// A tree whose value is `old`, with the changes that make it `new`.
fn patched(tree: Tree, old: &Value, new: &Value) -> Result<Tree, String> {
    match (tree, old, new) {
        (tree, ..) if old == new => Ok(tree),
        (Tree::Array(items), Value::List(old), Value::List(new)) if old.len() == new.len() => {
            let items = items.into_iter().zip(old).zip(new);
            Ok(Tree::Array(
                items
                    .map(|((item, old), new)| patched(item, old, new))
                    .collect::<Result<_, _>>()?,
            ))
        }
        (Tree::Map(entries), Value::Table(old), Value::Table(new)) => {
            let mut result = Vec::new();
            for (index, (key, value)) in new.iter().enumerate() {
                let in_place = old.get(index).filter(|(other, _)| other == key).map(|_| index);
                result.push(
                    match in_place.or_else(|| old.iter().position(|(other, _)| other == key)) {
                        Some(at) => (
                            entries[at].0.clone(),
                            patched(entries[at].1.clone(), &old[at].1, value)?,
                        ),
                        None => (tree_of(key)?, tree_of(value)?),
                    },
                );
            }
            Ok(Tree::Map(result))
        }
        _ => tree_of(new),
    }
}
