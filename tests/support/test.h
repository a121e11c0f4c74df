#pragma once

#include <QTest>

#include <functional>
#include <memory>

namespace sandtable::test {

/// Makes a test class known under its file's name, without folder or ending.
bool registerTest(const char* file, std::unique_ptr<QObject> (*create)());

} // namespace sandtable::test

/// Follows each test class. `core-tests expr_test [Qt Test options]` then runs the one in expr_test.cpp.
#define SANDTABLE_TEST(Class)                                                                                          \
    static const bool registered##Class = sandtable::test::registerTest(                                               \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::unique_ptr<QObject>(new (Class)); });
