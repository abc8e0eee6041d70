withr::local_options(ccalab.threads = 2, .local_envir = teardown_env())
