# The registry of methods. C++ lists their names and traits. For each name, the
# file R/method-<name>.R has the exported constructor `method_<name>()`, and
# `define_<name>_method()`, which returns a make_method_definition().

# - `title` names the method in printouts.
# - `make_reference()` returns its source, as a utils::bibentry().
# - `make_default_grid(shape)` returns a matrix of candidates by views, for a
#   `shape` from compute_data_shape(). `make_quick_grid` does so for the default
#   permutation test, which skips a method without one.
# - `max_penalty`, `allows_zero_penalty` and `has_penalty_per_view` say which
#   penalties are valid.
# - `default_search` is "joint", or for a sequential method may be "per_pair".
# - `count_stalled_steps(shape)` returns the number of steps without a rise in
#   the score that end the walk of the default grid, or NULL to run it whole.
# - `view_options` names the options that are a flag or the names of views.
# - `describe_options(options)` returns phrases for those that are not defaults.
# - `resolve_options(options, data, training_row_count, call)` checks the
#   options against the data, and returns them as C++ reads them.
# - `migrate_options(method, format)` returns the options of a method that was
#   saved in an earlier format.
make_method_definition <- function(title, make_reference, make_default_grid,
                                   make_quick_grid = NULL, max_penalty = Inf,
                                   allows_zero_penalty = TRUE,
                                   has_penalty_per_view = TRUE,
                                   default_search = "joint",
                                   count_stalled_steps = function(shape) NULL,
                                   view_options = character(),
                                   describe_options = function(options) NULL,
                                   resolve_options = function(options, ...) {
                                     options
                                   },
                                   migrate_options = function(...) list()) {
  as.list(environment())
}

# Each method's definition, `constructor` and C++ traits, by name.
make_method_registry <- function() {
  traits <- cpp_get_method_traits()
  Map(function(traits, name) {
    define_method <- get(paste0("define_", name, "_method"))
    c(define_method(), traits, constructor = get(paste0("method_", name)))
  }, traits, names(traits))
}

# The compiled code is loaded only after this file is evaluated.
delayedAssign("method_registry", make_method_registry())

get_method_definition <- function(method) {
  method_registry[[method$name]]
}

list_method_arguments <- function() {
  unlist(lapply(method_registry, function(definition) {
    rlang::fn_fmls_names(definition$constructor)
  }))
}

# The quoted names of the methods whose flag `trait` is TRUE.
format_methods_with_trait <- function(trait) {
  has_trait <- vapply(method_registry, `[[`, NA, trait)
  format_truncated_list(names(method_registry)[has_trait], Inf)
}

format_sequential_methods <- function() {
  format_methods_with_trait("is_sequential")
}

# Whether `method` finds its pairs one by one.
is_sequential_method <- function(method) {
  get_method_definition(method)$is_sequential
}

# Whether the fits of `method` include a precision matrix.
has_precision_matrix <- function(method) {
  get_method_definition(method)$estimates_precision
}

# "joint", "per_pair" or "per_view" for each of `methods`: the `search` argument
# where the method supports it, "joint" where not, and without that argument the
# method's default.
choose_searches <- function(methods, search, call) {
  if (is.null(search)) {
    return(lapply(methods, function(method) {
      get_method_definition(method)$default_search
    }))
  }
  choices <- c("joint", "per_pair", "per_view")
  search <- check_choice(search, choices, call = call)
  if (search == "joint") {
    return(rep(list(search), length(methods)))
  }
  trait <- c(per_pair = "is_sequential", per_view = "has_penalty_per_view")
  trait <- trait[[search]]
  is_supported <- vapply(methods, function(method) {
    get_method_definition(method)[[trait]]
  }, NA)
  if (!any(is_supported)) {
    abort_ccalab("argument", c(
      paste(
        "{.arg search} is {.val {search}}, and no method in {.arg method}",
        if (search == "per_pair") {
          "finds its pairs one by one."
        } else {
          "has a penalty per view."
        }
      ),
      i = "The methods that do are {format_methods_with_trait(trait)}."
    ), call)
  }
  as.list(ifelse(is_supported, search, "joint"))
}
