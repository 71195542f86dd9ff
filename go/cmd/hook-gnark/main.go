// Hook-gnark makes gnark-crypto's MultiExp and FFT call warpmsm, in the module that it is run in.
//
// It copies the module's own version of gnark-crypto to ./gnark-crypto-warpmsm, adds a few lines to each
// of those, and points go.mod at the copy. Run it again after upgrading gnark-crypto. To undo it,
// delete that folder and its line in go.mod.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"warpmsm/internal/curves"
)

const (
	folderName = "gnark-crypto-warpmsm"
	markName   = "WARPMSM" // Only a folder with this file in it is ever replaced.
)

type module struct {
	Path    string
	Version string
	Dir     string
	Replace *module
}

func main() {
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Run this with no arguments, in a module that uses gnark, to put its MSMs and FFTs on warpmsm.")
	}
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "hook-gnark:", err)
		os.Exit(1)
	}
}

func run() error {
	goMod, err := goCommand("", "env", "GOMOD")
	if err != nil {
		return err
	}
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	used, err := describe(root, "list", "-m", "-json", curves.Module)
	if err != nil {
		return err
	}
	if used.Replace != nil && used.Replace.Path != "./"+folderName {
		return fmt.Errorf("go.mod already replaces gnark-crypto with %s", used.Replace.Path)
	}
	if err := requireKnown(used.Version); err != nil {
		return err
	}
	// Outside the module, no replacement applies.
	stock, err := describe(os.TempDir(), "mod", "download", "-json", curves.Module+"@"+used.Version)
	if err != nil {
		return err
	}
	if err := writeCopy(stock, filepath.Join(root, folderName)); err != nil {
		return err
	}
	if err := dropOwnReplacements(root); err != nil {
		return err
	}
	// The replacement is for this version alone, so that an upgrade never runs the old copy.
	replacement := fmt.Sprintf("-replace=%s@%s=./%s", curves.Module, used.Version, folderName)
	if _, err := goCommand(root, "mod", "edit", replacement); err != nil {
		return err
	}
	fmt.Printf("gnark-crypto %s now calls warpmsm, from ./%s\n", used.Version, folderName)
	return nil
}

func dropOwnReplacements(root string) error {
	text, err := goCommand(root, "mod", "edit", "-json")
	if err != nil {
		return err
	}
	var goMod struct{ Replace []struct{ Old, New module } }
	if err := json.Unmarshal(text, &goMod); err != nil {
		return err
	}
	for _, entry := range goMod.Replace {
		if entry.New.Path != "./"+folderName {
			continue
		}
		if _, err := goCommand(root, "mod", "edit", "-dropreplace="+entry.Old.Path+"@"+entry.Old.Version); err != nil {
			return err
		}
	}
	return nil
}

// writeCopy leaves an earlier copy as it is, unless the new one is whole.
func writeCopy(stock module, folder string) error {
	if _, err := os.Stat(folder); err == nil {
		if _, err := os.Stat(filepath.Join(folder, markName)); err != nil {
			return fmt.Errorf("%s is in the way, and this command did not make it", folder)
		}
	}
	draft, err := os.MkdirTemp(filepath.Dir(folder), "."+folderName)
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := os.CopyFS(draft, os.DirFS(stock.Dir)); err != nil {
		return err
	}
	if err := addHooks(draft); err != nil {
		return fmt.Errorf("gnark-crypto %s: %w", stock.Version, err)
	}
	mark := fmt.Sprintf("This is gnark-crypto %s, with calls of warpmsm added by hook-gnark.\n", stock.Version)
	if err := errors.Join(os.WriteFile(filepath.Join(draft, markName), []byte(mark), 0o666), os.Chmod(draft, 0o755)); err != nil {
		return err
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	return os.Rename(draft, folder)
}

func describe(root string, arguments ...string) (described module, err error) {
	text, err := goCommand(root, arguments...)
	if err == nil {
		err = json.Unmarshal(text, &described)
	}
	return described, err
}

func goCommand(folder string, arguments ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.Command("go", arguments...)
	command.Dir, command.Stderr = folder, &complaint
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s%s", strings.Join(arguments, " "), err, output, &complaint)
	}
	return output, nil
}
