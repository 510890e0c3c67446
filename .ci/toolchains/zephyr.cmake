# The shape of Zephyr's build: the chip's flags are on a target alone, behind generator expressions.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CHIP_OPTIONS "$<$<COMPILE_LANGUAGE:C>:-mcpu=cortex-m4>" "SHELL:-mfpu=fpv4-sp-d16 -mfloat-abi=hard")
