package prover

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"warpmsm"
	"warpmsm/internal/native"
)

// ErrNotHooked says that the program has the stock gnark-crypto, so that no MSM would reach warpmsm.
var ErrNotHooked = errors.New("warpmsm: gnark-crypto is not hooked: run `go run -mod=readonly warpmsm/cmd/hook-gnark`")

// Go has no slices that cannot change, so a resident list keeps a hash of each block of this many
// points. Checking those takes about a thousandth of the time of an MSM on the CPU.
const blockPoints = 4096

var (
	seed     = maphash.MakeSeed()
	lock     sync.RWMutex
	resident []*residentList
)

// A Resident is a key whose points also stay on a device.
type Resident struct {
	lists []*residentList
}

// MakeResident copies a key's points to the device that the options choose, and keeps the key's
// slices alive until Release. From then on MultiExp recognises any part of them.
//
// The key is a proving key of Groth16, PLONK or KZG, or any other value that has slices of affine
// points among its exported fields. Points that change afterwards are noticed, and are then sent to
// the device for each call.
//
// The points are tested here, once, and a bad one is an ErrBadInput. After an error nothing of the key
// is resident, and it still serves for proofs. Keys may share points: each Resident has its own copy.
func MakeResident(ctx context.Context, key any, options warpmsm.Options) (*Resident, error) {
	if !isHooked.Load() {
		return nil, ErrNotHooked
	}
	found := finder{seen: map[visit]bool{}}
	found.search(reflect.ValueOf(key), "key")
	if !found.hasPoints {
		return nil, native.Refuse("%T has no exported slice of points of any of its groups", key)
	}
	made := new(Resident)
	if !native.IsLinked {
		return made, nil
	}
	for _, list := range found.lists {
		var err error
		if list.bases, err = native.NewBases(ctx, list.group, list.points, native.Options(options)); err != nil {
			made.Release()
			return nil, fmt.Errorf("%s: %w", list.name, err)
		}
		for block := range (list.points.Count-1)/blockPoints + 1 {
			list.hashes = append(list.hashes, list.hash(block))
		}
		made.lists = append(made.lists, list)
	}
	lock.Lock()
	defer lock.Unlock()
	resident = append(resident, made.lists...)
	return made, nil
}

// Release frees the device's copy. Proofs that are under way still end well.
func (r *Resident) Release() {
	lock.Lock()
	lists := r.lists
	r.lists = nil
	resident = slices.DeleteFunc(resident, func(list *residentList) bool { return slices.Contains(lists, list) })
	lock.Unlock()
	for _, list := range lists {
		list.users.Wait()
		list.bases.Close()
	}
}

type residentList struct {
	name   string // Where in the key it is, such as key.G2.B.
	group  string
	points native.Slice // Its pointer keeps them alive.
	hashes []uint64
	bases  *native.Bases
	users  sync.WaitGroup
}

// find gives the newest list that holds those points, and where in it they start. The caller must then
// call its sum.
func find(group string, points native.Slice) (*residentList, int) {
	lock.RLock()
	defer lock.RUnlock()
	for _, list := range slices.Backward(resident) {
		skipped := uintptr(points.Data) - uintptr(list.points.Data)
		offset := int(skipped / points.Stride)
		if list.group == group && skipped%points.Stride == 0 && offset+points.Count <= list.points.Count {
			list.users.Add(1)
			return list, offset
		}
	}
	return nil, 0
}

// sum checks the points while the device works. If they have changed, its result is of no use.
func (l *residentList) sum(offset int, scalars, out native.Slice) (isCurrent bool, err error) {
	defer l.users.Done()
	var checks sync.WaitGroup
	var hasChanged atomic.Bool
	first, last := offset/blockPoints, (offset+scalars.Count-1)/blockPoints
	workers := min(runtime.GOMAXPROCS(0), last-first+1)
	for worker := range workers {
		checks.Add(1)
		go func() {
			defer checks.Done()
			for block := first + worker; block <= last; block += workers {
				if l.hash(block) != l.hashes[block] {
					hasChanged.Store(true)
				}
			}
		}()
	}
	row := native.Batch{Scalars: []native.Slice{scalars}, Offsets: []int{offset}}
	err = l.bases.MSM(context.Background(), row, out)
	checks.Wait()
	return !hasChanged.Load(), err
}

func (l *residentList) hash(block int) uint64 {
	return maphash.Bytes(seed, l.points.Bytes(block*blockPoints, min((block+1)*blockPoints, l.points.Count)))
}
