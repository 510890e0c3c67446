// Qt's raster engine as a Blitbench plug-in. It needs no application object, so it draws on one thread.
#include <QImage>
#include <QPainter>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string_view>

#include "blitbench.h"

namespace {

using Name = std::string_view;

template <typename T> T find(const std::map<Name, T> &table, Name name, T otherwise) {
    auto found = table.find(name);
    return found == table.end() ? otherwise : found->second;
}

QImage::Format format_of(Name name) {
    static const std::map<Name, QImage::Format> formats = {
        {"rgb565", QImage::Format_RGB16},    {"rgb555", QImage::Format_RGB555},
        {"rgb888", QImage::Format_BGR888},   {"xrgb8888", QImage::Format_RGB32},
        {"argb8888", QImage::Format_ARGB32}, {"argb8888-premul", QImage::Format_ARGB32_Premultiplied},
        {"a8", QImage::Format_Alpha8},
    };
    return find(formats, name, QImage::Format_Invalid);
}

// It is `Clear` for a kernel that Qt lacks.
QPainter::CompositionMode mode_of(const blitbench_job *job) {
    static const std::map<Name, QPainter::CompositionMode> modes = {
        {"over", QPainter::CompositionMode_SourceOver}, {"over-premul", QPainter::CompositionMode_SourceOver},
        {"lerp", QPainter::CompositionMode_SourceOver}, {"mask", QPainter::CompositionMode_SourceOver},
        {"fill", QPainter::CompositionMode_SourceOver}, {"dim", QPainter::CompositionMode_SourceOver},
        {"copy", QPainter::CompositionMode_SourceOver}, {"convert", QPainter::CompositionMode_Source},
        {"rotate", QPainter::CompositionMode_Source},   {"zoom", QPainter::CompositionMode_Source},
        {"add", QPainter::CompositionMode_Plus},        {"multiply", QPainter::CompositionMode_Multiply},
        {"screen", QPainter::CompositionMode_Screen},   {"darken", QPainter::CompositionMode_Darken},
        {"lighten", QPainter::CompositionMode_Lighten}, {"difference", QPainter::CompositionMode_Difference},
    };
    return find(modes, job->kernel, QPainter::CompositionMode_Clear);
}

bool has(const blitbench_job *job, Name word) { return Name(job->variant).find(word) != Name::npos; }

int bytes_of(QImage::Format format) { return (QImage::toPixelFormat(format).bitsPerPixel() + 7) / 8; }

// It reaches far above and below the frame, whose height a plug-in is not told. Qt touches only what it draws.
struct Canvas {
    static constexpr int ROWS = 32767;
    QImage image;
    QPainter painter;

    Canvas(uchar *corner, qsizetype pitch, QImage::Format format)
        : image(corner - ROWS / 2 * pitch, pitch / bytes_of(format), ROWS, pitch, format), painter(&image) {}

    // Where the blit lies in the image, if it lies within it.
    std::optional<QRect> rect_of(const blitbench_blit *blit, QImage::Format format) const {
        ptrdiff_t pitch = image.bytesPerLine(), offset = blit->dst - image.constBits(), bytes = bytes_of(format);
        if (format != image.format() || blit->dst_pitch != pitch || offset < 0 || offset / pitch >= ROWS || offset % pitch % bytes) return {};
        QRect rect(offset % pitch / bytes, offset / pitch, blit->width, blit->height);
        return image.rect().contains(rect) ? std::optional(rect) : std::nullopt;
    }
};

// A program has one painter for its frame, so blits share one wherever they can.
std::pair<std::shared_ptr<Canvas>, QRect> place(const blitbench_blit *blit, QImage::Format format) {
    thread_local std::list<std::weak_ptr<Canvas>> canvases;
    canvases.remove_if([](auto &canvas) { return canvas.expired(); });
    for (auto &known : canvases)
        if (auto rect = known.lock()->rect_of(blit, format)) return {known.lock(), *rect};
    auto canvas = std::make_shared<Canvas>(blit->dst - blit->x * bytes_of(format), blit->dst_pitch, format);
    canvases.push_back(canvas);
    return {canvas, QRect(blit->x, Canvas::ROWS / 2, blit->width, blit->height)};
}

struct State {
    std::shared_ptr<Canvas> canvas;
    QRect rect;
    QImage source;
    QColor colour;
    QPainter::CompositionMode mode;
    qreal opacity;
    QTransform transform;

