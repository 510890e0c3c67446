# Copies the bundle's archive for the chip of PROBE, and for FORMATS, to OUT/lib/libblit.a.
cmake_minimum_required(VERSION 3.20)
include(${CMAKE_CURRENT_LIST_DIR}/chip.cmake)
get_filename_component(archives ${CMAKE_CURRENT_LIST_DIR}/../lib ABSOLUTE)
if(NOT EXISTS ${archives}/${chip_core}/${FORMATS}/libblit.a)
  file(GLOB choices RELATIVE ${archives} ${archives}/*/*)
  list(JOIN choices " " choices)
  message(FATAL_ERROR "This bundle has no archive for the core '${chip_core}' of ${MACHINE}, with BLIT_FORMATS ${FORMATS}. "
    "${flags_advice} It has: ${choices}")
endif()
configure_file(${archives}/${chip_core}/${FORMATS}/libblit.a ${OUT}/lib/libblit.a COPYONLY)
