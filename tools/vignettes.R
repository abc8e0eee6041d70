# Runs the slow vignettes on the installed ccalab: each <name>.Rmd.orig becomes
# <name>.Rmd, with its results and figures. They need the packages PMA, CCA and
# plotly, and Chromium on the path. `imbalanced` needs the data directory, and
# without it `microbiome` skips its independent cohort.
# `other-packages` needs mixOmics and RGCCA, which this does not install.
#
#   [CCALAB_DATA=<directory>] Rscript tools/vignettes.R [name] ...
source("tools/setup.R")
source("data-raw/read.R")
install_missing(
  c(get_requirements("Suggests")[c("knitr", "PMA", "plotly")], CCA = "0")
)

names <- commandArgs(TRUE)
if (length(names) == 0) {
  names <- sub(".Rmd.orig", "", list.files("vignettes", "[.]Rmd[.]orig$"))
}
if ("imbalanced" %in% names || nzchar(Sys.getenv("CCALAB_DATA"))) {
  Sys.setenv(CCALAB_DATA = normalizePath(get_data_directory()))
}

# plotly's scripts are too large for a vignette, so it shows a screenshot.
render_value <- function(x, options, ...) {
  if (!inherits(x, "htmlwidget")) {
    return(knitr::knit_print(x, options = options, ...))
  }
  page <- file.path(tempfile(), "widget.html")
  dir.create(dirname(page))
  htmlwidgets::saveWidget(x, page, selfcontained = FALSE)
  screenshot <- paste0(options$fig.path, options$label, ".png")
  status <- system2("chromium", stderr = FALSE, c(
    "--headless", "--enable-unsafe-swiftshader", "--hide-scrollbars",
    "--disable-background-networking", "--virtual-time-budget=5000",
    if (Sys.info()[["user"]] == "root") "--no-sandbox",
    "--window-size=680,540", paste0("--screenshot=", screenshot), page
  ))
  stopifnot(status == 0)
  knitr::asis_output(sprintf("![%s](%s)", options$fig.alt, screenshot))
}

setwd("vignettes")
options(width = 76, cli.width = 76)
for (name in names) {
  prefix <- paste0("figures/", name, "-")
  unlink(Sys.glob(paste0(prefix, "*")))
  knitr::opts_chunk$set(
    collapse = TRUE, comment = "#>", error = FALSE, fig.path = prefix,
    fig.width = 8, fig.height = 5, dpi = 84, fig.cap = "",
    render = render_value
  )
  knitr::knit(
    paste0(name, ".Rmd.orig"), paste0(name, ".Rmd"),
    envir = new.env(), quiet = TRUE
  )
}
