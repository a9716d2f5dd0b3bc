//! Chooses the value that each field of a struct is given.

use std::mem::discriminant;

use ciborium::Value as Tree;

use super::carrying::{Carrying, Misfit, Source, address, old_name, place_within};
use super::error::{Error, Need, Owner};
use super::initial::{field, is_partial};
use super::reader::Reader;

/// A field, and what it is to be read from.
pub(super) type Member<'a> = (&'static str, Reader<'a>);

impl<'a> Reader<'a> {
    /// The fields that a struct is to be given.
    pub(super) fn fields(self, owner: Owner) -> Vec<Member<'a>> {
        let has_need = |need| self.notes.needs.contains(&(owner, need));
        let mut members = Vec::new();
        let mut unread = self.saved.and_then(Tree::as_map).map_or(0, Vec::len);
        for (index, &name) in owner.fields.iter().enumerate() {
            let mut member = self.child(field(self.saved, name), field(self.initial, name));
            unread = unread.saturating_sub(usize::from(member.saved.is_some()));
            if let Some(carrying) = &self.notes.carrying
                && (member.saved.is_some() || !has_need(Need::Omit(name)))
            {
                member = self.carried_field(carrying, owner, index, member);
            }
            if member.saved.is_some() || has_need(Need::Zero(name)) {
                members.push((name, member));
            }
        }
        if unread > 0 {
            self.notes.guessed.set(true);
        }
        if let Some(carrying) = &self.notes.carrying {
            self.set_aside_unused(carrying, &members);
        }
        members
    }

    /// Gives a field the first value that is not known to be a misfit.
    fn carried_field(
        self,
        carrying: &'a Carrying<'a>,
        owner: Owner,
        index: usize,
        member: Self,
    ) -> Self {
        let name = owner.fields[index];
        let place = place_within(self.place, name);
        // A tuple that has become a struct gives its parts by position.
        let saved = member.saved.or_else(|| self.saved?.as_array()?.get(index));
        let renamed = self.renamed_field(owner, name, member.initial);

        // What an edit set aside did not fit the last build, so if it fits now the edit has been undone.
        let mut choices = Vec::from_iter(renamed.map(|(_, tree)| (Source::Renamed, tree)));
        choices.extend(carrying.set_aside_at(place).map(|tree| (Source::SetAside, tree)));
        choices.extend(saved.map(|tree| (Source::Saved, tree)));
        choices.extend(
            member.initial.filter(|tree| !is_partial(tree)).map(|tree| (Source::Initial, tree)),
        );

        let mut pass = carrying.pass.borrow_mut();
        for (source, tree) in choices {
            match (carrying.misfit(owner, name, source, tree), source) {
                (Some(misfit), Source::Saved) => {
                    pass.warnings.insert(format!("{}.{name}", owner.name), misfit.cause.clone());
                    continue;
                }
                (Some(_), _) => continue,
                (None, Source::SetAside) => _ = pass.returned.insert(address(tree)),
                (None, Source::Renamed) => {
                    pass.renames.extend(renamed.map(|(old, _)| format!("{old} to {name}")))
                }
                (None, _) => {}
            }
            return Reader { source, place, ..self.child(Some(tree), member.initial) };
        }
        Reader { place, ..self.child(None, member.initial) }
    }

    /// The old name and the value of the field that was in this one's place, if it was of the same kind.
    fn renamed_field(
        self,
        owner: Owner,
        name: &str,
        initial: Option<&Tree>,
    ) -> Option<(&'a str, &'a Tree)> {
        let old: Vec<_> =
            self.saved?.as_map()?.iter().filter_map(|(key, _)| key.as_text()).collect();
        let old = old_name(&old, owner.fields, name)?;
        let value = field(self.saved, old)?;
        let is_scalar = |tree: &Tree| tree.is_integer() || tree.is_float() || tree.is_bool();
        let differs = |initial: &Tree| {
            is_scalar(initial) && is_scalar(value) && discriminant(initial) != discriminant(value)
        };
        (!initial.is_some_and(differs)).then_some((old, value))
    }

    fn set_aside_unused(self, carrying: &Carrying, members: &[Member]) {
        for (key, value) in self.saved.and_then(Tree::as_map).into_iter().flatten() {
            let is_used =
                members.iter().any(|(_, member)| member.saved.map(address) == Some(address(value)));
            // What stood in for a value that has now returned is not worth keeping.
            let is_replaced = members.iter().any(|(name, member)| {
                key.as_text() == Some(name) && member.source == Source::SetAside
            });
            if let Some(name) = key.as_text().filter(|_| !is_used && !is_replaced) {
                carrying
                    .pass
                    .borrow_mut()
                    .dropped
                    .push((place_within(self.place, name), value.clone()));
            }
        }
    }

    /// Gives a struct's error to the one field that can be tried again with another value.
    pub(super) fn blame(self, error: Error, owner: Owner) -> Error {
        match error {
            Error::Unplaced(need) => Error::Placed(owner, need),
            Error::Mismatch { ref path, ref message } if self.notes.carrying.is_some() => {
                let members = self.fields(owner);
                let failed = members
                    .iter()
                    .find(|(name, _)| path.first().is_some_and(|first| first == name));
                let Some(&(field, Reader { saved: Some(tree), source, .. })) = failed else {
                    return error;
                };
                Error::Misfit(Box::new(Misfit {
                    owner,
                    field,
                    source,
                    address: address(tree),
                    cause: message.clone(),
                }))
            }
            other => other,
        }
    }
}
