#pragma once

// Turns C++ exceptions into classed R errors, and R interrupts into
// cancellation.

#include <functional>
#include <string>

#include "core/armadillo.h"
#include "core/context.h"
#include "methods/options.h"

namespace ccalab::bridge {

// Signals the R error for the method called `name`, with the message of
// `error`.
[[noreturn]] void abort_invalid_method(const std::string& name,
                                       const MethodError& error);

// Receives a job's progress on R's thread.
using ProgressCallback = std::function<void(Progress::Shares)>;

// Returns a callback that calls the R function `report_progress` in `control`.
ProgressCallback make_progress_callback(const Rcpp::List& control);

// Runs `job` on another thread, which `context` can cancel. R's thread
// meanwhile checks for interrupts and time limits, and calls `report_progress`.
// An exception from `job` becomes a classed R error.
void run_interruptibly(
    const std::function<void()>& job, Context& context,
    const ProgressCallback& report_progress = [](Progress::Shares) {});

}  // namespace ccalab::bridge
