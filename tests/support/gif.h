#pragma once

#include <QImageReader>

namespace sandtable::test {

/// An animated picture, as Qt's own decoder shows it.
struct Gif {
    explicit Gif(const QString& path) {
        QImageReader reader(path, "gif");
        loopsForEver = reader.loopCount() == -1;
        for (QImage frame; reader.read(&frame);) {
            frames << frame.convertToFormat(QImage::Format_RGB32);
            delays << reader.nextImageDelay();
        }
    }

    QList<QImage> frames;
    QList<int> delays; ///< In milliseconds.
    bool loopsForEver = false;
};

/// How many pixels anyone could tell apart.
inline int pixelsThatDiffer(const QImage& a, const QImage& b) {
    constexpr int unnoticed = 24;
    if (a.size() != b.size())
        return std::numeric_limits<int>::max();
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            const QRgb one = a.pixel(x, y);
            const QRgb other = b.pixel(x, y);
            count += std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                               std::abs(qBlue(one) - qBlue(other))}) > unnoticed;
        }
    }
    return count;
}

} // namespace sandtable::test
