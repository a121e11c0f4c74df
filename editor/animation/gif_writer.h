#pragma once

#include <QImage>

struct GifFileType;

namespace sandtable::animation {

/// Makes a GIF that loops for ever. A frame holds only the pixels that have changed, in colours of its own, so what
/// stands still cannot flicker. Everything throws Error, also once the file has grown past the limit of files.
class GifWriter {
public:
    explicit GifWriter(QSize size);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;

    /// `frame` is opaque, of 32 bits and of the GIF's size. It stays for `delay` hundredths of a second.
    void add(const QImage& frame, int delay);
    QByteArray finish();

private:
    QByteArray m_bytes;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> m_file;
    QImage m_last;
};

} // namespace sandtable::animation
