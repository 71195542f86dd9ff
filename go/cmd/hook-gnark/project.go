package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"warpmsm/internal/curves"
)

// A project is the module that the command is run in, with its workspace if it has one.
type project struct{ scope }

// directives are the lines of a go.mod or a go.work.
type directives struct {
	Require []module
	Replace []struct{ Old, New module }
}

func findProject() (project, error) {
	var found struct{ GOMOD, GOWORK string }
	if err := (scope{}).ask(&found, "env", "-json", "GOMOD", "GOWORK"); err != nil {
		return project{}, err
	}
	if found.GOMOD == "" || found.GOMOD == os.DevNull {
		return project{}, errors.New("there is no go.mod here: run this in the module of your program")
	}
	if found.GOWORK == "off" {
		found.GOWORK = ""
	}
	return project{scope{filepath.Dir(found.GOMOD), found.GOWORK}}, nil
}

// alone is the module without its workspace.
func (p project) alone() scope { return scope{root: p.root} }

// scopes has the module alone, and then any workspace.
func (p project) scopes() []scope {
	if p.workspace == "" {
		return []scope{p.alone()}
	}
	return []scope{p.alone(), {filepath.Dir(p.workspace), p.workspace}}
}

// usedVersion gives the version of gnark-crypto that the project is built with.
func (p project) usedVersion() (string, error) {
	var used module
	if err := p.ask(&used, "list", "-mod=readonly", "-m", "-json", curves.Module); err != nil {
		return "", err
	}
	if used.Replace != nil && !isCopy(*used.Replace) {
		return "", fmt.Errorf("gnark-crypto is already replaced with %s", used.Replace.Path)
	}
	var own directives
	if err := p.ask(&own, "mod", "edit", "-json"); err != nil {
		return "", err
	}
	for _, required := range own.Require {
		// The module alone would not use the copy, so `go mod tidy` would drop warpmsm.
		if p.workspace != "" && required.Path == curves.Module && required.Version != used.Version {
			return "", fmt.Errorf("the workspace uses gnark-crypto %s, but this module requires %s: run `go work sync` first", used.Version, required.Version)
		}
	}
	return used.Version, nil
}

// pointAtCopy replaces that version alone, so that an upgrade never runs the old copy. A workspace gets
// its own line, since Go refuses one whose modules replace a version with different copies.
func (p project) pointAtCopy(version string) error {
	for _, s := range p.scopes() {
		var present directives
		if err := s.ask(&present, s.kind(), "edit", "-json"); err != nil {
			return err
		}
		edit := []string{s.kind(), "edit"}
		for _, entry := range present.Replace {
			if isCopy(entry.New) {
				edit = append(edit, "-dropreplace="+strings.TrimSuffix(entry.Old.Path+"@"+entry.Old.Version, "@"))
			}
		}
		folder, err := filepath.Rel(s.root, filepath.Join(p.root, folderName))
		if err != nil {
			return err
		}
		if filepath.IsLocal(folder) {
			folder = "./" + folder
		}
		if _, err := s.run(append(edit, fmt.Sprintf("-replace=%s@%s=%s", curves.Module, version, filepath.ToSlash(folder)))...); err != nil {
			return err
		}
	}
	return nil
}

func isCopy(replacement module) bool {
	return replacement.Version == "" && filepath.Base(replacement.Path) == folderName
}
