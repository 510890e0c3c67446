/* Records random calls of every function that draws, in traces that CI then replays. A replay checks each blit against the
 * reference, and each finished frame against what was drawn here. Beside each trace goes the kernel of each of its calls.
 *
 * Its arguments: a folder, a seed and a number of traces. With only a folder, it holds the recorder to its limits. */
#define _POSIX_C_SOURCE 200809L
#define BLIT_RECORD
#include <blit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define EXPECT(fact) if (!(fact)) return fprintf(stderr, "line %d: not so: %s\n", __LINE__, #fact), 1

enum { SIDE = 40, ROOM = 4 * (SIDE + 4) * SIDE + 8, CALLS_IN_A_TRACE = 25, FUNCTIONS = 22 };
static const uint8_t BYTES[] = {0, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 1, 4, 2, 2, 1, 2, 4, 4};
static const char *const MODES[] = {"over", "add", "subtract", "multiply", "screen", "darken", "lighten", "difference"};
static uint8_t screen_bytes[ROOM], layer_bytes[ROOM], source_bytes[ROOM], alpha_bytes[ROOM], storage[8 * ROOM];

static uint32_t below(uint32_t count) { return (uint32_t)rand() % count; }
static uint32_t any_bits(void) { return (uint32_t)rand() << 16 ^ (uint32_t)rand(); }
static uint32_t any_pixel(blit_format format) { return any_bits() >> (32 - 8 * BYTES[format]); }
static uint8_t any_amount(void) { return (uint8_t)(below(3) ? below(256) : 255); }
static blit_format any_format(void) { return 1 + below(sizeof BYTES - 1); }
static int32_t any_place(void) { return (int32_t)below(SIDE) - SIDE / 3; }

/* In runs of 0, of 255 and of noise, so that there are keys and clear and solid pixels. */
static blit_surface filled(uint8_t *bytes, blit_format format, uint32_t width, uint32_t height) {
    blit_surface surface = {bytes + below(8), width * BYTES[format] + below(2) * below(12), width, height, format};
    for (uint32_t at = 0, kind = 0; at < ROOM; at++, kind = below(40) ? kind : below(3)) bytes[at] = (uint8_t)(kind ? kind == 1 ? 255 : any_bits() : 0);
    if (below(5) == 0) blit_flip(&surface);
    return surface;
}

/* `*kernel` becomes the name of the job that it should replay as, or several with | between them. */
static blit_status draw_with_paint(const blit_surface *dst, const char **kernel) {
    static uint32_t palette[256];
    uint32_t kind = below(8), width = 1 + below(SIDE), height = 1 + below(SIDE), depth = 1u << below(3);
    blit_surface src = filled(source_bytes, below(3) ? any_format() : dst->format, width, height);
    blit_surface alphas = filled(alpha_bytes, BLIT_FORMAT_A8, width, height);
    blit_coverage coverage = {source_bytes, depth * below(9), depth * (width + below(5)), width, height, depth};
    blit_paint paint = blit_default_paint();
    if (kind == 0) src.format = BLIT_FORMAT_SOLID;
    if (kind == 1) paint.coverage = &coverage;
    if (below(2)) paint.mode = below(8);
    if (below(4) == 0) paint.has_key = 1, paint.key = 0;
    if (below(4) == 0) paint.modulate = blit_hex(any_bits());
    if (below(4) == 0) paint.recolour = blit_hex(any_bits()), paint.strength = any_amount();
    if (below(4) == 0) paint.alphas = &alphas;
    if (below(4) == 0) blit_set_rotation(&paint, 90 * (int32_t)below(4));
    if (below(4) == 0) blit_set_zoom(&paint, 1 + (int32_t)below(5));
    paint.mirror = below(4) == 0, paint.opacity = below(2) ? 255 : any_amount(), paint.colour = blit_hex(any_bits());
    for (int index = 0; index < 256; index++) palette[index] = any_bits() | (kind % 2 ? 0xFF000000 : 0);
    paint.palette = palette, paint.palette_size = below(2) ? 256 : 1 + below(256);
    *kernel = paint.mode == BLIT_MODE_OVER ? "over|fill|mask|lerp|rotate|zoom" : MODES[paint.mode];
    return blit_draw(dst, kind == 1 ? NULL : &src, any_place(), any_place(), &paint);
}

