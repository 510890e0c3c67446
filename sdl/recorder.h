/* Records one frame of the program, as BLIT_TRACE and BLIT_TRACE_FRAME say. A frame ends when the program shows what it drew. */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static struct {
    pthread_mutex_t lock;
    const char *path;
    /* Frames count from 1. */
    unsigned long wanted, current, calls, left;
    enum { UNREAD, WAITING, RECORDING, DONE } state;
} recorder = {.lock = PTHREAD_MUTEX_INITIALIZER, .wanted = 100, .current = 1};

static void read_settings(void) {
    const char *number = getenv("BLIT_TRACE_FRAME");
    char *end = NULL;
    errno = 0;
    if (number) recorder.wanted = strtoul(number, &end, 10);
    int is_number = !number || (*number >= '0' && *number <= '9' && !*end && !errno && recorder.wanted > 0);
    recorder.path = getenv("BLIT_TRACE");
    recorder.state = recorder.path && is_number ? WAITING : DONE;
    if (!recorder.path) fputs("libblit-sdl: set BLIT_TRACE to the file that a frame is recorded in\n", stderr);
    else if (!is_number) fprintf(stderr, "libblit-sdl: BLIT_TRACE_FRAME must be a whole number from 1, not \"%s\"\n", number);
}

/* Gives a surface as a whole to the recorder. */
static blit_status name_frame(SDL_Surface *surface, blit_status (*name)(const blit_surface *)) {
    blit_format format = surface ? blit_sdl_format(surface) : 0;
    if (!format || !blit_sdl_is_at_hand(surface)) return BLIT_ERROR_FORMAT;
    blit_surface whole = blit_sdl_part(surface, format, 0, 0, surface->w, surface->h);
    return name(&whole);
}

static void start_if_due(SDL_Surface *screen) {
    int is_due = recorder.state == WAITING && recorder.current == recorder.wanted;
    if (is_due && name_frame(screen, blit_start_trace) == BLIT_OK) recorder.state = RECORDING;
}

static void before_drawing(SDL_Surface *dst) {
    pthread_mutex_lock(&recorder.lock);
    if (recorder.state == UNREAD) read_settings();
    start_if_due(dst);
    if (recorder.state == RECORDING) name_frame(dst, blit_trace_frame);
    recorder.calls++;
    pthread_mutex_unlock(&recorder.lock);
}

static void count_left(const char *reason, int width, int height) {
    if (reason == BLIT_SDL_NOTHING) return;
    blit_trace_missed(reason, width > 0 ? (uint32_t)width : 0, height > 0 ? (uint32_t)height : 0);
    pthread_mutex_lock(&recorder.lock);
    recorder.left++;
    pthread_mutex_unlock(&recorder.lock);
}

/* `screen` may be null. */
static void end_frame(SDL_Surface *screen) {
    pthread_mutex_lock(&recorder.lock);
    if (recorder.calls > 0 && recorder.state != DONE) {
        if (recorder.state == WAITING && recorder.current == recorder.wanted) {
            fprintf(stderr, "libblit-sdl: cannot write %s: frame %lu is on no surface that the library can draw on\n", recorder.path, recorder.current);
        } else if (recorder.state == RECORDING && blit_write_trace(recorder.path) == BLIT_OK) {
            fprintf(stderr, "libblit-sdl: wrote frame %lu to %s. It left %lu of %lu calls to SDL.\n", recorder.current, recorder.path,
                    recorder.left, recorder.calls);
        }
        if (recorder.current++ == recorder.wanted) recorder.state = DONE;
        recorder.calls = recorder.left = 0;
        start_if_due(screen);
    }
    pthread_mutex_unlock(&recorder.lock);
}

/* A program that never shows a frame still has one, which ends with it. */
__attribute__((destructor)) static void at_exit(void) {
    end_frame(NULL);
    if (recorder.state != WAITING && recorder.state != RECORDING) return;
    fprintf(stderr, "libblit-sdl: cannot write %s: the program drew only %lu frames, and BLIT_TRACE_FRAME is %lu\n", recorder.path,
            recorder.current - 1, recorder.wanted);
}
