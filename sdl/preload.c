/* A library for LD_PRELOAD, through which an unchanged program of SDL 1.2 or 2 draws. With BLIT_RECORD it records a frame too. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>

#include "blit_sdl.h"
#include "sprites.h"
#ifdef BLIT_RECORD
#include "recorder.h"
#else
#define before_drawing(dst) ((void)0)
#define count_left(reason, width, height) ((void)0)
#endif

#if SDL_MAJOR_VERSION == 1
#define ONLY_IN_THIS_VERSION "SDL_Linked_Version"
typedef SDL_Rect source_rect;
#else
#define ONLY_IN_THIS_VERSION "SDL_GetVersion"
typedef const SDL_Rect source_rect;
#endif

/* SDL's own function of this name. */
#define SDL(name) __extension__({ \
    static void *_Atomic own; \
    if (!own) own = dlsym(RTLD_NEXT, #name); \
    (__typeof__(&name))own; \
})

/* SDL 1.2 calls some of its own functions through this library. Those calls are not the program's. */
static _Thread_local int depth_in_sdl __attribute__((tls_model("initial-exec")));
#define IN_SDL(call) __extension__({ depth_in_sdl++; int status = (call); depth_in_sdl--; status; })

static int is_programs_version;

static void compare_versions(void) {
    Dl_info blit, version;
    is_programs_version = dladdr(dlsym(RTLD_NEXT, "SDL_UpperBlit"), &blit) && dladdr(dlsym(RTLD_NEXT, ONLY_IN_THIS_VERSION), &version) &&
                          blit.dli_fbase == version.dli_fbase;
    if (!is_programs_version) fprintf(stderr, "libblit-sdl%d: this program has the other version of SDL, so it draws as before\n", SDL_MAJOR_VERSION);
#ifndef BLIT_RECORD
    else if (getenv("BLIT_TRACE")) fputs("libblit-sdl: only the libraries from `make record` write a trace\n", stderr);
#endif
}

/* The two versions share their names, and not their structs. */
static int may_draw(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!is_programs_version) pthread_once(&once, compare_versions);
    return is_programs_version && !depth_in_sdl;
}

static const char *draw(SDL_Surface *src, SDL_Surface *dst, const blit_sdl_area *area, sprite **prepared) {
    blit_sdl_style style = blit_sdl_style_of(src);
    const char *reason = blit_sdl_draw(src, dst, area, &style);
    if (reason == BLIT_SDL_RUNS) *prepared = prepare(src, dst, &style);
    if (reason != BLIT_SDL_CODED) return forget(src), reason;
#ifdef BLIT_RECORD
    /* A trace needs the pixels, which a lock brings back. */
    if (is_coded(src) && SDL_LockSurface(src) == 0) {
        src->flags &= ~(Uint32)SDL_RLEACCEL;
        reason = blit_sdl_draw(src, dst, area, &style);
        src->flags |= SDL_RLEACCEL;
        SDL_UnlockSurface(src);
    }
#endif
    return reason && drew_prepared(src, dst, area, &style) ? NULL : reason;
}

int SDL_UpperBlit(SDL_Surface *src, source_rect *from, SDL_Surface *dst, SDL_Rect *to) {
    blit_sdl_area area = {0};
    sprite *prepared = NULL;
    const char *reason = NULL;
    if (may_draw()) {
        before_drawing(dst);
        reason = blit_sdl_clip(src, from, dst, to, &area);
        if (!reason) reason = draw(src, dst, &area, &prepared);
        if (!reason) return blit_sdl_give_back(to, &area), 0;
        count_left(reason, area.width, area.height);
    }
    if (reason != BLIT_SDL_NOTHING) forget(src), forget(dst);
    int result = IN_SDL(SDL(SDL_UpperBlit)(src, from, dst, to));
    keep_if_coded(prepared);
    return result;
}

int SDL_FillRect(SDL_Surface *dst, blit_sdl_fill_rect *rect, Uint32 value) {
    forget(dst);
    if (may_draw()) {
        before_drawing(dst);
        const char *reason = blit_sdl_try_fill(dst, rect, value);
        if (!reason) return 0;
        count_left(reason, rect ? rect->w : dst ? dst->w : 0, rect ? rect->h : dst ? dst->h : 0);
    }
    return IN_SDL(SDL(SDL_FillRect)(dst, rect, value));
}

/* Every other way in which a program changes or frees a surface that SDL has coded. */

int SDL_LockSurface(SDL_Surface *surface) {
    forget(surface);
    return SDL(SDL_LockSurface)(surface);
}

void SDL_FreeSurface(SDL_Surface *surface) {
    forget(surface);
    SDL(SDL_FreeSurface)(surface);
}

#define LEFT_TO_SDL(name, From, To) \
    int name(SDL_Surface *src, From *from, SDL_Surface *dst, To *to) { \
        forget(src), forget(dst); \
        if (may_draw() && dst) before_drawing(dst), count_left("it is a call of " #name, to ? to->w : dst->w, to ? to->h : dst->h); \
        return IN_SDL(SDL(name)(src, from, dst, to)); \
    }

LEFT_TO_SDL(SDL_LowerBlit, SDL_Rect, SDL_Rect)
LEFT_TO_SDL(SDL_SoftStretch, source_rect, source_rect)

#if SDL_MAJOR_VERSION == 2
LEFT_TO_SDL(SDL_UpperBlitScaled, const SDL_Rect, SDL_Rect)
LEFT_TO_SDL(SDL_LowerBlitScaled, SDL_Rect, SDL_Rect)
#if SDL_VERSION_ATLEAST(2, 0, 16)
LEFT_TO_SDL(SDL_SoftStretchLinear, const SDL_Rect, const SDL_Rect)
#endif

int SDL_FillRects(SDL_Surface *dst, const SDL_Rect *rects, int count, Uint32 value) {
    forget(dst);
    for (int index = 0; dst && rects && index < count && may_draw(); index++) {
        before_drawing(dst), count_left("it is a call of SDL_FillRects", rects[index].w, rects[index].h);
    }
    return SDL(SDL_FillRects)(dst, rects, count, value);
}
#endif

/* The ways in which a program shows a frame. */

#if defined(BLIT_RECORD) && SDL_MAJOR_VERSION == 1
int SDL_Flip(SDL_Surface *screen) {
    if (may_draw()) end_frame(screen);
    return IN_SDL(SDL(SDL_Flip)(screen));
}

void SDL_UpdateRect(SDL_Surface *screen, Sint32 x, Sint32 y, Uint32 width, Uint32 height) {
    if (may_draw()) end_frame(screen);
    IN_SDL((SDL(SDL_UpdateRect)(screen, x, y, width, height), 0));
}

void SDL_UpdateRects(SDL_Surface *screen, int count, SDL_Rect *rects) {
    if (may_draw()) end_frame(screen);
    IN_SDL((SDL(SDL_UpdateRects)(screen, count, rects), 0));
}
#elif defined(BLIT_RECORD)
int SDL_UpdateWindowSurface(SDL_Window *window) {
    int status = SDL(SDL_UpdateWindowSurface)(window);
    if (may_draw()) end_frame(status == 0 ? SDL_GetWindowSurface(window) : NULL);
    return status;
}

int SDL_UpdateWindowSurfaceRects(SDL_Window *window, const SDL_Rect *rects, int count) {
    int status = SDL(SDL_UpdateWindowSurfaceRects)(window, rects, count);
    if (may_draw()) end_frame(status == 0 ? SDL_GetWindowSurface(window) : NULL);
    return status;
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    if (may_draw()) end_frame(NULL);
    SDL(SDL_RenderPresent)(renderer);
}
#endif
