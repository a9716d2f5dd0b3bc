//! Which tables are open, and the rows that they make. Only those tables are ever read.

use cartwheel_core::inspection::{Content, Key, Node, Query};

/// How many of a table's entries are listed at once.
pub const PAGE: usize = 100;

pub struct Tree {
    /// The top of the state, and each open table.
    branches: Vec<Branch>,
    pub rows: Vec<Row>,
    pub selected: Option<Vec<Key>>,
    /// The last path that was read as the selection, and its value.
    selection: Option<(Vec<Key>, Node)>,
}

struct Branch {
    path: Vec<Key>,
    /// The first entry on the page that shows.
    first: usize,
    node: Option<Node>,
}

pub struct Row {
    pub path: Vec<Key>,
    pub kind: RowKind,
}

pub enum RowKind {
    Value {
        node: Node,
        is_open: bool,
    },
    /// A table that is inside itself. It was first met at this many steps along the path.
    Cycle(usize),
    /// Turns the pages of the table at the path.
    Pager {
        first: usize,
        size: usize,
    },
}

impl Default for Tree {
    fn default() -> Self {
        let top = Branch { path: Vec::new(), first: 0, node: None };
        Self { branches: vec![top], rows: Vec::new(), selected: None, selection: None }
    }
}

impl Tree {
    pub fn queries(&self) -> Vec<Query> {
        let page =
            |it: &Branch| Query { path: it.path.clone(), entries: it.first..it.first + PAGE };
        let selected = self.selected.clone().map(|path| Query { path, entries: 0..0 });
        self.branches.iter().map(page).chain(selected).collect()
    }

    pub fn take_answers(&mut self, answers: Vec<Option<Node>>) {
        let mut answers = answers.into_iter();
        for branch in &mut self.branches {
            branch.node = answers.next().flatten();
            // The table may have shrunk.
            if branch.first >= branch.size() {
                branch.first = branch.size().saturating_sub(PAGE);
            }
        }
        self.selection = self.selected.clone().zip(answers.next().flatten());
        let mut rows = Vec::new();
        self.add_rows(&self.branches[0], &mut Vec::new(), &mut rows);
        self.rows = rows;
    }

    /// The selected value, while the game has it.
    pub fn selection(&self) -> Option<(Vec<Key>, Node)> {
        self.selection.clone()
    }

    /// Opens a table, or closes it with all that is open in it.
    pub fn toggle(&mut self, path: &[Key]) {
        if self.branch(path).is_some() {
            self.branches.retain(|branch| !branch.path.starts_with(path));
        } else {
            self.branches.push(Branch { path: path.to_vec(), first: 0, node: None });
        }
    }

    /// Lists an open table from this entry on.
    pub fn turn_to(&mut self, path: &[Key], first: usize) {
        if let Some(branch) = self.branches.iter_mut().find(|branch| branch.path == path) {
            branch.first = first.min(branch.size().saturating_sub(1));
        }
    }

    fn branch(&self, path: &[Key]) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.path == path)
    }

    /// `outer` has the serial numbers of the tables around this one, from the top of the state down.
    fn add_rows(&self, branch: &Branch, outer: &mut Vec<Option<u64>>, rows: &mut Vec<Row>) {
        let Some(table) = &branch.node else { return };
        outer.push(serial(table));
        let pager = || {
            let kind = RowKind::Pager { first: branch.first, size: branch.size() };
            (branch.size() > table.entries.len()).then(|| Row { path: branch.path.clone(), kind })
        };
        rows.extend(pager());
        for (key, node) in &table.entries {
            let mut path = branch.path.clone();
            path.push(key.clone());
            if let Some(steps) = outer.iter().position(|it| it.is_some() && *it == serial(node)) {
                rows.push(Row { path, kind: RowKind::Cycle(steps) });
                continue;
            }
            let inner = self.branch(&path);
            let mut node = node.clone();
            // Only an open table is counted to its end.
            if let Some(open) = inner.and_then(|inner| inner.node.as_ref()) {
                node.content = open.content.clone();
            }
            rows.push(Row { path, kind: RowKind::Value { node, is_open: inner.is_some() } });
            if let Some(inner) = inner {
                self.add_rows(inner, outer, rows);
            }
        }
        rows.extend(pager());
        outer.pop();
    }
}

impl Branch {
    fn size(&self) -> usize {
        match self.node {
            Some(Node { content: Content::Table { size, .. }, .. }) => size,
            _ => 0,
        }
    }
}

fn serial(node: &Node) -> Option<u64> {
    if let Content::Table { serial, .. } = node.content { serial } else { None }
}
