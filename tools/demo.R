# Installs ccalab, runs the README's analysis, and saves its plots and report.
source("tools/setup.R")
install_missing(get_requirements("Suggests")[c("htmltools", "base64enc")])
install_ccalab(get_writable_library())
library(ccalab)

views <- list(
  pathways = cca_composition(hmp2$pathways, prevalence = 0.9),
  metabolites = cca_composition(hmp2$metabolites, prevalence = 1)
)
data <- cca_data(
  views,
  samples = hmp2$samples, groups = "subject", variables = hmp2$variables
)

set.seed(1)
tuned <- cca_tune(data)
print(tuned)
cat("\n")
test <- cca_test(tuned)
print(test)
cat("\n")
assessment <- cca_assess(tuned)
print(assessment)
cat("\n")
variables <- cca_test_variables(tuned, test)
print(variables)
fit <- cca_best(tuned)

save_plot <- function(plot, file, width, height) {
  path <- file.path("demo-output", file)
  dir.create(dirname(path), showWarnings = FALSE)
  ggplot2::ggsave(path, plot, width = width, height = height, dpi = 120)
  cat("Saved ", path, "\n", sep = "")
}
samples <- autoplot(fit, "samples", colour = "diagnosis")
biplot <- cca_biplot(fit, variable_test = variables)
save_plot(samples, "samples.png", width = 7, height = 5)
save_plot(biplot, "biplot.png", width = 7, height = 5)
report <- cca_report(
  tuned, "demo-output/report.html", test, assessment,
  variable_test = variables, sample_colour = "diagnosis"
)
cat("Saved ", report, "\n", sep = "")
