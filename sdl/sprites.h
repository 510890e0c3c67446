/* The prepared sprites of the preloaded library.
 *
 * Only a surface that SDL has coded in runs is kept, since a program cannot change that without telling SDL. So a sprite
 * is prepared from its pixels, and is then drawn once by SDL, which codes it. Any later call that gives SDL the surface
 * forgets the sprite, and SDL's own runs draw it from then on.
 */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct sprite {
    struct sprite *next;
    const SDL_Surface *surface;
    int has_key;
    uint32_t key;
    blit_sprite prepared;
    unsigned char storage[];
} sprite;

enum { BUCKETS = 4093 };
static sprite *_Atomic buckets[BUCKETS];
static pthread_rwlock_t buckets_lock = PTHREAD_RWLOCK_INITIALIZER;

static sprite *_Atomic *bucket_of(const SDL_Surface *surface) { return &buckets[(uintptr_t)surface / 16 % BUCKETS]; }
static int is_coded(const SDL_Surface *surface) { return surface->flags & SDL_RLEACCEL; }

static sprite *find(const SDL_Surface *surface) {
    sprite *found = *bucket_of(surface);
    while (found && found->surface != surface) found = found->next;
    return found;
}

static void forget(const SDL_Surface *surface) {
    sprite *_Atomic *bucket = bucket_of(surface);
    if (!*bucket) return;
    pthread_rwlock_wrlock(&buckets_lock);
    sprite *found = find(surface);
    for (sprite *before = *bucket; found && before; before = before->next) {
        if (before->next == found) before->next = found->next;
    }
    if (found && *bucket == found) *bucket = found->next;
    pthread_rwlock_unlock(&buckets_lock);
    free(found);
}

/* With no memory it gives null, and SDL draws the sprite. */
static sprite *prepare(SDL_Surface *surface, SDL_Surface *dst, const blit_sdl_style *style) {
    blit_surface whole = blit_sdl_part(surface, blit_sdl_format(surface), 0, 0, surface->w, surface->h);
    const uint32_t *key = style->has_key ? &style->key : NULL;
    blit_sprite empty;
    size_t size = 0;
    blit_prepare(&empty, &whole, blit_sdl_format(dst), key, NULL, &size);
    sprite *made = malloc(sizeof *made + size);
    if (!made || blit_prepare(&made->prepared, &whole, blit_sdl_format(dst), key, made->storage, &size) != BLIT_OK) return free(made), NULL;
    made->surface = surface, made->has_key = style->has_key, made->key = style->key;
    return made;
}

static void keep_if_coded(sprite *made) {
    if (!made || !is_coded(made->surface)) return free(made);
    pthread_rwlock_wrlock(&buckets_lock);
    made->next = *bucket_of(made->surface);
    *bucket_of(made->surface) = made;
    pthread_rwlock_unlock(&buckets_lock);
}

static int drew_prepared(SDL_Surface *src, SDL_Surface *dst, const blit_sdl_area *area, const blit_sdl_style *style) {
    blit_format format = blit_sdl_format(dst);
    if (!is_coded(src) || !style->wants_runs || !blit_sdl_is_sprite(style, blit_sdl_format(src), format)) return 0;
    if (!style->has_key && blit_sdl_has_key(dst)) return 0;
    blit_surface part = blit_sdl_part(dst, format, area->x, area->y, area->width, area->height);
    pthread_rwlock_rdlock(&buckets_lock);
    const sprite *found = find(src);
    int is_same = found && found->has_key == style->has_key && found->key == style->key;
    int has_drawn = is_same && blit_draw_prepared(&part, &found->prepared, -area->src_x, -area->src_y, 0) == BLIT_OK;
    pthread_rwlock_unlock(&buckets_lock);
    return has_drawn;
}
