package native

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ModuleVersion is the version of the library that this module was released with.
const ModuleVersion = "0.4.0"

// The key of a package in Go's build cache covers its files and the CGO variables, but not what
// pkg-config prints. So a stale link can be seen only when the program runs.
const relink = "Go's build cache does not notice a change of PKG_CONFIG_PATH, so run `go clean -cache` and build again"

// requireModuleVersion takes the library's version, and its path if that is known.
func requireModuleVersion(version, path string) error {
	if version == ModuleVersion {
		return nil
	}
	if path != "" {
		version += " (" + path + ")"
	}
	return fmt.Errorf("warpmsm: %w: the Go module is version %s, but the library is version %s. Point PKG_CONFIG_PATH at a library of version %[2]s, and keep any other out of LD_LIBRARY_PATH. %[4]s",
		ErrLibrary, ModuleVersion, version, relink)
}

// describeStaleLink gives a warning if pkg-config's search path leads to another library than the loaded one.
func describeStaleLink(loaded, searchPath string) string {
	running, err := os.Stat(loaded)
	if err != nil {
		return ""
	}
	for _, folder := range filepath.SplitList(searchPath) {
		if _, err := os.Stat(filepath.Join(folder, "warpmsm.pc")); err != nil {
			continue
		}
		// That file names its own parent as the library's folder. Join would not follow a link to there.
		parent := folder + "/.."
		entries, _ := os.ReadDir(parent)
		entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !isLibrary(entry.Name()) })
		isRunning := func(entry os.DirEntry) bool {
			named, err := os.Stat(parent + "/" + entry.Name())
			return err == nil && os.SameFile(named, running)
		}
		if len(entries) == 0 || slices.ContainsFunc(entries, isRunning) {
			return ""
		}
		return fmt.Sprintf("this program runs on %s, but PKG_CONFIG_PATH leads to another library, by %s. %s", loaded, folder, relink)
	}
	return ""
}

// loadedLibrary gives the path of the shared library in this process, or nothing if it is not known.
func loadedLibrary() string {
	mappings, _ := os.ReadFile("/proc/self/maps")
	for line := range strings.Lines(string(mappings)) {
		if _, path, _ := strings.Cut(strings.TrimSpace(line), "/"); isLibrary(filepath.Base(path)) {
			return "/" + path
		}
	}
	return ""
}

func isLibrary(name string) bool {
	return strings.HasPrefix(name, "libwarpmsm") && strings.Contains(name, ".so")
}
