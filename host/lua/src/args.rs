//! Reading a binding's arguments, with errors that name them.

use cartwheel_core::suggest_or_list;

use super::vm::{Call, Class, Error, Result, Val};

/// An argument, or a field of one, with the name that messages give it.
#[derive(Clone, Copy)]
pub struct Arg<'a> {
    /// The value itself.
    pub value: Val<'a>,
    /// The argument's position, from 1; 0 for a field.
    position: usize,
    /// Its name in the manual.
    pub name: &'a str,
    /// The call that it belongs to.
    pub call: &'a Call,
}

impl Call {
    /// The argument at `position`, counting from 1.
    #[inline(always)]
    pub fn arg(&self, position: usize, name: &'static str) -> Arg<'_> {
        Arg { value: self.value(position), position, name, call: self }
    }
}

/// A value as a message shows it.
pub fn describe(value: Val) -> String {
    const LONGEST: usize = 40;
    if let Some(handle) = value.as_handle() {
        return format!("the {} #{}", handle.0.name, value.serial());
    }
    if let Some(bytes) = value.as_bytes() {
        if bytes.len() > LONGEST {
            return "a long string".into();
        }
        match str::from_utf8(bytes) {
            Ok(text) => format!("{text:?}"),
            Err(_) => format!("\"{}\"", bytes.escape_ascii()),
        }
    } else if let Some(number) = value.as_int() {
        number.to_string()
    } else if let Some(number) = value.as_float() {
        format!("{number:?}")
    } else if let Some(on) = value.as_bool() {
        on.to_string()
    } else if value.is_nil() {
        "nil".into()
    } else {
        format!("a {}", value.type_name())
    }
}

#[cold]
#[inline(never)]
fn mismatch(value: Val, position: usize, name: &str, wanted: &str) -> Error {
    let found = describe(value);
    match position {
        0 => format!("option {name} must be {wanted}, not {found}").into(),
        _ => format!("argument {position} ({name}) must be {wanted}, not {found}").into(),
    }
}

impl<'a> Arg<'a> {
    /// The error "argument 2 (y) must be `wanted`, not nil".
    #[inline(always)]
    pub fn must_be(self, wanted: &str) -> Error {
        mismatch(self.value, self.position, self.name, wanted)
    }

    /// Whether it is nil or was left out.
    #[inline(always)]
    pub fn is_nil(self) -> bool {
        self.value.is_nil()
    }

    /// Reads it with `read` unless it is nil: `arg.optional(Arg::number)?`.
    #[inline(always)]
    pub fn optional<T>(self, read: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        if self.is_nil() { Ok(None) } else { read(self).map(Some) }
    }

    /// A number. NaN is refused; an infinity is not.
    #[inline(always)]
    pub fn number(self) -> Result<f64> {
        self.value
            .as_number()
            .filter(|number| !number.is_nan())
            .ok_or_else(|| self.must_be("a number"))
    }

    /// A number, rounded down, and held within the range of `i64`.
    #[inline(always)]
    pub fn floor(self) -> Result<i64> {
        if let Some(whole) = self.value.as_int() {
            return Ok(whole);
        }
        // `f64::floor` is a library call on the baseline x86-64.
        let number = self.number()?;
        let whole = number as i64;
        Ok(whole.saturating_sub(i64::from(whole as f64 > number)))
    }

    /// A whole number; `3.0` is one and `3.5` is not.
    #[inline(always)]
    pub fn integer(self) -> Result<i64> {
        let exact = |number: &f64| number.fract() == 0.0 && number.abs() < i64::MAX as f64;
        let from_float = || self.value.as_float().filter(exact).map(|number| number as i64);
        self.value.as_int().or_else(from_float).ok_or_else(|| self.must_be("a whole number"))
    }

    /// `true` or `false`; nil is `false`.
    #[inline]
    pub fn flag(self) -> Result<bool> {
        let missing = self.is_nil().then_some(false);
        self.value.as_bool().or(missing).ok_or_else(|| self.must_be("true or false"))
    }

