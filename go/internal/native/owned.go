//go:build cgo && linux

package native

// #include "calls.h"
import "C"

import (
	"context"
	"runtime"
	"sync"
)

// An owned holds a handle of the library until it is closed or collected.
type owned[Handle comparable] struct {
	lock       sync.RWMutex // Close waits for the calls under way.
	handle     Handle
	free       func(Handle)
	cleanup    runtime.Cleanup
	whenClosed string
}

// own takes the cause that calls will give after Close.
func own[Handle comparable](handle Handle, free func(Handle), whenClosed string) *owned[Handle] {
	o := &owned[Handle]{handle: handle, free: free, whenClosed: whenClosed}
	o.cleanup = runtime.AddCleanup(o, free, handle)
	return o
}

// Close may be called more than once.
func (o *owned[Handle]) Close() {
	o.lock.Lock()
	defer o.lock.Unlock()
	o.cleanup.Stop()
	o.free(o.handle)
	o.handle = *new(Handle)
}

// whileOpen is run, for calls that use the handle.
func (o *owned[Handle]) whileOpen(ctx context.Context, prepare func(*call) func() C.warpmsm_status) error {
	o.lock.RLock()
	defer o.lock.RUnlock()
	if o.handle == *new(Handle) {
		return Refuse("%s", o.whenClosed)
	}
	return run(ctx, prepare)
}
