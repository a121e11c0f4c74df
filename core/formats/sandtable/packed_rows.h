#pragma once

#include "base/limits.h"

#include <QStringList>

#include <vector>

/// The compressed form of a map's rows, for documents that would not fit in a file otherwise.
namespace sandtable::records {

/// What a row's text holds: a terrain's symbol for each cell, or what packTiles() makes.
enum class Cells { Symbols, Tiles };

/// Some rows that follow each other. Each is a line of the file, so that a local change stays local.
struct Band {
    int width = 0;
    /// Base64 of a Zstandard frame. Each cell is a number of four bytes: the lowest bytes of all come first.
    QString cells;
};

/// No more cells are packed in one document, since a few bytes can stand for any number of them.
inline constexpr qint64 mostPackedCells = 16LL * limits::mapSide * limits::mapSide;

std::vector<Band> packRows(const QStringList& rows, Cells cells);
/// Throws Error for a band that is damaged.
QStringList unpackRows(const Band& band, Cells cells);
/// What a band's `cells` say that they hold, without unpacking them. 0 if that is no number that a map can have.
int cellCountOf(const QString& cells);

} // namespace sandtable::records