static blit_status draw_prepared(const blit_surface *dst, const char **kernel) {
    uint32_t key = 0, is_keyed = below(2);
    blit_surface src = filled(source_bytes, is_keyed ? dst->format : BLIT_FORMAT_ARGB8888 + below(2), 1 + below(SIDE), 1 + below(SIDE));
    blit_sprite sprite;
    size_t size = sizeof storage;
    blit_status status = blit_prepare(&sprite, &src, dst->format, is_keyed ? &key : NULL, storage, &size);
    *kernel = is_keyed ? "copy" : "over";
    return status == BLIT_OK ? blit_draw_prepared(dst, &sprite, any_place(), any_place(), (uint8_t)below(2)) : status;
}

static blit_status call(uint32_t function, const blit_surface *dst, const char **kernel) {
    uint32_t width = dst->width, height = dst->height, colour = any_pixel(dst->format), depth = 1u << below(3), turns = below(4);
    blit_surface src = filled(source_bytes, below(2) ? any_format() : dst->format, width, height), turned = src;
    blit_surface alphas = filled(alpha_bytes, BLIT_FORMAT_A8, width, height);
    blit_coverage coverage = {source_bytes, depth * below(9), depth * (width + below(5)), width, height, depth};
    if (turns % 2) turned = filled(source_bytes, src.format, height, width);
#define CALL(number, name, made) case number: return *kernel = name, made
    switch (function) {
        CALL(0, "lerp", blit_lerp(dst, &src, any_amount()));
        CALL(1, "packed", blit_packed(dst, &src, (uint8_t)below(33)));
        CALL(2, "lerp", blit_lerp_masked(dst, &src, &alphas, any_amount()));
        CALL(3, "copy|copy-bits", blit_copy(dst, &src));
        CALL(4, "rotate|copy|copy-bits", blit_copy_rotated(dst, &turned, 90 * (int32_t)turns));
        CALL(5, "swap-bytes", blit_swap_bytes(dst));
        CALL(6, "copy", blit_copy_keyed(dst, &src, 0));
        CALL(7, "add", blit_add(dst, &src));
        CALL(8, "multiply", blit_multiply(dst, &src));
        CALL(9, "dim", blit_dim(dst, any_amount()));
        CALL(10, "dim-alpha", blit_dim_alpha(dst, any_amount()));
        CALL(11, "scale", blit_scale(dst, below(257)));
        CALL(12, "modulate", blit_modulate(dst, colour));
        CALL(13, "fill", blit_fill(dst, colour, any_amount()));
        CALL(14, "set-pixels", blit_set_pixels(dst, colour));
        CALL(15, "scroll", blit_scroll(dst, any_place(), any_place()));
        CALL(16, "mask", blit_mask(dst, &alphas, colour, any_amount()));
        CALL(17, "mask", blit_mask_packed(dst, &coverage, any_place(), any_place(), colour, any_amount()));
        CALL(18, "over", blit_over(dst, &src, any_amount()));
        CALL(19, "over-premul", blit_over_premul(dst, &src));
        CALL(20, "convert", blit_convert(dst, &src));
    case FUNCTIONS - 1: return draw_prepared(dst, kernel);
    default: return draw_with_paint(dst, kernel);
    }
}

