package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

// scripts/check-go-builds runs the command in real vendor folders.

func TestEachVendoredModuleIsTracedToItsSource(t *testing.T) {
	releases, fromFolders := vendorFolder{list: `## workspace
# a.org/plain v1.0.0
## explicit; go 1.24
a.org/plain
a.org/plain/part
# a.org/unused v1.0.0
## explicit
# a.org/forked v1.0.0 => b.org/fork v1.2.0
a.org/forked
# a.org/near v0.0.0 => ../my copy
a.org/near
# warpmsm v0.0.0 => /src/go
warpmsm/prover
# warpmsm => /src/go
`}.sources()
	expected := map[string]string{"a.org/plain": "a.org/plain@v1.0.0", "a.org/forked": "b.org/fork@v1.2.0"}
	if !maps.Equal(releases, expected) || !slices.Equal(fromFolders, []string{"a.org/near", "warpmsm"}) {
		t.Error(releases, fromFolders)
	}
}

func TestChangedAndAddedFilesAreEdits(t *testing.T) {
	origins := map[string]string{"a.org/m": t.TempDir(), "a.org/m/v2": t.TempDir()}
	for path, folder := range origins {
		if err := os.WriteFile(filepath.Join(folder, "m.go"), []byte(path+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, change := range []string{"", "a.org/m/m.go", "a.org/m/v2/m.go", "a.org/m/new.h", "notes"} {
		vendor := fstest.MapFS{
			vendorList:        {},
			"a.org/m/m.go":    {Data: []byte("a.org/m\n")},
			"a.org/m/v2/m.go": {Data: []byte("a.org/m/v2\r\n")},
			"warpmsm/old.go":  {},
		}
		if change != "" {
			vendor[change] = &fstest.MapFile{Data: []byte("A patch.")}
		}
		if edited, err := firstEdit(vendor, origins, []string{"warpmsm"}); edited != change || err != nil {
			t.Errorf("expected %q, got %q and %v", change, edited, err)
		}
	}
}
