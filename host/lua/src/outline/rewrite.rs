//! Rewrites a file so that the console can follow what it makes. Every line keeps its number.
//!
//! The new source takes a function `keep` and returns the file's top level. That passes `keep` a closure
//! over the locals of each file-level `local`, before anything can shadow them or return.
//!
//! A *mark* stands where a site begins, other than at a table constructor. It is written as a local that
//! nothing uses, and its one instruction is then replaced in the compiled code (`c/reload.c`).

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::parser::Parser;
use super::{Outline, SiteKind, Step};
use crate::vm::{MARK_NAME, MARK_PARAMETER, MARK_SITE_LIMIT, Prototype};

/// The name by which a rewritten file reports its locals.
const KEEP: &str = "__cartwheel_keep";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Rewrite {
    /// Ranges of the source, each with what takes its place.
    splices: Vec<(Range<usize>, String)>,
    /// For each function within the top level, its place in the outline, unless it was added.
    pub prototypes: Vec<Option<usize>>,
    /// The sites whose objects their functions return.
    #[serde(skip)]
    pub returned: Vec<usize>,
    /// The site of each mark in order, and whether the mark comes before the object is made.
    marks: Vec<(usize, bool)>,
}

pub(super) struct Mark {
    pub offset: usize,
    pub kind: MarkKind,
    pub site: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MarkKind {
    /// The local of this name has the object.
    After(String),
    /// The next statement may make it.
    Before,
}

impl Parser<'_> {
    /// Hands over the file-level locals that have been declared since this was last done.
    pub(super) fn keep_locals(&mut self, offset: usize) {
        if !self.unkept.is_empty() {
            let names = std::mem::take(&mut self.unkept).join(",");
            let rewrite = &mut self.outline.rewrite;
            // A last line may end in a comment.
            let line_end = if self.at == self.tokens.len() { "\n" } else { "" };
            rewrite.splices.push((
                offset..offset,
                format!("{line_end};{KEEP}(function() return {names} end);"),
            ));
            rewrite.prototypes.push(None);
        }
    }

    pub(super) fn erase(&mut self, tokens: Range<usize>) {
        for token in tokens {
            let range = self.tokens[token].start..self.end_of(token);
            self.outline.rewrite.splices.push((range, " ".into()));
        }
    }

    /// Puts in the marks that are worth their instruction.
    pub(super) fn place_marks(&mut self) {
        let mut marks = std::mem::take(&mut self.marks);
        self.outline.rewrite.returned.sort_unstable();
        marks.retain(|mark| self.outline.needs_mark(mark.site));
        marks.sort_by(|a, b| (a.offset, &a.kind).cmp(&(b.offset, &b.kind)));
        let rewrite = &mut self.outline.rewrite;
        for Mark { offset, kind, site } in marks {
            let value = if let MarkKind::After(name) = &kind { name } else { "false" };
            rewrite.splices.push((offset..offset, format!(" do local {MARK_NAME} = {value} end ")));
            rewrite.marks.push((site, kind == MarkKind::Before));
        }
        rewrite.splices.sort_by_key(|(range, _)| range.start);
    }
}

impl Outline {
    /// A site that has no assignments needs a mark only if an edit is likely to give it some, or if it
    /// hands its object to a function that may have them.
    fn needs_mark(&self, index: usize) -> bool {
        let site = &self.sites[index];
        let passes = site.steps.iter().any(|step| matches!(step, Step::Pass(_)));
        let assigns = site.steps.iter().any(|step| !matches!(step, Step::Pass(_)));
        let function = &self.functions[site.function];
        let names_self =
            site.variable.is_some_and(|variable| self.variables[variable].name == "self");
        match site.kind {
            SiteKind::Table => passes,
            SiteKind::Result => {
                assigns
                    || names_self
                    || function.is_constructor()
                    || self.rewrite.returned.binary_search(&index).is_ok()
            }
            SiteKind::Parameter => assigns || names_self || function.is_constructor(),
            SiteKind::Branch(_) => true,
        }
    }

    /// What to compile in place of the source that this outlines.
    pub fn rewritten(&self, source: &str) -> String {
        let mut text = format!("local {KEEP} = ... return function(...) ");
        let mut copied = 0;
        for (range, new) in &self.rewrite.splices {
            text += &source[copied..range.start];
            text += new;
            copied = range.end;
        }
        text + &source[copied..] + "\n end"
    }

    /// Gives ids, labels and sites to the compiled [`Outline::rewritten`].
    pub fn annotate(&self, chunk: Prototype) {
        let mut tables = vec![Vec::new(); self.functions.len()];
        let mut marks = vec![Vec::new(); self.functions.len()];
        for site in self.sites.iter().filter(|site| site.kind == SiteKind::Table) {
            tables[site.function].push(site.identity.id);
        }
        for &(site, is_before) in &self.rewrite.marks {
            let site = &self.sites[site];
            let id = if site.identity.id <= MARK_SITE_LIMIT { site.identity.id } else { 0 };
            marks[site.function].push(match site.kind {
                _ if is_before => 0,
                // Its constructor has noted the site already.
                SiteKind::Table => MARK_PARAMETER,
                SiteKind::Parameter if id != 0 => MARK_PARAMETER + id,
                _ => id,
            });
        }
        // The chunk and the file's top level come first.
        let written = [None, None].iter().chain(&self.rewrite.prototypes);
        for (prototype, index) in chunk.with_inner().into_iter().zip(written) {
            match *index {
                Some(index) => {
                    let identity = &self.functions[index].identity;
                    prototype.annotate(identity.id, identity.label, &tables[index], &marks[index]);
                }
                None => prototype.annotate(0, 0, &[], &[]),
            }
        }
    }
}
