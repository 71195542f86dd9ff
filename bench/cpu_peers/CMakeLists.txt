# gnark-crypto from its Go module, and blst, arkworks, mcl and dalek from their crates, each with its
# assembly for ADX. They are shared libraries, so that blst's symbols do not meet sppark's copy.
find_program(GO go REQUIRED)
find_program(CARGO cargo REQUIRED)

set(gnark "${CMAKE_CURRENT_BINARY_DIR}/libgnark_peer.so")
add_custom_command(OUTPUT "${gnark}" DEPENDS gnark/peer.go gnark/go.mod
  COMMAND "${CMAKE_COMMAND}" -E env GOAMD64=v3
          "${GO}" build -buildmode=c-shared -buildvcs=false -o "${gnark}" .
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/gnark")

set(rust "${CMAKE_CURRENT_BINARY_DIR}/release/librust_peers.so")
add_custom_command(OUTPUT "${rust}" DEPENDS rust/src/lib.rs rust/src/dalek.rs rust/src/mcl.rs rust/Cargo.toml
  COMMAND "${CMAKE_COMMAND}" -E env "RUSTFLAGS=-Ctarget-cpu=x86-64-v3 -Ctarget-feature=+adx"
          "${CARGO}" build --quiet --locked --release --target-dir "${CMAKE_CURRENT_BINARY_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/rust")

add_executable(warpmsm_cpu_peers compare.cpp ed25519.cpp transforms.cpp "${gnark}" "${rust}")
target_link_libraries(warpmsm_cpu_peers PRIVATE warpmsm_oracle benchmark::benchmark "${gnark}" "${rust}")
