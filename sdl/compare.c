/* Makes random calls on twin surfaces, on one through the library and on the other through SDL alone. Statuses and
 * rectangles must be the same, and pixels must be within SDL's error. Sprites change and are freed between the calls.
 * SDL 1.2 and 2 get the library through LD_PRELOAD, and SDL 3 through blit_sdl.h. Its arguments: a seed and the steps of a thread. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <SDL.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 4, SURFACES = 6, OURS = 0, SDLS = 1 };

typedef struct {
    int bits;
    Uint32 red, green, blue, alpha;
} masks;

/* The first few are the commonest, and the library has none of the last two. */
static const masks FORMATS[] = {
    {32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000}, {32, 0xFF0000, 0xFF00, 0xFF, 0}, {16, 0xF800, 0x7E0, 0x1F, 0}, {8, 0, 0, 0, 0},
    {32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000}, {32, 0xFF, 0xFF00, 0xFF0000, 0}, {16, 0x1F, 0x7E0, 0xF800, 0}, {16, 0x7C00, 0x3E0, 0x1F, 0},
    {24, 0xFF0000, 0xFF00, 0xFF, 0}, {24, 0xFF, 0xFF00, 0xFF0000, 0}, {16, 0xF00, 0xF0, 0xF, 0xF000}, {16, 0x7C00, 0x3E0, 0x1F, 0x8000},
    {32, 0xFF000000, 0xFF0000, 0xFF00, 0xFF}, {32, 0xFF00, 0xFF0000, 0xFF000000, 0xFF}, {16, 0x1F, 0x3E0, 0x7C00, 0},
    {32, 0xFF000000, 0xFF0000, 0xFF00, 0}, {16, 0xF000, 0xF00, 0xF0, 0xF},
};

typedef struct {
    SDL_Surface *twins[2];
    const masks *format;
    /* Which of all the surfaces ever made it is, and which it was last drawn on. */
    int number, last_drawn_on;
    Uint32 key;
    int has_key, wants_runs, mode, alpha, modulate;
} surface;

static int steps = 10000;
static _Thread_local unsigned seed;
static _Atomic int failures, calls, rounded_otherwise, surfaces_made;

static int below(int count) { return rand_r(&seed) % count; }
static Uint32 any_bits(void) { return (Uint32)rand_r(&seed) << 16 ^ (Uint32)rand_r(&seed); }
static Uint32 used_bits(const masks *of) { return of->bits == 8 ? 0xFF : of->red | of->green | of->blue | of->alpha; }
static Uint8 *pixel_at(const surface *of, int side, int x, int y) {
    return (Uint8 *)of->twins[side]->pixels + y * of->twins[side]->pitch + x * of->format->bits / 8;
}

#if SDL_MAJOR_VERSION == 3
#include "blit_sdl.h"
static bool (*blit[2])(SDL_Surface *, const SDL_Rect *, SDL_Surface *, const SDL_Rect *) = {blit_sdl_blit, SDL_BlitSurface};
static bool (*fill[2])(SDL_Surface *, const SDL_Rect *, Uint32) = {blit_sdl_fill, SDL_FillSurfaceRect};
#undef SDL_FreeSurface
#undef SDL_SetColorKey
#undef SDL_SetClipRect
#define SDL_FreeSurface SDL_DestroySurface
#define SDL_SetColorKey SDL_SetSurfaceColorKey
#define SDL_SetClipRect SDL_SetSurfaceClipRect
#define CREATE(width, height, ...) SDL_CreateSurface(width, height, SDL_GetPixelFormatForMasks(__VA_ARGS__))
#define SET_COLOURS(twin, colours) SDL_SetPaletteColors(SDL_CreateSurfacePalette(twin), colours, 0, 256)
#define STRETCH(src, dst) SDL_BlitSurfaceScaled(src, NULL, dst, NULL, SDL_SCALEMODE_NEAREST)
#else
static __typeof__(&SDL_UpperBlit) blit[2] = {SDL_UpperBlit};
static __typeof__(&SDL_FillRect) fill[2] = {SDL_FillRect};
#define CREATE(...) SDL_CreateRGBSurface(0, __VA_ARGS__)
#define STRETCH(src, dst) SDL_SoftStretch(src, NULL, dst, NULL)
#if SDL_MAJOR_VERSION == 2
#define SET_COLOURS(twin, colours) SDL_SetPaletteColors(twin->format->palette, colours, 0, 256)
#else
#define SET_COLOURS(twin, colours) SDL_SetColors(twin, colours, 0, 256)
#endif
#endif

