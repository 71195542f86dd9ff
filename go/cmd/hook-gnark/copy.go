package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

const (
	folderName = "gnark-crypto-warpmsm"
	markName   = "WARPMSM" // Only a folder with this file in it is ever replaced.
)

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
	mark := fmt.Sprintf("This is gnark-crypto %s, with calls of warpmsm added by hook-gnark.\n"+
		"The folder is generated. Each run of that command replaces it whole, so any edit here is lost.\n", stock.Version)
	if err := errors.Join(os.WriteFile(filepath.Join(draft, markName), []byte(mark), 0o666), os.Chmod(draft, 0o755)); err != nil {
		return err
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	return os.Rename(draft, folder)
}
