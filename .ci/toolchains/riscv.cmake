# The shape of the Pico SDK's file and of ESP-IDF's: a 32-bit chip, with extensions, under a compiler that defaults to another.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER riscv64-unknown-elf-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-march=rv32imac_zicsr_zifencei_zba_zbb -mabi=ilp32 --specs=picolibc.specs")
