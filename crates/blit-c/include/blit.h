/* Exact, fast software blends and fades. Generated from the blit-c crate by cbindgen: do not edit.
 *
 * Threads: the library keeps no state that a call could disturb, so any thread or interrupt may call it at any time.
 * A call takes at most 3 KiB of stack on a microcontroller, and 24 KiB on a CPU with vectors.
 * While a call runs, nothing else may use its destination's pixels or write its sources'. The bytes between rows
 * are never touched, so threads may draw rectangles side by side in one buffer. */

#ifndef BLIT_H
#define BLIT_H

#include <stddef.h>
#include <stdint.h>

/*
 One of the `BLIT_FORMAT_` values. A name reads a little-endian word from its top bit down. The formats
 that end in `BE` store their high byte first, and those with alpha are layers or sources.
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
   The bytes from one row to the next. The last row needs no padding. `blit_flip` negates it.
   */
  size_t pitch;
  uint32_t width;
  uint32_t height;
  blit_format format;
} blit_surface;

/*
 Coverage of 1, 2 or 4 bits a pixel, as font converters emit it. The first pixel is in the highest bits of a byte.
 */
typedef struct {
  const uint8_t *bytes;
  /*
   The bits before the first pixel.
   */
  size_t start;
  /*
   The bits from one row to the next: `width * depth` where rows have no padding.
   */
  size_t pitch;
  uint32_t width;
  uint32_t height;
  /*
   The bits of a pixel.
   */
  uint32_t depth;
} blit_coverage;

/*
 One of the `BLIT_MODE_` values: how a source meets its destination.
 */
typedef uint32_t blit_mode;

/*
 A colour of a paint, whatever the formats. The named calls take pixel values in its place.
 */
typedef struct {
  uint8_t red;
  uint8_t green;
  uint8_t blue;
} blit_colour;

/*
 How `blit_draw` draws. It must start as `blit_default_paint()`. Then set what you need.
 */
typedef struct {
  /*
   `blit_default_paint` sets it, for this version of the struct.
   */
  uint32_t private_mark;
  blit_mode mode;
  /*
   Scales the source's alpha. The default is 255.
   */
  uint8_t opacity;
  /*
   Unless it is 0, the source is turned round from left to right, before it is rotated or clipped.
   */
  uint8_t mirror;
  /*
   Unless it is 0, the source is clear where its colour is `key`.
   */
  uint8_t has_key;
  /*
   How far the source's colours move towards `recolour`, from 0 to 255.
   */
  uint8_t strength;
  /*
   A pixel value of the source's format, or an index.
   */
  uint32_t key;
  /*
   The source is multiplied by it. The default is white.
   */
  blit_colour modulate;
  blit_colour recolour;
  /*
   The colour of an `A8` or `SOLID` source, or of `coverage`. The default is white.
   */
  blit_colour colour;
  /*
   An `A8` plane of alphas that has the source's size, or null. It scales any alpha that the source has.
   */
  const blit_surface *alphas;
  /*
   Packed coverage to draw, or null. With it, the source must be null.
   */
  const blit_coverage *coverage;
  /*
   The colours of an `INDEX8` source, as `0xAARRGGBB`. An index past the last shows black.
   */
  const uint32_t *palette;
  /*
   How many colours `palette` has, from 1 to 256.
   */
  uint32_t palette_size;
  /*
   `blit_set_rotation` sets it.
   */
  const void *private_rotation;
  /*
   `blit_set_zoom` sets it.
   */
  const void *private_zoom;
} blit_paint;

/*
 A sprite whose clear, solid and translucent runs were found once. `blit_prepare` fills it. It may be copied, and it
 needs no freeing. Its storage must not change or move while it is in use.
 */
typedef struct {
  uint32_t private_mark;
  /*
   The format that it draws on.
   */
  blit_format format;
  uint32_t width;
  uint32_t height;
  uint64_t private_state[8];
} blit_sprite;

#define BLIT_MODE_OVER 0

#define BLIT_MODE_ADD 1

#define BLIT_MODE_SUBTRACT 2

#define BLIT_MODE_MULTIPLY 3

#define BLIT_MODE_SCREEN 4

#define BLIT_MODE_DARKEN 5

#define BLIT_MODE_LIGHTEN 6

#define BLIT_MODE_DIFFERENCE 7

/*
 The call did its work.
 */
#define BLIT_OK 0

/*
 A surface is null, or its pixels are and it is not empty. Or an `INDEX8` source has no palette.
 */
#define BLIT_ERROR_NULL 1

/*
 A pitch is less than a row, or the start or pitch of packed coverage splits a pixel.
 */
#define BLIT_ERROR_PITCH 2

/*
 A format is unknown, or is not one that the call takes. Or this build left out a format, mode or effect.
 */
#define BLIT_ERROR_FORMAT 3

/*
 The surfaces differ in size, or one passes the end of memory.
 */
#define BLIT_ERROR_SIZE 4

/*
 A source or its palette shares a byte with the destination.
 */
#define BLIT_ERROR_OVERLAP 5

/*
 An amount is out of its range.
 */
