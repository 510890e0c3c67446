/* Prints a digest of the panel example's frame, which must be the same on every CPU. */
#define PANEL_HAS_NO_MAIN
#include <stdio.h>

#include "../examples/panel.c"

int main(void) {
    uint32_t digest = 0;
    if (draw_frame(200) != BLIT_OK) return 1;
    for (size_t at = 0; at < sizeof frame; at++) digest = 31 * digest + ((const uint8_t *)frame)[at];
    printf("%08lx\n", (unsigned long)digest);
    return 0;
}
