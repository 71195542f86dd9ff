package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// scripts/check-provers runs the command on the real gnark-crypto.

func TestOnlyKnownReleasesAreTaken(t *testing.T) {
	for version, known := range map[string]bool{"v0.19.0": true, "v0.22.1-0.2026-abc": true, "v0.18.1": false, "v0.190.0": false, "v1.19.0": false} {
		if err := requireKnown(version); (err == nil) != known {
			t.Errorf("%s: %v", version, err)
		}
	}
}

func TestAMultiExpOfAnotherShapeIsRefused(t *testing.T) {
	source := "package p\nfunc (q *G1Jac) MultiExp(a []G1Affine, b []fr.Element, _ ecc.MultiExpConfig) (*G1Jac, error) {}\n"
	if hooked, err := withHooks(source, 1); err != nil || !strings.Contains(hooked, "warpmsmprover.MultiExp(a, b)") {
		t.Error(hooked, err)
	}
	_, err := withHooks(strings.Replace(source, "fr.Element", "big.Int", 1), 1)
	if err == nil || !strings.Contains(err.Error(), "0 MultiExp methods of the known shape") {
		t.Error(err)
	}
}

func TestTheHookComesBetweenTheStockChecksAndTheWork(t *testing.T) {
	hooked, err := withHooks(`package p
func (q *G1Jac) MultiExp(a []G1Affine, b []fr.Element, c ecc.MultiExpConfig) (*G1Jac, error) {
	if len(a) != len(b) { return nil, errors.New("first") }
	if c.NbTasks < 1 { c.NbTasks = 1 } else if c.NbTasks > 9 { return nil, errors.New("last") }
	return work(a, b), nil
}`, 1)
	places := []int{strings.Index(hooked, "last"), strings.Index(hooked, "warpmsmprover.MultiExp"), strings.Index(hooked, "work")}
	if err != nil || !slices.IsSorted(places) {
		t.Error(hooked, err)
	}
}

func TestAnFFTOfAnotherShapeIsRefused(t *testing.T) {
	source := `package p
func (d *Domain) FFT(v []fr.Element, order Decimation, o ...Option) {}
func (d *Domain) FFTInverse(v []fr.Element, order Decimation, o ...Option) {}`
	if hooked, err := withFFTHooks(source); err != nil || strings.Count(hooked, "warpmsmprover.FFT(v, d.Cardinality") != 2 {
		t.Error(hooked, err)
	}
	_, err := withFFTHooks(strings.Replace(source, "Decimation", "bool", 1))
	if err == nil || !strings.Contains(err.Error(), "1 FFT methods of the known shape") {
		t.Error(err)
	}
}

func TestAFailureLosesNothing(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"notes", markName} {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
		err := writeCopy(module{Dir: t.TempDir()}, folder)
		if err == nil || strings.Contains(err.Error(), "in the way") == (name == markName) {
			t.Error(err)
		}
		if _, err := os.Stat(filepath.Join(folder, "notes")); err != nil {
			t.Error(err)
		}
	}
}
