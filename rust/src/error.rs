use std::ffi::CStr;
use std::fmt;

use crate::ffi;

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Such as lengths that differ, a point outside the subgroup, or an unknown name.
    BadInput,
    /// The host, a GPU or the memory limit has too little room.
    OutOfMemory,
    /// A file cannot be read or written.
    File,
    /// A GPU that was asked for cannot be used, failed, or computed wrongly.
    Device,
    /// Anything else.
    Other,
}

/// An error whose message names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn bad_input(message: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::BadInput,
            message: message.into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Makes a call of the C interface, which gets room for its message.
pub(crate) fn check(call: impl FnOnce(*mut ffi::Message) -> ffi::Status) -> Result<()> {
    let mut message = [0; size_of::<ffi::Message>()];
    let kind = match call(&mut message) {
        0 => return Ok(()),
        1 => ErrorKind::BadInput,
        2 => ErrorKind::OutOfMemory,
        3 => ErrorKind::File,
        4 => ErrorKind::Device,
        _ => ErrorKind::Other,
    };
    let text = CStr::from_bytes_until_nul(&message).unwrap_or_default();
    Err(Error {
        kind,
        message: text.to_string_lossy().into_owned(),
    })
}
