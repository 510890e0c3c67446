# add_subdirectory(crates/blit-c blit) gives the target blit::blit, built for your toolchain.
cmake_minimum_required(VERSION 3.20)
project(blit C)

set(BLIT_FORMATS all-formats CACHE STRING "The destination formats, such as rgb565,rgb565be")
set(BLIT_RUST_TARGET "" CACHE STRING "Rust's name for the target, if it is not the one that the compiler suggests")

get_directory_property(options COMPILE_OPTIONS)
string(REGEX MATCH "-mcpu=(cortex-[a-z0-9]+)" found "${CMAKE_C_FLAGS} ${options}")
set(cpu ${CMAKE_MATCH_1})
if("${CMAKE_C_FLAGS} ${options}" MATCHES "-mfloat-abi=hard")
  set(float hf)
endif()

set(arguments --formats ${BLIT_FORMATS})
if(BLIT_RUST_TARGET)
  list(APPEND arguments --target ${BLIT_RUST_TARGET})
elseif(cpu MATCHES "^cortex-m(0|0plus|1|23)$")
  list(APPEND arguments --target thumbv6m-none-eabi)
elseif(cpu STREQUAL cortex-m3)
  list(APPEND arguments --target thumbv7m-none-eabi)
elseif(cpu MATCHES "^cortex-m[47]$")
  list(APPEND arguments --target thumbv7em-none-eabi${float})
elseif(cpu MATCHES "^cortex-m")
  list(APPEND arguments --target thumbv8m.main-none-eabi${float} --cpu ${cpu})
elseif(CMAKE_CROSSCOMPILING)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -dumpmachine OUTPUT_VARIABLE machine)
  if(machine MATCHES "^aarch64.*linux-gnu")
    list(APPEND arguments --target aarch64-unknown-linux-gnu)
  elseif(machine MATCHES "^arm.*linux-gnueabihf")
    list(APPEND arguments --target armv7-unknown-linux-gnueabihf)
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