static void restyle(surface *of) {
    int is_plain = below(3) > 0;
    of->has_key = below(of->format->alpha ? 5 : 2) == 0;
    of->mode = is_plain ? of->format->alpha != 0 : below(6);
    of->alpha = is_plain || below(2) ? 255 : below(256), of->modulate = is_plain || below(2) ? 255 : below(256);
    /* SDL 3.4 then blends only blue at the end of a row. */
    if (SDL_MAJOR_VERSION == 3 && of->format->bits == 32 && !of->format->alpha && of->modulate == 255 && !of->has_key) of->alpha = 255;
    for (int side = 0; side < 2; side++) {
        SDL_Surface *twin = of->twins[side];
#if SDL_MAJOR_VERSION == 1
        Uint32 runs = of->wants_runs ? SDL_RLEACCEL : 0;
        SDL_SetColorKey(twin, of->has_key ? SDL_SRCCOLORKEY | runs : 0, of->key);
        SDL_SetAlpha(twin, of->mode ? SDL_SRCALPHA | runs : runs, (Uint8)of->alpha);
#else
        /* The last is premultiplied in SDL 3, and is refused before it. */
        static const int MODES[] = {0, 1, 2, 4, 8, 16};
        SDL_SetColorKey(twin, of->has_key, of->key);
        SDL_SetSurfaceBlendMode(twin, MODES[of->mode]);
        SDL_SetSurfaceAlphaMod(twin, (Uint8)of->alpha);
        SDL_SetSurfaceColorMod(twin, (Uint8)of->modulate, 255, (Uint8)(of->modulate | 64));
        SDL_SetSurfaceRLE(twin, of->wants_runs);
#endif
    }
}

/* Runs of the key, and of clear, solid and translucent pixels. It locks only where SDL says that it must, as programs do. */
static void repaint(surface *of) {
    int must_lock[2], kind = 0;
    for (int side = 0; side < 2; side++) {
        if ((must_lock[side] = SDL_MUSTLOCK(of->twins[side]))) SDL_LockSurface(of->twins[side]);
    }
    for (int y = 0; y < of->twins[0]->h; y++) {
        for (int x = 0; x < of->twins[0]->w; x++) {
            if (below(20) == 0) kind = below(4);
            Uint32 pixel = any_bits() & used_bits(of->format), alpha = of->format->alpha;
            pixel = kind == 0 ? of->key : kind == 1 ? pixel & ~alpha : kind == 2 ? pixel | alpha : pixel;
            for (int side = 0; side < 2; side++) memcpy(pixel_at(of, side, x, y), &pixel, (size_t)of->format->bits / 8);
        }
    }
    for (int side = 0; side < 2; side++) {
        if (must_lock[side]) SDL_UnlockSurface(of->twins[side]);
    }
}

static void renew(surface *of, int is_sprite) {
    const masks *format = of->format = &FORMATS[below(below(2) ? 3 : (int)(sizeof FORMATS / sizeof *FORMATS))];
    int least = is_sprite && below(2) ? 1 : 70, width = least + below(50), height = least + below(50), is_opaque = below(4) > 0;
    SDL_Color colours[256];
    for (int index = 0; index < 256; index++) memcpy(&colours[index], &(Uint32){any_bits() | (is_opaque ? 0xFF000000 : 0)}, 4);
    for (int side = 0; side < 2; side++) {
        SDL_FreeSurface(of->twins[side]);
        SDL_Surface *twin = of->twins[side] = CREATE(width, height, format->bits, format->red, format->green, format->blue, format->alpha);
        if (format->bits == 8) SET_COLOURS(twin, colours);
    }
    of->number = ++surfaces_made, of->last_drawn_on = 0;
    of->key = any_bits() & used_bits(format), of->wants_runs = is_sprite && below(2);
    repaint(of);
    restyle(of);
}

static SDL_Rect any_rect(void) {
    int far = below(50) ? 1 : 400;
    return (SDL_Rect){far * (below(100) - 30), below(100) - 30, below(130) - 3 * (SDL_MAJOR_VERSION > 1), far * below(130)};
}

