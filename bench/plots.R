# Biplots of Chin's data, timed from the fit to a PNG file.

render_plot <- function(plot) {
  grDevices::png(tempfile(), 7, 7, "in", res = 100)
  on.exit(grDevices::dev.off())
  print(plot)
}

benchmark_biplot <- function(threshold_name, threshold) {
  fit <- fit_case(get_case("Chin"), 1, "ridge", 0.5)
  loadings <- unname(do.call(rbind, ccalab::cca_loadings(fit)))
  run_ccalab <- function() {
    render_plot(ccalab::cca_biplot(fit, threshold = threshold))
  }
  run_baseline <- function() {
    mapping <- ggplot2::aes(loadings[, 1], loadings[, 2])
    render_plot(ggplot2::ggplot(NULL, mapping) + ggplot2::geom_point())
  }
  timing <- measure_workloads(list(run_ccalab, run_baseline), total_seconds = 8)
  make_speedup_row(
    "biplot", paste("Chin,", threshold_name), timing$seconds, "bare scatter",
    min_speedup = 0.8
  )
}

make_plots_section <- function() {
  names <- c("all variables", "default threshold")
  make_section(make_benchmarks(names, benchmark_biplot, names, list(0, NULL)))
}
