#' The samples' variates as a data frame
#'
#' Puts the variates of the training samples, or of new ones, beside their
#' sample sheet.
#'
#' @param x A fit, from [cca_fit()], [cca_best()] or [cca_extract()].
#' @param data The columns to put beside the variates: names of columns of the
#'   sample sheet, or a data frame, which is matched to the samples as in
#'   [cca_data()]. `NULL` takes the whole sheet, and `character()` nothing.
#' @param new_x,new_y,new_samples New samples' views and sample sheet, as in
#'   [predict()][predict.cca_fit]. `NULL` for the training samples.
#' @param held_out `TRUE` or `FALSE`: give the training samples' held-out
#'   variates, as in [cca_variates()]?
#' @param ... For new samples, `new_covariates`, `new_groups`, `missing`,
#'   `absent` and `scale_shift` of [predict()][predict.cca_fit].
#' @return A data frame with a row per sample: the columns of `data`, its name
#'   `.sample`, and a variate for each view and pair, such as `.x1`, `.y1` and
#'   `.x2`. New samples have those of the views that are given. These replace
#'   columns of `data` with the same names.
#' @seealso [autoplot()][autoplot.cca_fit] plots these as `"samples"`.
#' @export
#' @examples
#' views <- c("mrna", "mirna")
#' fit <- cca_fit(
#'   tcga_breast$train[views],
#'   method = "ridge", penalty = 0.5, pairs = 2,
#'   samples = tcga_breast$train$samples
#' )
#' head(augment(fit))
#' cohort <- tcga_breast$test
#' head(augment(fit, new_x = cohort[views], new_samples = cohort$samples))
augment.cca_fit <- function(x, data = NULL, new_x = NULL, new_y = NULL,
                            new_samples = NULL, held_out = FALSE, ...) {
  x <- upgrade_result(x)
  call <- current_env()
  held_out <- check_flag(held_out)
  new <- read_optional_samples(
    x, ...,
    new_x = new_x, new_y = new_y, new_samples = new_samples, call = call
  )
  if (held_out && !is.null(new)) {
    abort_argument(held_out, "held_out", "`FALSE` for new samples", call)
  }
  scored <- score_samples(x, new, held_out, call)
  data <- data %||% as.character(names(scored$aligned$samples))
  if (!is.character(data) && length(dim(data)) != 2) {
    abort_argument(data, "data", "a data frame or names of columns", call)
  }
  table <- read_per_sample(data, scored$aligned, "data", call)

  view_names <- rep(names(scored$variates), each = count_pairs(x))
  pair_indices <- rep_len(seq_len(count_pairs(x)), length(view_names))
  variates <- do.call(cbind, unname(scored$variates))
  colnames(variates) <- paste0(".", view_names, pair_indices)
  result <- data.frame(
    .sample = scored$names, variates[, order(pair_indices), drop = FALSE],
    row.names = NULL, check.names = FALSE
  )
  cells <- table$cells[!names(table$cells) %in% names(result)]
  cbind(take_frame_rows(cells, scored$rows), result)
}

# The `variates` by view of the samples `new`, or of the training samples if
# that is NULL, and their `names`. They are the `rows` of the `aligned` samples.
score_samples <- function(fit, new, is_held_out, call) {
  aligned <- new %||% fit$data
  variates <- if (!is.null(new)) {
    lapply(get_view_names(new), predict_variates, fit, new)
  } else if (is_held_out) {
    compute_held_out_variates(fit, call)
  } else {
    cca_variates(fit)
  }
  rows <- if (is.null(new)) fit$rows else seq_len(nrow(variates[[1]]))
  list(
    variates = variates, aligned = aligned, rows = rows,
    names = label_samples(aligned)[rows]
  )
}

# The names of the `aligned` samples, or else their row numbers as supplied.
label_samples <- function(aligned) {
  get_sample_names(aligned) %||% as.character(aligned$source$kept)
}
