/* Draws and fills SDL's surfaces through blit.h, for SDL 1.2, 2.0.14 and later, and 3. Include it after SDL.h.
 *
 * blit_sdl_blit and blit_sdl_fill take the place of SDL's own two calls, and give the same statuses and rectangles.
 * They pass to SDL whatever the library cannot draw, or draws more slowly. The pixels differ by SDL's own rounding.
 * blit_sdl_try_blit and blit_sdl_try_fill never call on SDL to draw. They return null, or else why they did nothing.
 */
#ifndef BLIT_SDL_H
#define BLIT_SDL_H

#include "blit.h"

#ifndef SDL_MAJOR_VERSION
#error "Include SDL.h before blit_sdl.h."
#endif

/* Reasons that a caller may want to tell from the others. */
static const char BLIT_SDL_NOTHING[] = "nothing of it shows";
static const char BLIT_SDL_RUNS[] = "SDL's run-length coding is quicker for a large sprite";
static const char BLIT_SDL_CODED[] = "SDL keeps the source in its own form";

typedef enum { BLIT_SDL_COPY, BLIT_SDL_BLEND, BLIT_SDL_PREMULTIPLIED, BLIT_SDL_ADD, BLIT_SDL_MODULATE, BLIT_SDL_OTHER } blit_sdl_mode;

/* How a surface is drawn, in the terms of SDL 2. */
typedef struct {
    blit_sdl_mode mode;
    int has_key, wants_runs;
    uint32_t key;
    uint8_t alpha;
    blit_colour modulate;
} blit_sdl_style;

/* What differs between the versions. */

#if SDL_MAJOR_VERSION == 1

#define BLIT_SDL_CONST
#define BLIT_SDL_LARGEST 16383

static inline blit_format blit_sdl_format(const SDL_Surface *surface) {
    const SDL_PixelFormat *of = surface->format;
    uint32_t outer = of->Rmask | of->Bmask;
    int is_rgb = of->Rmask > of->Bmask, bits = of->BitsPerPixel;
    if (bits == 8) return of->palette ? BLIT_FORMAT_INDEX8 : 0;
    if (of->BytesPerPixel == 2 && !of->Amask && of->Gmask == 0x07E0 && outer == 0xF81F) return is_rgb ? BLIT_FORMAT_RGB565 : BLIT_FORMAT_BGR565;
    if (of->BytesPerPixel == 2 && !of->Amask && of->Gmask == 0x03E0 && outer == 0x7C1F) return is_rgb ? BLIT_FORMAT_RGB555 : BLIT_FORMAT_BGR555;
    if (bits == 32 && of->Amask == 0xFF && of->Gmask == 0xFF0000 && outer == 0xFF00FF00) return is_rgb ? BLIT_FORMAT_RGBA8888 : BLIT_FORMAT_BGRA8888;
    if (of->Gmask != 0xFF00 || outer != 0xFF00FF) return 0;
    if (bits == 24) return is_rgb ? BLIT_FORMAT_RGB888 : BLIT_FORMAT_BGR888;
    if (bits == 32 && !of->Amask) return is_rgb ? BLIT_FORMAT_XRGB8888 : BLIT_FORMAT_XBGR8888;
    return bits == 32 && of->Amask == 0xFF000000 ? (is_rgb ? BLIT_FORMAT_ARGB8888 : BLIT_FORMAT_ABGR8888) : 0;
}

/* A source that blends by its own alphas has no key and no alpha of the surface. */
static inline blit_sdl_style blit_sdl_style_of(SDL_Surface *surface) {
    const SDL_PixelFormat *of = surface->format;
    blit_sdl_style style = {BLIT_SDL_COPY, !!(surface->flags & SDL_SRCCOLORKEY), !!(surface->flags & SDL_RLEACCELOK), of->colorkey, of->alpha, {255, 255, 255}};
    if (surface->flags & SDL_SRCALPHA && (of->Amask || of->alpha < 255)) style.mode = BLIT_SDL_BLEND;
    if (of->Amask) style.alpha = 255, style.has_key &= style.mode == BLIT_SDL_COPY;
    return style;
}

