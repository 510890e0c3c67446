# Zephyr's flags for a Cortex-M33 that has an FPU and no DSP extension.
include(${CMAKE_CURRENT_LIST_DIR}/zephyr.cmake)
set(CHIP_OPTIONS -mcpu=cortex-m33+nodsp "SHELL:-mfpu=fpv5-sp-d16 -mfloat-abi=hard")
