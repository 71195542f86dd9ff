package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const vendorList = "modules.txt"

// A vendorFolder lies in the root of its scope.
type vendorFolder struct {
	scope
	list string // The text of its modules.txt.
}

// vendorFolders gives the module's and the workspace's, if Go made them.
func (p project) vendorFolders() (folders []vendorFolder) {
	for _, s := range p.scopes() {
		list, err := os.ReadFile(filepath.Join(s.root, "vendor", vendorList))
		if err == nil && bytes.HasPrefix(list, []byte("## workspace")) == (s.workspace != "") {
			folders = append(folders, vendorFolder{s, string(list)})
		}
	}
	return folders
}

// revendor tidies first, because a later `go mod tidy` would leave the folders out of step with go.mod.
func (p project) revendor(folders []vendorFolder) error {
	if len(folders) == 0 {
		return nil
	}
	// Tidying ignores the workspace, so it fails in a module that needs another of its modules. Go then
	// says below whether anything is really missing.
	if _, err := p.alone().run("mod", "tidy"); err != nil && p.workspace == "" {
		return fmt.Errorf("go.mod points at the copy, but the vendor folder lacks it until `go mod tidy` and `go mod vendor` succeed: %w", err)
	}
	for _, folder := range folders {
		if _, err := folder.run(folder.kind(), "vendor"); err != nil {
			return fmt.Errorf("go.mod points at the copy, but the vendor folder lacks it: %w", err)
		}
	}
	return nil
}

// requireUnedited refuses a folder with changes of the user's own, since vendoring starts by deleting it.
// A file whose source has changed since looks the same, so that is refused too.
func (v vendorFolder) requireUnedited() error {
	releases, origins := v.sources()
	fetched, err := download(slices.Compact(slices.Sorted(maps.Values(releases)))...)
	if err != nil {
		return err
	}
	for path, release := range releases {
		for _, m := range fetched {
			if m.Path+"@"+m.Version == release {
				origins[path] = m.Dir
			}
		}
	}
	folder := filepath.Join(v.root, "vendor")
	edited, err := firstEdit(os.DirFS(folder), origins)
	if edited != "" {
		return fmt.Errorf("%s is not as its module has it, and vendoring again would lose that: save any change of yours, run `go %s vendor`, and run this again", filepath.Join(folder, edited), v.kind())
	}
	return err
}

// lacksSource tells whether a module was vendored from that folder, which is now gone.
func (v vendorFolder) lacksSource(folder string) bool {
	_, folders := v.sources()
	_, err := os.Stat(folder)
	return errors.Is(err, fs.ErrNotExist) && slices.Contains(slices.Collect(maps.Values(folders)), folder)
}

// sources gives the release or the folder that each module was vendored from, by its path.
func (v vendorFolder) sources() (releases, folders map[string]string) {
	releases, folders = map[string]string{}, map[string]string{}
	var heading string // Either "path version" or "path [version] => replacement [version]".
	for line := range strings.Lines(v.list) {
		if text, isHeading := strings.CutPrefix(line, "# "); isHeading {
			heading = strings.TrimSpace(text)
		} else if !strings.HasPrefix(line, "#") && heading != "" { // It names a package of that module.
			path, _, _ := strings.Cut(heading, " ")
			_, replacement, _ := strings.Cut(heading, " => ")
			switch {
			case filepath.IsAbs(replacement):
				folders[path] = replacement
			case strings.HasPrefix(replacement, "."):
				folders[path] = filepath.Join(v.root, replacement)
			default:
				releases[path] = strings.Replace(cmp.Or(replacement, heading), " ", "@", 1)
			}
			heading = ""
		}
	}
	return releases, folders
}

// firstEdit names a file that no module has as it is. Origins has each module's folder, by its path.
func firstEdit(vendor fs.FS, origins map[string]string) (edited string, err error) {
	err = fs.WalkDir(vendor, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == vendorList {
			return err
		}
		vendored, err := fs.ReadFile(vendor, name)
		if err != nil {
			return err
		}
		for path, origin := range origins { // One module's path may lie within another's.
			if !strings.HasPrefix(name, path+"/") {
				continue
			}
			if original, err := os.ReadFile(filepath.Join(origin, name[len(path):])); err == nil && isSameText(original, vendored) {
				return nil
			}
		}
		edited = name
		return fs.SkipAll
	})
	return edited, err
}

// isSameText allows for git, which may change the ends of lines in a folder that is committed.
func isSameText(a, b []byte) bool {
	plain := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	return bytes.Equal(plain(a), plain(b))
}
