/* Calls every function, and checks pixels and refusals. */
#include <blit.h>
#include <stdio.h>
#include <string.h>

#define EXPECT(fact) if (!(fact)) return fprintf(stderr, "line %d: not so: %s\n", __LINE__, #fact), 1

static uint16_t screen[8][16];
static uint8_t letter[2][3] = {{0, 255, 128}, {255, 255, 255}};

static int blends_and_refusals(void) {
    blit_surface dst = {screen, sizeof screen[0], 16, 8, BLIT_FORMAT_RGB565};
    blit_surface glyph = {letter, sizeof letter[0], 3, 2, BLIT_FORMAT_A8};
    EXPECT(blit_fill(&dst, 0x001F, 255) == BLIT_OK);
    EXPECT(blit_fill(&dst, blit_rgb(dst.format, 255, 0, 0), 128) == BLIT_OK && screen[7][15] == 0x800F);

    /* The letter hangs one pixel over the left edge. */
    blit_surface landing = dst;
    EXPECT(blit_clip(&landing, &glyph, -1, 7) == BLIT_OK && landing.width == 2 && landing.height == 1);
    EXPECT(blit_mask(&landing, &glyph, 0xFFFF, 255) == BLIT_OK);
    EXPECT(screen[7][0] == 0xFFFF && screen[7][1] == 0xC417 && screen[7][2] == 0x800F);

    blit_surface no_pixels = dst, narrow = dst, unknown = dst, huge = dst;
    no_pixels.pixels = NULL;
    narrow.pitch = 31;
    unknown.format = 99;
    huge.pitch = (size_t)-1;
    EXPECT(blit_scale(NULL, 0) == BLIT_ERROR_NULL && blit_scale(&no_pixels, 0) == BLIT_ERROR_NULL);
    EXPECT(blit_lerp(&dst, NULL, 9) == BLIT_ERROR_NULL && blit_scale(&narrow, 0) == BLIT_ERROR_PITCH);
    EXPECT(blit_scale(&unknown, 0) == BLIT_ERROR_FORMAT && blit_over(&landing, &glyph, 9) == BLIT_ERROR_FORMAT);
    EXPECT(blit_scale(&huge, 0) == BLIT_ERROR_SIZE && blit_mask(&dst, &glyph, 0, 9) == BLIT_ERROR_SIZE);
    EXPECT(blit_add(&dst, &dst) == BLIT_ERROR_OVERLAP && blit_scale(&dst, 65536) == BLIT_ERROR_AMOUNT);
    EXPECT(screen[0][0] == 0x800F && screen[7][0] == 0xFFFF);

    uint32_t orange = 0x80FFA500, wide = 0;
    uint16_t first = 0xFD20, second = 0x041F;
    blit_surface sprite = {&orange, 4, 1, 1, BLIT_FORMAT_ARGB8888}, to_32 = {&wide, 4, 1, 1, BLIT_FORMAT_XRGB8888};
    blit_surface src = {&first, 2, 1, 1, BLIT_FORMAT_RGB565}, one = {&second, 2, 1, 1, BLIT_FORMAT_RGB565};
    EXPECT(blit_lerp(&one, &src, 102) == BLIT_OK && second == 0x6493);
    EXPECT(blit_copy_keyed(&one, &src, 0xFD20) == BLIT_OK && second == 0x6493);
    EXPECT(blit_modulate(&one, 0xF800) == BLIT_OK && second == 0x6000);
    EXPECT(blit_add(&one, &src) == BLIT_OK && second == 0xFD20);
    EXPECT(blit_multiply(&one, &src) == BLIT_OK && second == 0xFB60);
    EXPECT(blit_scale(&one, 0) == BLIT_OK && blit_over(&one, &sprite, 255) == BLIT_OK && second == 0x82A0);
    EXPECT(blit_convert(&to_32, &src) == BLIT_OK && wide == 0xFFFFA600);
    sprite.format = BLIT_FORMAT_ARGB8888_PREMUL;
    orange = 0xFF0000FF;
    EXPECT(blit_over_premul(&one, &sprite) == BLIT_OK && second == 0x001F);
    return 0;
}

