use std::ffi::{c_int, CString};
use std::ptr;

use crate::{ffi, Error, Result};

/// How and where to compute. The library's API reference gives each option's values.
///
/// ```
/// let options = warpmsm::Options::default().device("cuda:1").precompute("auto");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    device: Option<String>,
    validate: Option<String>,
    precompute: Option<String>,
    method: Option<String>,
    threads: u16,
    window: u8,
    memory_limit: usize,
    row_length: usize,
}

impl Options {
    /// `"auto"`, `"cuda"`, `"cuda:N"`, several GPUs as `"cuda:0,cuda:1"`, or `"cpu"`.
    pub fn device(mut self, device: &str) -> Self {
        self.device = Some(device.into());
        self
    }

    /// `"subgroup"`, the default, refuses any point that is not in the prime-order subgroup. With
    /// `"on_curve"` or `"none"` you vouch for what is not tested.
    pub fn validate(mut self, validation: &str) -> Self {
        self.validate = Some(validation.into());
        self
    }

    /// The table that bases keep: `"auto"`, `"bucket_set"`, or the most points for each base.
    pub fn precompute(mut self, table: impl ToString) -> Self {
        self.precompute = Some(table.to_string());
        self
    }

    /// The terms in a typical MSM, for which the table is chosen. By default it is all the bases.
    pub fn row_length(mut self, terms: usize) -> Self {
        self.row_length = terms;
        self
    }

    /// How a GPU adds: `"auto"`, `"integer"`, `"tensor"` or `"affine"`.
    pub fn method(mut self, method: &str) -> Self {
        self.method = Some(method.into());
        self
    }

    /// The most threads that the CPU may use. By default there is one for each core.
    pub fn threads(mut self, threads: u16) -> Self {
        self.threads = threads;
        self
    }

    /// The bits of a scalar that one window takes. By default it is chosen for the job.
    pub fn window(mut self, bits: u8) -> Self {
        self.window = bits;
        self
    }

    /// The most bytes to take on each GPU.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = bytes;
        self
    }

    pub(crate) fn without_table(&self) -> Self {
        Self {
            precompute: None,
            row_length: 0,
            ..self.clone()
        }
    }

    /// What `call` is given is valid until it returns.
    pub(crate) fn in_c<T>(&self, call: impl FnOnce(&ffi::Options) -> Result<T>) -> Result<T> {
        let in_c = |name: &Option<String>| name.as_deref().map(c_string).transpose();
        let (device, validate) = (in_c(&self.device)?, in_c(&self.validate)?);
        let (precompute, method) = (in_c(&self.precompute)?, in_c(&self.method)?);
        let pointer = |name: &Option<CString>| name.as_ref().map_or(ptr::null(), |c| c.as_ptr());
        call(&ffi::Options {
            struct_size: size_of::<ffi::Options>(),
            device: pointer(&device),
            validate: pointer(&validate),
            precompute: pointer(&precompute),
            threads: c_int::from(self.threads),
            window: c_int::from(self.window),
            memory_limit: self.memory_limit,
            progress: None,
            progress_context: ptr::null_mut(),
            method: pointer(&method),
            row_length: self.row_length,
        })
    }
}

pub(crate) fn c_string(text: impl Into<Vec<u8>>) -> Result<CString> {
    CString::new(text).map_err(|_| Error::bad_input("a name or a path holds a NUL"))
}
