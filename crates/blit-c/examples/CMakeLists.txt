cmake_minimum_required(VERSION 3.20)
project(panel C)

# Only what the example draws.
set(BLIT_FORMATS rgb565be CACHE STRING "")
set(BLIT_MODES none CACHE STRING "")
set(BLIT_SOURCES rgb565,a8,solid,alphas CACHE STRING "")
set(BLIT_EFFECTS none CACHE STRING "")
add_subdirectory(.. blit)
add_executable(panel panel.c)
target_link_libraries(panel PRIVATE blit::blit)
