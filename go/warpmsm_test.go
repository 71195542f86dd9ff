package warpmsm_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/consensys/gnark-crypto/ecc"
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls12377fr "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	bls12381fr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	bw6761fr "github.com/consensys/gnark-crypto/ecc/bw6-761/fr"
	"github.com/consensys/gnark-crypto/ecc/grumpkin"
	grumpkinfr "github.com/consensys/gnark-crypto/ecc/grumpkin/fr"
	"github.com/consensys/gnark-crypto/ecc/secp256k1"
	secp256k1fr "github.com/consensys/gnark-crypto/ecc/secp256k1/fr"

	"warpmsm"
)

var options = warpmsm.Options{Device: cmp.Or(os.Getenv("WARPMSM_TEST_DEVICE"), "cpu")}

func ExampleMSM() {
	_, _, g, _ := bn254.Generators()
	scalars := []fr.Element{fr.NewElement(3), fr.NewElement(4)}
	sum, err := warpmsm.MSM(context.Background(), []bn254.G1Affine{g, g}, scalars, warpmsm.Options{})
	fmt.Println(sum.Equal(g.ScalarMultiplicationBase(big.NewInt(7))), err)
	// Output: true <nil>
}

type affine[P any] interface {
	*P
	ScalarMultiplicationBase(*big.Int) *P
}

// multiples has infinity, and equal and opposite points.
func multiples[P any, A affine[P]](count int) []P {
	points := make([]P, count)
	for i := range points {
		A(&points[i]).ScalarMultiplicationBase(big.NewInt(int64(i%7 - 3)))
	}
	return points
}

func agrees[P comparable, S any, A interface {
	affine[P]
	warpmsm.Affine[P, S]
}, F interface {
	*S
	SetBigInt(*big.Int) *S
}](t *testing.T) {
	points, scalars := multiples[P, A](40), make([]S, 40)
	for i := range scalars {
		F(&scalars[i]).SetBigInt(new(big.Int).Exp(big.NewInt(-3), big.NewInt(int64(9*i)), nil))
	}
	var expected P
	if _, err := A(&expected).MultiExp(points, scalars, ecc.MultiExpConfig{}); err != nil {
		t.Fatal(err)
	}
	if sum, err := warpmsm.MSM[P, S, A](t.Context(), points, scalars, options); sum != expected || err != nil {
		t.Errorf("%T: %v", sum, err)
	}
}

func TestEveryGroupAgreesWithGnarkCrypto(t *testing.T) {
	agrees[bls12377.G1Affine, bls12377fr.Element](t)
	agrees[bls12377.G2Affine, bls12377fr.Element](t)
	agrees[bls12381.G1Affine, bls12381fr.Element](t)
	agrees[bls12381.G2Affine, bls12381fr.Element](t)
	agrees[bn254.G1Affine, fr.Element](t)
	agrees[bn254.G2Affine, fr.Element](t)
	agrees[bw6761.G1Affine, bw6761fr.Element](t)
	agrees[bw6761.G2Affine, bw6761fr.Element](t)
	agrees[grumpkin.G1Affine, grumpkinfr.Element](t)
	agrees[secp256k1.G1Affine, secp256k1fr.Element](t)
}

func values(numbers ...uint64) (scalars []fr.Element) {
	for _, number := range numbers {
		scalars = append(scalars, fr.NewElement(number))
	}
	return scalars
}