static int firmware_sources(void) {
    uint16_t pixels[2][3] = {{0}}, red = 0xF800, swapped_red = 0x00F8, blue = 0x001F;
    uint8_t bits[] = {0xF8, 0x0F, 0x80}, alpha = 102;
    blit_surface dst = {pixels, sizeof pixels[0], 3, 2, BLIT_FORMAT_RGB565};
    blit_coverage glyph = {bits, 0, 12, 3, 2, 4}, space = {NULL, 0, 20, 5, 0, 4}, odd = glyph;
    EXPECT(blit_mask_packed(&dst, &glyph, -1, 1, 0xFFFF, 255) == BLIT_OK && pixels[1][0] == 0x8C51 && pixels[1][1] == 0);
    EXPECT(blit_mask_packed(&dst, &glyph, 0, -1, 0xFFFF, 255) == BLIT_OK && pixels[0][0] == 0xFFFF && pixels[0][1] == 0x8C51);
    EXPECT(blit_mask_packed(&dst, &space, 0, 0, 0xFFFF, 255) == BLIT_OK && blit_mask_packed(&dst, &glyph, 9, 9, 0, 255) == BLIT_OK);
    odd.start = 2;
    EXPECT(blit_mask_packed(&dst, &odd, 0, 0, 0, 255) == BLIT_ERROR_PITCH);
    odd.depth = 3;
    EXPECT(blit_mask_packed(&dst, &odd, 0, 0, 0, 255) == BLIT_ERROR_FORMAT);

    blit_surface one = {&blue, 2, 1, 1, BLIT_FORMAT_RGB565}, alphas = {&alpha, 1, 1, 1, BLIT_FORMAT_A8};
    blit_surface icon = {&red, 2, 1, 1, BLIT_FORMAT_RGB565}, swapped = {&swapped_red, 2, 1, 1, BLIT_FORMAT_RGB565BE};
    EXPECT(blit_lerp_masked(&one, &icon, &alphas, 255) == BLIT_OK && blue == 0x6013);
    blue = 0x001F;
    EXPECT(blit_lerp_masked(&one, &swapped, &alphas, 255) == BLIT_OK && blue == 0x6013);
    EXPECT(blit_lerp_masked(&one, &icon, &icon, 255) == BLIT_ERROR_FORMAT);
    EXPECT(blit_swap_bytes(&one) == BLIT_OK && blue == 0x1360 && blit_swap_bytes(&alphas) == BLIT_ERROR_FORMAT);
    blue = 0x001F;
    EXPECT(blit_packed(&one, &icon, 16) == BLIT_OK && blue == 0x780F && blit_packed(&one, &icon, 33) == BLIT_ERROR_AMOUNT);
    return 0;
}

static int layers(void) {
    uint32_t pixel = 0, green = 0x8000FF00;
    uint8_t full = 255;
    blit_surface layer = {&pixel, 4, 1, 1, BLIT_FORMAT_ARGB8888}, sprite = {&green, 4, 1, 1, BLIT_FORMAT_ARGB8888};
    blit_surface coverage = {&full, 1, 1, 1, BLIT_FORMAT_A8};
    EXPECT(blit_fill(&layer, 0xFF0000, 128) == BLIT_OK && pixel == 0x80FF0000);
    EXPECT(blit_over(&layer, &sprite, 255) == BLIT_OK && pixel == 0xC055AA00);
    layer.format = BLIT_FORMAT_ARGB8888_PREMUL;
    pixel = 0;
    EXPECT(blit_mask(&layer, &coverage, 0x0000FF, 51) == BLIT_OK && pixel == 0x33000033);
    sprite.format = BLIT_FORMAT_ARGB8888_PREMUL;
    green = 0x80008000;
    EXPECT(blit_over_premul(&layer, &sprite) == BLIT_OK && pixel == 0x99008019);
    return 0;
}

