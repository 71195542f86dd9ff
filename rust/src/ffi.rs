//! The part of warpmsm.h that this crate uses.

use std::ffi::{c_char, c_int, c_void, CStr};

pub type Status = c_int;
pub type Message = [u8; 1024];
/// Any of the library's handles.
pub type Handle = c_void;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Input {
    pub struct_size: usize,
    pub data: *const c_void,
    pub count: usize,
    pub stride: usize,
    pub format: *const c_char,
    pub on_gpu: usize,
}

impl Input {
    pub fn of<T>(items: &[T], format: &'static CStr) -> Self {
        Self {
            struct_size: size_of::<Self>(),
            data: items.as_ptr().cast(),
            count: items.len(),
            stride: size_of::<T>(),
            format: format.as_ptr(),
            on_gpu: 0,
        }
    }
}

#[repr(C)]
pub struct Output {
    pub struct_size: usize,
    pub data: *mut c_void,
    pub bytes: usize,
    pub format: *const c_char,
}

impl Output {
    pub fn to<T>(room: &mut [T], format: &'static CStr) -> Self {
        Self {
            struct_size: size_of::<Self>(),
            data: room.as_mut_ptr().cast(),
            bytes: size_of_val(room),
            format: format.as_ptr(),
        }
    }
}

#[repr(C)]
pub struct Options {
    pub struct_size: usize,
    pub device: *const c_char,
    pub validate: *const c_char,
    pub precompute: *const c_char,
    pub threads: c_int,
    pub window: c_int,
    pub memory_limit: usize,
    pub progress: *const c_void,
    pub progress_context: *const c_void,
    pub method: *const c_char,
}

extern "C" {
    pub fn warpmsm_version() -> *const c_char;
    pub fn warpmsm_group(index: usize) -> *const c_char;
    pub fn warpmsm_device(index: usize) -> *const c_char;
    pub fn warpmsm_warning(index: usize) -> *const c_char;
    #[cfg(any(feature = "ark05", feature = "ark06", feature = "halo2curves"))]
    pub fn warpmsm_point_bytes(
        group: *const c_char,
        format: *const c_char,
        bytes: *mut usize,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_msm(
        group: *const c_char,
        points: *const Input,
        scalars: *const Input,
        options: *const Options,
        sum: *const Output,
        error: *mut Message,
    ) -> Status;

    pub fn warpmsm_bases_new(
        group: *const c_char,
        points: *const Input,
        options: *const Options,
        bases: *mut *mut Handle,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_bases_load(
        path: *const c_char,
        options: *const Options,
        bases: *mut *mut Handle,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_bases_save(
        bases: *const Handle,
        path: *const c_char,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_bases_free(bases: *mut Handle);
    pub fn warpmsm_bases_size(bases: *const Handle) -> usize;
    pub fn warpmsm_bases_group(bases: *const Handle) -> *const c_char;
    pub fn warpmsm_bases_device(bases: *const Handle) -> *const c_char;
    pub fn warpmsm_bases_msm(
        bases: *const Handle,
        scalars: *const Input,
        offset: usize,
        sum: *const Output,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_bases_msm_indexed(
        bases: *const Handle,
        scalars: *const Input,
        indices: *const Input,
        sum: *const Output,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_bases_msm_batch(
        bases: *const Handle,
        rows: *const Input,
        offsets: *const usize,
        row_count: usize,
        sums: *const Output,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_bases_msm_batch_indexed(
        bases: *const Handle,
        rows: *const Input,
        indices: *const Input,
        row_count: usize,
        sums: *const Output,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_bases_submit(
        bases: *const Handle,
        scalars: *const Input,
        stream: *mut c_void,
        offset: usize,
        future: *mut *mut Handle,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_bases_submit_indexed(
        bases: *const Handle,
        scalars: *const Input,
        indices: *const Input,
        stream: *mut c_void,
        future: *mut *mut Handle,
        error: *mut Message,
    ) -> Status;

    pub fn warpmsm_future_result(
        future: *const Handle,
        sum: *const Output,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_future_done(future: *const Handle) -> c_int;
    pub fn warpmsm_future_free(future: *mut Handle);

    pub fn warpmsm_scalars_new(
        group: *const c_char,
        input: *const Input,
        options: *const Options,
        scalars: *mut *mut Handle,
        error: *mut Message,
    ) -> Status;
    pub fn warpmsm_scalars_input(scalars: *const Handle) -> *const Input;
    pub fn warpmsm_scalars_free(scalars: *mut Handle);
}

/// A handle, with the function that frees it.
pub struct Owned {
    handle: *mut Handle,
    free: unsafe extern "C" fn(*mut Handle),
}

// SAFETY: every call on a handle is thread-safe, and none is tied to the thread that made it.
unsafe impl Send for Owned {}
// SAFETY: as above.
unsafe impl Sync for Owned {}

impl Owned {
    /// # Safety
    ///
    /// If `make` succeeds, it must write a handle that `free` takes.
    pub unsafe fn new(
        free: unsafe extern "C" fn(*mut Handle),
        make: impl FnOnce(*mut *mut Handle, *mut Message) -> Status,
    ) -> crate::Result<Self> {
        let mut handle = std::ptr::null_mut();
        crate::error::check(|error| make(&mut handle, error))?;
        Ok(Self { handle, free })
    }

    pub fn get(&self) -> *const Handle {
        self.handle
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: `new` was promised this, and nothing else holds the handle.
        unsafe { (self.free)(self.handle) }
    }
}

/// # Safety
///
/// The pointer is null, or a C string that lasts for `'a`.
pub unsafe fn lasting<'a>(pointer: *const c_char) -> Option<&'a CStr> {
    (!pointer.is_null()).then(|| CStr::from_ptr(pointer))
}

pub fn text(string: &CStr) -> &str {
    string.to_str().unwrap_or("(not UTF-8)")
}

/// `entry` is one of the functions that give a list of names.
pub fn list(
    entry: unsafe extern "C" fn(usize) -> *const c_char,
) -> impl Iterator<Item = &'static CStr> {
    // SAFETY: those take any index, and their strings last as long as the process.
    (0..).map_while(move |index| unsafe { lasting(entry(index)) })
}
