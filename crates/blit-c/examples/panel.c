/* Draws a translucent panel and a letter on a small rgb565 screen, and checks each pixel and refusal. */
#include <blit.h>

#ifdef BLIT_BARE_METAL
#define EXPECT(fact) if (!(fact)) return __LINE__
#else
#include <stdio.h>
#define EXPECT(fact) if (!(fact)) return fprintf(stderr, "line %d: not so: %s\n", __LINE__, #fact), 1
#endif

static uint16_t screen[8][16];
static uint8_t letter[2][3] = {{0, 255, 128}, {255, 255, 255}};

int main(void) {
    blit_surface dst = {screen, sizeof screen[0], 16, 8, BLIT_FORMAT_RGB565};
    blit_surface glyph = {letter, sizeof letter[0], 3, 2, BLIT_FORMAT_A8};
    EXPECT(blit_fill(&dst, 0x001F, 255) == BLIT_OK);
    EXPECT(blit_fill(&dst, blit_rgb(dst.format, 255, 0, 0), 128) == BLIT_OK && screen[7][15] == 0x800F);

    /* The letter hangs one pixel over the left edge. */
    blit_surface landing = dst;
    EXPECT(blit_clip(&landing, &glyph, -1, 7) == BLIT_OK && landing.width == 2 && landing.height == 1);
    EXPECT(blit_mask(&landing, &glyph, 0xFFFF, 255) == BLIT_OK);
    EXPECT(screen[7][0] == 0xFFFF && screen[7][1] == 0xC417 && screen[7][2] == 0x800F);

#ifndef BLIT_BARE_METAL
    blit_surface no_pixels = dst, narrow = dst, unknown = dst, huge = dst;
    no_pixels.pixels = NULL;
    narrow.pitch = 31;
    unknown.format = 99;
    huge.pitch = (size_t)-1;
    EXPECT(blit_scale(NULL, 0) == BLIT_ERROR_NULL && blit_scale(&no_pixels, 0) == BLIT_ERROR_NULL);
    EXPECT(blit_lerp(&dst, NULL, 9) == BLIT_ERROR_NULL && blit_scale(&narrow, 0) == BLIT_ERROR_PITCH);
    EXPECT(blit_scale(&unknown, 0) == BLIT_ERROR_FORMAT && blit_over(&landing, &glyph, 9) == BLIT_ERROR_FORMAT);
    EXPECT(blit_scale(&huge, 0) == BLIT_ERROR_SIZE && blit_mask(&dst, &glyph, 0, 9) == BLIT_ERROR_SIZE);
    EXPECT(blit_add(&dst, &dst) == BLIT_ERROR_OVERLAP && blit_scale(&dst, 65536) == BLIT_ERROR_AMOUNT);
    EXPECT(screen[0][0] == 0x800F && screen[7][0] == 0xFFFF);

    uint32_t orange = 0x80FFA500, wide = 0;
    uint16_t first = 0xFD20, second = 0x041F;
    blit_surface sprite = {&orange, 4, 1, 1, BLIT_FORMAT_ARGB8888}, to_32 = {&wide, 4, 1, 1, BLIT_FORMAT_XRGB8888};
    blit_surface src = {&first, 2, 1, 1, BLIT_FORMAT_RGB565}, one = {&second, 2, 1, 1, BLIT_FORMAT_RGB565};
    EXPECT(blit_lerp(&one, &src, 102) == BLIT_OK && second == 0x6493);
    EXPECT(blit_copy_keyed(&one, &src, 0xFD20) == BLIT_OK && second == 0x6493);
    EXPECT(blit_modulate(&one, 0xF800) == BLIT_OK && second == 0x6000);
    EXPECT(blit_add(&one, &src) == BLIT_OK && second == 0xFD20);
    EXPECT(blit_multiply(&one, &src) == BLIT_OK && second == 0xFB60);
    EXPECT(blit_scale(&one, 0) == BLIT_OK && blit_over(&one, &sprite, 255) == BLIT_OK && second == 0x82A0);
    EXPECT(blit_convert(&to_32, &src) == BLIT_OK && wide == 0xFFFFA600);
    sprite.format = BLIT_FORMAT_ARGB8888_PREMUL;
    orange = 0xFF0000FF;
    EXPECT(blit_over_premul(&one, &sprite) == BLIT_OK && second == 0x001F);
    printf("blit from C: %s\n", blit_status_message(BLIT_OK));
#endif
    return 0;
}
