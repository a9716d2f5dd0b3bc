//! The initial values that one reload leaves for the next.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::Pairs;
use crate::graph::{Fields, Graph, Local, Node, Retired, Step};
use crate::vm::Val;

/// For how many reloads a removed name's value waits for the name to return.
const PATIENCE: u64 = 100;

impl<'a> Pairs<'a> {
    /// The initial values for the next reload: those of the new load, in terms of the surviving
    /// objects, and those of removed names that may yet return. `retired` has the removed fields
    /// of each live table, and `reload` is this reload's number.
    pub fn next_graph(
        &self,
        mut retired: FxHashMap<Val<'a>, Vec<Retired<'a>>>,
        reload: u64,
    ) -> Graph<'a> {
        let mut next = Graph::default();
        // The values of the old load that a removed name had.
        let mut awaited = Vec::new();

        for node in &self.new.nodes {
            let retired = retired.remove(&self.live(node.object)).unwrap_or_default();
            next.add(self.carry(node, retired, reload, &mut awaited));
        }
        for local in &self.new.locals {
            next.locals.push(Local { variable: self.live(local.variable), ..local.clone() });
        }
        for local in &self.old.locals {
            let since = local.retired.unwrap_or(reload);
            if self.new_of(local.variable).is_none() && reload - since < PATIENCE {
                awaited.push(local.variable);
                next.locals.push(Local { retired: Some(since), ..local.clone() });
            }
        }

        // A name that returns is merged against what it first held, however deep. So the old nodes
        // that only removed names reach are carried over too.
        let mut seen = FxHashSet::default();
        while let Some(value) = awaited.pop() {
            let Some(node) = self.old.node(value) else { continue };
            if self.new_of(value).is_none() && seen.insert(value) {
                for &(key, value) in node.fields.iter() {
                    awaited.extend([key, value]);
                }
                awaited.push(node.link);
                next.add(self.carry(node, node.retired.clone(), reload, &mut awaited));
            }
        }

        // History counts a graph's memory, and fields that it shares are counted with the older one.
        let own = next.nodes.iter().filter(|node| Arc::strong_count(&node.fields) == 1);
        next.own_fields = own.map(|node| node.fields.len()).sum();
        next
    }

    /// A node in terms of the surviving objects. The initial values of its removed fields are added
    /// to `awaited`.
    fn carry(
        &self,
        node: &Node<'a>,
        mut retired: Vec<Retired<'a>>,
        reload: u64,
        awaited: &mut Vec<Val<'a>>,
    ) -> Node<'a> {
        retired.retain(|field| reload - field.since < PATIENCE);
        for field in &mut retired {
            awaited.push(field.initial);
            field.key = self.survivor(field.key);
            field.initial = self.survivor(field.initial);
            field.live = self.survivor(field.live);
        }
        Node {
            object: self.survivor(node.object),
            kind: node.kind,
            fields: self.next_fields(node),
            link: self.survivor(node.link),
            retired,
            hash: node.hash,
            reached_by: Step::default(),
        }
    }

    /// A node's fields in terms of the surviving objects.
    fn next_fields(&self, node: &Node<'a>) -> Fields<'a> {
        let fields =
            node.fields.iter().map(|&(key, value)| (self.survivor(key), self.survivor(value)));
        match self.old_of(node.object) {
            // History keeps a graph for every reload, so an unedited table shares its old fields.
            Some(old) if fields.clone().eq(old.fields.iter().copied()) => old.fields.clone(),
            _ => fields.collect(),
        }
    }
}
