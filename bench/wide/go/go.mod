module wide

go 1.24.0

require (
	github.com/consensys/gnark-crypto v0.19.0
	warpmsm v0.0.0
)

require (
	github.com/bits-and-blooms/bitset v1.20.0 // indirect
	golang.org/x/sys v0.30.0 // indirect
)

replace warpmsm => ../../../go
