package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpmsm/internal/curves"
)

// The releases whose MultiExp, FFT and layout of points have been checked.
var knownReleases = []string{"v0.19", "v0.20", "v0.21", "v0.22"}

// The blanks are the names of the receiver, the points and the scalars.
const hook = `
	if sum, accepted, err := warpmsmprover.MultiExp(%[2]s, %[3]s); err != nil {
		return nil, err
	} else if accepted {
		return %[1]s.FromAffine(sum), nil
	}`

// The blanks are the names of the domain, the values, the decimation and the options, and whether it
// is the inverse.
const fftHook = `
	if (%[3]s == DIT || %[3]s == DIF) && warpmsmprover.FFT(%[2]s, %[1]s.Cardinality, &%[1]s.Generator,
		&%[1]s.FrMultiplicativeGen, fftOptions(%[4]s).coset, %[5]t, %[3]s == DIT) {
		return
	}`

func requireKnown(version string) error {
	if slices.ContainsFunc(knownReleases, func(release string) bool { return strings.HasPrefix(version, release+".") }) {
		return nil
	}
	return fmt.Errorf("gnark-crypto %s is not known: this command knows %s", version, strings.Join(knownReleases, ", "))
}

func addHooks(root string) error {
	for name, curve := range curves.ByPackage {
		err := rewrite(root, "ecc/"+name+"/multiexp.go", func(source string) (string, error) {
			return withHooks(source, len(curve.Groups))
		})
		if isPairing := len(curve.Groups) == 2; err == nil && isPairing { // Only those have an FFT.
			err = rewrite(root, "ecc/"+name+"/fr/fft/fft.go", withFFTHooks)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func rewrite(root, name string, change func(source string) (string, error)) error {
	path := filepath.Join(root, name)
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	hooked, err := change(string(source))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return os.WriteFile(path, []byte(hooked), 0o666)
}

// withHooks puts the hook in the MultiExp of each group's Jacobian points. Every other MSM of
// gnark-crypto calls those.
func withHooks(source string, groups int) (string, error) {
	hooked, err := insertHooks(source, groups, "MultiExp", func(function *ast.FuncDecl) (token.Pos, string) {
		if !isMultiExp(function) {
			return token.NoPos, ""
		}
		parameters := function.Type.Params.List
		return endOfChecks(function.Body), fmt.Sprintf(hook, function.Recv.List[0].Names[0], parameters[0].Names[0], parameters[1].Names[0])
	})
	return hooked + "\nfunc init() { warpmsmprover.Hooked() }\n", err
}

// withFFTHooks puts the hook at the start of a Domain's FFT and FFTInverse.
func withFFTHooks(source string) (string, error) {
	return insertHooks(source, 2, "FFT", func(function *ast.FuncDecl) (token.Pos, string) {
		isInverse := function.Name.Name == "FFTInverse"
		if !isInverse && function.Name.Name != "FFT" || !slices.Equal(shapeOf(function), []string{"*Domain", "[]fr.Element", "Decimation", "...Option"}) {
			return token.NoPos, ""
		}
		parameters := function.Type.Params.List
		return function.Body.Lbrace + 1, fmt.Sprintf(fftHook, function.Recv.List[0].Names[0], parameters[0].Names[0], parameters[1].Names[0], parameters[2].Names[0], isInverse)
	})
}

// insertHooks asks hookFor where each method's hook goes, if it has one, and what it says.
func insertHooks(source string, expected int, kind string, hookFor func(*ast.FuncDecl) (token.Pos, string)) (string, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	insert := func(before token.Pos, text string) {
		offset := positions.Position(before).Offset
		source = source[:offset] + text + source[offset:]
	}

	found := 0
	for _, declaration := range slices.Backward(file.Decls) { // So that earlier positions stay true.
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
			if place, text := hookFor(function); place.IsValid() {
				insert(place, text)
				found++
			}
		}
	}
	if found != expected {
		return "", fmt.Errorf("it has %d %s methods of the known shape, not %d", found, kind, expected)
	}
	insert(file.Name.End(), "\n\nimport warpmsmprover \"warpmsm/prover\"")
	return source, nil
}

// endOfChecks gives the place after the last statement that refuses an argument, so that the stock
// errors come before the hook.
func endOfChecks(body *ast.BlockStmt) token.Pos {
	end := body.Lbrace + 1
	for _, statement := range body.List {
		ast.Inspect(statement, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "errors.New" {
				end = statement.End()
			}
			return true
		})
	}
	return end
}

func isMultiExp(function *ast.FuncDecl) bool {
	return function.Name.Name == "MultiExp" && slices.ContainsFunc([]string{"G1", "G2"}, func(g string) bool {
		return slices.Equal(shapeOf(function), []string{"*" + g + "Jac", "[]" + g + "Affine", "[]fr.Element", "ecc.MultiExpConfig", "*" + g + "Jac", "error"})
	})
}

// shapeOf lists the types of a method's receiver, parameters and results.
func shapeOf(method *ast.FuncDecl) (shape []string) {
	fields := slices.Concat(method.Recv.List, method.Type.Params.List)
	if method.Type.Results != nil {
		fields = append(fields, method.Type.Results.List...)
	}
	for _, field := range fields {
		shape = append(shape, types.ExprString(field.Type))
	}
	return shape
}
