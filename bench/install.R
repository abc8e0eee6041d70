# Builds release 0.1.0 in a library of its own, and times installations.

release_commit <- "a0a51d4"
release_library <- ".library/0.1.0"

# Installs `commit` into `library` with R's default flags and no compiler cache.
# Returns the CPU seconds, which do not depend on the number of make's jobs.
install_commit <- function(commit, library) {
  archive <- tempfile(fileext = ".tar")
  if (system2("git", c("archive", "-o", shQuote(archive), commit)) != 0) {
    stop("git could not archive the commit ", commit, ".", call. = FALSE)
  }
  source_directory <- tempfile()
  utils::untar(archive, exdir = source_directory)
  dir.create(library, showWarnings = FALSE, recursive = TRUE)
  time <- system.time(status <- tools::Rcmd(
    c("INSTALL", "-l", shQuote(c(library, source_directory))),
    env = c("CCACHE_DISABLE=1", paste0("R_MAKEVARS_USER=", nullfile())),
    stdout = FALSE
  ))
  if (status != 0) {
    stop("The commit ", commit, " did not install.", call. = FALSE)
  }
  time[["user.child"]] + time[["sys.child"]]
}

# Returns the CPU seconds that the release took to install. It is built only
# once: delete `release_library` to time it again.
install_release <- function() {
  seconds_path <- file.path(release_library, "install-seconds.rds")
  if (!file.exists(seconds_path)) {
    seconds <- install_commit(release_commit, release_library)
    saveRDS(seconds, seconds_path)
  }
  readRDS(seconds_path)
}

benchmark_install <- function() {
  make_speedup_row(
    "installing", "CPU time",
    c(install_commit("HEAD", tempfile()), install_release()), "0.1.0",
    min_speedup = 2
  )
}
