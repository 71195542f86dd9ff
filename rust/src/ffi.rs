//! Helpers for the C interface. Its declarations are in `sys.rs`, which scripts/check-bindings
//! generates from warpmsm.h.

use std::ffi::{c_char, CStr};

pub use crate::sys::{
    warpmsm_error as Message, warpmsm_input as Input, warpmsm_options as Options,
    warpmsm_output as Output, warpmsm_status as Status, *,
};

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

/// A handle, with the function that frees it.
pub struct Owned<Handle> {
    handle: *mut Handle,
    free: unsafe extern "C" fn(*mut Handle),
}

// SAFETY: every call on a handle is thread-safe, and none is tied to the thread that made it.
unsafe impl<Handle> Send for Owned<Handle> {}
// SAFETY: as above.
unsafe impl<Handle> Sync for Owned<Handle> {}

impl<Handle> Owned<Handle> {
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

impl<Handle> Drop for Owned<Handle> {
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
