# The package of a bundle. find_package(blit) gives the target blit::blit, with the archive for your chip.
if(NOT TARGET blit::blit)
  include(${CMAKE_CURRENT_LIST_DIR}/target.cmake)
  get_filename_component(blit_bundle ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
  blit_add_library(pick.cmake ${blit_bundle}/include)
endif()