// newBases has the logs -3 to 3.
func newBases(t *testing.T) *warpmsm.Bases[bn254.G1Affine, fr.Element] {
	bases, err := warpmsm.NewBases[fr.Element](t.Context(), multiples[bn254.G1Affine](7), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(bases.Close)
	return bases
}

func expect(t *testing.T, logs ...int64) func([]bn254.G1Affine, error) {
	expected := make([]bn254.G1Affine, len(logs))
	for i, log := range logs {
		expected[i].ScalarMultiplicationBase(big.NewInt(log))
	}
	return func(sums []bn254.G1Affine, err error) {
		t.Helper()
		if err != nil || !slices.Equal(sums, expected) {
			t.Errorf("the sums should be %v times the generator: %v", logs, err)
		}
	}
}

func TestBatchesAndIndices(t *testing.T) {
	bases, ctx := newBases(t), t.Context()
	expect(t, -23, 0)(bases.MSMBatch(ctx, [][]fr.Element{values(1, 10), nil}, nil))
	expect(t, 32)(bases.MSMBatch(ctx, [][]fr.Element{values(1, 10)}, []int{5}))
	expect(t)(bases.MSMBatch(ctx, nil, nil))
	expect(t, 5, 0)(bases.MSMIndexed(ctx, nil, [][]uint32{{6, 2, 6}, {}}))
	expect(t, -7)(bases.MSMIndexed(ctx, [][]fr.Element{values(1, 10)}, [][]uint32{{6, 2}}))
	expect(t)(bases.MSMIndexed(ctx, nil, nil))
}

// The other tests leave the method to its default, as users do. Not every card has "tensor".
func TestAMethodMayBeNamed(t *testing.T) {
	sum := func(method string) ([]bn254.G1Affine, error) {
		named := warpmsm.Options{Device: options.Device, Method: method}
		point, err := warpmsm.MSM(t.Context(), multiples[bn254.G1Affine](3), values(1, 10, 100), named)
		return []bn254.G1Affine{point}, err
	}
	for _, method := range []string{"auto", "integer", "affine"} {
		expect(t, -123)(sum(method))
	}
	if _, err := sum("fastest"); !errors.Is(err, warpmsm.ErrBadInput) || !strings.Contains(err.Error(), "unknown method") {
		t.Error(err)
	}
}

func TestASavedTableLoadsOnlyAsItsOwnGroup(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table")
	if err := newBases(t).Save(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	loaded, err := warpmsm.LoadBases[fr.Element, bn254.G1Affine](t.Context(), path, options)
	if err != nil || loaded.Len() != 7 || !strings.HasPrefix(loaded.Device(), options.Device) {
		t.Fatal(err)
	}
	defer loaded.Close()
	expect(t, -6)(loaded.MSMBatch(t.Context(), [][]fr.Element{values(2)}, nil))
	if _, err := warpmsm.LoadBases[fr.Element, bn254.G2Affine](t.Context(), path, options); !errors.Is(err, warpmsm.ErrBadInput) {
		t.Error(err)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	bases, closed, ctx := newBases(t), newBases(t), t.Context()
	closed.Close()
	only := func(_ any, err error) error { return err }
	one := multiples[bn254.G1Affine](1)
	for _, test := range []struct {
		err, kind error
		words     string
	}{
		{only(bases.MSM(ctx, values(1, 2), 6)), warpmsm.ErrBadInput, "length mismatch"},
		{only(bases.MSM(ctx, nil, -1)), warpmsm.ErrBadInput, "negative"},
		{only(closed.MSM(ctx, nil, 0)), warpmsm.ErrBadInput, "closed"},
		{only(bases.MSMBatch(ctx, nil, []int{0})), warpmsm.ErrBadInput, "0 rows but 1 offsets"},
		{only(bases.MSMIndexed(ctx, nil, [][]uint32{{0, 7}})), warpmsm.ErrBadInput, "position 1"},
		{only(warpmsm.NewBases[fr.Element](ctx, []bn254.G1Affine{{Y: one[0].Y}}, options)), warpmsm.ErrBadInput, "not on the curve"},
		{only(warpmsm.NewBases[fr.Element](ctx, []bn254.G1Affine{}, warpmsm.Options{Device: "cpu\x00"})), warpmsm.ErrBadInput, "NUL"},
		{only(warpmsm.NewBases[fr.Element](ctx, one, warpmsm.Options{Device: "cuda:99"})), warpmsm.ErrDevice, ""},
		{bases.Save(ctx, "/absent/table"), warpmsm.ErrFile, "absent"},
	} {
		if !errors.Is(test.err, test.kind) || !strings.Contains(test.err.Error(), test.words) {
			t.Errorf("expected %q, got %v", test.words, test.err)
		}
	}
}

func TestAContextCancelsACallThatIsUnderWay(t *testing.T) {
	points := slices.Repeat(multiples[bw6761.G2Affine](7), 100_000) // Seconds of work.
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := warpmsm.NewBases[bw6761fr.Element](ctx, points, warpmsm.Options{Device: "cpu", Threads: 2})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

// heldContext holds a call just before it enters the library, where it asks for Done.
type heldContext struct {
	context.Context
	hold func()
}

func (c heldContext) Done() <-chan struct{} {
	c.hold()
	return nil
}

// closeIsBlocked says whether some goroutine is parked inside Close.
func closeIsBlocked() bool {
	stacks := make([]byte, 1<<20)
	stacks = stacks[:runtime.Stack(stacks, true)]
	return slices.ContainsFunc(strings.Split(string(stacks), "\n\n"), func(stack string) bool {
		return strings.Contains(stack, " [sync.") && strings.Contains(stack, ").Close(")
	})
}

func TestCloseWaitsForConcurrentCalls(t *testing.T) {
	bases, arrived, release := newBases(t), make(chan struct{}), make(chan struct{})
	var calls sync.WaitGroup
	for k := range 4 {
		held := heldContext{context.Background(), sync.OnceFunc(func() {
			arrived <- struct{}{}
			<-release
		})}
		calls.Add(1)
		go func() {
			defer calls.Done()
			expect(t, int64(-3*k))(bases.MSMBatch(held, [][]fr.Element{values(uint64(k))}, nil))
		}()
		<-arrived
	}

	closed := make(chan struct{}, 1)
	go func() {
		bases.Close()
		closed <- struct{}{}
	}()
	for len(closed) == 0 && !closeIsBlocked() {
		runtime.Gosched()
	}
	if len(closed) != 0 {
		t.Error("Close returned while calls were under way")
	}
	close(release)
	calls.Wait()
	<-closed
}