static int drawing(void) {
    uint32_t row[4] = {0xFF000001, 0xFF000002, 0xFF000003, 0xFF000004}, pixels[2] = {0, 0};
    blit_surface sprite = {row, sizeof row, 4, 1, BLIT_FORMAT_ARGB8888}, dst = {pixels, sizeof pixels, 2, 1, BLIT_FORMAT_XRGB8888};
    blit_paint paint = blit_default_paint();
    EXPECT(blit_draw(&dst, &sprite, -2, 0, NULL) == BLIT_OK && pixels[0] == 3 && pixels[1] == 4);
    paint.mirror = 1;
    EXPECT(blit_draw(&dst, &sprite, -2, 0, &paint) == BLIT_OK && pixels[0] == 2 && pixels[1] == 1);
    EXPECT(blit_draw(&dst, &sprite, INT32_MIN, INT32_MAX, &paint) == BLIT_OK && pixels[0] == 2);

    const uint32_t of_modes[] = {0xC86400, 0xF0B478, 0x000078, 0x1F1F00, 0xD19578, 0x285000, 0xC86478, 0xA01478};
    paint = blit_default_paint();
    for (row[0] = 0xFFC86400; paint.mode <= BLIT_MODE_DIFFERENCE; paint.mode++) {
        pixels[0] = 0x285078;
        EXPECT(blit_draw(&dst, &sprite, 0, 0, &paint) == BLIT_OK && pixels[0] == of_modes[paint.mode]);
    }
    EXPECT(blit_draw(&dst, &sprite, 0, 0, &paint) == BLIT_ERROR_AMOUNT);

    uint16_t icon[2] = {0xF800, 0x07E0};
    uint8_t bytes[2] = {255, 0};
    blit_surface colours = {icon, 4, 2, 1, BLIT_FORMAT_RGB565}, plane = {bytes, 2, 2, 1, BLIT_FORMAT_A8};
    paint = blit_default_paint();
    paint.alphas = &plane;
    paint.mirror = 1;
    paint.opacity = 128;
    dst.format = BLIT_FORMAT_ARGB8888;
    pixels[0] = pixels[1] = 0;
    EXPECT(blit_draw(&dst, &colours, 0, 0, &paint) == BLIT_OK && pixels[0] == 0 && pixels[1] == 0x80FF0000);
    EXPECT(blit_draw(&dst, &sprite, 0, 0, &paint) == BLIT_ERROR_SIZE);
    paint.alphas = &colours;
    EXPECT(blit_draw(&dst, &colours, 0, 0, &paint) == BLIT_ERROR_FORMAT);

    paint = blit_default_paint();
    paint.colour = blit_hex(0x0000FF);
    EXPECT(blit_draw(&dst, &plane, 0, 0, &paint) == BLIT_OK && pixels[0] == 0xFF0000FF);
    paint.has_key = 1;
    paint.key = 0xF800;
    paint.recolour = blit_hex(0xFFFFFF);
    paint.strength = 255;
    EXPECT(blit_draw(&dst, &colours, 0, 0, &paint) == BLIT_OK && pixels[0] == 0xFF0000FF && pixels[1] == 0xFFFFFFFF);
    paint.key = 0xFF00FF;
    EXPECT(blit_draw(&dst, &colours, 0, 0, &paint) == BLIT_ERROR_COLOUR && blit_fill(&colours, 0xFF0000, 255) == BLIT_ERROR_COLOUR);

    const uint32_t palette[] = {0xFF102030, 0x00FFFFFF};
    plane.format = BLIT_FORMAT_INDEX8;
    bytes[0] = 1;
    paint = blit_default_paint();
    EXPECT(blit_draw(&dst, &plane, 0, 0, &paint) == BLIT_ERROR_NULL);
    paint.palette = palette;
    paint.palette_size = 2;
    EXPECT(blit_draw(&dst, &plane, 0, 0, &paint) == BLIT_OK && pixels[0] == 0xFF0000FF && pixels[1] == 0xFF102030);

    EXPECT(blit_dim(&dst, 128) == BLIT_OK && pixels[0] == 0xFF000080 && blit_dim_alpha(&dst, 51) == BLIT_OK && pixels[0] == 0x33000080);
    row[0] = 0x80008000;
    sprite.width = 2;
    sprite.format = BLIT_FORMAT_ARGB8888_PREMUL;
    EXPECT(blit_convert(&dst, &sprite) == BLIT_OK && pixels[0] == 0x8000FF00);
    return 0;
}

