//! The part of warpmsm.h that the example calls.

use std::ffi::{c_char, c_int, c_void};

#[repr(C)]
pub struct Input {
    pub struct_size: usize,
    pub data: *const c_void,
    pub count: usize,
    pub stride: usize,
    pub format: *const c_char,
    pub on_gpu: usize,
}

#[repr(C)]
pub struct Output {
    pub struct_size: usize,
    pub data: *mut c_void,
    pub bytes: usize,
    pub format: *const c_char,
}

#[repr(C)]
pub struct Options {
    pub struct_size: usize,
    pub device: *const c_char,
    pub validate: *const c_char,
    pub precompute: *const c_char,
    pub threads: c_int,
    pub window: c_int,
}

pub type Error = [u8; 1024];

#[link(name = "warpmsm_c")]
extern "C" {
    pub fn warpmsm_msm(
        group: *const c_char,
        points: &Input,
        scalars: &Input,
        options: &Options,
        sum: &Output,
        error: &mut Error,
    ) -> c_int;
}
