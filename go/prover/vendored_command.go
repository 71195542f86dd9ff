//go:build warpmsm_vendored_command

package prover

// No build has this file's tag, but `go mod vendor` follows imports under every tag. So a module that
// vendors this package gets the command too, and can run it again.
import _ "warpmsm/cmd/hook-gnark"
