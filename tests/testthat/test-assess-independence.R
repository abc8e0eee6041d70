take_samples <- function(data, rows) {
  lapply(data[c("x", "y")], function(view) view[rows, , drop = FALSE])
}

assess_cohort <- function(fit, new, ...) {
  suppress_ccalab_messages(cca_assess(fit, new$x, new$y, ...))
}

test_that("exact or rounded training rows cause an error, under any name", {
  for (seed in 1:5) {
    data <- sample_views(seed, n = 100)
    fit <- fit_views(take_samples(data, 1:60))
    mixed <- take_samples(data, 59:100)
    expect_ccalab_error(
      assess_cohort(fit, mixed), "rows", "\"s059\" and \"s060\","
    )
    copies <- c(
      lapply(c(6, 3, 1), function(digits) lapply(mixed, round, digits)),
      list(lapply(mixed, signif, 2))
    )
    for (new in copies) {
      expect_ccalab_error(
        assess_cohort(fit, lapply(new, unname), shared_names = "allow"), "rows",
        "has 2 samples"
      )
    }
  }
})

test_that("unnamed copies are detected despite ties and missing values", {
  withr::local_seed(1)
  noise <- sample_shared_factors(0, 40, 80)
  problems <- list(
    list(x = lipids, y = genes), take_samples(load_hmp2_views(), 1:100),
    list(x = hmp2$species[1:100, ], y = hmp2$metabolites[1:100, ]),
    lapply(noise, function(view) view * (view > -0.5)),
    lapply(noise, function(view) replace(view, runif(3200) < 0.3, NA)),
    lapply(noise, function(view) (view > 0) + (view > 1))
  )
  for (data in problems) {
    data <- lapply(data, `rownames<-`, NULL)
    fit <- suppress_ccalab_messages(fit_views(data, missing = "impute"))
    expect_ccalab_error(
      assess_cohort(fit, take_samples(data, 11:30)), "rows", "has 20 samples"
    )
  }
})

test_that("copies are detected by variables that have no weight", {
  data <- lapply(list(x = lipids, y = genes), `rownames<-`, NULL)
  fit <- fit_views(data, "sparse_pls", penalty = cca_keep(1, 1), pairs = 1)
  new <- take_samples(data, 1:10)
  new$x[3, cca_weights(fit)$x != 0] <- NA
  expect_ccalab_error(
    assess_cohort(fit, new, missing = "drop"), "rows",
    "has 9 samples.*2\", \"4"
  )
})

test_that("row numbers that remain after subsetting are not sample names", {
  sample_frames <- function(seed) {
    lapply(sample_views(seed), function(view) {
      data.frame(view, row.names = NULL)[-seed, ]
    })
  }
  fit <- fit_views(sample_frames(1))
  expect_equal(assess_cohort(fit, sample_frames(2))$samples, rep(39, 3))
})

test_that("shared sample names cause an error unless they are allowed", {
  fit <- fit_views(sample_views(1))
  new <- sample_views(2)
  expect_ccalab_error(assess_cohort(fit, new), "rows", "40 sample names.*allow")
  expected <- assess_cohort(fit, lapply(new, `rownames<-`, NULL))$correlation
  expect_equal(
    assess_cohort(fit, new, shared_names = "allow")$correlation, expected
  )
  by_position <- fit_views(sample_views(1), rows = "position")
  expect_equal(assess_cohort(by_position, new)$correlation, expected)
})

test_that("later visits of training subjects cause an error", {
  withr::local_seed(1)
  subjects <- sample_shared_factors(0, 40)
  sample_visit <- function(sd) {
    lapply(subjects, function(levels) levels + sd * sample_white_noise(40, 20))
  }
  labels <- paste0("subject", 1:40)
  fit <- fit_views(sample_visit(1), groups = labels)
  new <- sample_visit(1)
  expect_ccalab_error(
    assess_cohort(fit, new, groups = c("subject7", 2:40)), "rows",
    "1 label.*subject7"
  )
  expect_equal(assess_cohort(fit, new, groups = 1:40)$samples, rep(40, 3))
  expect_ccalab_error(cca_assess(fit, new$x, new$y), "groups", "groups = FALSE")
  expect_equal(
    assess_cohort(fit, new, groups = FALSE)$correlation,
    assess_cohort(fit, new, groups = 1:40)$correlation
  )

  unlabelled <- fit_views(sample_visit(0.1))
  expect_ccalab_error(
    assess_cohort(unlabelled, sample_visit(0.1)), "rows", "has 40 samples"
  )
})

test_that("independent cohorts are accepted, even with discrete values", {
  withr::local_seed(1)
  samplers <- list(
    genotypes = function(n) matrix(rbinom(n * 4, 2, 0.4), n),
    linked_genotypes = function(n) {
      haplotypes <- matrix(rbinom(n * 2, 2, 0.3), n)[, rep(1:2, 20)]
      abs(haplotypes - (runif(n * 40) < 0.01))
    },
    one_column = function(n) sample_white_noise(n, 1),
    years = function(n) round(50 + 12 * sample_white_noise(n, 1)),
    sparse_counts = function(n) matrix(rnbinom(n * 2, 0.3, mu = 200), n),
    polynomial = function(n) outer(rnorm(n), 1:5, "^"),
    clusters = function(n) {
      10 * diag(8)[sample(8, n, TRUE, 8:1), ] + sample_white_noise(n, 8)
    }
  )
  for (sample_view in samplers) {
    for (run_index in 1:15) {
      fit <- suppress_ccalab_messages(
        cca_fit(sample_view(40), sample_view(40), "ridge", 0.5, 1)
      )
      new <- list(x = sample_view(200), y = sample_view(200))
      expect_equal(assess_cohort(fit, new)$samples, 200)
    }
  }
})

test_that("copies are detected with a factor view, and outliers are not", {
  data <- lapply(sample_views(1), unname)
  diet <- factor(rep(1:4, 10))
  fit <- cca_fit(data$x, diet, "ridge", 0.1)
  expect_ccalab_error(
    cca_assess(fit, data$x[5:14, ], diet[5:14]), "rows", "has 10 samples"
  )

  # Values beyond the training range all get the same rank.
  x <- cbind(1:20 + sin(1:20))
  fit <- cca_fit(x, x + cos(1:20), method_ridge("spearman"), 0.1, 1)
  new <- cbind(c(2.5, 7.7, 11.1, 15.2, 50))
  expect_equal(cca_assess(fit, new, new + 0.3)$samples, 5)
})