static int record_random_calls(const char *folder, int traces) {
    int drawn[FUNCTIONS + 1] = {0};
    for (int trace = 0; trace < traces; trace++) {
        char path[4096];
        blit_surface frames[] = {filled(screen_bytes, any_format(), SIDE, SIDE), filled(layer_bytes, any_format(), SIDE, SIDE)};
        snprintf(path, sizeof path, "%s/%d.kernels", folder, trace);
        FILE *kernels = fopen(path, "w");
        EXPECT(kernels && blit_start_trace(&frames[0]) == BLIT_OK);
        for (int calls = 0; calls < CALLS_IN_A_TRACE;) {
            blit_surface dst = frames[below(3) == 0];
            uint32_t function = below(2 * FUNCTIONS);
            const char *kernel;
            if (below(4)) blit_sub(&dst, any_place(), any_place(), 1 + below(SIDE), 1 + below(SIDE));
            /* Other code draws too. */
            if (below(30) == 0 && dst.width > 0) *(uint8_t *)dst.pixels ^= 1;
            if (dst.width == 0 || call(function, &dst, &kernel) != BLIT_OK) continue;
            fprintf(kernels, "%s\n", kernel);
            calls++, drawn[function < FUNCTIONS ? function : FUNCTIONS]++;
        }
        snprintf(path, sizeof path, "%s/%d.trace", folder, trace);
        EXPECT(fclose(kernels) == 0 && blit_write_trace(path) == BLIT_OK);
    }
    for (int function = 0; function <= FUNCTIONS; function++) EXPECT(drawn[function] > 0);
    return 0;
}

static long length_of(const char *path) {
    FILE *file = fopen(path, "rb");
    long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    return file && fclose(file) == 0 ? length : -1;
}

static int limits(const char *folder) {
    enum { ATLAS = 2048, CELL = 32, CELLS = ATLAS / CELL };
    static uint32_t atlas_pixels[ATLAS * ATLAS], frame_pixels[640 * 480];
    blit_surface atlas = {atlas_pixels, 4 * ATLAS, ATLAS, ATLAS, BLIT_FORMAT_XRGB8888}, frame = {frame_pixels, 4 * 640, 640, 480, atlas.format};
    char path[4096], other[4096];
    snprintf(path, sizeof path, "%s/atlas.trace", folder), snprintf(other, sizeof other, "%s/main.c", folder);
    for (size_t at = 0; at < ATLAS * ATLAS; at++) atlas_pixels[at] = any_bits();

    /* Every cell of an atlas three times, and many windows of it, take little more than the atlas. */
    blit_start_trace(&frame);
    for (int draw = 0; draw < 3 * CELLS * CELLS; draw++) {
        blit_surface cell = atlas, to = frame;
        blit_sub(&cell, draw % CELLS * CELL, draw / CELLS % CELLS * CELL, CELL, CELL), blit_sub(&to, draw % 600, 0, CELL, CELL);
        blit_copy(&to, &cell);
    }
    for (int draw = 0; draw < 300; draw++) blit_draw(&frame, &atlas, -draw, -draw, NULL);
    EXPECT(blit_write_trace(path) == BLIT_OK && length_of(path) < 4 * (long)sizeof atlas_pixels);

    FILE *source = fopen(other, "w");
    EXPECT(source && fputs("int main;\n", source) >= 0 && fclose(source) == 0);
    blit_start_trace(&frame), blit_dim(&frame, 9);
    EXPECT(blit_write_trace(other) == BLIT_ERROR_TRACE && length_of(other) == 10);
    EXPECT(blit_write_trace(path) == BLIT_ERROR_TRACE);

    long length = length_of(path);
    EXPECT(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, 100000}) == 0);
    blit_start_trace(&frame), blit_dim(&frame, 9);
    EXPECT(blit_write_trace(path) == BLIT_ERROR_TRACE && length_of(path) == length);

    /* The calls go on drawing when the recorder has run out of memory. */
    EXPECT(setrlimit(RLIMIT_AS, &(struct rlimit){150 << 20, 150 << 20}) == 0);
    blit_surface copied = {atlas_pixels, frame.pitch, frame.width, frame.height, frame.format};
    blit_start_trace(&frame);
    for (uint32_t copy = 0; copy < 400; copy++) EXPECT((atlas_pixels[0] = copy, blit_copy(&frame, &copied)) == BLIT_OK && frame_pixels[0] == copy);
    EXPECT(blit_write_trace(path) == BLIT_ERROR_TRACE && length_of(path) == length);
    return 0;
}

int main(int count, char **arguments) {
    if (count == 4) return srand((unsigned)atoi(arguments[2])), record_random_calls(arguments[1], atoi(arguments[3]));
    return count == 2 ? limits(arguments[1]) : 2;
}
