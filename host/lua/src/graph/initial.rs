//! Keeping a [`Graph`] from one load until the next.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Graph;
use crate::vm::{Anchored, HoldsValues, Lua, Val};

/// The initial values of the last load, with their objects kept alive.
#[derive(Serialize, Deserialize)]
pub struct Initial {
    graph: Anchored<Self>,
    /// The memory that they take outside the arena, roughly.
    pub bytes: usize,
}

// SAFETY: a graph has values only in its nodes and locals. `objects` lists all of them but the nodes'
// `reached_by`, which `keep` clears. A graph has no cell or `Rc` in it, and no destructor of its own.
unsafe impl HoldsValues for Initial {
    type Structure<'lua> = Graph<'lua>;

    fn objects<'lua>(graph: &Self::Structure<'lua>) -> Vec<Val<'lua>> {
        let nodes = graph.nodes.iter().map(|node| node.object);
        let mut objects: Vec<_> = nodes.filter(|object| object.is_collectable()).collect();

        // Equal long strings can be several objects, and each must stay. So these go by address.
        let mut seen = FxHashSet::default();
        let names = graph.locals.iter().map(|local| local.name);
        for value in graph.nodes.iter().flat_map(|node| node.references()).chain(names) {
            if value.is_collectable()
                && graph.position(value).is_none()
                && seen.insert(value.address())
            {
                objects.push(value);
            }
        }
        objects
    }
}

impl Initial {
    /// Makes this the graph whose objects are kept alive. The one before it can no longer be read.
    pub fn keep<'lua>(lua: &'lua Lua, mut graph: Graph<'lua>) -> Arc<Self> {
        // Only the notice of the load that recorded them asks how nodes were reached.
        for node in &mut graph.nodes {
            node.reached_by = Default::default();
        }
        let bytes = graph.bytes();
        Arc::new(Self { graph: lua.anchor(graph), bytes })
    }

    pub fn graph<'lua>(&'lua self, lua: &'lua Lua) -> &'lua Graph<'lua> {
        lua.open(&self.graph)
    }
}
