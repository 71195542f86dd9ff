package warpmsm

import (
	"context"

	"warpmsm/internal/native"
)

// Bases are points that are copied and checked once, and stay on their device for many MSMs.
type Bases[P, S any] struct {
	kept *native.Bases
}

// NewBases copies the points. Name the type of their scalars, as in NewBases[fr.Element]. The options
// hold for later calls too.
func NewBases[S, P any, _ Affine[P, S]](ctx context.Context, points []P, options Options) (*Bases[P, S], error) {
	group, err := groupOf[P]()
	if err != nil {
		return nil, err
	}
	kept, err := native.NewBases(ctx, group, native.Elements(points), native.Options(options))
	if err != nil {
		return nil, err
	}
	return &Bases[P, S]{kept}, nil
}

// LoadBases reads what Save wrote, onto any device. Name both types, as in
// LoadBases[fr.Element, bn254.G1Affine].
func LoadBases[S, P any, _ Affine[P, S]](ctx context.Context, path string, options Options) (*Bases[P, S], error) {
	group, err := groupOf[P]()
	if err != nil {
		return nil, err
	}
	kept, err := native.LoadBases(ctx, path, native.Options(options))
	if err != nil {
		return nil, err
	}
	if kept.Group != group {
		kept.Close()
		return nil, native.Refuse("the bases are of %s, not of %s", kept.Group, group)
	}
	return &Bases[P, S]{kept}, nil
}

// MSM returns the sum of scalars[i] * bases[offset+i].
func (b *Bases[P, S]) MSM(ctx context.Context, scalars []S, offset int) (P, error) {
	sum := make([]P, 1)
	row := native.Batch{Scalars: []native.Slice{native.Elements(scalars)}, Offsets: []int{offset}}
	err := b.kept.MSM(ctx, row, native.Elements(sum))
	return sum[0], err
}

// MSMBatch returns one MSM for each row, computed together. Rows may differ in length. Each starts
// at its offset, or at the first base if offsets is nil.
func (b *Bases[P, S]) MSMBatch(ctx context.Context, rows [][]S, offsets []int) ([]P, error) {
	if offsets == nil {
		offsets = make([]int, len(rows))
	}
	if len(offsets) != len(rows) {
		return nil, native.Refuse("length mismatch: %d rows but %d offsets", len(rows), len(offsets))
	}
	return b.sums(ctx, native.Batch{Scalars: eachOf(rows), Offsets: offsets}, len(rows))
}

// MSMIndexed returns, for each row r, the sum of rows[r][i] * bases[indices[r][i]]. If rows is nil
// it returns the plain sums of those bases. Indices may come in any order, and may repeat.
func (b *Bases[P, S]) MSMIndexed(ctx context.Context, rows [][]S, indices [][]uint32) ([]P, error) {
	if rows != nil && len(rows) != len(indices) {
		return nil, native.Refuse("length mismatch: %d rows but %d lists of indices", len(rows), len(indices))
	}
	batch := native.Batch{Scalars: eachOf(rows), Indices: eachOf(indices)}
	for i := range batch.Indices {
		batch.Indices[i].Format = "uint32"
	}
	return b.sums(ctx, batch, len(indices))
}

// Save writes the bases and their table. If that fails, a file that was there is left whole.
func (b *Bases[P, S]) Save(ctx context.Context, path string) error { return b.kept.Save(ctx, path) }

// Len is the number of points.
func (b *Bases[P, S]) Len() int { return b.kept.Count }

// Device says where they are: "cuda:N", several of those with commas, or "cpu".
func (b *Bases[P, S]) Device() string { return b.kept.Device }

// Close frees the points once the calls under way have ended. Otherwise the collector frees them.
func (b *Bases[P, S]) Close() { b.kept.Close() }

func (b *Bases[P, S]) sums(ctx context.Context, batch native.Batch, count int) ([]P, error) {
	sums := make([]P, count)
	if err := b.kept.MSM(ctx, batch, native.Elements(sums)); err != nil {
		return nil, err
	}
	return sums, nil
}

func eachOf[T any](rows [][]T) (slices []native.Slice) {
	for _, row := range rows {
		slices = append(slices, native.Elements(row))
	}
	return slices
}
