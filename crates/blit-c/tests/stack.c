/* Prints the most stack that blit_draw takes on an RGB565BE screen, over every source, mode and effect of the build.
 * With MOVES, that includes a rotation and a zoom.
 *
 * It fails unless the build draws exactly what it lists. SOURCES and MODES have a bit for each that it lists, and
 * LISTED has its effects. */
#include <blit.h>
#include <stdio.h>

enum { SIDE = 40, UNTOUCHED = 0xA5, WATCHED = sizeof(void *) == 8 ? 1 << 17 : 1 << 14 };
enum { HAS_OPACITY = 1, HAS_KEY = 2, HAS_COLOURS = 4, HAS_ALPHAS = 8, IS_MIRRORED = 16, IS_MOVED = 32, IS_UNALIGNED = 64, EFFECTS = 128 };

#ifndef SOURCES
#define SOURCES -1
#endif
#ifndef MODES
#define MODES -1
#endif
#ifndef LISTED
#define LISTED (HAS_KEY | HAS_COLOURS | HAS_ALPHAS)
#endif
/* The two after the last format stand for a solid colour and for packed coverage. */
enum { SOLID = BLIT_FORMAT_BGRA8888 + 1, PACKED };

static uint32_t source[SIDE * SIDE + 1], palette[256];
static uint16_t screen[SIDE * SIDE + 1];

/* Its array lies where the frames of the caller's next call will, or those of the last call did. */
__attribute__((noinline)) static size_t watch(int paints) {
    uint8_t room[WATCHED];
    volatile uint8_t *bytes;
    size_t untouched = 0;
    __asm__ volatile("" : "=r"(bytes) : "0"(&room) : "memory");
    for (size_t at = 0; paints && at < WATCHED; at++) bytes[at] = UNTOUCHED;
    while (untouched < WATCHED && bytes[untouched] == UNTOUCHED) untouched++;
    return WATCHED - untouched;
}

static blit_paint paint_with(blit_mode mode, int effects, const blit_surface *alphas) {
    blit_paint paint = blit_default_paint();
    paint.mode = mode;
    paint.palette = palette, paint.palette_size = 256;
    paint.has_key = effects & HAS_KEY, paint.mirror = effects & IS_MIRRORED;
    if (effects & HAS_OPACITY) paint.opacity = 100;
    if (effects & HAS_COLOURS) paint.modulate = blit_hex(0x80C040), paint.strength = 100;
    if (effects & HAS_ALPHAS) paint.alphas = alphas;
#ifdef MOVES
    if (effects & IS_MOVED) blit_set_rotation(&paint, 90), blit_set_zoom(&paint, 3);
#endif
    return paint;
}

static int is_listed(blit_format format, blit_mode mode, int effects) {
    int is_one_colour = format == BLIT_FORMAT_A8 || format >= SOLID;
    if (is_one_colour && effects & HAS_KEY) return 0;
    /* One colour needs no code for its effects. */
    int needed = effects & (is_one_colour ? HAS_ALPHAS : HAS_KEY | HAS_COLOURS | HAS_ALPHAS);
    return (SOURCES) >> (format == PACKED ? BLIT_FORMAT_A8 : format) & (MODES) >> mode & 1 && (needed & ~(LISTED)) == 0;
}

int main(void) {
    blit_surface dst = {screen, 2 * SIDE, SIDE, SIDE, BLIT_FORMAT_RGB565BE}, alphas = {source, SIDE, SIDE, SIDE, BLIT_FORMAT_A8};
    blit_coverage coverage = {(const uint8_t *)source, 0, 4 * SIDE, SIDE, SIDE, 4};
    int drawn = 0, wrong = 0;
    for (uint32_t at = 0; at < SIDE * SIDE; at++) source[at] = at * 0x9E3779B1u;
    watch(1);
    for (blit_format format = 1; format <= PACKED; format++) {
        blit_surface src = {source, 4 * SIDE, SIDE, SIDE, format >= SOLID ? BLIT_FORMAT_SOLID : format};
        for (int choice = 0; choice < (BLIT_MODE_DIFFERENCE + 1) * EFFECTS; choice++) {
            blit_paint paint = paint_with(choice / EFFECTS, choice % EFFECTS, &alphas);
            int offset = (choice & IS_UNALIGNED) != 0;
            dst.pixels = (uint8_t *)screen + offset, src.pixels = (uint8_t *)source + offset;
            if (format == PACKED) paint.coverage = &coverage;
            int is_drawn = blit_draw(&dst, paint.coverage ? NULL : &src, -1, 1, &paint) == BLIT_OK;
            drawn += is_drawn, wrong += is_drawn != is_listed(format, choice / EFFECTS, choice % EFFECTS);
        }
    }
    size_t most = watch(0);
    printf("%lu\n", (unsigned long)most);
    if (wrong > 0) fprintf(stderr, "%d draws are not as the build lists them\n", wrong);
    return wrong > 0 || drawn == 0 || most == WATCHED;
}
