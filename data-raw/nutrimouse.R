# Run from the repository's root: Rscript data-raw/nutrimouse.R
source("data-raw/read.R")
save_study("nutrimouse", c("lipids", "genes"))
