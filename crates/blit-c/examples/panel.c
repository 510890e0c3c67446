/* One frame for a 320x240 SPI panel: a card, icons, text and a fade. It has no pixel loop of its own. */
#include <blit.h>

#include "assets.h"

enum { WIDTH = 320, HEIGHT = 240, ROWS = 5, ROW_HEIGHT = 34 };

/* The panel wants the high byte first, so it is drawn that way and sent as it is. */
uint16_t frame[HEIGHT][WIDTH];

static blit_status draw_box(const blit_surface *dst, uint32_t rrggbb, uint8_t opacity) {
    blit_surface box = {NULL, 0, dst->width, dst->height, BLIT_FORMAT_SOLID};
    blit_paint paint = blit_default_paint();
    paint.colour = blit_hex(rrggbb);
    paint.opacity = opacity;
    return blit_draw(dst, &box, 0, 0, &paint);
}

static blit_status draw_icon(const blit_surface *dst, int32_t x, int32_t y) {
    blit_surface colours = {(void *)icon_colours, 2 * ICON_SIDE, ICON_SIDE, ICON_SIDE, BLIT_FORMAT_RGB565};
    blit_surface alphas = {(void *)icon_alphas, ICON_SIDE, ICON_SIDE, ICON_SIDE, BLIT_FORMAT_A8};
    blit_paint paint = blit_default_paint();
    paint.alphas = &alphas;
    return blit_draw(dst, &colours, x, y, &paint);
}

static blit_status draw_digits(const blit_surface *dst, const char *text, int32_t x, int32_t y, uint32_t rrggbb) {
    blit_status status = BLIT_OK;
    blit_paint paint = blit_default_paint();
    paint.colour = blit_hex(rrggbb);
    for (; *text && status == BLIT_OK; text++, x += GLYPH_WIDTH) {
        if (*text == ' ') continue;
        blit_coverage glyph = {digits[*text - '0'], 0, 4 * GLYPH_WIDTH, GLYPH_WIDTH, GLYPH_HEIGHT, 4};
        paint.coverage = &glyph;
        status = blit_draw(dst, NULL, x, y, &paint);
    }
    return status;
}

blit_status draw_frame(uint8_t brightness) {
    static const char *const readings[ROWS] = {
        "1207 4415 0098 3361", "8842 1906 5573 2210", "0315 7728 6094 1487", "5960 2384 7701 9052", "4473 8126 3509 6618"};
    blit_surface screen = {frame, sizeof frame[0], WIDTH, HEIGHT, BLIT_FORMAT_RGB565BE}, card = screen;
    blit_status status = draw_box(&screen, 0x18497B, 255);
    if (status == BLIT_OK) status = blit_sub(&card, 20, 30, 280, 180);
    if (status == BLIT_OK) status = draw_box(&card, 0xFFFFFF, 200);
    for (int32_t row = 0; row < ROWS && status == BLIT_OK; row++) {
        status = draw_icon(&card, 14, 10 + row * ROW_HEIGHT);
        if (status == BLIT_OK) status = draw_digits(&card, readings[row], 56, 15 + row * ROW_HEIGHT, 0x101418);
    }
    return status == BLIT_OK ? blit_dim(&screen, brightness) : status;
}

#ifndef PANEL_HAS_NO_MAIN
#include <stdio.h>

/* Writes the bytes that would go to the panel. To see them:
 *     blitbench convert panel.raw --from rgb565be --size 320x240 -o panel.png */
int main(void) {
    blit_status status = draw_frame(200);
    if (status != BLIT_OK) return fprintf(stderr, "%s\n", blit_status_message(status)), 1;
    return fwrite(frame, sizeof frame, 1, stdout) == 1 ? 0 : 1;
}
#endif
