use std::any::Any;
use std::ffi::CStr;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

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
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    key: Option<Key>,
}

/// A key that a failed call had taken over.
#[derive(Clone, Debug)]
struct Key(Arc<dyn Any + Send + Sync>);

// Keys are plain points, which nothing changes while an error holds them.
impl UnwindSafe for Key {}
impl RefUnwindSafe for Key {}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Gives back the key that could not be made resident, to use on another device or with the
    /// stock prover. `K` is the type that was passed to the `new` of
    /// [`Resident`](crate::prover::Resident), `Groth16Key` or `KzgKey`. Any other gives `None`.
    pub fn into_key<K: Any + Clone + Send + Sync>(self) -> Option<K> {
        self.key?.0.downcast().ok().map(Arc::unwrap_or_clone)
    }

    pub(crate) fn holding(self, key: impl Any + Send + Sync) -> Self {
        Self {
            key: Some(Key(Arc::new(key))),
            ..self
        }
    }

    /// Says which part of a key the message is about.
    #[cfg(any(feature = "ark05-groth16", feature = "ark06-groth16"))]
    pub(crate) fn within(self, part: &str) -> Self {
        Self {
            message: format!("{part}: {}", self.message),
            ..self
        }
    }

    pub(crate) fn bad_input(message: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::BadInput,
            message: message.into(),
            key: None,
        }
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.message == other.message
    }
}

impl Eq for Error {}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Makes a call of the C interface, which gets room for its message.
pub(crate) fn check(call: impl FnOnce(*mut ffi::Message) -> ffi::Status) -> Result<()> {
    let mut error = ffi::Message { message: [0; 1024] };
    let kind = match call(&mut error) {
        ffi::WARPMSM_OK => return Ok(()),
        ffi::WARPMSM_BAD_INPUT => ErrorKind::BadInput,
        ffi::WARPMSM_OUT_OF_MEMORY => ErrorKind::OutOfMemory,
        ffi::WARPMSM_FILE_ERROR => ErrorKind::File,
        ffi::WARPMSM_DEVICE_ERROR => ErrorKind::Device,
        _ => ErrorKind::Other,
    };
    // SAFETY: the message began as zeros, and the library ends what it writes with a NUL.
    let text = unsafe { CStr::from_ptr(error.message.as_ptr()) };
    Err(Error {
        kind,
        message: text.to_string_lossy().into_owned(),
        key: None,
    })
}
