package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// scripts/check-go-builds runs the command in real vendor folders.

func TestEachVendoredModuleIsTracedToItsSource(t *testing.T) {
	releases, folders := vendorFolder{scope: scope{root: "/home/app"}, list: `## workspace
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
	if !maps.Equal(releases, expected) || !maps.Equal(folders, map[string]string{"a.org/near": "/home/my copy", "warpmsm": "/src/go"}) {
		t.Error(releases, folders)
	}
}

func TestAModuleFromAFolderIsComparedWithIt(t *testing.T) {
	for _, changed := range []string{"vendor/a.org/near/near.go", "vendor/a.org/near/new.go", "my copy/near.go"} {
		app := scope{root: t.TempDir()}
		if err := os.CopyFS(app.root, fstest.MapFS{
			"go.mod":          {Data: []byte("module app\ngo 1.24\nrequire a.org/near v0.0.0\nreplace a.org/near => \"./my copy\"\n")},
			"app.go":          {Data: []byte(`package app; import _ "a.org/near"`)},
			"my copy/go.mod":  {Data: []byte("module a.org/near")},
			"my copy/near.go": {Data: []byte("package near")},
		}); err != nil {
			t.Fatal(err)
		}
		check := func() error { return project{app}.vendorFolders()[0].requireUnedited() }
		passesOnceVendored := func() {
			if _, err := app.run("mod", "vendor"); err != nil {
				t.Fatal(err)
			}
			if err := check(); err != nil {
				t.Error(changed, err)
			}
		}
		passesOnceVendored()
		if err := os.WriteFile(filepath.Join(app.root, changed), []byte("package near // A patch."), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := check(); err == nil || !strings.Contains(err.Error(), filepath.Base(changed)+" is not as its module has it") {
			t.Error(changed, err)
		}
		passesOnceVendored()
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
		}
		if change != "" {
			vendor[change] = &fstest.MapFile{Data: []byte("A patch.")}
		}
		if edited, err := firstEdit(vendor, origins); edited != change || err != nil {
			t.Errorf("expected %q, got %q and %v", change, edited, err)
		}
	}
}
