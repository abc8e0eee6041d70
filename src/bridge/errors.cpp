#include "bridge/errors.h"

#include <exception>
#include <new>
#include <stdexcept>

#include "bridge/to_r.h"
#include "core/numerical_error.h"
#include "core/runner.h"

namespace ccalab::bridge {
namespace {

// Calls the package's R function `function_name`, which signals an error, with
// `subject` and the message of `error`.
[[noreturn]] void abort_in_r(const char* function_name,
                             const std::string& subject,
                             const std::exception& error) {
  const Rcpp::Function abort(function_name,
                             Rcpp::Environment::namespace_env("ccalab"));
  abort(subject, error.what());
  throw std::logic_error("R did not signal an error");
}

}  // namespace

void abort_invalid_method(const std::string& name, const MethodError& error) {
  abort_in_r("abort_invalid_method", name, error);
}

ProgressCallback make_progress_callback(const Rcpp::List& control) {
  const Rcpp::Function report_progress = control["report_progress"];
  return [report_progress](Progress::Shares shares) {
    report_progress(shares.finished, shares.started);
  };
}

void run_interruptibly(const std::function<void()>& job, Context& context,
                       const ProgressCallback& report_progress) {
  const auto poll = [&] {
    Rcpp::unwindProtect([] {
      R_CheckUserInterrupt();
      return R_NilValue;
    });
    report_progress(context.progress().get_shares());
  };
  try {
    supervise_job(job, poll, context);
  } catch (const NumericalError& error) {
    abort_in_r("abort_cpp_failure", get_status_name(Status::kFailed), error);
  } catch (const std::bad_alloc& error) {
    abort_in_r("abort_cpp_failure", get_status_name(Status::kOutOfMemory),
               error);
  } catch (const std::exception& error) {
    abort_in_r("abort_cpp_failure", "internal", error);
  }
}

}  // namespace ccalab::bridge
