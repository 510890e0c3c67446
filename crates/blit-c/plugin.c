/* The C library as a Blitbench plug-in, so that each job is timed through the call that a C program makes for it. */
#include "blit.h"
#include "blitbench.h"

/* What a program knows before it draws. */
typedef struct {
    blit_format dst, src;
    uint32_t degrees, zoom, coverage_bits, has_amount;
    const blit_paint *paint;
} known;

#define SURFACE(pixels, pitch, format) &(blit_surface){(void *)b->pixels, (size_t)b->pitch, b->width, b->height, format}
#define DST SURFACE(dst, dst_pitch, k->dst)
#define SRC SURFACE(src, src_pitch, k->src)
#define ALPHAS SURFACE(alphas, alphas_pitch, BLIT_FORMAT_A8)
#define OPACITY (k->has_amount ? blitbench_level(b) : 255)
#define CALL(name, ...) \
    static inline void name(const blitbench_blit *b, void *state) { \
        const known *k = state; \
        __VA_ARGS__; \
    }

/* The source as it lies, before it is rotated and zoomed. */
static inline blit_surface unmoved(const blitbench_blit *b, const known *k) {
    uint32_t across = (b->width + k->zoom - 1) / k->zoom, down = (b->height + k->zoom - 1) / k->zoom;
    int is_turned = k->degrees == 90 || k->degrees == 270;
    return (blit_surface){(void *)b->src, (size_t)b->src_pitch, is_turned ? down : across, is_turned ? across : down, k->src};
}

CALL(fill, blit_fill(DST, b->colour, blitbench_level(b)))
CALL(mask, blit_mask(DST, SRC, b->colour, OPACITY))
CALL(over, blit_over(DST, SRC, blitbench_level(b)))
CALL(lerp, blit_lerp(DST, SRC, blitbench_level(b)))
CALL(dim, blit_dim(DST, blitbench_level(b)))
CALL(copy, blit_copy(DST, SRC))
CALL(copy_keyed, blit_copy_keyed(DST, SRC, b->key))
CALL(lerp_masked, blit_lerp_masked(DST, SRC, ALPHAS, blitbench_level(b)))
CALL(copy_rotated, blit_surface src = unmoved(b, k); blit_copy_rotated(DST, &src, (int32_t)k->degrees))