static int more_sources(void) {
    uint32_t pixels[2] = {0x808080, 0x808080}, red = 0x80FF0000;
    uint8_t half = 128, bits = 0xF0;
    blit_surface dst = {pixels, sizeof pixels, 2, 1, BLIT_FORMAT_XRGB8888}, box = {NULL, 0, 1, 9, BLIT_FORMAT_SOLID};
    blit_paint paint;
    memset(&paint, 0, sizeof paint);
    EXPECT(blit_draw(&dst, &box, 0, 0, &paint) == BLIT_ERROR_PAINT && strstr(blit_status_message(BLIT_ERROR_PAINT), "blit_default_paint"));
    paint = blit_default_paint();
    paint.mode = BLIT_MODE_MULTIPLY;
    paint.colour = blit_hex(0xFF8000);
    EXPECT(blit_draw(&dst, &box, 1, -3, &paint) == BLIT_OK && pixels[0] == 0x808080 && pixels[1] == 0x804000);

    blit_coverage glyph = {&bits, 0, 8, 2, 1, 4};
    paint.mode = BLIT_MODE_OVER;
    paint.coverage = &glyph;
    EXPECT(blit_draw(&dst, NULL, 0, 0, &paint) == BLIT_OK && pixels[0] == 0xFF8000 && pixels[1] == 0x804000);
    EXPECT(blit_draw(&dst, &box, 0, 0, &paint) == BLIT_ERROR_FORMAT && blit_draw(&dst, NULL, 0, 0, NULL) == BLIT_ERROR_NULL);

    blit_surface sprite = {&red, 4, 1, 1, BLIT_FORMAT_ARGB8888}, plane = {&half, 1, 1, 1, BLIT_FORMAT_A8};
    paint = blit_default_paint();
    paint.alphas = &plane;
    dst.format = BLIT_FORMAT_ABGR8888_PREMUL;
    pixels[0] = pixels[1] = 0;
    EXPECT(blit_draw(&dst, &sprite, 0, 0, &paint) == BLIT_OK && pixels[0] == 0x40000040);
    EXPECT(blit_draw(&dst, &box, 0, 0, &paint) == BLIT_ERROR_SIZE);
    box.height = 1;
    EXPECT(blit_draw(&dst, &box, 1, 0, &paint) == BLIT_OK && pixels[1] == 0x80808080);
    return 0;
}

static int rotation_and_zoom(void) {
    uint16_t rows[2][3] = {{1, 2, 3}, {4, 5, 6}}, out[3][2];
    const uint16_t turned[] = {4, 1, 5, 2, 6, 3}, zoomed[] = {4, 1, 5, 2, 5, 2};
    blit_surface src = {rows, sizeof rows[0], 3, 2, BLIT_FORMAT_RGB565}, dst = {out, sizeof out[0], 2, 3, BLIT_FORMAT_RGB565};
    EXPECT(blit_copy_rotated(&dst, &src, 90) == BLIT_OK && !memcmp(out, turned, sizeof out));
    EXPECT(blit_copy_rotated(&dst, &src, 180) == BLIT_ERROR_SIZE && blit_copy_rotated(&dst, &src, -90) == BLIT_ERROR_ANGLE);
    EXPECT(blit_copy_rotated(&src, &src, 180) == BLIT_ERROR_OVERLAP);

    blit_paint paint = blit_default_paint();
    EXPECT(blit_set_rotation(&paint, 90) == BLIT_OK && blit_set_zoom(&paint, 2) == BLIT_OK);
    EXPECT(blit_draw(&dst, &src, -1, -1, &paint) == BLIT_OK && !memcmp(out, zoomed, sizeof out));
    EXPECT(blit_draw(&src, &src, 0, 0, &paint) == BLIT_ERROR_OVERLAP);
    uint32_t shared[2] = {0};
    uint8_t index = 0;
    blit_surface on_palette = {shared, 4, 1, 1, BLIT_FORMAT_XRGB8888}, indices = {&index, 1, 1, 1, BLIT_FORMAT_INDEX8};
    blit_paint indexed = blit_default_paint();
    EXPECT(strstr(blit_status_message(blit_draw(&on_palette, &indices, 0, 0, &indexed)), "palette"));
    indexed.palette = shared, indexed.palette_size = 1;
    EXPECT(blit_draw(&on_palette, &indices, 0, 0, &indexed) == BLIT_ERROR_OVERLAP);
    indexed.palette = shared + 1;
    EXPECT(blit_draw(&on_palette, &indices, 0, 0, &indexed) == BLIT_OK);
    blit_surface huge = {NULL, 0, 1u << 31, 1, BLIT_FORMAT_SOLID};
    EXPECT(blit_draw(&dst, &huge, 0, 0, &paint) == BLIT_ERROR_SIZE);
    EXPECT(blit_set_zoom(&paint, 0) == BLIT_ERROR_ZOOM && blit_set_zoom(&paint, 17) == BLIT_ERROR_ZOOM);
    EXPECT(blit_draw(&dst, &src, 0, 0, &paint) == BLIT_ERROR_ZOOM);
    EXPECT(blit_set_rotation(&paint, 45) == BLIT_ERROR_ANGLE && blit_draw(&dst, &src, 0, 0, &paint) == BLIT_ERROR_ANGLE);
    return 0;
}

