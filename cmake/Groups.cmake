# The one list of groups. Each name is also a type in src/math/groups/. The groups on one line are
# compiled together, so that the headers and any field that they share are compiled once. Groups of the
# same order must share a line.
set(groups_compiled_together
  "bls12_381_g1 bls12_381_g2"
  "bls12_377_g1 bls12_377_g2"
  "bn254_g1 bn254_g2"
  "bw6_761_g1 bw6_761_g2"
  "grumpkin pallas vesta"
  "secp256k1 jubjub ed25519"
)
string(REPLACE " " ";" all_groups "${groups_compiled_together}")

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

# Adds the sources that follow to warpmsm_static, for those of the `line`'s groups that are selected. They
# find them in the header groups_to_compile.hpp. See warpmsm_shared_code_options for `changes_at`.
function(warpmsm_compile_for_groups part line changes_at)
  string(REPLACE " " ";" groups "${line}")
  list(GET groups 0 first)
  set(each_group "")
  foreach(group IN LISTS groups)
    if(group IN_LIST selected_groups)
      string(APPEND each_group " DO(math::${group})")
    endif()
  endforeach()
  if(NOT each_group)
    return()
  endif()

  set(objects warpmsm_${part}_${first})
  set(folder "${PROJECT_BINARY_DIR}/generated/${objects}")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/groups_to_compile.hpp.in" "${folder}/groups_to_compile.hpp")
  add_library(${objects} OBJECT ${ARGN})
  target_include_directories(${objects} PRIVATE "${folder}")
  target_link_libraries(${objects} PRIVATE warpmsm_options)
  target_link_libraries(warpmsm_static PRIVATE ${objects})
  warpmsm_join_sources(${objects} "${folder}" cpp cu)
  if(WARPMSM_WITH_CUDA AND NOT WARPMSM_HARNESS)
    warpmsm_share_front_end(${objects} ${changes_at})
  endif()
endfunction()

# Compiles a target's sources of each suffix that follows as one file. CMake's own unity build leaves
# CUDA alone before version 3.31.
function(warpmsm_join_sources target folder)
  get_target_property(sources ${target} SOURCES)
  foreach(suffix IN LISTS ARGN)
    set(lines ${sources})
    list(FILTER lines INCLUDE REGEX "\\.${suffix}$")
    if(WARPMSM_UNITY AND lines)
      list(REMOVE_ITEM sources ${lines})
      list(TRANSFORM lines REPLACE ".+" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n")
      list(JOIN lines "" text)
      file(CONFIGURE OUTPUT "${folder}/Unity/joined.${suffix}" CONTENT "${text}")
      list(APPEND sources "${folder}/Unity/joined.${suffix}")
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()

# Compiles the lists of templates that src/CMakeLists.txt has, for every selected group.
function(warpmsm_instantiate_templates)
  foreach(line IN LISTS groups_compiled_together)
    if(tensor_needs_own_ptx)
      warpmsm_compile_for_groups(main "${line}" "" ${host_templates} ${kernel_templates})
      warpmsm_compile_for_groups(tensor "${line}" 80 ${tensor_templates})
    else()
      warpmsm_compile_for_groups(main "${line}" "" ${host_templates} ${kernel_templates} ${tensor_templates})
    endif()
  endforeach()
  warpmsm_compile_for_groups(reference "${selected_groups}" "" ${reference_templates})
  # Further optimising takes three times as long, and this back end is there to be plain.
  list(GET selected_groups 0 first)
  target_compile_options(warpmsm_reference_${first} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()
