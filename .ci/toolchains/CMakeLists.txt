# A user's firmware, as far as the library goes. With blit_ROOT it takes a bundle, and otherwise the source.
cmake_minimum_required(VERSION 3.20)
project(firmware C)

add_library(app STATIC ../../crates/blit-c/examples/panel.c)
target_compile_definitions(app PRIVATE PANEL_HAS_NO_MAIN)
if(CHIP_OPTIONS)
  add_library(zephyr_interface INTERFACE)
  target_compile_options(zephyr_interface INTERFACE ${CHIP_OPTIONS})
  target_link_libraries(app PUBLIC zephyr_interface)
endif()

set(BLIT_FORMATS rgb565be CACHE STRING "")
if(blit_ROOT)
  find_package(blit REQUIRED NO_CMAKE_FIND_ROOT_PATH)
else()
  add_subdirectory(../../crates/blit-c blit)
endif()
target_link_libraries(app PRIVATE blit::blit)
