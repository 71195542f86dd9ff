//go:build cgo && linux

package native

// #include "calls.h"
import "C"

import (
	"log"
	"os"
	"sync"
)

// IsLinked says whether the program was built with the library.
const IsLinked = true

// Check gives an ErrLibrary if the library is of another version than this module. Another copy of the
// same version gives the same results, so that is only logged, once.
var Check = sync.OnceValue(func() error {
	if err := requireModuleVersion(Version(), loadedLibrary()); err != nil {
		return err
	}
	if warning := staleLink(); warning != "" {
		log.Print("warpmsm: ", warning)
	}
	return nil
})

var staleLink = sync.OnceValue(func() string {
	return describeStaleLink(loadedLibrary(), os.Getenv("PKG_CONFIG_PATH"))
})

// Version is that of the library.
func Version() string { return C.GoString(C.warpmsm_version()) }

// Groups lists the groups that the library was built with.
var Groups = sync.OnceValue(func() []string {
	return list(func(i C.size_t) *C.char { return C.warpmsm_group(i) })
})

// Devices lists the usable GPUs.
func Devices() []string { return list(func(i C.size_t) *C.char { return C.warpmsm_device(i) }) }

// Warnings lists what the library has had to do without.
func Warnings() []string {
	warnings := list(func(i C.size_t) *C.char { return C.warpmsm_warning(i) })
	if err := Check(); err != nil {
		return append(warnings, err.Error())
	}
	if warning := staleLink(); warning != "" {
		return append(warnings, warning)
	}
	return warnings
}

func list(entry func(C.size_t) *C.char) (names []string) {
	for name := entry(0); name != nil; name = entry(C.size_t(len(names))) {
		names = append(names, C.GoString(name))
	}
	return names
}