#define BLIT_ERROR_AMOUNT 6

/*
 A colour or a key has more bits than a pixel of its surface. `blit_rgb` makes one that fits.
 */
#define BLIT_ERROR_COLOUR 7

/*
 A trace could not be written. The cause is on standard error.
 */
#define BLIT_ERROR_TRACE 8

/*
 A paint did not start as `blit_default_paint()`.
 */
#define BLIT_ERROR_PAINT 9

/*
 A rotation is not by 0, 90, 180 or 270 degrees.
 */
#define BLIT_ERROR_ANGLE 10

/*
 A zoom is not from 1 to 16.
 */
#define BLIT_ERROR_ZOOM 11

/*
 The storage of a prepared sprite is too small.
 */
#define BLIT_ERROR_STORAGE 12

/*
 A sprite was not prepared by `blit_prepare`.
 */
#define BLIT_ERROR_SPRITE 13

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

#define BLIT_FORMAT_ABGR8888_PREMUL 14

/*
 This and those below are only sources.
 */
#define BLIT_FORMAT_ARGB4444 15

#define BLIT_FORMAT_ARGB1555 16

#define BLIT_FORMAT_INDEX8 17

#define BLIT_FORMAT_BGR555 18

#define BLIT_FORMAT_RGBA8888 19

#define BLIT_FORMAT_BGRA8888 20

/*
 For `blit_draw`, a source that is the paint's `colour` all over. Only its width and height are read.
 */
#define BLIT_FORMAT_SOLID 255

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/*
 The pixel value nearest to a colour, for a colour or a key. It is 0 for an unknown format.
 */
uint32_t blit_rgb(blit_format format, uint8_t red, uint8_t green, uint8_t blue);

/*
 The exact blend of two surfaces of one format. Alpha 255 gives the source.
 */
blit_status blit_lerp(const blit_surface *dst, const blit_surface *src, uint8_t alpha);

/*
 The classic one-multiply blend of two 16-bit surfaces of one format. It is up to 1.82 steps off, and is quicker
 than `blit_lerp` on a core without vectors. `level` is from 0 to 32, which gives the source.
 */
blit_status blit_packed(const blit_surface *dst,
                        const blit_surface *src,
                        uint8_t level);

/*
 Draws a 565 source of either byte order by an `A8` plane of alphas, under an opacity: LVGL's `RGB565A8`.
 */
blit_status blit_lerp_masked(const blit_surface *dst,
                             const blit_surface *src,
                             const blit_surface *alphas,
                             uint8_t opacity);

/*
 Copies every bit of a source of the same format, which may be any.
 */
blit_status blit_copy(const blit_surface *dst, const blit_surface *src);

/*
 Copies every bit of a source of the same format, rotated clockwise by 0, 90, 180 or 270 degrees. The destination has
 the size of the result. It links far less code than `blit_draw`.
 */
blit_status blit_copy_rotated(const blit_surface *dst,
                              const blit_surface *src,
                              int32_t degrees);

/*
 Exchanges the two bytes of each 16-bit pixel in place, as before sending `RGB565` to an SPI panel.
 */
blit_status blit_swap_bytes(const blit_surface *dst);

/*
 Copies a source of the same format, but for the pixels whose colour is `key`.
 */
blit_status blit_copy_keyed(const blit_surface *dst, const blit_surface *src, uint32_t key);

/*
 Adds an opaque source of the same format, stopping at each channel's maximum. For alpha, use `blit_draw`.
 */
blit_status blit_add(const blit_surface *dst,
                     const blit_surface *src);

/*
 Darkens by an opaque source of the same format, as a light map does. For alpha, use `blit_draw`.
 */
blit_status blit_multiply(const blit_surface *dst, const blit_surface *src);

/*
 The exact fade to black, which leaves `amount` 255ths. A layer keeps its alpha.
 */
blit_status blit_dim(const blit_surface *dst, uint8_t amount);

/*
 Fades a layer out, and leaves `amount` 255ths of its alpha. An amount of 0 makes it clear.
 */
blit_status blit_dim_alpha(const blit_surface *dst, uint8_t amount);

/*
 The classic fade to black, which truncates. It leaves `amount` 256ths, which must be at most 256.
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
 Stores one value in every bit of each pixel, on any format. Unlike `blit_fill`, it sets alpha and spare bits.
 */
blit_status blit_set_pixels(const blit_surface *dst,
                            uint32_t value);

/*
 Moves every pixel right by `dx` and down by `dy`, on any format. The uncovered edge keeps its pixels. To move a
 rectangle, scroll the part of the surface that just holds its old place and its new one.
 */
blit_status blit_scroll(const blit_surface *dst,
                        int32_t dx,
                        int32_t dy);

/*
 Paints one colour through an `A8` source of coverage, under an opacity.
 */
blit_status blit_mask(const blit_surface *dst,
                      const blit_surface *src,
                      uint32_t colour,
                      uint8_t opacity);

/*
 `blit_mask` for packed coverage, such as a glyph, whose top-left corner goes to `x`, `y`. It is clipped.
 */
