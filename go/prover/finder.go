package prover

import (
	"fmt"
	"reflect"
	"unsafe"

	"warpmsm/internal/curves"
	"warpmsm/internal/native"
)

// A finder collects the slices of points in a key, whatever its type.
type finder struct {
	lists     []*residentList // Those that are long enough to be worth keeping.
	hasPoints bool
	seen      map[visit]bool
}

type visit struct {
	address unsafe.Pointer
	length  int
	kind    reflect.Type
}

func (f *finder) search(value reflect.Value, name string) {
	switch value.Kind() {
	case reflect.Interface:
		f.search(value.Elem(), name)
	case reflect.Pointer:
		if f.isNew(visit{value.UnsafePointer(), 0, value.Type()}) {
			f.search(value.Elem(), name)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Type().Field(i); field.IsExported() {
				f.search(value.Field(i), name+"."+field.Name)
			}
		}
	case reflect.Slice:
		if f.isNew(visit{value.UnsafePointer(), value.Len(), value.Type()}) {
			f.searchSlice(value, name)
		}
	}
}

func (f *finder) searchSlice(value reflect.Value, name string) {
	element := value.Type().Elem()
	if group, known := curves.GroupOf(element); known {
		f.hasPoints = true
		if value.Len() >= minTerms {
			points := native.Slice{Data: value.UnsafePointer(), Count: value.Len(), Stride: element.Size(), Format: native.InMemory}
			f.lists = append(f.lists, &residentList{name: name, group: group, points: points})
		}
		return
	}
	switch element.Kind() {
	case reflect.Interface, reflect.Pointer, reflect.Struct, reflect.Slice:
		for i := range value.Len() {
			f.search(value.Index(i), fmt.Sprintf("%s[%d]", name, i))
		}
	}
}

func (f *finder) isNew(place visit) bool {
	wasSeen := f.seen[place]
	f.seen[place] = true
	return !wasSeen
}
