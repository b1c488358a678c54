#include "app/console.h"

#include "core/base/format.h"
#include "core/base/interruption.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <nlohmann/json.hpp>

#include <chrono>
#include <iostream>

namespace phrasescope {
namespace {

using Clock = std::chrono::steady_clock;

bool& progressIsJson() {
    static bool json = false;
    return json;
}

bool atTerminal() {
    return !progressIsJson() && isatty(fileno(stderr)) != 0;
}

void printProgressJson(const nlohmann::json& report) {
    std::cerr << report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

struct Status {
    Clock::time_point started = Clock::now();
    Clock::time_point shown;
    std::string step;
    double fraction = 0;

    void show() {
        shown = Clock::now();
        if (progressIsJson()) {
            printProgressJson({{"fraction", fraction}, {"step", step}});
            return;
        }
        const std::string left = describeTimeLeft(std::chrono::duration<double>(shown - started).count(), fraction);
        clearProgressLine();
        std::cerr << formatted("[{:3.0f}%] {}{}{}{}", 100 * fraction, step, left.empty() ? "" : ", ", left,
                               atTerminal() ? "" : "\n");
    }
};

} // namespace

Progress consoleProgress() {
    const auto status = std::make_shared<Status>();
    const auto advanced = [status](double fraction) {
        status->fraction = fraction;
        if ((progressIsJson() || atTerminal()) && Clock::now() - status->shown > std::chrono::milliseconds(200)) {
            status->show();
        }
    };
    const auto began = [status](const std::string& step) {
        status->step = step;
        status->show();
    };
    const auto noted = [](const std::string& message) {
        if (progressIsJson()) {
            printProgressJson({{"note", message}});
            return;
        }
        clearProgressLine();
        std::cerr << "note: " << message << '\n';
    };
    return Progress({advanced, began, noted}, interruptionToken());
}

void reportProgressAsJson() {
    progressIsJson() = true;
}

void clearProgressLine() {
    if (atTerminal()) {
        std::cerr << "\r\x1b[K";
    }
}

std::string formatTable(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()), 1);
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], row[i].size());
        }
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += i == 0 ? formatted("{:{}}", row[i], widths[i]) : formatted("  {:>{}}", row[i], widths[i]);
        }
        text += '\n';
    }
    return text;
}

} // namespace phrasescope
