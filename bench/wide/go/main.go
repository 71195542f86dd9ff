// The Go runner, with gnark-crypto as its peer. runners.py describes what it reads and answers.
package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"warpmsm"
)

type request = map[string]string

var (
	ctx   = context.Background()
	lines = bufio.NewScanner(os.Stdin)
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// cast views the same memory. The files hold Montgomery forms, as gnark-crypto's slices do.
func cast[To, From any](items []From) []To {
	count := uintptr(len(items)) * unsafe.Sizeof(*new(From)) / unsafe.Sizeof(*new(To))
	if count == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(&items[0])), count)
}

func read[T any](name string) []T { return cast[T](must(os.ReadFile(name))) }

// rows gives each row's share of the items, and its offset.
func rows[T any](items []T) (parts [][]T, offsets []int) {
	for _, row := range read[struct{ offset, length uint32 }]("rows") {
		parts, items = append(parts, items[:row.length]), items[row.length:]
		offsets = append(offsets, int(row.offset))
	}
	return parts, offsets
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

// serveWith times work, and then saves what finish makes of its result.
func serveWith[R, T any](work func() R, finish func(R) []T) {
	fmt.Println("ready")
	var result R
	release := func() {}
	for lines.Scan() && lines.Text() != "0" {
		start := cpuSeconds()
		for range must(strconv.Atoi(lines.Text())) {
			result = work()
			release() // The collector does not see the library's memory, so it would free that late.
			if owner, ok := any(result).(interface{ Close() }); ok {
				release = owner.Close
			}
		}
		fmt.Println(cpuSeconds() - start)
	}
	check(os.WriteFile("result", cast[byte](finish(result)), 0o600))
	release()
	runtime.GC() // The next cell must not pay for this one.
	fmt.Println("done")
}

func serve[T any](work func() []T) { serveWith(work, func(items []T) []T { return items }) }

func decline() { fmt.Println("absent") }

func runWarpmsm[P, S any, A warpmsm.Affine[P, S], F scalar[S]](r request) {
	points, others, scalars := read[P]("points"), read[P]("others"), read[S]("scalars")
	indices, compressed, wtns := read[uint32]("indices"), read[byte]("compressed"), read[byte]("wtns")
	options := warpmsm.Options{Device: "cpu", Threads: 1, Validate: r["validate"]}
	if r["precompute"] != "1" {
		options.Precompute = r["precompute"]
	}

	newBases := func() *warpmsm.Bases[P, S] { return must(warpmsm.NewBases[S, P, A](ctx, points, options)) }
	load := func() *warpmsm.Bases[P, S] { return must(warpmsm.LoadBases[S, P, A](ctx, "table", options)) }
	sum := func(bases *warpmsm.Bases[P, S]) []P { return []P{must(bases.MSM(ctx, scalars, 0))} }
	newDomain := func() *warpmsm.Domain[S] {
		return must(warpmsm.NewDomain[S](must(strconv.Atoi(r["size"])), nil, options))
	}
	ntt := warpmsm.NTTOptions[S]{BitReversedOutput: r["order"] == "bit_reversed"}
	ntt.Coset = must(F(new(S)).SetString(r["coset"]))
	transform := func(domain *warpmsm.Domain[S]) []S {
		values := slices.Clone(scalars)
		check(domain.NTT(values, ntt))
		return values
	}
	newProver := func() *warpmsm.Groth16Prover { return must(warpmsm.NewGroth16Prover(ctx, "zkey", options)) }
	prove := func(prover *warpmsm.Groth16Prover) (public []byte) {
		for _, value := range must(prover.Prove(ctx, wtns)).Public {
			public = append(public, value.FillBytes(make([]byte, 32))...)
			slices.Reverse(public[len(public)-32:])
		}
		return public
	}

	switch bases := newBases(); r["call"] {
	case "msm":
		serve(func() []P { return []P{must(warpmsm.MSM[P, S, A](ctx, points, scalars, options))} })
	case "mul":
		serve(func() []P {
			if others == nil {
				return must(warpmsm.Mul[P, S, A](ctx, points, scalars, options))
			}
			return must(warpmsm.MulPlus[P, S, A](ctx, points, scalars, others, options))
		})
	case "decode":
		serve(func() []P { return must(warpmsm.Decode[P](ctx, compressed, "gnark_compressed", options)) })
	case "bases":
		serveWith(newBases, sum)
	case "resident":
		serve(func() []P { return sum(bases) })
	case "indexed":
		serve(func() []P { return must(bases.MSMIndexed(ctx, [][]S{scalars}, [][]uint32{indices})) })
	case "batch":
		parts, offsets := rows(scalars)
		serve(func() []P { return must(bases.MSMBatch(ctx, parts, offsets)) })
	case "index_rows":
		lists, _ := rows(indices)
		serve(func() []P { return must(bases.MSMIndexed(ctx, nil, lists)) })
	case "save":
		serveWith(func() error { return bases.Save(ctx, "table") }, func(err error) []P {
			check(err)
			return sum(load())
		})
	case "load":
		check(bases.Save(ctx, "table"))
		serveWith(load, sum)
	case "domain":
		serveWith(newDomain, transform)
	case "ntt_in_place":
		domain := newDomain()
		serve(func() []S { return transform(domain) })
	case "prover":
		serveWith(newProver, prove)
	case "prove":
		prover := newProver()
		serve(func() []byte { return prove(prover) })
	default:
		decline()
	}
}

func main() {
	runtime.GOMAXPROCS(1)
	for lines.Scan() {
		r := request{}
		for _, word := range strings.Fields(lines.Text()) {
			key, value, _ := strings.Cut(word, "=")
			r[key] = value
		}
		if run, known := groups[r["group"]]; known {
			run(r)
		} else {
			decline()
		}
	}
}