static int channel_bits(Uint32 mask) { return __builtin_popcount(mask); }

/* In 255ths. SDL keeps five bits of alpha on 16-bit pixels, cuts colours off, and may widen them with zeros. */
static int allowed_error(const masks *from, const masks *to) {
    int shallowest = 8;
    if (from->bits == 16) shallowest = channel_bits(from->blue);
    return (to->bits == 16 ? 26 : 6) + (shallowest < 8 ? 256 >> shallowest : 0);
}

/* The largest error in 255ths. It then gives both twins SDL's pixels, with no spare bits, so that errors do not add up. */
static int distance(surface *of) {
    const Uint32 fields[] = {of->format->bits == 8 ? 0xFF : of->format->red, of->format->green, of->format->blue, of->format->alpha};
    int most = 0;
    for (int y = 0; y < of->twins[0]->h; y++) {
        for (int x = 0; x < of->twins[0]->w; x++) {
            Uint32 pixels[2] = {0, 0};
            for (int side = 0; side < 2; side++) memcpy(&pixels[side], pixel_at(of, side, x, y), (size_t)of->format->bits / 8);
            for (int index = 0; pixels[OURS] != pixels[SDLS] && index < 4 && fields[index]; index++) {
                long long apart = llabs((long long)(pixels[OURS] & fields[index]) - (pixels[SDLS] & fields[index])) * 255 / fields[index];
                if (apart > most) most = (int)apart;
            }
            pixels[SDLS] &= used_bits(of->format);
            for (int side = 0; side < 2; side++) memcpy(pixel_at(of, side, x, y), &pixels[SDLS], (size_t)of->format->bits / 8);
        }
    }
    return most;
}

/* SDL decodes its runs for each new style or destination. If they blend, it loses some of their pixels' bits. */
static int decoding_harms(const surface *of) { return of->wants_runs && (of->format->alpha || of->alpha < 255); }

static void change_style(surface *of) {
    int was_at_risk = decoding_harms(of);
    restyle(of);
    if (was_at_risk || decoding_harms(of)) renew(of, 1);
}

/* With no source it fills. */
static void draw(surface *src, surface *dst) {
    if (src && decoding_harms(src) && src->last_drawn_on && src->last_drawn_on != dst->number) renew(src, 1);
    if (src) src->last_drawn_on = dst->number;
    /* SDL 1.2 takes BGR555 and BGR565 for one format. */
    if (SDL_MAJOR_VERSION == 1 && src && (src->format->blue | dst->format->blue) == 0xFC00) return;
    SDL_Rect from = any_rect(), to[2] = {any_rect()};
    int has_from = below(3) == 0, has_to = below(8) > 0, statuses[2];
    Uint32 value = any_bits() & (below(8) ? used_bits(dst->format) : ~0u);
    to[SDLS] = to[OURS];
    for (int side = 0; side < 2; side++) {
        SDL_Rect part = from, *place = has_to ? &to[side] : NULL;
        statuses[side] = src ? blit[side](src->twins[side], has_from ? &part : NULL, dst->twins[side], place) : fill[side](dst->twins[side], place, value);
    }
    int error = distance(dst), allowed = src ? allowed_error(src->format, dst->format) : 0;
    calls++;
    rounded_otherwise += error > 0;
    if (statuses[OURS] == statuses[SDLS] && !memcmp(&to[OURS], &to[SDLS], sizeof *to) && error <= allowed) return;
    if (failures++ >= 20) return;
    printf("On format %d: statuses %d and %d, widths %d and %d, %d apart of %d allowed.", (int)(dst->format - FORMATS), statuses[OURS],
           statuses[SDLS], to[OURS].w, to[SDLS].w, error, allowed);
    if (src) printf(" From format %d%s in mode %d, alpha %d, modulation %d, key %d, runs %d.", (int)(src->format - FORMATS),
                    src == dst ? ", itself," : "", src->mode, src->alpha, src->modulate, src->has_key, src->wants_runs);
    puts("");
}

