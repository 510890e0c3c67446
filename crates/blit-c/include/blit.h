/* Exact, fast software blends and fades. Generated from the blit-c crate by cbindgen: do not edit. */

#ifndef BLIT_H
#define BLIT_H

#include <stddef.h>
#include <stdint.h>

/*
 One of the `BLIT_FORMAT_` values. A name reads a little-endian word from its top bit down. The formats
 that end in `BE` store their high byte first, and the last four are for sources only.
 */
typedef uint32_t blit_format;

/*
 `BLIT_OK`, or why a call was refused. A refused call leaves its destination untouched.
 */
typedef int32_t blit_status;

/*
 A rectangle of pixels in your memory, at any alignment.
 */
typedef struct {
  /*
   The top-left pixel. A source is only read.
   */
  void *pixels;
  /*
   The bytes from one row to the next. The last row needs no padding.
   */
  size_t pitch;
  uint32_t width;
  uint32_t height;
  blit_format format;
} blit_surface;

/*
 The call did its work.
 */
#define BLIT_OK 0

/*
 A surface or its pixels are null.
 */
#define BLIT_ERROR_NULL 1

/*
 A pitch is less than a row.
 */
#define BLIT_ERROR_PITCH 2

/*
 A format is unknown, is not in this build, or is not one that the call takes.
 */
#define BLIT_ERROR_FORMAT 3

/*
 The surfaces differ in size, or one passes the end of memory.
 */
#define BLIT_ERROR_SIZE 4

/*
 The bytes from the source's first pixel to its last overlap those of the destination.
 */
#define BLIT_ERROR_OVERLAP 5

/*
 An amount is out of its range.
 */
#define BLIT_ERROR_AMOUNT 6

#define BLIT_FORMAT_RGB565 1

#define BLIT_FORMAT_RGB565BE 2

#define BLIT_FORMAT_BGR565 3

#define BLIT_FORMAT_BGR565BE 4

#define BLIT_FORMAT_RGB555 5

#define BLIT_FORMAT_RGB888 6

#define BLIT_FORMAT_BGR888 7

#define BLIT_FORMAT_XRGB8888 8

#define BLIT_FORMAT_XBGR8888 9

#define BLIT_FORMAT_ARGB8888 10

#define BLIT_FORMAT_ABGR8888 11

#define BLIT_FORMAT_ARGB8888_PREMUL 12

#define BLIT_FORMAT_A8 13

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/*
 The pixel value nearest to a colour, for a colour or a key. It is 0 for an unknown format.
 */
uint32_t blit_rgb(blit_format format, uint8_t red, uint8_t green, uint8_t blue);

/*
 Cuts both surfaces down to where they meet when the top-left corner of `src` is at `x`, `y` of `dst`.
 The other functions take surfaces of one size, so use it on copies of the two structs to draw a sprite.
 */
blit_status blit_clip(blit_surface *dst,
                      blit_surface *src,
                      int32_t x,
                      int32_t y);

/*
 The exact blend of two surfaces of one format. Alpha 255 gives the source.
 */
blit_status blit_lerp(const blit_surface *dst, const blit_surface *src, uint8_t alpha);

/*
 Copies a source of the same format, but for the pixels whose colour is `key`.
 */
blit_status blit_copy_keyed(const blit_surface *dst, const blit_surface *src, uint32_t key);

/*
 Adds a source of the same format, stopping at each channel's maximum.
 */
blit_status blit_add(const blit_surface *dst, const blit_surface *src);

/*
 Darkens by a source of the same format, as a light map does.
 */
blit_status blit_multiply(const blit_surface *dst, const blit_surface *src);

/*
 Fades to black, leaving `amount` 256ths. It must be at most 256.
 */
blit_status blit_scale(const blit_surface *dst, uint32_t amount);

/*
 Multiplies by one colour.
 */
blit_status blit_modulate(const blit_surface *dst, uint32_t colour);

/*
 Blends towards one colour. Alpha 255 paints it solid.
 */
blit_status blit_fill(const blit_surface *dst, uint32_t colour, uint8_t alpha);

/*
 Paints one colour through an `A8` source of coverage, under an opacity.
 */
blit_status blit_mask(const blit_surface *dst,
                      const blit_surface *src,
                      uint32_t colour,
                      uint8_t opacity);

/*
 Draws an `ARGB8888` or `ABGR8888` source by its straight alpha, under an opacity.
 */
blit_status blit_over(const blit_surface *dst, const blit_surface *src, uint8_t opacity);

/*
 Draws an `ARGB8888_PREMUL` source.
 */
blit_status blit_over_premul(const blit_surface *dst, const blit_surface *src);

/*
 Writes a source in the destination's format. The source is `ARGB8888`, `ABGR8888`, or any destination
 format of this build. Its alpha is dropped.
 */
blit_status blit_convert(const blit_surface *dst,
                         const blit_surface *src);

/*
 A status in words. The text is static.
 */
const char *blit_status_message(blit_status status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BLIT_H */
