# Defines blit::blit, for the source tree and for a bundle alike.

set(BLIT_FORMATS all-formats CACHE STRING "The destination formats, such as rgb565,rgb565be")
set(BLIT_FLAGS_FROM "" CACHE STRING "The targets that hold your chip's compiler flags, if those are not global")
option(BLIT_SLOW_MULTIPLY "The core's multiply takes many cycles, as in some Cortex-M0 chips" OFF)

# Runs the compiler with one option that asks a question.
function(blit_ask_compiler answer option)
  if(CMAKE_C_COMPILER_TARGET)
    set(target --target=${CMAKE_C_COMPILER_TARGET})
  endif()
  execute_process(COMMAND ${CMAKE_C_COMPILER} ${target} ${option} OUTPUT_VARIABLE said OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${answer} "${said}" PARENT_SCOPE)
endfunction()

# As the project builds, `script` gets the further arguments, and writes OUT/lib/libblit.a for the chip.
function(blit_add_library script headers)
  # It is compiled as your own code is, so it sees the flags wherever they came from.
  add_library(blit_chip OBJECT ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/chip.c)
  target_link_libraries(blit_chip PRIVATE ${BLIT_FLAGS_FROM} $<TARGET_NAME_IF_EXISTS:zephyr_interface>)
  target_compile_options(blit_chip PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-fno-lto>)
  set_target_properties(blit_chip PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)

  blit_ask_compiler(machine -dumpmachine)
  string(REPLACE ";" "," formats "${BLIT_FORMATS}")
  set(archive ${CMAKE_CURRENT_BINARY_DIR}/lib/libblit.a)
  add_custom_target(blit_build
    COMMAND ${CMAKE_COMMAND} -DPROBE=$<TARGET_OBJECTS:blit_chip> "-DMACHINE=${machine} (${CMAKE_SYSTEM_NAME})"
      -DOUT=${CMAKE_CURRENT_BINARY_DIR} -DFORMATS=${formats} -DFEATURES=$<$<BOOL:${BLIT_SLOW_MULTIPLY}>:slow-multiply>
      ${ARGN} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${script}
    BYPRODUCTS ${archive} VERBATIM)
  add_dependencies(blit_build blit_chip)

  add_library(blit::blit STATIC IMPORTED GLOBAL)
  add_dependencies(blit::blit blit_build)
  set_target_properties(blit::blit PROPERTIES
    IMPORTED_LOCATION ${archive}
    INTERFACE_INCLUDE_DIRECTORIES ${headers}
    INTERFACE_COMPILE_DEFINITIONS "$<$<BOOL:${BLIT_SLOW_MULTIPLY}>:BLIT_SLOW_MULTIPLY>"
    INTERFACE_LINK_OPTIONS LINKER:--gc-sections,-z,noexecstack
    INTERFACE_LINK_LIBRARIES "$<$<PLATFORM_ID:Linux>:pthread;dl>")
endfunction()
