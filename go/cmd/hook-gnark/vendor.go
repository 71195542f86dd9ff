package main

import (
	"bytes"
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
func (v vendorFolder) requireUnedited() error {
	releases, fromFolders := v.sources()
	fetched, err := download(slices.Compact(slices.Sorted(maps.Values(releases)))...)
	if err != nil {
		return err
	}
	origins := map[string]string{}
	for path, release := range releases {
		for _, m := range fetched {
			if m.Path+"@"+m.Version == release {
				origins[path] = m.Dir
			}
		}
	}
	folder := filepath.Join(v.root, "vendor")
	edited, err := firstEdit(os.DirFS(folder), origins, fromFolders)
	if edited != "" {
		return fmt.Errorf("%s is not as its module released it, and vendoring again would lose that: save your change, run `go %s vendor`, and run this again", filepath.Join(folder, edited), v.kind())
	}
	return err
}

// sources gives the release that each module was vendored from, and lists those that came from a folder.
// Such a folder may have changed since, so their files cannot be compared.
func (v vendorFolder) sources() (releases map[string]string, fromFolders []string) {
	releases = map[string]string{}
	var heading []string // Either "# path version" or "# path [version] => replacement [version]".
	for line := range strings.Lines(v.list) {
		if strings.HasPrefix(line, "# ") {
			heading = strings.Fields(line)
		} else if !strings.HasPrefix(line, "#") && len(heading) >= 3 { // It names a package of that module.
			source := heading[max(1, slices.Index(heading, "=>")+1):]
			if len(source) == 2 && !filepath.IsAbs(source[0]) && !strings.HasPrefix(source[0], ".") {
				releases[heading[1]] = source[0] + "@" + source[1]
			} else {
				fromFolders = append(fromFolders, heading[1])
			}
			heading = nil
		}
	}
	return releases, fromFolders
}

// firstEdit names a file that no module has as it is. Origins has each module's folder, by its path.
func firstEdit(vendor fs.FS, origins map[string]string, exempt []string) (edited string, err error) {
	err = fs.WalkDir(vendor, ".", func(name string, entry fs.DirEntry, err error) error {
		isWithin := func(path string) bool { return strings.HasPrefix(name, path+"/") }
		if err != nil || entry.IsDir() || name == vendorList || slices.ContainsFunc(exempt, isWithin) {
			return err
		}
		vendored, err := fs.ReadFile(vendor, name)
		if err != nil {
			return err
		}
		for path, origin := range origins { // One module's path may lie within another's.
			if !isWithin(path) {
				continue
			}
			if released, err := os.ReadFile(filepath.Join(origin, name[len(path):])); err == nil && isSameText(released, vendored) {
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