/* Changes a sprite through SDL, which does the same to both twins. */
static void overwrite(surface *sprite, surface *from) {
    int way = below(3), is_alike = from->format == sprite->format && sprite->format->bits > 8;
    Uint32 value = (any_bits() & used_bits(sprite->format)) | sprite->format->alpha;
    for (int side = 0; side < 2; side++) {
        SDL_Surface *twin = sprite->twins[side];
        if (way == 0 && is_alike) {
            /* SDL 1.2 stretches through code that it writes into one buffer. */
            static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
            pthread_mutex_lock(&one_at_a_time);
            STRETCH(from->twins[side], twin);
            pthread_mutex_unlock(&one_at_a_time);
        } else {
            int must_lock = SDL_MAJOR_VERSION > 1 && SDL_MUSTLOCK(twin);
            if (must_lock) SDL_LockSurface(twin);
            fill[side](twin, NULL, value);
            if (must_lock) SDL_UnlockSurface(twin);
        }
    }
}

static void clip(surface *of) {
    SDL_Rect rect = any_rect();
    int is_whole = below(3) > 0;
    for (int side = 0; side < 2; side++) {
        int shows = SDL_SetClipRect(of->twins[side], is_whole ? NULL : &rect);
        /* SDL 1.2 crashes as it fills an empty clip rectangle. */
        if (!shows && SDL_MAJOR_VERSION == 1) SDL_SetClipRect(of->twins[side], NULL);
    }
}

/* A sprite that the library has prepared must not outlive its pixels. */
static void draw_change_and_draw(surface *sprite, surface *dst) {
    do renew(sprite, 1);
    while (!sprite->wants_runs || sprite->twins[0]->w < 70 || (sprite->format != dst->format && sprite->format != FORMATS));
    for (int side = 0; side < 2; side++) blit[side](sprite->twins[side], NULL, dst->twins[side], NULL);
    distance(dst);
    if (below(2)) repaint(sprite);
    else overwrite(sprite, dst);
    draw(sprite, dst);
}

/* The first two surfaces are drawn on, and the others are sprites. */
static void *make_calls(void *own_seed) {
    surface all[SURFACES];
    seed = (unsigned)(uintptr_t)own_seed;
    memset(all, 0, sizeof all);
    for (int index = 0; index < SURFACES; index++) renew(&all[index], index >= 2);
    for (int step = 0; step < steps; step++) {
        int index = below(SURFACES), action = below(40);
        surface *one = &all[index], *dst = &all[below(8) == 0];
        if (action < 2) renew(one, index >= 2);
        else if (action < 4) change_style(one);
        else if (action < 6) repaint(one);
        else if (action < 7 && index >= 2) overwrite(one, dst);
        else if (action < 8) clip(dst);
        else if (action < 9 && index >= 2 && step % 4 == 0) draw_change_and_draw(one, dst);
        else draw(action < 11 ? NULL : one, dst);
        /* SDL 1.2 codes a sprite again for its last destination, even one that is freed. */
        for (int other = 2; SDL_MAJOR_VERSION == 1 && action < 2 && index < 2 && other < SURFACES; other++) {
            if (all[other].wants_runs) renew(&all[other], 1);
        }
    }
    for (int index = 0; index < 2 * SURFACES; index++) SDL_FreeSurface(all[index / 2].twins[index % 2]);
    return NULL;
}

int main(int count, char **arguments) {
#if SDL_MAJOR_VERSION < 3
    Dl_info sdl;
    void *library = dladdr(dlsym(RTLD_DEFAULT, "SDL_SetClipRect"), &sdl) ? dlopen(sdl.dli_fname, RTLD_NOW) : NULL;
    *(void **)&blit[SDLS] = dlsym(library, "SDL_UpperBlit"), *(void **)&fill[SDLS] = dlsym(library, "SDL_FillRect");
#endif
    pthread_t threads[THREADS];
    if (count > 2) steps = atoi(arguments[2]);
    uintptr_t first_seed = count > 1 ? strtoul(arguments[1], NULL, 10) * THREADS : 0;
    for (uintptr_t index = 0; index < THREADS; index++) pthread_create(&threads[index], NULL, make_calls, (void *)(first_seed + index));
    for (int index = 0; index < THREADS; index++) pthread_join(threads[index], NULL);
    printf("SDL %d: %d calls, of which %d round otherwise and %d are wrong.\n", SDL_MAJOR_VERSION, calls, rounded_otherwise, failures);
    /* If few round otherwise, the library did not draw. */
    return failures > 0 || rounded_otherwise < calls / 20;
}
