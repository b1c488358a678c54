#pragma once

#include "app/command.h"

// The commands that draw, or name things as the window does, and so need Qt.

namespace phrasescope {

std::unique_ptr<Command> demoCommand(CLI::App& program);
std::unique_ptr<Command> figureCommand(CLI::App& program);
std::unique_ptr<Command> figuresCommand(CLI::App& program);
std::unique_ptr<Command> namesCommand(CLI::App& program);
std::unique_ptr<Command> reportCommand(CLI::App& program);
std::unique_ptr<Command> tableCommand(CLI::App& program);
std::unique_ptr<Command> viewCommand(CLI::App& program);
/// The command of the ResultKind with this name.
std::function<std::unique_ptr<Command>(CLI::App&)> resultCommand(std::string name);

/// Writes the report that a study asks for, with the default options. It is the desktop program's ReportWriter.
void writeStudyReport(Pipeline& pipeline, const DatasetInfo& dataset, const std::filesystem::path& path);

} // namespace phrasescope