    // As a program would, it changes the painter only where this blit differs from the last.
    QPainter &painter() {
        QPainter &painter = canvas->painter;
        if (painter.compositionMode() != mode) painter.setCompositionMode(mode);
        if (painter.opacity() != opacity) painter.setOpacity(opacity);
        return painter;
    }
};

QColor colour_of(uint32_t pixel, const char *format) {
    return QImage(reinterpret_cast<uchar *>(&pixel), 1, 1, format_of(format)).pixelColor(0, 0);
}

void *as_it_is(const blitbench_job *job, const blitbench_blit *blit) {
    auto [canvas, rect] = place(blit, format_of(job->format));
    auto state = new State{canvas, rect, {}, colour_of(blit->colour, job->format), mode_of(job), 1, {}};
    if (!blit->src) {
        bool fades = Name(job->kernel) == "dim";
        if (fades) state->colour = Qt::black;
        state->colour.setAlpha(fades ? 255 - blitbench_level(blit) : blitbench_level(blit));
        return state;
    }
    QSize size((blit->width + job->zoom - 1) / job->zoom, (blit->height + job->zoom - 1) / job->zoom);
    if (job->degrees % 180) size.transpose();
    state->source = QImage(blit->src, size.width(), size.height(), blit->src_pitch, format_of(job->source));
    if (job->has_amount) state->opacity = blitbench_level(blit) / 255.0;
    QTransform moves = QImage::trueMatrix(QTransform().scale(job->zoom, job->zoom).rotate(job->degrees), size.width(), size.height());
    state->transform = moves * QTransform::fromTranslate(rect.x(), rect.y());
    return state;
}

// The key, the coverage and the opacity go into the alphas of a premultiplied copy, which is what Qt draws fastest.
void *premultiplied(const blitbench_job *job, const blitbench_blit *blit) {
    auto state = static_cast<State *>(as_it_is(job, blit));
    QImage sprite = state->source.convertToFormat(QImage::Format_ARGB32);
    sprite.detach();
    bool is_keyed = has(job, "keyed"), is_coverage = Name(job->source) == "a8", has_alpha = state->source.hasAlphaChannel();
    QRgb key = colour_of(blit->key, job->source).rgb() & RGB_MASK;
    int opacity = job->has_amount ? blitbench_level(blit) : 255;
    for (int y = 0; y < sprite.height(); y++) {
        auto row = reinterpret_cast<QRgb *>(sprite.scanLine(y));
        for (int x = 0; x < sprite.width(); x++) {
            QRgb colour = (is_coverage ? state->colour.rgb() : row[x]) & RGB_MASK;
            QRgb alpha = is_keyed && colour == key ? 0 : ((has_alpha ? qAlpha(row[x]) : 255) * opacity + 127) / 255;
            row[x] = alpha << 24 | colour;
        }
    }
    state->source = sprite.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    state->opacity = 1;
    return state;
}

void fill(const blitbench_blit *, void *pointer) {
    auto state = static_cast<State *>(pointer);
    state->painter().fillRect(state->rect, state->colour);
}

void draw(const blitbench_blit *, void *pointer) {
    auto state = static_cast<State *>(pointer);
    state->painter().drawImage(state->rect.topLeft(), state->source);
}

// The clip cuts the zoomed pixels at the rectangle's edge.
void draw_moved(const blitbench_blit *, void *pointer) {
    auto state = static_cast<State *>(pointer);
    QPainter &painter = state->painter();
    painter.setClipRect(state->rect);
    painter.setTransform(state->transform);
    painter.drawImage(QPoint(), state->source);
    painter.resetTransform();
    painter.setClipping(false);
}

void clean_up(void *state) { delete static_cast<State *>(state); }

} // namespace

BLITBENCH_EXPORT const char *blitbench_peer_version(void) { return qVersion(); }

BLITBENCH_EXPORT const char *blitbench_routes(const blitbench_job *job, blitbench_route *routes) {
    Name kernel = job->kernel, format = job->format, source = job->source;
    QPainter::CompositionMode mode = mode_of(job);
    if (mode == QPainter::CompositionMode_Clear) return "it has no such operation";
    if (format_of(format) == QImage::Format_Invalid || (!source.empty() && format_of(source) == QImage::Format_Invalid))
        return "the suite has no adapter for these formats";
    if (has(job, "painted")) return "it is raced on the named kernel that does the same";
    if (has(job, "prepared")) return "it cannot code a sprite's runs";
    for (Name effect : {"mirrored", "modulated", "recoloured", "masked", "-bit", "dither"})
        if (has(job, effect)) return "the suite has no adapter for this effect or kind of source";
    if (has(job, "layered") && !(kernel == "over" && format == "argb8888-premul")) return "it has another formula for a destination with alpha";
    if (kernel == "convert" && (format[0] == 'a' || source[0] == 'a')) return "the suite has no adapter for these formats";
    bool reads_alpha = mode != QPainter::CompositionMode_SourceOver && mode != QPainter::CompositionMode_Source && mode != QPainter::CompositionMode_Plus;
    if (reads_alpha && format == "xrgb8888") return "its modes read the spare byte as alpha";
    if (source.empty()) {
        *routes = {"fillRect", 1, as_it_is, fill, clean_up};
        return nullptr;
    }
    if (job->degrees || job->zoom > 1) {
        *routes = {"drawImage", 1, as_it_is, draw_moved, clean_up};
        return nullptr;
    }
    // Qt applies an opacity after it has added, and may read a spare byte as alpha when it converts.
    bool differs = (kernel == "add" && job->has_amount) || (kernel == "over" && source == "xrgb8888" && format != source);
    if (!differs && !has(job, "keyed") && source != "a8") *routes++ = {"drawImage", 1, as_it_is, draw, clean_up};
    if (differs || (kernel != "convert" && source != "argb8888-premul")) *routes = {"premultiplied", 0, premultiplied, draw, clean_up};
    return nullptr;
}
