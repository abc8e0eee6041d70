# The sources that help pages and reports cite. A `key` is the name of a method,
# or of an element of `cited_articles`.

# The arguments of utils::bibentry() for each source that is not a method's.
cited_articles <- list(
  residuals = list(
    author = "D. Freedman and D. Lane", year = 1983,
    title = "A nonstochastic interpretation of reported significance levels",
    journal = "Journal of Business & Economic Statistics", volume = 1,
    pages = "292--298"
  ),
  early_stop = list(
    author = "J. Besag and P. Clifford", year = 1991,
    title = "Sequential Monte Carlo p-values",
    journal = "Biometrika", volume = 78, pages = "301--304"
  ),
  biplot = list(
    author = utils::person(c("C.", "J.", "F."), "ter Braak"), year = 1990,
    title = paste(
      "Interpreting canonical correlation analysis through biplots of",
      "structure correlations and weights"
    ),
    journal = "Psychometrika", volume = 55, pages = "519--531"
  ),
  generalised = list(
    author = "A. Tenenhaus and M. Tenenhaus", year = 2011,
    title = "Regularized generalized canonical correlation analysis",
    journal = "Psychometrika", volume = 76, pages = "257--284"
  ),
  graphical_lasso = list(
    author = "J. Friedman and T. Hastie and R. Tibshirani", year = 2008,
    title = "Sparse inverse covariance estimation with the graphical lasso",
    journal = "Biostatistics", volume = 9, pages = "432--441"
  ),
  fused_lasso = list(
    author = paste(
      "R. Tibshirani and M. Saunders and S. Rosset and J. Zhu and K. Knight"
    ),
    year = 2005, title = "Sparsity and smoothness via the fused lasso",
    journal = "Journal of the Royal Statistical Society, Series B", volume = 67,
    pages = "91--108"
  ),
  group_lasso = list(
    author = "M. Yuan and Y. Lin", year = 2006,
    title = paste(
      "Model selection and estimation in regression with grouped variables"
    ),
    journal = "Journal of the Royal Statistical Society, Series B", volume = 68,
    pages = "49--67"
  ),
  holm = list(
    author = "S. Holm", year = 1979,
    title = "A simple sequentially rejective multiple test procedure",
    journal = "Scandinavian Journal of Statistics", volume = 6, pages = "65--70"
  ),
  false_discovery = list(
    author = "Y. Benjamini and Y. Hochberg", year = 1995,
    title = paste(
      "Controlling the false discovery rate: a practical and powerful approach",
      "to multiple testing"
    ),
    journal = "Journal of the Royal Statistical Society, Series B", volume = 57,
    pages = "289--300"
  ),
  wilson = list(
    author = "E. B. Wilson", year = 1927,
    title = paste(
      "Probable inference, the law of succession, and statistical inference"
    ),
    journal = "Journal of the American Statistical Association", volume = 22,
    pages = "209--212"
  )
)

make_reference <- function(key) {
  reference <- if (key %in% names(cited_articles)) {
    do.call(utils::bibentry, c("Article", cited_articles[[key]]))
  } else {
    method_registry[[key]]$make_reference()
  }
  reference$key <- key
  reference
}

# The full reference for each `key`. The "text" `style` is valid Markdown, and
# "html" is a paragraph.
format_reference <- function(key, style = "text") {
  vapply(key, function(key) format(make_reference(key), style), "")
}

# As in "(Freedman and Lane 1983)".
cite_reference <- function(key) {
  utils::citeNatbib(key, make_reference(key), longnamesfirst = FALSE)
}

# The keys whose cite_reference() occurs in the string `text`.
list_cited_keys <- function(text) {
  Filter(
    function(key) grepl(cite_reference(key), text, fixed = TRUE),
    c(names(method_registry), names(cited_articles))
  )
}
