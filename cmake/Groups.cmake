# The one list of groups. Each name is also a type in src/math/groups/.
set(all_groups
  bls12_381_g1
  bls12_381_g2
  bls12_377_g1
  bls12_377_g2
  bn254_g1
  bn254_g2
  bw6_761_g1
  grumpkin
  pallas
  vesta
  secp256k1
  jubjub
  ed25519
)

set(WARPMSM_GROUPS "all" CACHE STRING "The groups to build, separated by ';', or 'all'")
set(selected_groups ${WARPMSM_GROUPS})
if(WARPMSM_GROUPS STREQUAL "all")
  set(selected_groups ${all_groups})
endif()
list(REMOVE_DUPLICATES selected_groups)
set(selected_groups "${selected_groups}" CACHE INTERNAL "For the scripts")
if(NOT selected_groups)
  message(FATAL_ERROR "WARPMSM_GROUPS is empty: expected 'all', or some of ${all_groups}")
endif()

set(group_names "")
foreach(group IN LISTS selected_groups)
  if(NOT group IN_LIST all_groups)
    message(FATAL_ERROR "WARPMSM_GROUPS has the unknown group '${group}': expected ${all_groups}")
  endif()
  string(APPEND group_names
    "template <>\ninline constexpr std::string_view kGroupName<math::${group}> = \"${group}\";\n")
endforeach()
list(TRANSFORM selected_groups PREPEND "math::" OUTPUT_VARIABLE group_types)
list(JOIN group_types ", " group_types)
configure_file(cmake/build_config.hpp.in generated/build_config.hpp)

# Adds the sources after it to a target once for each group, with WARPMSM_GROUP set to the group's name.
function(warpmsm_compile_per_group target)
  foreach(group IN LISTS selected_groups)
    add_library(${target}_${group} OBJECT ${ARGN})
    target_compile_definitions(${target}_${group} PRIVATE WARPMSM_GROUP=${group})
    target_link_libraries(${target}_${group} PRIVATE warpmsm_options)
    target_link_libraries(${target} PRIVATE ${target}_${group})
  endforeach()
endfunction()
