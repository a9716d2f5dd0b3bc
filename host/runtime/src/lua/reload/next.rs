//! The initial values that one reload leaves for the next.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Fields, Graph, Local, Node, Retired};
use super::pairing::Pairs;
use crate::lua::vm::Val;

/// For how many reloads a removed name's value waits for the name to return.
const PATIENCE: u64 = 100;

impl Pairs<'_> {
    /// A node's fields in terms of the surviving objects: its old partner's, if those are the same.
    fn next_fields(&self, node: &Node) -> Fields {
        let fields =
            node.fields.iter().map(|&(key, value)| (self.survivor(key), self.survivor(value)));
        match self.old_of(node.object) {
            Some(old) if fields.clone().eq(old.fields.iter().copied()) => old.fields.clone(),
            _ => fields.collect(),
        }
    }

    /// The initial values for the next reload: those of the new load, in terms of the surviving
    /// objects, and those of removed names that may yet return. `retired` has the removed fields
    /// of each live table.
    pub fn next_graph(&self, mut retired: FxHashMap<Val, Vec<Retired>>, reload: u64) -> Graph {
        let is_awaited = |since: u64| reload - since < PATIENCE;
        let mut next = Graph::default();
        let mut wanted = Vec::new();
        let carry = |node: &Node, retired: Vec<Retired>, wanted: &mut Vec<Val>| {
            let retired: Vec<_> =
                retired.into_iter().filter(|field| is_awaited(field.since)).collect();
            wanted.extend(retired.iter().map(|field| field.initial));
            let keep = |value| self.survivor(value);
            let retire = |field: Retired| Retired {
                key: keep(field.key),
                initial: keep(field.initial),
                live: keep(field.live),
                ..field
            };
            Node {
                object: keep(node.object),
                fields: self.next_fields(node),
                link: keep(node.link),
                retired: retired.into_iter().map(retire).collect(),
                parent: (Val::NIL, Val::NIL),
                ..*node
            }
        };
        for node in &self.new.nodes {
            next.add(carry(
                node,
                retired.remove(&self.live(node.object)).unwrap_or_default(),
                &mut wanted,
            ));
        }
        for local in &self.new.locals {
            next.locals.push(Local { variable: self.live(local.variable), ..local.clone() });
        }
        for local in self.old.locals.iter().filter(|local| self.new_of(local.variable).is_none()) {
            let since = local.retired.unwrap_or(reload);
            if is_awaited(since) {
                wanted.push(local.variable);
                next.locals.push(Local { retired: Some(since), ..local.clone() });
            }
        }
        let mut seen = FxHashSet::default();
        while let Some(value) = wanted.pop() {
            if let Some(node) =
                self.old.node(value).filter(|_| self.new_of(value).is_none() && seen.insert(value))
            {
                wanted.extend(
                    node.fields.iter().flat_map(|&(key, value)| [key, value]).chain([node.link]),
                );
                next.add(carry(node, node.retired.clone(), &mut wanted));
            }
        }
        let own = next.nodes.iter().filter(|node| Rc::strong_count(&node.fields) == 1);
        next.own_fields = own.map(|node| node.fields.len()).sum();
        next
    }
}