static inline const SDL_Palette *blit_sdl_palette(SDL_Surface *surface) { return surface->format->palette; }
static inline uint32_t blit_sdl_alpha_of(SDL_Color colour) { return (void)colour, 255; }
static inline int blit_sdl_is_locked(const SDL_Surface *surface) { return surface->locked != 0; }
static inline int blit_sdl_has_key(SDL_Surface *surface) { return !!(surface->flags & SDL_SRCCOLORKEY); }
static inline SDL_Rect blit_sdl_clip_rect(SDL_Surface *surface) { return surface->clip_rect; }

#else

static inline blit_format blit_sdl_format(SDL_Surface *surface) {
#if SDL_MAJOR_VERSION == 2
    switch (surface->format->format) {
#else
    switch (SDL_GetSurfaceColorspace(surface) == SDL_COLORSPACE_SRGB ? surface->format : SDL_PIXELFORMAT_UNKNOWN) {
#endif
    case SDL_PIXELFORMAT_INDEX8: return BLIT_FORMAT_INDEX8;
    case SDL_PIXELFORMAT_RGB565: return BLIT_FORMAT_RGB565;
    case SDL_PIXELFORMAT_BGR565: return BLIT_FORMAT_BGR565;
    case SDL_PIXELFORMAT_XRGB1555: return BLIT_FORMAT_RGB555;
    case SDL_PIXELFORMAT_XBGR1555: return BLIT_FORMAT_BGR555;
    case SDL_PIXELFORMAT_ARGB1555: return BLIT_FORMAT_ARGB1555;
    case SDL_PIXELFORMAT_ARGB4444: return BLIT_FORMAT_ARGB4444;
    case SDL_PIXELFORMAT_BGR24: return BLIT_FORMAT_RGB888;
    case SDL_PIXELFORMAT_RGB24: return BLIT_FORMAT_BGR888;
    case SDL_PIXELFORMAT_XRGB8888: return BLIT_FORMAT_XRGB8888;
    case SDL_PIXELFORMAT_XBGR8888: return BLIT_FORMAT_XBGR8888;
    case SDL_PIXELFORMAT_ARGB8888: return BLIT_FORMAT_ARGB8888;
    case SDL_PIXELFORMAT_ABGR8888: return BLIT_FORMAT_ABGR8888;
    case SDL_PIXELFORMAT_RGBA8888: return BLIT_FORMAT_RGBA8888;
    case SDL_PIXELFORMAT_BGRA8888: return BLIT_FORMAT_BGRA8888;
    default: return 0;
    }
}

#define BLIT_SDL_LARGEST 0xFFFFFFF

#if SDL_MAJOR_VERSION == 2
#define BLIT_SDL_CONST
#define BLIT_SDL_GET_KEY SDL_GetColorKey
#define BLIT_SDL_WANTS_RUNS SDL_HasSurfaceRLE
static inline const SDL_Palette *blit_sdl_palette(SDL_Surface *surface) { return surface->format->palette; }
static inline int blit_sdl_is_locked(const SDL_Surface *surface) { return surface->locked != 0; }
static inline int blit_sdl_has_key(SDL_Surface *surface) { return SDL_HasColorKey(surface); }
static inline SDL_Rect blit_sdl_clip_rect(SDL_Surface *surface) { return surface->clip_rect; }
#else
#define BLIT_SDL_CONST const
#define BLIT_SDL_GET_KEY SDL_GetSurfaceColorKey
#define BLIT_SDL_WANTS_RUNS SDL_SurfaceHasRLE
static inline const SDL_Palette *blit_sdl_palette(SDL_Surface *surface) { return SDL_GetSurfacePalette(surface); }
static inline int blit_sdl_is_locked(const SDL_Surface *surface) { return !!(surface->flags & SDL_SURFACE_LOCKED); }
static inline int blit_sdl_has_key(SDL_Surface *surface) { return SDL_SurfaceHasColorKey(surface); }
static inline SDL_Rect blit_sdl_clip_rect(SDL_Surface *surface) {
    SDL_Rect clip = {0, 0, 0, 0};
    SDL_GetSurfaceClipRect(surface, &clip);
    return clip;
}
#endif

static inline blit_sdl_style blit_sdl_style_of(SDL_Surface *surface) {
    blit_sdl_style style = {BLIT_SDL_OTHER, blit_sdl_has_key(surface), BLIT_SDL_WANTS_RUNS(surface), 0, 255, {255, 255, 255}};
    SDL_BlendMode mode = SDL_BLENDMODE_INVALID;
    SDL_GetSurfaceBlendMode(surface, &mode);
    SDL_GetSurfaceAlphaMod(surface, &style.alpha);
    SDL_GetSurfaceColorMod(surface, &style.modulate.red, &style.modulate.green, &style.modulate.blue);
    if (style.has_key) BLIT_SDL_GET_KEY(surface, &style.key);
    if (mode == SDL_BLENDMODE_NONE) style.mode = BLIT_SDL_COPY;
    if (mode == SDL_BLENDMODE_BLEND) style.mode = BLIT_SDL_BLEND;
    if (mode == SDL_BLENDMODE_ADD) style.mode = BLIT_SDL_ADD;
    if (mode == SDL_BLENDMODE_MOD) style.mode = BLIT_SDL_MODULATE;
#if SDL_MAJOR_VERSION == 3
    if (mode == SDL_BLENDMODE_BLEND_PREMULTIPLIED) style.mode = BLIT_SDL_PREMULTIPLIED;
#endif
    return style;
}

static inline uint32_t blit_sdl_alpha_of(SDL_Color colour) { return colour.a; }

#endif

/* What all the versions share. */

/* A blit as it is clipped: its size, and its corner in the destination and in the source. */
typedef struct {
    int x, y, width, height, src_x, src_y;
} blit_sdl_area;

static inline int blit_sdl_bytes(blit_format format) {
    static const uint8_t BYTES[] = {0, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 1, 4, 2, 2, 1, 2, 4, 4};
    return BYTES[format];
}

static inline int blit_sdl_has_alpha(blit_format format) {
    return format >= BLIT_FORMAT_ARGB8888 && format != BLIT_FORMAT_INDEX8 && format != BLIT_FORMAT_BGR555;
}

/* The same pixels with their alpha as a spare byte, or 0 if there is no such format. */
static inline blit_format blit_sdl_without_alpha(blit_format format) {
    if (!blit_sdl_has_alpha(format)) return format;
    return format == BLIT_FORMAT_ARGB8888 ? BLIT_FORMAT_XRGB8888 : format == BLIT_FORMAT_ABGR8888 ? BLIT_FORMAT_XBGR8888 : 0;
}

static inline blit_format blit_sdl_premultiplied(blit_format format) {
    return format == BLIT_FORMAT_ARGB8888 ? BLIT_FORMAT_ARGB8888_PREMUL : format == BLIT_FORMAT_ABGR8888 ? BLIT_FORMAT_ABGR8888_PREMUL : 0;
}

static inline blit_surface blit_sdl_part(const SDL_Surface *surface, blit_format format, int x, int y, int width, int height) {
    ptrdiff_t pitch = surface->pitch;
    blit_surface part = {(char *)surface->pixels + y * pitch + x * blit_sdl_bytes(format), (size_t)pitch, (uint32_t)width, (uint32_t)height, format};
    return part;
}

static inline int blit_sdl_is_at_hand(const SDL_Surface *surface) {
    return surface->pixels && !SDL_MUSTLOCK(surface) && SDL_BYTEORDER == SDL_LIL_ENDIAN;
}

/* Cuts a span down to its part in another, and moves `other` along with its start. */
static inline void blit_sdl_cut(int *start, int *length, int *other, int first, int count) {
    int before = first - *start;
    if (before > 0) *start += before, *other += before, *length -= before;
    if (*length > first + count - *start) *length = first + count - *start;
}

/* The versions disagree on what a larger number gives, and on the rectangle of a call that draws nothing. */
static inline int blit_sdl_is_small(int x, int y, int width, int height) {
    const unsigned most = BLIT_SDL_LARGEST;
    return (((unsigned)x + most) | ((unsigned)y + most) | ((unsigned)width + most) | ((unsigned)height + most)) <= 2 * most + 1;
}

static inline const char *blit_sdl_clip(SDL_Surface *src, const SDL_Rect *from, SDL_Surface *dst, const SDL_Rect *to, blit_sdl_area *area) {
    if (!src || !dst || blit_sdl_is_locked(src) || blit_sdl_is_locked(dst)) return "a surface is null or locked";
    blit_sdl_area cut = {to ? to->x : 0, to ? to->y : 0, from ? from->w : src->w, from ? from->h : src->h, from ? from->x : 0, from ? from->y : 0};
    if (!blit_sdl_is_small(cut.x, cut.y, cut.width, cut.height) || !blit_sdl_is_small(cut.src_x, cut.src_y, 0, 0)) return "a rectangle is huge";
    SDL_Rect clip = blit_sdl_clip_rect(dst);
    blit_sdl_cut(&cut.src_x, &cut.width, &cut.x, 0, src->w);
    blit_sdl_cut(&cut.src_y, &cut.height, &cut.y, 0, src->h);
    blit_sdl_cut(&cut.x, &cut.width, &cut.src_x, clip.x, clip.w);
    blit_sdl_cut(&cut.y, &cut.height, &cut.src_y, clip.y, clip.h);
    *area = cut;
    return cut.width > 0 && cut.height > 0 ? NULL : BLIT_SDL_NOTHING;
}

/* SDL 1.2 and 2 give back the rectangle that was drawn. */
static inline void blit_sdl_give_back(BLIT_SDL_CONST SDL_Rect *to, const blit_sdl_area *area) {
#if SDL_MAJOR_VERSION < 3
    if (to) to->x = area->x, to->y = area->y, to->w = area->width, to->h = area->height;
#else
    (void)to, (void)area;
#endif
}

static inline int blit_sdl_modulates(const blit_sdl_style *style) {
    return (style->modulate.red & style->modulate.green & style->modulate.blue) != 255;
}

/* Whether it is a keyed copy or a blend by the source's own alphas, which is what a prepared sprite draws. */
static inline int blit_sdl_is_sprite(const blit_sdl_style *style, blit_format from, blit_format to) {
    if (style->alpha < 255 || blit_sdl_modulates(style) || style->mode > BLIT_SDL_BLEND || blit_sdl_has_alpha(to)) return 0;
    return style->has_key ? from == to : style->mode == BLIT_SDL_BLEND && blit_sdl_premultiplied(from);
}

static inline const char *blit_sdl_reason(blit_status status) {
    if (status == BLIT_OK) return NULL;
    return status == BLIT_ERROR_OVERLAP ? "it blends a surface onto itself" : "the library has no such pair of formats";
}

/* A copy within one surface is a scroll of the rectangle that holds both places. */
static inline const char *blit_sdl_copy(SDL_Surface *src, SDL_Surface *dst, blit_format format, const blit_sdl_area *area) {
    blit_surface from = blit_sdl_part(src, format, area->src_x, area->src_y, area->width, area->height);
    blit_surface to = blit_sdl_part(dst, format, area->x, area->y, area->width, area->height);
    blit_status status = blit_copy(&to, &from);
    if (status != BLIT_ERROR_OVERLAP || src != dst) return blit_sdl_reason(status);
    int right = area->x - area->src_x, down = area->y - area->src_y;
    blit_surface both = blit_sdl_part(dst, format, right > 0 ? area->src_x : area->x, down > 0 ? area->src_y : area->y,
                                      area->width + (right > 0 ? right : -right), area->height + (down > 0 ? down : -down));
    return blit_sdl_reason(blit_scroll(&both, right, down));
}

/* SDL keeps a palette as the destination's pixels. We read it for each blit, which only so many pixels repay. */
enum { BLIT_SDL_FEWEST_INDICES = 2048 };

static inline const char *blit_sdl_draw_indices(SDL_Surface *src, const blit_surface *from, const blit_surface *to, const blit_sdl_area *area,
                                                blit_paint *paint, const blit_sdl_style *style) {
    const SDL_Palette *palette = blit_sdl_palette(src);
    uint32_t colours[256], opaque = 255;
    if (!palette || palette->ncolors < 1 || palette->ncolors > 256 || style->mode > BLIT_SDL_BLEND) return "the library has no such use of a palette";
#ifndef BLIT_RECORD
    if (from->width * from->height < BLIT_SDL_FEWEST_INDICES) return "SDL is quicker for a small sprite with a palette";
#endif
    for (int index = 0; index < palette->ncolors; index++) {
        SDL_Color colour = palette->colors[index];
        colours[index] = 0xFF000000 | (uint32_t)colour.r << 16 | (uint32_t)colour.g << 8 | colour.b;
        opaque &= style->has_key && (uint32_t)index == style->key ? 255 : blit_sdl_alpha_of(colour);
    }
    /* Each version has its own rules for those, and refuses some blends. */
    int is_plain = !blit_sdl_modulates(style) && (SDL_MAJOR_VERSION == 1 || (style->mode == BLIT_SDL_COPY) == (style->alpha == 255));
    if (opaque < 255 || !is_plain) return "it blends by a palette's alphas, or modulates them";
    paint->palette = colours, paint->palette_size = (uint32_t)palette->ncolors;
    return blit_sdl_reason(blit_draw(to, from, area->x, area->y, paint));
}

/* From this size a sprite that asks for run-length coding is quicker in SDL's hands, unless it is prepared. */
enum { BLIT_SDL_FEWEST_FOR_RUNS = 1024 };

static inline const char *blit_sdl_draw(SDL_Surface *src, SDL_Surface *dst, const blit_sdl_area *area, const blit_sdl_style *style) {
    blit_format from = blit_sdl_format(src), to = blit_sdl_format(dst);
    if (!from || !to || to == BLIT_FORMAT_INDEX8) return "the library has no such pair of formats";
    if (!blit_sdl_is_at_hand(dst)) return "SDL keeps the destination in its own form";
    if (!blit_sdl_is_at_hand(src)) return BLIT_SDL_CODED;
    int has_alpha = blit_sdl_has_alpha(from), on_alpha = blit_sdl_has_alpha(to), is_modulated = blit_sdl_modulates(style);
    int is_copy = style->mode == BLIT_SDL_COPY || (style->mode == BLIT_SDL_BLEND && !has_alpha && style->alpha == 255 && from != BLIT_FORMAT_INDEX8);
    /* SDL compares spare bits with a key, and not alpha. The library compares neither. */
    uint32_t colour_bits = from == BLIT_FORMAT_RGB555 || from == BLIT_FORMAT_BGR555 ? 0x7FFF : 0xFFFFFF;
    if (style->has_key && !has_alpha && style->key > colour_bits) return "its key has spare bits";
#ifndef BLIT_RECORD
    if (style->wants_runs && area->width * (int64_t)area->height >= BLIT_SDL_FEWEST_FOR_RUNS && blit_sdl_is_sprite(style, from, to)) return BLIT_SDL_RUNS;
#endif
    /* In a copy, the alpha of the surface becomes that of a destination that has any, and SDL's runs blend by it. */
    if (is_copy && (on_alpha || style->wants_runs) && style->alpha < 255) return "it copies with an alpha of the surface";
    /* Only SDL's plain copy allows for rectangles that overlap. */
    if (src == dst && (style->mode != BLIT_SDL_COPY || style->alpha < 255)) return "it blends a surface onto itself";
    if (is_copy && from == to && !is_modulated && !style->has_key) return blit_sdl_copy(src, dst, from, area);
    blit_surface source = blit_sdl_part(src, from, area->src_x, area->src_y, area->width, area->height);
    if (is_copy && !is_modulated && (from == to || (has_alpha && on_alpha && !style->has_key))) {
        blit_surface part = blit_sdl_part(dst, to, area->x, area->y, area->width, area->height);
        return blit_sdl_reason(from == to ? blit_copy_keyed(&part, &source, style->key) : blit_convert(&part, &source));
    }
    /* SDL cuts a colour's low bits off, and the library rounds. Only SDL's own result is sure to equal a key. */
    if (blit_sdl_has_key(dst)) return "it changes colours on a surface with a key";

    blit_paint paint = blit_default_paint();
    paint.has_key = (uint8_t)style->has_key, paint.key = style->key, paint.modulate = style->modulate;
    if (is_copy) {
        if (has_alpha && on_alpha) return "it copies alphas with a key or a modulation";
        from = blit_sdl_without_alpha(from);
    } else if (style->mode == BLIT_SDL_ADD || style->mode == BLIT_SDL_MODULATE) {
        if (style->mode == BLIT_SDL_ADD) paint.mode = BLIT_MODE_ADD, paint.opacity = style->alpha;
        else paint.mode = BLIT_MODE_MULTIPLY, from = blit_sdl_without_alpha(from);
        to = blit_sdl_without_alpha(to);
    } else if (style->mode == BLIT_SDL_BLEND || (style->mode == BLIT_SDL_PREMULTIPLIED && style->alpha == 255)) {
        if (style->wants_runs && (on_alpha || (has_alpha && style->has_key))) return "SDL's run-length coding has rules of its own for it";
        if (on_alpha && !has_alpha) return "it blends an opaque source onto alphas";
        paint.opacity = style->alpha;
        if (style->mode == BLIT_SDL_PREMULTIPLIED) from = blit_sdl_premultiplied(from);
        /* SDL 1.2 leaves a destination's alpha alone. Later versions treat it as premultiplied. */
        if (on_alpha) to = SDL_MAJOR_VERSION == 1 ? blit_sdl_without_alpha(to) : blit_sdl_premultiplied(to);
    } else {
        return "the library has no such blend mode";
    }
    if (!from || !to) return "the library has no such pair of formats";
    blit_surface whole = blit_sdl_part(dst, to, 0, 0, dst->w, dst->h);
    source.format = from;
    if (from == BLIT_FORMAT_INDEX8) return blit_sdl_draw_indices(src, &source, &whole, area, &paint, style);
    return blit_sdl_reason(blit_draw(&whole, &source, area->x, area->y, &paint));
}

static inline const char *blit_sdl_try_blit(SDL_Surface *src, const SDL_Rect *from, SDL_Surface *dst, BLIT_SDL_CONST SDL_Rect *to) {
    blit_sdl_area area;
    const char *reason = blit_sdl_clip(src, from, dst, to, &area);
    if (reason) return reason;
    blit_sdl_style style = blit_sdl_style_of(src);
    reason = blit_sdl_draw(src, dst, &area, &style);
    if (!reason) blit_sdl_give_back(to, &area);
    return reason;
}

#if SDL_MAJOR_VERSION == 1
typedef SDL_Rect blit_sdl_fill_rect;
#else
typedef const SDL_Rect blit_sdl_fill_rect;
#endif

static inline const char *blit_sdl_try_fill(SDL_Surface *dst, blit_sdl_fill_rect *rect, uint32_t value) {
    blit_format format = dst ? blit_sdl_format(dst) : 0;
    if (!format) return "the library has no such format";
    if (!blit_sdl_is_at_hand(dst)) return "SDL keeps the destination in its own form";
    SDL_Rect clip = blit_sdl_clip_rect(dst);
    const SDL_Rect *wanted = rect ? rect : &clip;
    blit_sdl_area area = {wanted->x, wanted->y, wanted->w, wanted->h, 0, 0};
    if (!blit_sdl_is_small(area.x, area.y, area.width, area.height)) return "a rectangle is huge";
    blit_sdl_cut(&area.x, &area.width, &area.src_x, clip.x, clip.w);
    blit_sdl_cut(&area.y, &area.height, &area.src_y, clip.y, clip.h);
    if (area.width <= 0 || area.height <= 0) return BLIT_SDL_NOTHING;
    /* Each version does something else with the bits that a pixel lacks. */
    if (value > 0xFFFFFFFF >> (32 - 8 * blit_sdl_bytes(format))) return "its value has more bits than a pixel";
    blit_surface part = blit_sdl_part(dst, format, area.x, area.y, area.width, area.height);
    const char *reason = blit_sdl_reason(blit_set_pixels(&part, value));
#if SDL_MAJOR_VERSION == 1
    if (!reason) blit_sdl_give_back(rect, &area);
#endif
    return reason;
}

#if SDL_MAJOR_VERSION < 3
static inline int blit_sdl_blit(SDL_Surface *src, const SDL_Rect *from, SDL_Surface *dst, SDL_Rect *to) {
    return blit_sdl_try_blit(src, from, dst, to) ? SDL_UpperBlit(src, (SDL_Rect *)from, dst, to) : 0;
}

static inline int blit_sdl_fill(SDL_Surface *dst, blit_sdl_fill_rect *rect, uint32_t value) {
    return blit_sdl_try_fill(dst, rect, value) ? SDL_FillRect(dst, rect, value) : 0;
}
#else
static inline bool blit_sdl_blit(SDL_Surface *src, const SDL_Rect *from, SDL_Surface *dst, const SDL_Rect *to) {
    return !blit_sdl_try_blit(src, from, dst, to) || SDL_BlitSurface(src, from, dst, to);
}

static inline bool blit_sdl_fill(SDL_Surface *dst, const SDL_Rect *rect, uint32_t value) {
    return !blit_sdl_try_fill(dst, rect, value) || SDL_FillSurfaceRect(dst, rect, value);
}
#endif

#endif
