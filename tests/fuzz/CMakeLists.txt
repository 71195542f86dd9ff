# The `asan` preset instruments the library. scripts/fuzz runs these.
find_package(ZLIB REQUIRED)
foreach(name points keys prover table)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE warpmsm_static ZLIB::ZLIB)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
