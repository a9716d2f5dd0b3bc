//! What a type's name tells of it. Serde shows a serializer only what is inside a pointer or a cell.

use std::collections::BTreeMap;

/// The pointers and cells round a value, as in `Rc<RefCell<Hero>>`.
#[derive(Clone, Copy, Default)]
pub(super) struct Holder {
    /// The name of the type inside an `Rc` or `Arc`, if there is one.
    pub counted: Option<&'static str>,
    /// Whether the value can be changed through a shared reference.
    pub is_cell: bool,
    pub is_weak: bool,
}

impl Holder {
    fn of(type_name: &'static str) -> Self {
        let mut holder = Self::default();
        let mut rest = type_name;
        loop {
            rest = rest.trim_start_matches('&').trim_end_matches('>');
            let (outer, inner) = rest.split_once('<').unwrap_or((rest, ""));
            if !["std::", "core::", "alloc::"].iter().any(|root| outer.starts_with(root)) {
                return holder;
            }
            match outer.rsplit("::").next().unwrap_or(outer) {
                "Box" => {}
                "Rc" | "Arc" => holder.counted = Some(inner),
                "Weak" => holder.is_weak = true,
                "Cell" | "RefCell" | "Mutex" | "RwLock" => holder.is_cell = true,
                name if name.starts_with("Atomic") => holder.is_cell = true,
                _ => return holder,
            }
            rest = inner;
        }
    }
}

/// Whether this is a name such as `u8` or `&usize`. All others have a path, or are longer.
#[inline]
pub(super) fn is_primitive(type_name: &str) -> bool {
    type_name.len() <= "&usize".len() && !type_name.as_bytes().contains(&b':')
}

/// The types that have been written so far.
#[derive(Default)]
pub(super) struct Types {
    /// By the address and length of the name, which are quicker to compare than its text.
    known: BTreeMap<(usize, usize), Holder>,
}

impl Types {
    pub fn holder(&mut self, type_name: &'static str) -> Holder {
        let key = (type_name.as_ptr().addr(), type_name.len());
        *self.known.entry(key).or_insert_with(|| Holder::of(type_name))
    }

    pub fn count(&self) -> usize {
        self.known.len()
    }
}
