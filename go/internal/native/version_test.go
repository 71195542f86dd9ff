package native

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// scripts/check-go-builds makes Go's cache link the wrong library.

func TestTheModuleHasTheProjectsVersion(t *testing.T) {
	project, err := os.ReadFile("../../../CMakeLists.txt")
	if err != nil || !strings.Contains(string(project), "project(warpmsm VERSION "+ModuleVersion+" ") {
		t.Errorf("CMakeLists.txt should have the version %s: %v", ModuleVersion, err)
	}
}

func TestOnlyTheModulesOwnVersionIsTaken(t *testing.T) {
	if err := requireModuleVersion(ModuleVersion, ""); err != nil {
		t.Error(err)
	}
	for _, version := range []string{"0.0.1", "99.0.0", ModuleVersion + "1"} {
		err := requireModuleVersion(version, "/old/libwarpmsm_c.so")
		for _, words := range []string{"module is version " + ModuleVersion, "library is version " + version + " (/old/", "go clean -cache"} {
			if !errors.Is(err, ErrLibrary) || errors.Is(err, ErrBadInput) || !strings.Contains(err.Error(), words) {
				t.Errorf("expected %q, got %v", words, err)
			}
		}
	}
}

func TestALinkIsStaleOnlyIfTheSearchLeadsElsewhere(t *testing.T) {
	install := func(name string) (library, pkgconfig string) {
		folder := t.TempDir()
		library, pkgconfig = filepath.Join(folder, name), filepath.Join(folder, "pkgconfig")
		err := errors.Join(os.Mkdir(pkgconfig, 0o777), os.WriteFile(library, nil, 0o666), os.WriteFile(filepath.Join(pkgconfig, "warpmsm.pc"), nil, 0o666))
		if err != nil {
			t.Fatal(err)
		}
		return library, pkgconfig
	}
	loaded, own := install("libwarpmsm_c.so.0")
	_, other := install("libwarpmsm_all.so")
	unrelated, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(own, link); err != nil {
		t.Fatal(err)
	}
	for path, isStale := range map[string]bool{"": false, unrelated: false, link + ":" + other: false, own + ":" + other: false, other + ":" + own: true, unrelated + ":" + other: true} {
		if warning := describeStaleLink(loaded, path); (warning != "") != isStale {
			t.Errorf("%s: %q", path, warning)
		}
	}
	if warning := describeStaleLink("", other); warning != "" {
		t.Error("a static link:", warning)
	}
}
