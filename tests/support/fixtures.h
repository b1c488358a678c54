#pragma once

#include "core/base/error.h"

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <functional>
#include <string>

/// QVERIFY that a number is within `tolerance` of another, which NaN never is.
#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    QCOMPARE_LE(std::abs(static_cast<double>(actual) - (expected)), static_cast<double>(tolerance))

/// QVERIFY that an expression throws an Error whose message has `part` in it.
#define VERIFY_ERROR(expression, part)                                                                                 \
    do {                                                                                                               \
        const std::string message = phrasescope::errorOf([&] { expression; });                                         \
        QVERIFY2(message.find(part) != std::string::npos, message.c_str());                                            \
    } while (false)

namespace phrasescope {

/// The message of the Error that `action` throws, or "(no error)".
std::string errorOf(const std::function<void()>& action);

/// A temporary folder.
class Scratch {
public:
    std::filesystem::path operator/(const std::string& name) const {
        return m_folder.filePath(QString::fromStdString(name)).toStdString();
    }
    std::filesystem::path write(const std::string& name, const std::string& bytes) const;

private:
    QTemporaryDir m_folder;
};

std::string readBytes(const std::filesystem::path& path);

/// A file among the real data beside the checkout, which may be absent.
std::filesystem::path sharedData(const std::string& name);

/// One CoType line. The arguments must need no JSON escapes.
std::string coTypeLine(const std::string& text, const std::string& head, const std::string& tail,
                       const std::string& label);

/// CoType lines over three labels, whose spans give the label away and whose other words do not.
std::string toyRows(int count);
/// GloVe text, 24-d, for the words of toyRows.
std::string toyVectors(int seed = 0);

} // namespace phrasescope
