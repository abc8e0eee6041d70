# Runs the static checks, and fails if any of them does. Generated files are
# exempt. CONTRIBUTING.md lists the programs that they need.
#
#   Rscript tools/lint.R [check] ...
source("tools/setup.R")
install_missing(c(lintr = "3.0.0", get_requirements(c("Imports", "LinkingTo"))))

cpp_files <- setdiff(
  list.files("src", "[.](cpp|h)$", recursive = TRUE, full.names = TRUE),
  "src/RcppExports.cpp"
)
unit_files <- Sys.glob("src/unit_*.cpp")
source_files <- Sys.glob("src/*/*.cpp")

# As system headers, the dependencies' code raises no warnings.
get_compiler_flags <- function() {
  linked <- find.package(names(get_requirements("LinkingTo")))
  includes <- c(R.home("include"), file.path(linked, "include"))
  defines <- grep("^PKG_CPPFLAGS", readLines("src/Makevars"), value = TRUE)
  c(
    "-std=gnu++17", "-DNDEBUG", "-Isrc", sub(".*-I[.] ", "", defines),
    paste("-isystem", shQuote(includes))
  )
}

# Runs `program` on each of `files` in parallel, with `arguments` after it.
run_on_files <- function(program, files, arguments) {
  statuses <- parallel::mclapply(
    files, function(file) system2(program, c(file, arguments)),
    mc.cores = parallelly::availableCores(), mc.preschedule = FALSE
  )
  all(statuses == 0)
}

check_syntax <- function(compiler, flags = NULL) {
  run_on_files(compiler, unit_files, c(
    "-fsyntax-only", "-Wall", "-Wextra", "-Werror", flags, get_compiler_flags()
  ))
}

check_compiler_warnings <- function() {
  Sys.setenv(R_MAKEVARS_USER = normalizePath("tools/strict.mk"))
  install_incrementally()
  TRUE
}

# lintr's linter of cyclomatic complexity takes as long as all its others. An
# expression with fewer than 3 branching tokens cannot reach the limit of 15, so
# this one skips those.
make_complexity_linter <- function() {
  lint_complexity <- lintr::cyclocomp_linter()
  branching_tokens <- c(
    "if", "for", "while", "repeat", "break", "next", "return", "&&", "||"
  )
  lintr::Linter(function(source_expression) {
    tokens <- source_expression$parsed_content$text
    if (sum(tokens %in% branching_tokens) < 3) {
      return(list())
    }
    lint_complexity(source_expression)
  })
}

check_lintr <- function() {
  # lintr must see the functions that tests and scripts get from other files.
  install_incrementally()
  library(ccalab)
  library(testthat)
  shared_files <- c(
    Sys.glob("tests/testthat/helper-*.R"), "data-raw/read.R",
    "tools/chromium.R",
    "bench/studies/study.R", Sys.glob("bench/studies/outcome-*.R"),
    setdiff(Sys.glob("bench/*.R"), "bench/run.R")
  )
  for (file in shared_files) source(file)
  # lintr's default extensions, and that of the precomputed vignettes' sources.
  pattern <- "[.][Rr](html|md|md[.]orig|nw|rst|tex|txt)?$"
  linters <- lintr::linters_with_defaults(
    cyclocomp_linter = make_complexity_linter()
  )
  lints <- lintr::lint_dir(".", linters = linters, pattern = pattern)
  print(lints)
  length(lints) == 0
}

check_clang_format <- function() {
  system2("clang-format", c("--dry-run", "--Werror", cpp_files)) == 0
}

run_clang_tidy <- function(files, options = NULL, flags = NULL) {
  run_on_files("clang-tidy-22", files, c(
    "--quiet", "--config-file=.clang-tidy", options, "--",
    get_compiler_flags(), flags,
    # Parsing only the templates that are used halves the time for Armadillo.
    "-fdelayed-template-parsing",
    "-Wno-deprecated-declarations" # raised by libstdc++
  ))
}

