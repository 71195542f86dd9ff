add_library(warpmsm_oracle STATIC oracle.cpp portable_lanes.cpp)
target_include_directories(warpmsm_oracle PUBLIC ..)
target_link_libraries(warpmsm_oracle PUBLIC warpmsm_static)
