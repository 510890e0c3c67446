/* Starts a program on one of QEMU's Cortex-M boards. */
#include <stdint.h>

void _start(void);

static void reset(void) {
#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
    *(volatile uint32_t *)0xE000ED88 = 0xF << 20; /* Turns the FPU and Helium on, as CMSIS does. */
#endif
    _start();
}

__attribute__((section(".vectors"))) void (*const vectors[])(void) = {(void (*)(void))0x20010000, reset};