# Runs every check on whole units, which parses Armadillo once for each. The
# static analyser reads an included source file only if the including file's
# name contains "UnifiedSource". It gets a ninth of its default budget of nodes
# per function, which takes a fifth of the time.
tidy_units <- function() {
  copies <- file.path(tempdir(), paste0("UnifiedSource_", basename(unit_files)))
  stopifnot(file.copy(unit_files, copies))
  run_clang_tidy(
    copies,
    flags = "-Xclang -analyzer-config -Xclang max-nodes=25000"
  )
}

# Compiles each source file alone, which shows that it needs no other file of
# its unit, and runs the checks that skip included files. A file that includes
# Armadillo gets it precompiled.
tidy_single_files <- function() {
  checks <- shQuote(paste0(
    "--checks=-*,clang-diagnostic-*,misc-unused-alias-decls,",
    "misc-unused-using-decls,modernize-deprecated-headers,",
    "readability-redundant-declaration,readability-redundant-preprocessor"
  ))
  # Delayed parsing of libstdc++'s templates fails in a precompiled header.
  precompiled <- shQuote(tempfile(fileext = ".pch"))
  stopifnot(system2("clang++-22", c(
    "-x c++-header src/core/armadillo.h -fpch-instantiate-templates",
    get_compiler_flags(), "-Wno-deprecated-declarations", "-o", precompiled
  )) == 0)
  uses_header <- vapply(source_files, includes_armadillo, NA)
  all(
    run_clang_tidy(
      source_files[uses_header], checks, c("-include-pch", precompiled)
    ),
    run_clang_tidy(source_files[!uses_header], checks)
  )
}

includes_armadillo <- function(file) {
  file == "src/core/armadillo.h" || !is.null(Find(
    includes_armadillo, file.path("src", get_included_files(file))
  ))
}

get_included_files <- function(file) {
  lines <- grep("^#include \"", readLines(file), value = TRUE)
  sub("^#include \"([^\"]*)\".*", "\\1", lines)
}

# A directory includes only itself and those before it in `layers`, and each
# source file belongs to a unit.
check_layers <- function() {
  layers <- c(
    "core", "linalg", "solvers", "preprocess", "methods", "scoring", "resample",
    "bridge"
  )
  violations <- Filter(function(file) {
    included <- match(dirname(get_included_files(file)), layers, nomatch = 0)
    any(included > match(basename(dirname(file)), layers))
  }, Sys.glob(c("src/*/*.cpp", "src/*/*.h")))
  writeLines(sprintf("%s includes a higher layer.", violations))
  compiled <- file.path("src", unlist(lapply(unit_files, get_included_files)))
  uncompiled <- setdiff(source_files, compiled)
  writeLines(sprintf("%s is in no unit_*.cpp.", uncompiled))
  length(violations) + length(uncompiled) == 0
}

# R lets a later file silently replace an earlier file's function.
check_unique_names <- function() {
  lines <- unlist(lapply(Sys.glob("R/*.R"), readLines))
  names <- sub(" <-.*", "", grep("^\\S+ <-", lines, value = TRUE))
  writeLines(sprintf("%s is defined twice in R/.", names[duplicated(names)]))
  !anyDuplicated(names)
}

checks <- list(
  compiler = check_compiler_warnings, lintr = check_lintr,
  format = check_clang_format,
  tidy = tidy_units, standalone = tidy_single_files,
  layers = check_layers, names = check_unique_names,
  mingw = function() check_syntax("x86_64-w64-mingw32-g++-posix"),
  libcxx = function() check_syntax("clang++", "-stdlib=libc++"),
  workflows = function() system2("actionlint") == 0
)
if (length(commandArgs(TRUE)) > 0) {
  checks <- checks[match.arg(commandArgs(TRUE), names(checks), TRUE)]
}
passed <- vapply(checks, function(run_check) run_check(), NA)
print(passed)
quit(status = as.integer(!all(passed)))
