#pragma once

#include "base/rows.h"

#include <vector>

namespace sandtable {

/// Throws Error for a number such as 1.200 among others with a decimal comma, where its point may group thousands.
void checkDecimalMarks(const std::vector<Row>& rows);

} // namespace sandtable
