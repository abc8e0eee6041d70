# Machado, Oliveira and Fernandes's (2009) matrices for linear RGB, by row.
vision_matrices <- list(
  normal = diag(3),
  protan = c(0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052),
  deutan = c(0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969),
  tritan = c(1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304)
)

# The least CIELAB distance between two of `colours`, in any of those visions.
compute_min_distance <- function(colours) {
  linear <- (t(col2rgb(colours)) / 255)^2.2
  min(vapply(vision_matrices, function(values) {
    seen <- pmin(pmax(linear %*% matrix(values, 3), 0), 1)^(1 / 2.2)
    min(dist(convertColor(seen, "sRGB", "Lab")))
  }, 0))
}

test_that("ten categories are as distinct as Okabe and Ito's, in dichromacy", {
  reference <- compute_min_distance(palette.colors(8, "Okabe-Ito"))
  expect_gte(compute_min_distance(make_category_colours(10)), reference)
  expect_lt(compute_min_distance(hcl.colors(10, "Dark 3")), reference / 2)
})

test_that("a category's colour does not depend on the number of categories", {
  expect_equal(make_category_colours(25)[1:3], make_category_colours(3))
  expect_length(unique(make_category_colours(25)), 25)
})
