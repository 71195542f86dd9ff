// The driver's calls that the library looks up by name. Only the tests' mock driver defines them.
#pragma once

enum CUresult : int { CUDA_SUCCESS = 0 };
using CUdevice = int;
using CUcontext = struct CUctx_st*;

#define cuCtxPushCurrent cuCtxPushCurrent_v2
#define cuCtxPopCurrent cuCtxPopCurrent_v2

extern "C" {
CUresult cuDeviceGet(CUdevice* device, int ordinal);
CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device);
CUresult cuCtxPushCurrent(CUcontext context);
CUresult cuCtxPopCurrent(CUcontext* context);
}
