# Builds sppark from its crate, with blst for its host arithmetic. cargo only downloads them.
enable_language(C ASM)
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)

set(crates "${CMAKE_CURRENT_BINARY_DIR}/crates")
if(NOT EXISTS "${crates}/vendor/sppark")
  find_program(CARGO cargo REQUIRED)
  file(WRITE "${crates}/src/lib.rs" "")
  file(WRITE "${crates}/Cargo.toml" [[
[package]
name = "peers"
edition = "2021"
[dependencies]
sppark = "=0.1.16"
blst = "=0.3.17"
[workspace]
]])
  execute_process(COMMAND "${CARGO}" vendor --quiet WORKING_DIRECTORY "${crates}"
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()
set(sppark "${crates}/vendor/sppark/sppark")
set(blst "${crates}/vendor/blst/blst")

add_library(sppark_runtime STATIC
  "${sppark}/util/all_gpus.cpp" "${blst}/src/server.c" "${blst}/build/assembly.S")
set_source_files_properties("${sppark}/util/all_gpus.cpp" PROPERTIES LANGUAGE CUDA)
target_include_directories(sppark_runtime SYSTEM PUBLIC "${sppark}" "${blst}/src")
target_compile_definitions(sppark_runtime PUBLIC __ADX__)

function(add_sppark_driver group feature header)
  if(group IN_LIST selected_groups)
    add_library(sppark_${group} OBJECT driver.cu)
    # Its sort kernel is not a template, so each copy needs a name of its own.
    target_compile_definitions(sppark_${group} PRIVATE
      ${feature} "SPPARK_FIELD_HEADER=<ff/${header}>" "SPPARK_GROUP=\"${group}\"" sort=sort_${group})
    target_link_libraries(sppark_${group} PUBLIC sppark_runtime)
    target_link_libraries(warpmsm_bench PRIVATE sppark_${group})
  endif()
endfunction()

add_sppark_driver(bls12_381_g1 FEATURE_BLS12_381 bls12-381.hpp)
add_sppark_driver(bls12_377_g1 FEATURE_BLS12_377 bls12-377.hpp)
add_sppark_driver(bn254_g1 FEATURE_BN254 alt_bn128.hpp)

if(bn254_g1 IN_LIST selected_groups)
  add_library(sppark_ntt OBJECT ntt_driver.cu)
  target_compile_definitions(sppark_ntt PRIVATE FEATURE_BN254)
  target_link_libraries(sppark_ntt PUBLIC sppark_runtime)
  target_link_libraries(warpmsm_bench PRIVATE sppark_ntt)
endif()
