//! The data types of Aseprite's file specification, under its names. All are little-endian.

pub const DAMAGED: &str = "the Aseprite file is damaged";

/// Reads fields one after another, and fails where the bytes run out.
pub struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    /// All that has not been read yet.
    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], String> {
        Ok(self.rest.split_off(..count).ok_or(DAMAGED)?)
    }

    pub fn skip(&mut self, count: usize) -> Result<(), String> {
        self.bytes(count)?;
        Ok(())
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(N)?);
        Ok(array)
    }

    pub fn byte(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i16, String> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn string(&mut self) -> Result<String, String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.bytes(length.into())?).into_owned())
    }

    /// A frame or a chunk. Each starts with its size, which counts those four bytes too.
    pub fn block(&mut self) -> Result<Self, String> {
        let size = self.dword()?.checked_sub(4).ok_or(DAMAGED)?;
        self.bytes(size as usize).map(Self::new)
    }
}
