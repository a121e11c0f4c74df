#pragma once

#include "base/rows.h"

namespace sandtable {

/// Looks for a number such as 1.200 among others with a decimal comma, where its point may group thousands.
class DecimalMarks {
public:
    void add(const QString& cell, int line);
    /// Throws Error if there is one.
    void check() const;

private:
    bool m_hasComma = false;
    QString m_grouped; ///< The first, and its line.
    int m_line = 0;
};

} // namespace sandtable
