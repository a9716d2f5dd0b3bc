//! What a call does to the machine. A plugin uses it to save round trips.

/// A set of the parts of the machine that remembered answers depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts(u8);

impl Parts {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);
    /// What `gfx.get` gives, which the camera and the target also change.
    pub const PIXELS: Self = Self(1);
    /// The entries that the cart has set.
    pub const PALETTE: Self = Self(1 << 1);
    /// Which images have been drawn into.
    pub const IMAGES: Self = Self(1 << 2);
    /// The cells of maps.
    pub const CELLS: Self = Self(1 << 3);
    /// The preset and the rules' values.
    pub const RULES: Self = Self(1 << 4);
    /// How many people play.
    pub const PLAYERS: Self = Self(1 << 5);
    /// The generator.
    pub const RANDOM: Self = Self(1 << 6);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What `sdk/api` says of one kind of call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// The call's name, for messages.
    pub name: &'static str,
    pub changes: Parts,
    pub answer: Answer,
}

/// Whether a plugin must wait for a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It has no result, so it can be put off.
    None,
    /// Its result stays the same until one of these parts changes, or the cart's files or player do.
    DependsOn(Parts),
    /// Its result must be asked for each time.
    Varies,
}

impl Effect {
    pub(super) const fn command(name: &'static str, changes: Parts) -> Self {
        Self { name, changes, answer: Answer::None }
    }

    pub(super) const fn lookup(name: &'static str, changes: Parts, reads: Parts) -> Self {
        Self { name, changes, answer: Answer::DependsOn(reads) }
    }

    pub(super) const fn query(name: &'static str, changes: Parts) -> Self {
        Self { name, changes, answer: Answer::Varies }
    }
}
