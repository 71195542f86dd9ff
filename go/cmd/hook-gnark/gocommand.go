package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A module is as the go command describes it.
type module struct {
	Path    string
	Version string
	Dir     string
	Replace *module
}

// A scope is where the go command runs. Its workspace is the path of a go.work, or empty for none.
type scope struct {
	root, workspace string
}

func (s scope) run(arguments ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.Command("go", arguments...)
	command.Dir, command.Stderr = s.root, &complaint
	if s.root != "" {
		command.Env = append(command.Environ(), "GOWORK="+cmp.Or(s.workspace, "off"))
	}
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s%s", strings.Join(arguments, " "), err, output, &complaint)
	}
	return output, nil
}

// ask decodes the JSON that the go command prints.
func (s scope) ask(answer any, arguments ...string) error {
	text, err := s.run(arguments...)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, answer)
}

// kind is the go command's word for the scope's file, as in `go mod edit` and `go work vendor`.
func (s scope) kind() string {
	if s.workspace != "" {
		return "work"
	}
	return "mod"
}

// download fetches each path@version as it was released.
func download(releases ...string) (modules []module, err error) {
	if len(releases) == 0 {
		return nil, nil
	}
	// In a module of its own, no replacement and no vendor folder applies.
	folder, err := os.MkdirTemp("", "hook-gnark")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := os.WriteFile(filepath.Join(folder, "go.mod"), []byte("module download\n"), 0o666); err != nil {
		return nil, err
	}
	text, err := scope{root: folder}.run(append([]string{"mod", "download", "-json"}, releases...)...)
	if err != nil {
		return nil, err
	}
	modules = make([]module, len(releases))
	descriptions := json.NewDecoder(bytes.NewReader(text))
	for i := range modules {
		if err := descriptions.Decode(&modules[i]); err != nil {
			return nil, err
		}
	}
	return modules, nil
}