static int geometry(void) {
    uint8_t bytes[2][4] = {{1, 2, 0, 0}, {3, 4, 0, 0}};
    blit_surface whole = {bytes, 4, 4, 2, BLIT_FORMAT_A8}, left = whole, middle = whole, right = whole;
    EXPECT(blit_sub(&left, -5, 0, 7, 9) == BLIT_OK && left.width == 2 && left.height == 2);
    EXPECT(blit_sub(&middle, 1, 0, 2, 2) == BLIT_OK && blit_sub(&right, 2, 0, 2, 2) == BLIT_OK);
    EXPECT(blit_copy(&right, &middle) == BLIT_ERROR_OVERLAP && blit_copy(&left, &middle) == BLIT_ERROR_OVERLAP);
    EXPECT(blit_copy(&right, &left) == BLIT_OK && !memcmp(bytes, "\1\2\1\2\3\4\3\4", 8));
    EXPECT(blit_flip(&left) == BLIT_OK && blit_copy(&right, &left) == BLIT_OK && !memcmp(bytes, "\1\2\3\4\3\4\1\2", 8));
    EXPECT(blit_copy(&middle, &left) == BLIT_ERROR_OVERLAP);

    blit_surface screen_part = {screen, sizeof screen[0], 16, 8, BLIT_FORMAT_RGB565}, space = {NULL, 0, 5, 0, BLIT_FORMAT_A8};
    EXPECT(blit_clip(&screen_part, &space, 3, 3) == BLIT_OK && blit_mask(&screen_part, &space, 0, 255) == BLIT_OK);
    return 0;
}

static int for_games(void) {
    uint32_t layer[2][3] = {{0}}, rgba[2] = {0xFF000080, 0x0000FFFF}, key = 0xFF00FF, keyed[2] = {0xFF00FF, 0x123456};
    blit_surface dst = {layer, sizeof layer[0], 3, 2, BLIT_FORMAT_XRGB8888}, src = {rgba, 8, 2, 1, BLIT_FORMAT_RGBA8888};
    EXPECT(blit_set_pixels(&dst, 0x7F000000) == BLIT_OK && layer[1][2] == 0x7F000000);
    EXPECT(blit_draw(&dst, &src, 0, 0, NULL) == BLIT_OK && layer[0][0] == 0x7F800000 && layer[0][1] == 0x7F0000FF);
    EXPECT(blit_scroll(&dst, 1, 1) == BLIT_OK && layer[1][1] == 0x7F800000 && layer[1][2] == 0x7F0000FF && layer[0][0] == 0x7F800000);
    src.format = BLIT_FORMAT_BGRA8888;
    EXPECT(blit_draw(&dst, &src, 1, 0, NULL) == BLIT_OK && layer[0][2] == 0x7FFF0000);
    src.format = BLIT_FORMAT_RGB565;
    EXPECT(blit_set_pixels(&src, 0x10000) == BLIT_ERROR_COLOUR);

    uint8_t storage[64];
    size_t size = 0;
    blit_sprite sprite;
    blit_surface picture = {keyed, 8, 2, 1, BLIT_FORMAT_XRGB8888};
    memset(&sprite, 0, sizeof sprite);
    EXPECT(blit_draw_prepared(&dst, &sprite, 0, 0, 0) == BLIT_ERROR_SPRITE);
    EXPECT(blit_prepare(&sprite, &picture, dst.format, NULL, storage, &size) == BLIT_ERROR_FORMAT);
    EXPECT(blit_prepare(&sprite, &picture, dst.format, &key, NULL, &size) == BLIT_ERROR_STORAGE && size > 0 && size <= sizeof storage);
    EXPECT(blit_prepare(&sprite, &picture, dst.format, &key, keyed, &size) == BLIT_ERROR_OVERLAP);
    EXPECT(blit_prepare(&sprite, &picture, dst.format, &key, storage, &size) == BLIT_OK);
    keyed[1] = 0;
    EXPECT(blit_draw_prepared(&dst, &sprite, 1, 1, 1) == BLIT_OK && layer[1][1] == 0x123456 && layer[1][2] == 0x7F0000FF);
    EXPECT(blit_draw_prepared(&src, &sprite, 0, 0, 0) == BLIT_ERROR_FORMAT);
    return 0;
}

int main(void) {
    return blends_and_refusals() || firmware_sources() || layers() || drawing() || more_sources() || rotation_and_zoom() || geometry() || for_games();
}
