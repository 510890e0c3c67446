cmake_minimum_required(VERSION 3.20)
project(panel C)

set(BLIT_FORMATS rgb565be CACHE STRING "")
add_subdirectory(.. blit)
add_executable(panel panel.c)
target_link_libraries(panel blit::blit)
