# The order and signs of a registered fit's pairs. `fit$method_order` has each
# pair's index before registration. It is NULL for an unregistered fit, and NA
# where registration formed linear combinations of pairs.

is_registered <- function(fit) {
  !is.null(fit$method_order)
}

has_mixed_pairs <- function(fit) {
  anyNA(fit$method_order)
}

get_method_order <- function(fit) {
  if (!is_registered(fit) || has_mixed_pairs(fit)) {
    return(seq_len(count_pairs(fit)))
  }
  fit$method_order
}

# `columns` is a matrix with a column per pair, in the registered order.
sort_in_method_order <- function(columns, fit) {
  columns[, order(get_method_order(fit)), drop = FALSE]
}

# The inverse of sort_in_method_order().
sort_in_registered_order <- function(columns, fit) {
  columns[, get_method_order(fit), drop = FALSE]
}

check_pairs_not_mixed <- function(fit, call) {
  if (has_mixed_pairs(fit)) {
    abort_ccalab("argument", c(
      "The fit's pairs were mixed by orthogonal or linear registration, so a
       refit cannot reproduce them.",
      i = "Use the unregistered fit, or register it with
           {.code type = \"permutation\"}."
    ), call)
  }
}

# Non-negative weights determine a pair's sign, unless registration changed it.
has_fixed_signs <- function(fit) {
  has_sign_constraint(fit$method) && !is_registered(fit)
}
