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

// The releases whose MultiExp and layout of points have been checked.
var knownReleases = []string{"v0.19", "v0.20", "v0.21", "v0.22"}

// The blanks are the names of the receiver, the points and the scalars.
const hook = `
	if sum, accepted, err := warpmsmprover.MultiExp(%[2]s, %[3]s); err != nil {
		return nil, err
	} else if accepted {
		return %[1]s.FromAffine(sum), nil
	}`

func requireKnown(version string) error {
	if slices.ContainsFunc(knownReleases, func(release string) bool { return strings.HasPrefix(version, release+".") }) {
		return nil
	}
	return fmt.Errorf("gnark-crypto %s is not known: this command knows %s", version, strings.Join(knownReleases, ", "))
}

func addHooks(root string) error {
	for name, curve := range curves.ByPackage {
		path := filepath.Join(root, "ecc", name, "multiexp.go")
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		hooked, err := withHooks(string(source), len(curve.Groups))
		if err != nil {
			return fmt.Errorf("ecc/%s/multiexp.go: %w", name, err)
		}
		if err := os.WriteFile(path, []byte(hooked), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// withHooks puts the hook in the MultiExp of each group's Jacobian points. Every other MSM of
// gnark-crypto calls those.
func withHooks(source string, groups int) (string, error) {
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
		if function, ok := declaration.(*ast.FuncDecl); ok && isMultiExp(function) {
			parameters := function.Type.Params.List
			insert(endOfChecks(function.Body), fmt.Sprintf(hook, function.Recv.List[0].Names[0], parameters[0].Names[0], parameters[1].Names[0]))
			found++
		}
	}
	if found != groups {
		return "", fmt.Errorf("it has %d MultiExp methods of the known shape, not %d", found, groups)
	}
	insert(file.Name.End(), "\n\nimport warpmsmprover \"warpmsm/prover\"")
	return source + "\nfunc init() { warpmsmprover.Hooked() }\n", nil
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
	if function.Name.Name != "MultiExp" || function.Recv == nil || function.Type.Results == nil {
		return false
	}
	var shape []string
	for _, field := range slices.Concat(function.Recv.List, function.Type.Params.List, function.Type.Results.List) {
		shape = append(shape, types.ExprString(field.Type))
	}
	return slices.ContainsFunc([]string{"G1", "G2"}, func(g string) bool {
		return slices.Equal(shape, []string{"*" + g + "Jac", "[]" + g + "Affine", "[]fr.Element", "ecc.MultiExpConfig", "*" + g + "Jac", "error"})
	})
}