#ifdef NAME
/* Firmware finds its functions by name, and has room only for those that an interface calls. */
#define JOB(job, call, to, from, amount) \
    BLITBENCH_EXPORT void NAME(job)(const blitbench_blit *b) { \
        call(b, &(known){.dst = BLIT_FORMAT_##to, .src = BLIT_FORMAT_##from, .degrees = 90, .zoom = 1, .has_amount = amount}); \
    }
#define JOBS(name, format) \
    JOB(fill_##name, fill, format, format, 1) \
    JOB(mask_##name, mask, format, A8, 0) \
    JOB(over_##name, over, format, ARGB8888, 1) \
    JOB(lerp_##name, lerp, format, format, 1) \
    JOB(dim_##name, dim, format, format, 1) \
    JOB(copy_##name, copy, format, format, 0) \
    JOB(copy_##name##_keyed, copy_keyed, format, format, 0) \
    JOB(mask_##name##_opacity, mask, format, A8, 1) \
    JOB(lerp_##name##_masked, lerp_masked, format, format, 1)

JOBS(rgb565, RGB565)
JOBS(rgb565be, RGB565BE)
JOB(rotate_rgb565, copy_rotated, RGB565, RGB565, 0)
#else
#include <stdlib.h>
#include <string.h>

CALL(packed, blit_packed(DST, SRC, blitbench_level(b)))
CALL(add, blit_add(DST, SRC))
CALL(multiply, blit_multiply(DST, SRC))
CALL(dim_alpha, blit_dim_alpha(DST, blitbench_level(b)))
CALL(scale, blit_scale(DST, (uint32_t)b->amount))
CALL(modulate, blit_modulate(DST, b->colour))
CALL(over_premul, blit_over_premul(DST, SRC))
CALL(set_pixels, blit_set_pixels(DST, b->colour))
CALL(swap_bytes, blit_swap_bytes(DST))
CALL(convert, blit_convert(DST, SRC))
CALL(mask_packed, blit_mask_packed(DST, &(blit_coverage){b->src, b->src_bit, (size_t)b->src_pitch, b->width, b->height, k->coverage_bits},
                                   0, 0, b->colour, OPACITY))
CALL(draw, blit_draw(DST, SRC, 0, 0, k->paint))
CALL(draw_moved, blit_surface src = unmoved(b, k); blit_draw(DST, &src, 0, 0, k->paint))

#define COUNT(list) (sizeof list / sizeof *list)

/* In the order of their numbers. */
static const char *const FORMATS[] = {"", "rgb565", "rgb565be", "bgr565", "bgr565be", "rgb555", "rgb888", "bgr888", "xrgb8888",
    "xbgr8888", "argb8888", "abgr8888", "argb8888-premul", "a8", "abgr8888-premul", "argb4444", "argb1555", "index8", "bgr555",
    "rgba8888", "bgra8888"};
static const char *const MODES[] = {"over", "add", "subtract", "multiply", "screen", "darken", "lighten", "difference"};

/* It is `count` for a name that the list lacks. */
static uint32_t place(const char *const *list, size_t count, const char *name) {
    uint32_t index = 0;
    while (index < count && strcmp(list[index], name)) index++;
    return index;
}

static int is(const char *text, const char *other) { return !strcmp(text, other); }
static int has(const blitbench_job *job, const char *word) { return strstr(job->variant, word) != NULL; }
static int has_alpha(const char *format) { return format[0] == 'a'; }
static int is_straight(const char *format) { return is(format, "argb8888") || is(format, "abgr8888"); }
static int is_only_a_source(const char *format) {
    return place(FORMATS, COUNT(FORMATS), format) >= BLIT_FORMAT_ARGB4444;
}

typedef struct {
    known known;
    blit_paint paint;
    blit_surface alphas;
    blit_sprite sprite;
    void *storage;
} state;

static void *set_up(const blitbench_job *job, const blitbench_blit *b) {
    state *s = malloc(sizeof *s);
    if (!s) abort();
    s->known = (known){place(FORMATS, COUNT(FORMATS), job->format), place(FORMATS, COUNT(FORMATS), job->source),
                       job->degrees, job->zoom, job->coverage_bits, job->has_amount, &s->paint};
    const known *k = &s->known;
    blit_paint *paint = &s->paint;
    *paint = blit_default_paint();
    paint->mode = place(MODES, COUNT(MODES), job->kernel) % COUNT(MODES);
    paint->opacity = OPACITY;
    paint->mirror = has(job, "mirrored");
    if (has(job, "keyed")) paint->has_key = 1, paint->key = b->key;
    if (has(job, "modulated")) paint->modulate = (blit_colour){b->modulate[0], b->modulate[1], b->modulate[2]};
    if (has(job, "recoloured")) paint->recolour = (blit_colour){b->recolour[0], b->recolour[1], b->recolour[2]}, paint->strength = b->strength;
    if (has(job, "masked")) s->alphas = *ALPHAS, paint->alphas = &s->alphas;
    if (k->src == BLIT_FORMAT_INDEX8) paint->palette = b->palette, paint->palette_size = 256;
    if (job->degrees) blit_set_rotation(paint, (int32_t)job->degrees);
    if (job->zoom > 1) blit_set_zoom(paint, (int32_t)job->zoom);
    return s;
}

static void *prepare(const blitbench_job *job, const blitbench_blit *b) {
    state *s = set_up(job, b);
    const known *k = &s->known;
    const uint32_t *key = s->paint.has_key ? &b->key : NULL;
    size_t size = 0;
    blit_prepare(&s->sprite, SRC, k->dst, key, NULL, &size);
    s->storage = malloc(size);
    blit_prepare(&s->sprite, SRC, k->dst, key, s->storage, &size);
    return s;
}

static void draw_prepared(const blitbench_blit *b, void *prepared) {
    const state *s = prepared;
    const known *k = &s->known;
    blit_draw_prepared(DST, &s->sprite, 0, 0, s->paint.mirror);
}

static void free_prepared(void *prepared) {
    free(((state *)prepared)->storage);
    free(prepared);
}

#define ROUTE(name, call) (blitbench_route){name, 1, set_up, call, free}
#define NAMED(call) ROUTE("blit_" #call, call)
#define NONE (blitbench_route){0}

static blitbench_route named_call(const blitbench_job *job) {
    const char *kernel = job->kernel, *format = job->format, *source = job->source;
    int is_alike = is(source, format), is_keyed = has(job, "keyed");
    if (has(job, "painted") || has(job, "mirrored") || has(job, "modulated") || has(job, "recoloured") || job->zoom > 1) return NONE;
    if (is(kernel, "copy") && !is_keyed) return NAMED(copy);
    if (is(kernel, "set-pixels")) return NAMED(set_pixels);
    if (is(kernel, "swap-bytes")) return NAMED(swap_bytes);
    if (is(kernel, "rotate") && is_alike) return NAMED(copy_rotated);
    if (is_only_a_source(format)) return NONE;
    if (is_keyed) return is(kernel, "copy") ? NAMED(copy_keyed) : NONE;
    if (is(kernel, "lerp")) return has(job, "masked") ? NAMED(lerp_masked) : NAMED(lerp);
    if (is(kernel, "mask")) return job->coverage_bits ? NAMED(mask_packed) : NAMED(mask);
    if (is(kernel, "fill")) return NAMED(fill);
    if (is(kernel, "packed")) return NAMED(packed);
    if (is(kernel, "dim")) return NAMED(dim);
    if (is(kernel, "dim-alpha")) return NAMED(dim_alpha);
    if (is(kernel, "scale") || is(kernel, "palette-fade")) return NAMED(scale);
    if (is(kernel, "modulate")) return NAMED(modulate);
    if (is(kernel, "over") && is_straight(source)) return NAMED(over);
    if (is(kernel, "over-premul") && is(source, "argb8888-premul")) return NAMED(over_premul);
    if (is(kernel, "convert") && (!is_only_a_source(source) || strstr(source, "a8888"))) return NAMED(convert);
    if (!is_alike || has_alpha(format) || job->has_amount) return NONE;
    return is(kernel, "add") ? NAMED(add) : is(kernel, "multiply") ? NAMED(multiply) : NONE;
}

/* Whether some paint gives the job's result. */
static int can_be_painted(const blitbench_job *job) {
    const char *kernel = job->kernel;
    int is_opaque = !has_alpha(job->source);
    if (is_only_a_source(job->format)) return 0;
    if (place(MODES, COUNT(MODES), kernel) < COUNT(MODES) || is(kernel, "over-premul")) return 1;
    return is_opaque && (is(kernel, "lerp") || is(kernel, "copy") || is(kernel, "convert") || is(kernel, "rotate") || is(kernel, "zoom"));
}

BLITBENCH_EXPORT const char *blitbench_routes(const blitbench_job *job, blitbench_route *routes) {
    if (has(job, "dither")) return "the C library has no dither";
    routes[0] = has(job, "prepared") ? (blitbench_route){"blit_draw_prepared", 1, prepare, draw_prepared, free_prepared} : named_call(job);
    if (!routes[0].draw && can_be_painted(job)) routes[0] = ROUTE("blit_draw", job->degrees || job->zoom > 1 ? draw_moved : draw);
    return routes[0].draw ? NULL : "the C library has no such operation";
}
#endif