blit_status blit_mask_packed(const blit_surface *dst,
                             const blit_coverage *src,
                             int32_t x,
                             int32_t y,
                             uint32_t colour,
                             uint8_t opacity);

/*
 Draws an `ARGB8888` or `ABGR8888` source by its straight alpha, under an opacity.
 */
blit_status blit_over(const blit_surface *dst, const blit_surface *src, uint8_t opacity);

/*
 Draws an `ARGB8888_PREMUL` source. The destination may be a premultiplied layer.
 */
blit_status blit_over_premul(const blit_surface *dst, const blit_surface *src);

/*
 Writes a source in the destination's format. The source has 32 bits with straight alpha, is any opaque format of this
 build, or is premultiplied if this build has `argb8888-premul`. Its alpha is dropped if the destination has none.
 */
blit_status blit_convert(const blit_surface *dst,
                         const blit_surface *src);

/*
 Draws a source of any format on a screen or a layer, with the top-left corner of the result at `x`, `y`. It is
 clipped. A null `paint` is the default one.

 It takes at most 3 KiB of stack on a microcontroller, and 24 KiB on a CPU with vectors. With one destination format it
 takes at most 53 KB of flash, or 29 KB in a build that leaves out the modes and sources that you do not use.
 */
blit_status blit_draw(const blit_surface *dst,
                      const blit_surface *src,
                      int32_t x,
                      int32_t y,
                      const blit_paint *paint);

/*
 Cuts a surface down to the part of it that lies in a rectangle, which may be none of it.
 */
blit_status blit_sub(blit_surface *surface, int32_t x, int32_t y, uint32_t width, uint32_t height);

/*
 Cuts both surfaces down to where they meet when the top-left corner of `src` is at `x`, `y` of `dst`.
 The other functions take surfaces of one size, so use it on copies of the two structs to draw a sprite.
 */
blit_status blit_clip(blit_surface *dst,
                      blit_surface *src,
                      int32_t x,
                      int32_t y);

/*
 Turns a surface upside down, and moves no pixel: a bottom-up bitmap is then the right way up.
 */
blit_status blit_flip(blit_surface *surface);

/*
 The colour that is written as `0xRRGGBB`.
 */
blit_colour blit_hex(uint32_t rrggbb);

/*
 The paint that draws a source as it is, by its own alpha.
 */
blit_paint blit_default_paint(void);

/*
 Rotates the source clockwise, by 0, 90, 180 or 270 degrees. Only a program that calls it links the code for that.
 */
blit_status blit_set_rotation(blit_paint *paint,
                              int32_t degrees);

/*
 Repeats each pixel of the source across and down, by a factor from 1 to 16. Only a program that calls it links the
 code for that.
 */
blit_status blit_set_zoom(blit_paint *paint,
                          int32_t factor);

#if defined(BLIT_RECORD)
/*
 Starts to record every call that draws, and forgets any earlier recording. `frame` is the screen, or the buffer
 that its strips pass through. Other destinations, such as layers, are recorded too.

 A recording that passes a limit, or finds no memory, ends. The calls still draw, and `blit_write_trace` gives the cause.
 */
blit_status blit_start_trace(const blit_surface *frame);
#endif

#if defined(BLIT_RECORD)
/*
 Names another whole destination, so that the calls on parts of it share one frame of the trace.
 */
blit_status blit_trace_frame(const blit_surface *frame);
#endif

#if defined(BLIT_RECORD)
/*
 Counts a draw that other code did, and says why. The trace keeps the counts, and `blit_write_trace` prints them.
 */
blit_status blit_trace_missed(const char *reason,
                              uint32_t width,
                              uint32_t height);
#endif

#if defined(BLIT_RECORD)
/*
 Ends the recording, and writes it for `blitbench run --trace`, whole or not at all. It replaces no file but a trace.
 */
blit_status blit_write_trace(const char *path);
#endif

/*
 Prepares a sprite to be drawn on `format`. With a null `key`, the source is `ARGB8888` or `ABGR8888`, and is drawn by
 its alpha. Otherwise it has `format`, and is clear where its colour is `*key`. The source is not needed afterwards.

 `*size` is the bytes of `storage`, and becomes the bytes that the sprite takes. So call it first with a size of 0,
 which gives `BLIT_ERROR_STORAGE` unless the sprite is all clear. It also reads the bytes between the source's rows.
 */
blit_status blit_prepare(blit_sprite *sprite,
                         const blit_surface *src,
                         blit_format format,
                         const uint32_t *key,
                         void *storage,
                         size_t *size);

/*
 Draws a prepared sprite with its top-left corner at `x`, `y`. It is clipped. The result is that of `blit_over`, or
 of `blit_copy_keyed`. Unless `mirror` is 0, the sprite is turned round from left to right.
 */
blit_status blit_draw_prepared(const blit_surface *dst,
                               const blit_sprite *sprite,
                               int32_t x,
                               int32_t y,
                               uint8_t mirror);

/*
 A status in words. The text is static.
 */
const char *blit_status_message(blit_status status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BLIT_H */