    /// A string's bytes.
    #[inline]
    pub fn bytes(self) -> Result<&'a [u8]> {
        let bytes = self.value.as_bytes().ok_or_else(|| self.must_be("a string"))?;
        // Whoever asks for them will read them all, and may draw each.
        self.call.burn(bytes.len() * 4);
        Ok(bytes)
    }

    /// A string, which must be UTF-8.
    #[inline]
    pub fn str(self) -> Result<&'a str> {
        str::from_utf8(self.bytes()?).map_err(|_| self.must_be("UTF-8 text"))
    }

    /// Text to show: a UTF-8 string, or a number as `tostring` writes it.
    #[inline]
    pub fn text(self) -> Result<&'a str> {
        match self.value.as_number() {
            Some(_) => Ok(self.call.number_text(self.value)),
            None if self.value.as_bytes().is_some() => self.str(),
            None => Err(self.must_be("a string or a number")),
        }
    }

    /// The value that goes with one of a few words.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.value.as_bytes();
        let found = choices.iter().find(|(name, _)| Some(name.as_bytes()) == word);
        found.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
            self.must_be(&names.join(" or "))
        })
    }

    /// The number of a handle of this class.
    #[inline(always)]
    pub fn handle(self, class: &'static Class) -> Result<u32> {
        match self.value.as_handle() {
            Some(handle) if std::ptr::eq(handle.0, class) => Ok(handle.1),
            _ => Err(self.must_be_a(class.name)),
        }
    }

    #[cold]
    fn must_be_a(self, noun: &str) -> Error {
        let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        self.must_be(&format!("{article} {noun}"))
    }

    /// A table.
    pub fn table(self) -> Result<Val<'a>> {
        if self.value.is_table() { Ok(self.value) } else { Err(self.must_be("a table")) }
    }

    /// Another value under this argument's name, such as one of its items.
    pub fn with(self, value: Val<'a>) -> Self {
        Self { value, ..self }
    }

    /// The fields of an optional table of options, in the order of `names`; nil where one is not
    /// given. Any other field is refused, with the name that was probably meant.
    #[inline]
    pub fn options<const N: usize>(self, names: [&'static str; N]) -> Result<[Self; N]> {
        let mut options = names.map(|name| Self { value: Val::NIL, position: 0, name, ..self });
        if self.is_nil() {
            return Ok(options);
        }
        self.call.burn(self.table()?.slots());
        for (key, value) in self.value.entries() {
            let key = key.as_bytes();
            match options.iter_mut().find(|option| Some(option.name.as_bytes()) == key) {
                Some(option) => option.value = value,
                None => return Err(unknown_option(self.value, &names)),
            }
        }
        Ok(options)
    }

    /// Calls `read` with the name and value of each field that a table of options has. For a call that
    /// is made very often, that is quicker than [`Arg::options`]. `read` says whether it knows the name.
    #[inline(always)]
    pub fn each_option(
        self,
        names: &[&'static str],
        mut read: impl FnMut(&[u8], Self) -> Result<bool>,
    ) -> Result {
        self.call.burn(self.table()?.slots());
        for (key, value) in self.value.entries() {
            let key = key.as_bytes().unwrap_or_default();
            if !read(key, self.with(value)).unwrap_or(false) {
                return Err(self.first_bad_option(names, &mut read));
            }
        }
        Ok(())
    }

    /// A cart can catch the message, so it must not depend on the order of the entries.
    #[cold]
    fn first_bad_option(
        self,
        names: &[&'static str],
        read: &mut dyn FnMut(&[u8], Self) -> Result<bool>,
    ) -> Error {
        for name in names {
            let option = Self { value: self.value.field(name), position: 0, name, ..self };
            if let Err(error) = option.optional(|option| read(name.as_bytes(), option)) {
                return error;
            }
        }
        unknown_option(self.value, names)
    }
}

#[cold]
fn unknown_option(table: Val, names: &[&str]) -> Error {
    let mut keys = table.sorted_entries().into_iter().map(|(key, _)| key);
    let key = keys
        .find(|key| !key.as_str().is_some_and(|name| names.contains(&name)))
        .unwrap_or_default();
    let hint = suggest_or_list(key.as_str().unwrap_or_default(), "options", names);
    format!("no option {}{hint}", describe(key)).into()
}
