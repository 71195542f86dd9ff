// Hook-gnark makes gnark-crypto's MultiExp and FFT call warpmsm, in the module that it is run in:
//
//	go run -mod=readonly warpmsm/cmd/hook-gnark
//
// The flag lets Go find the command while a vendor folder does not have it yet.
//
// It copies the module's own version of gnark-crypto to ./gnark-crypto-warpmsm, adds a few lines to each
// of those, and points go.mod at the copy, and also go.work if there is one. It then brings any vendor
// folder up to date. Run it again after upgrading gnark-crypto. To undo it, delete that folder and its
// lines in those files, and vendor again.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"warpmsm/internal/curves"
)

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
	project, err := findProject()
	if err != nil {
		return err
	}
	version, err := project.usedVersion()
	if err != nil {
		return err
	}
	if err := requireKnown(version); err != nil {
		return err
	}
	stock, err := download(curves.Module + "@" + version)
	if err != nil {
		return err
	}
	folder, vendors := filepath.Join(project.root, folderName), project.vendorFolders()
	for _, vendor := range vendors {
		// A checkout may lack the copy. Until it is back, nothing can be compared with it or vendored from it.
		if vendor.lacksSource(folder) {
			if err := writeCopy(stock[0], folder); err != nil {
				return err
			}
		}
		if err := vendor.requireUnedited(); err != nil {
			return err
		}
	}
	if err := writeCopy(stock[0], folder); err != nil {
		return err
	}
	if err := project.pointAtCopy(version); err != nil {
		return err
	}
	if err := project.revendor(vendors); err != nil {
		return err
	}
	fmt.Printf("gnark-crypto %s now calls warpmsm, from ./%s\n", version, folderName)
	return nil
}
