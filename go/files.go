package warpmsm

import (
	"context"
	"reflect"

	"warpmsm/internal/native"
)

// A File is a path, or the contents of a file. A path may name a pipe.
type File interface{ string | []byte }

// A Section says which of a file's points to read. The zero value is all of its reader's first list.
type Section struct {
	// Name is one of those that the reader lists.
	Name string
	// Offset points are skipped, and Count are read, or all the rest if that is zero. Only those are
	// decoded and tested, so the start of a large file costs little. An error's index counts from Offset.
	Offset, Count int
}

// ReadZkey returns points of a proving key of snarkjs. Name their type, as in
// ReadZkey[bn254.G2Affine](ctx, path, Section{Name: "b2"}, options). One of another group than the
// section's is refused. The options are those of [Decode], and the file is not needed afterwards.
//
// A Groth16 key has "a", "b1", "b2", "c", "h" and "ic", and one point each in "alpha_g1", "beta_g1",
// "beta_g2", "gamma_g2", "delta_g1" and "delta_g2". A PLONK or fflonk key has "tau_g1".
func ReadZkey[P any, F File](ctx context.Context, file F, section Section, options Options) ([]P, error) {
	return readPoints[P](ctx, native.Zkey, file, section, options)
}

// ReadPtau is [ReadZkey] for snarkjs's powers of tau, which have "tau_g1", "tau_g2", "alpha_tau_g1",
// "beta_tau_g1" and "beta_g2". A file that is prepared for phase 2 also has "lagrange_g1", "lagrange_g2",
// "alpha_lagrange_g1" and "beta_lagrange_g1", where the basis of m points is at the offset m - 1.
func ReadPtau[P any, F File](ctx context.Context, file F, section Section, options Options) ([]P, error) {
	return readPoints[P](ctx, native.Ptau, file, section, options)
}

// ReadKZGSetup is [ReadZkey] for an EIP-4844 trusted setup in text or JSON, which has "g1_lagrange",
// "g1_monomial" and "g2_monomial" on BLS12-381.
func ReadKZGSetup[P any, F File](ctx context.Context, file F, section Section, options Options) ([]P, error) {
	return readPoints[P](ctx, native.KZGSetup, file, section, options)
}

// ReadHalo2Params is [ReadZkey] for halo2's KZG parameters on BN254, which have "g" and "g_lagrange", and
// one point each in "g2" and "s_g2".
func ReadHalo2Params[P any, F File](ctx context.Context, file F, section Section, options Options) ([]P, error) {
	return readPoints[P](ctx, native.Halo2Params, file, section, options)
}

// ReadWtns returns a witness of circom or snarkjs. Name its type, as in ReadWtns[fr.Element](ctx, path).
// One of another field than the file's is refused, and so is a value that is not below the field's order.
func ReadWtns[S any, F File](ctx context.Context, file F) (values []S, err error) {
	group, err := groupOver[S]()
	if err != nil {
		return nil, err
	}
	err = withSet(ctx, native.Wtns, file, "", func(_ string, scalars native.Slice) error {
		values = make([]S, scalars.Count)
		return native.DecodeScalars(ctx, group, scalars, native.Elements(values))
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

func readPoints[P any](ctx context.Context, kind native.FileKind, file any, section Section, options Options) (points []P, err error) {
	wanted, err := groupOf[P]()
	if err != nil {
		return nil, err
	}
	err = withSet(ctx, kind, file, section.Name, func(group string, all native.Slice) error {
		if group != wanted {
			return native.Refuse("the section's points are of %s, but %v is of %s", group, reflect.TypeFor[P](), wanted)
		}
		part, err := section.within(all)
		if err == nil {
			points, err = decode[P](ctx, part, options)
		}
		return err
	})
	return points, err
}

func (s Section) within(all native.Slice) (native.Slice, error) {
	rest := all.Count - s.Offset
	if s.Offset < 0 || s.Count < 0 || s.Count > rest {
		return native.Slice{}, native.Refuse("the offset %d and the count %d do not fit the section's %d points", s.Offset, s.Count, all.Count)
	}
	if s.Count == 0 {
		return all.Part(s.Offset, rest), nil
	}
	return all.Part(s.Offset, s.Count), nil
}

// withSet takes either type of [File].
func withSet(ctx context.Context, kind native.FileKind, file any, section string, use func(group string, elements native.Slice) error) error {
	path, isPath := file.(string)
	if isPath && path == "" {
		return native.Refuse("the path is empty")
	}
	contents, _ := file.([]byte)
	return native.WithSet(ctx, native.File{Kind: kind, Path: path, Contents: contents}, section, use)
}
