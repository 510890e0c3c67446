/* Counts the instructions of the panel example's frame on QEMU's Cortex-M4, and prints them through semihosting. */
#include <blit.h>
#include <stdio.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define SYSTICK_VALUE REGISTER(0xE000E018)
enum { HAS_WRAPPED = 1 << 16, NANOSECONDS_A_TICK = 40, NANOSECONDS_AN_INSTRUCTION = 64 };

blit_status draw_frame(uint8_t brightness);

int main(void) {
    SYSTICK_RELOAD = 0xFFFFFF;
    SYSTICK_CONTROL = 5;
    while (SYSTICK_VALUE == 0) {}
    (void)SYSTICK_CONTROL;
    uint32_t start = SYSTICK_VALUE;
    blit_status status = draw_frame(200);
    uint32_t ticks = start - SYSTICK_VALUE;
    printf("%lu\n", (unsigned long)ticks * NANOSECONDS_A_TICK / NANOSECONDS_AN_INSTRUCTION);
    return status != BLIT_OK || SYSTICK_CONTROL & HAS_WRAPPED;
}
