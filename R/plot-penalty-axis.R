# The ticks of a penalty axis. Its penalties are evenly spaced in increasing
# order, so that it can include 0 and 1, and round ticks are interpolated.

# The number of digits that fit along the panels of a plot 7 inches wide.
plot_width_in_digits <- 80

# A data frame of the `position` and `label` of ticks that do not collide on an
# axis `width` digits long. `penalties` are sorted and distinct, and their
# positions are their indices.
choose_penalty_ticks <- function(penalties, width) {
  count <- length(penalties)
  step_width <- width / count
  own <- make_disjoint_ticks(penalties, seq_len(count), step_width)
  is_round <- penalties == signif(penalties, 1) | penalties == round(penalties)
  if (nrow(own) == count && (count <= 5 || all(is_round))) {
    return(own)
  }
  ticks <- choose_linear_ticks(penalties, step_width)
  if (is.null(ticks)) {
    values <- list_round_penalties(penalties)
    positions <- interpolate_positions(values, penalties)
    ticks <- make_disjoint_ticks(values, positions, step_width)
  }
  if (nrow(ticks) > 1) ticks else own
}

# The densest regular ticks that fit, or NULL if none do or `penalties` have
# unequal steps.
choose_linear_ticks <- function(penalties, step_width) {
  steps <- diff(penalties)
  if (diff(range(steps)) > 1e-6 * steps[1]) {
    return(NULL)
  }
  for (interval_count in pmin(c(10, 5, 2), length(steps))) {
    values <- signif(pretty(penalties, interval_count))
    positions <- stats::approx(penalties, seq_along(penalties), values)$y
    ticks <- make_disjoint_ticks(values, positions, step_width)
    if (nrow(ticks) == max(2, sum(!is.na(positions)))) {
      return(ticks)
    }
  }
}

# Round numbers around the range of `penalties`, the roundest first. Those just
# below 1 are for a grid that approaches that bound.
list_round_penalties <- function(penalties) {
  exponents <- floor(log10(range(penalties[penalties > 0])))
  powers <- 10^seq(exponents[2], exponents[1])
  is_bounded <- max(penalties) <= 1 && any(penalties > 0.9 & penalties < 1)
  linear <- pretty(penalties)
  signif(c(
    0, powers, if (is_bounded) 1 - 10^-(1:4), outer(powers, c(5, 2, 3)),
    max(linear[linear <= max(penalties)])
  ))
}

# The position of each of `values`, which is linear in its logarithm between two
# positive `penalties`, and NA outside their range.
interpolate_positions <- function(values, penalties) {
  indices <- which(penalties > 0)
  positions <- if (length(indices) > 1) {
    stats::approx(log(penalties[indices]), indices, log(values))$y
  } else {
    NA_real_
  }
  matches <- match(values, signif(penalties))
  ifelse(is.na(matches), positions, matches)
}

# Sorted ticks for each of `values` that has a position and is clear of the
# earlier ticks. One unit of position is `step_width` digits.
make_disjoint_ticks <- function(values, positions, step_width) {
  ticks <- data.frame(
    position = positions, label = format_short_penalty(values)
  )[!is.na(positions), ]
  centres <- ticks$position * step_width
  half_widths <- (nchar(ticks$label) + 1) / 2
  is_kept <- logical(nrow(ticks))
  for (index in seq_along(is_kept)) {
    gaps <- abs(centres - centres[index]) - half_widths - half_widths[index]
    is_kept[index] <- all(gaps[is_kept] >= 0)
  }
  ticks <- ticks[is_kept, ]
  take_frame_rows(ticks, order(ticks$position))
}

# `make_scale` is a continuous position scale, and `...` goes to it. A plot that
# is narrower than expected omits the labels that would overlap.
make_tick_scale <- function(make_scale, title, ticks, ...) {
  set_scale_title(title, make_scale(
    breaks = ticks$position, labels = ticks$label,
    guide = ggplot2::guide_axis(check.overlap = TRUE), ...
  ))
}

# Three significant digits, or more for a ridge penalty just below 1 or to keep
# distinct `values` distinct.
format_short_penalty <- function(values) {
  is_ambiguous <- anyDuplicated(signif(unique(values), 3)) > 0
  ifelse(
    is_ambiguous | values < 1 & values > 0.99, format_penalty_value(values),
    formatC(values, digits = 3, format = "fg", width = 1)
  )
}
