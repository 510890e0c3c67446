# add_subdirectory(crates/blit-c blit) gives the target blit::blit, built for your toolchain.
cmake_minimum_required(VERSION 3.20)
project(blit C)

set(BLIT_FORMATS all-formats CACHE STRING "The destination formats, such as rgb565,rgb565be")
set(BLIT_RUST_TARGET "" CACHE STRING "Rust's name for the target, if it is not the one that the compiler suggests")
option(BLIT_SLOW_MULTIPLY "The core's multiply takes many cycles, as in some Cortex-M0 chips" OFF)

# The C compiler's own macros say what the chip has, whichever flags chose it.
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options INCLUDE REGEX "^-m")
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}")
if(CMAKE_C_COMPILER_TARGET)
  list(APPEND flags --target=${CMAKE_C_COMPILER_TARGET})
endif()
execute_process(COMMAND ${CMAKE_C_COMPILER} ${flags} ${options} -dM -E -x c /dev/null
  OUTPUT_VARIABLE macros COMMAND_ERROR_IS_FATAL ANY)
foreach(name ARM_ARCH ARM_ARCH_PROFILE ARM_ARCH_ISA_THUMB ARM_PCS_VFP ARM_FP ARM_FEATURE_DSP ARM_FEATURE_MVE aarch64__ linux__)
  set(${name} 0)
  if(macros MATCHES "#define __${name} ([^\n]+)")
    string(REPLACE "'M'" 77 value "${CMAKE_MATCH_1}")
    set(${name} ${value})
  endif()
endforeach()
set(float)
if(ARM_PCS_VFP)
  set(float hf)
endif()

set(arguments --formats ${BLIT_FORMATS})
if(BLIT_SLOW_MULTIPLY)
  list(APPEND arguments --slow-multiply)
endif()
if(BLIT_RUST_TARGET)
  list(APPEND arguments --target ${BLIT_RUST_TARGET})
elseif(ARM_ARCH_PROFILE EQUAL 77)
  if(float AND NOT ARM_FP)
    message(FATAL_ERROR "Rust has no target for hard floats with no FPU. Use -mfloat-abi=softfp.")
  elseif(ARM_ARCH_ISA_THUMB EQUAL 1)
    list(APPEND arguments --target thumbv6m-none-eabi)
  elseif(NOT ARM_FEATURE_DSP AND ARM_ARCH EQUAL 7)
    list(APPEND arguments --target thumbv7m-none-eabi)
  elseif(ARM_ARCH EQUAL 7)
    list(APPEND arguments --target thumbv7em-none-eabi${float})
  elseif(ARM_FEATURE_MVE AND ARM_FP)
    # Rust reaches Helium only through a core's name, and with an FPU. Any such core runs the M55's code, less what it lacks.
    set(lacks -fp64)
    if(ARM_FEATURE_MVE EQUAL 1)
      string(APPEND lacks ,-mve.fp)
    endif()
    list(APPEND arguments --target thumbv8m.main-none-eabi${float} --cpu cortex-m55 --target-features ${lacks})
  elseif(ARM_FEATURE_DSP)
    list(APPEND arguments --target thumbv8m.main-none-eabi${float} --target-features +dsp)
  else()
    list(APPEND arguments --target thumbv8m.main-none-eabi${float})
  endif()
elseif(CMAKE_CROSSCOMPILING)
  if(linux__ AND aarch64__)
    list(APPEND arguments --target aarch64-unknown-linux-gnu)
  elseif(linux__ AND ARM_ARCH GREATER_EQUAL 7)
    list(APPEND arguments --target armv7-unknown-linux-gnueabi${float})
  elseif(linux__ AND ARM_ARCH EQUAL 6)
    list(APPEND arguments --target arm-unknown-linux-gnueabi${float})
  else()
    message(FATAL_ERROR "Set BLIT_RUST_TARGET to one of `rustc --print target-list`.")
  endif()
endif()

set(archive ${CMAKE_CURRENT_BINARY_DIR}/lib/libblit.a)
add_custom_target(blit_build
  COMMAND ${CMAKE_COMMAND} -E env LD=${CMAKE_LINKER} OBJCOPY=${CMAKE_OBJCOPY} AR=${CMAKE_AR}
    ${CMAKE_CURRENT_SOURCE_DIR}/build ${arguments} ${CMAKE_CURRENT_BINARY_DIR}
  BYPRODUCTS ${archive} VERBATIM)

add_library(blit::blit STATIC IMPORTED GLOBAL)
add_dependencies(blit::blit blit_build)
set_target_properties(blit::blit PROPERTIES
  IMPORTED_LOCATION ${archive}
  INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/include
  INTERFACE_LINK_OPTIONS LINKER:--gc-sections,-z,noexecstack
  INTERFACE_LINK_LIBRARIES "$<$<PLATFORM_ID:Linux>:pthread;dl>")
