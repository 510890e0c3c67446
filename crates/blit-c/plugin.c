/* The C library as a Blitbench plug-in, so that a trace can be replayed through the calls that a C program makes. */
#include "blit.h"
#include "blitbench.h"

#ifndef NAME
#define NAME(job) blitbench_##job
#endif

#define SURFACE(pixels, pitch, format) &(blit_surface){(void *)b->pixels, (size_t)b->pitch, b->width, b->height, BLIT_FORMAT_##format}
#define DST(format) SURFACE(dst, dst_pitch, format)
#define SRC(format) SURFACE(src, src_pitch, format)
#define JOB(job, ...) BLITBENCH_EXPORT void NAME(job)(const blitbench_blit *b) { __VA_ARGS__; }

#define JOBS(name, format) \
    JOB(fill_##name, blit_fill(DST(format), b->colour, blitbench_level(b))) \
    JOB(mask_##name, blit_mask(DST(format), SRC(A8), b->colour, 255)) \
    JOB(over_##name, blit_over(DST(format), SRC(ARGB8888), blitbench_level(b))) \
    JOB(lerp_##name, blit_lerp(DST(format), SRC(format), blitbench_level(b))) \
    JOB(dim_##name, blit_dim(DST(format), blitbench_level(b))) \
    JOB(copy_##name, blit_copy(DST(format), SRC(format))) \
    JOB(copy_##name##_keyed, blit_copy_keyed(DST(format), SRC(format), b->key)) \
    JOB(mask_##name##_opacity, blit_mask(DST(format), SRC(A8), b->colour, blitbench_level(b))) \
    JOB(lerp_##name##_masked, blit_lerp_masked(DST(format), SRC(format), SURFACE(alphas, alphas_pitch, A8), blitbench_level(b)))

JOBS(rgb565, RGB565)
JOBS(rgb565be, RGB565BE)
JOB(rotate_rgb565,
    blit_copy_rotated(DST(RGB565), &(blit_surface){(void *)b->src, (size_t)b->src_pitch, b->height, b->width, BLIT_FORMAT_RGB565}, 90))
