# Run from the repository's root: Rscript data-raw/pollack.R
source("data-raw/read.R")
dna <- read_matrix("pollack", "dna")
rna <- read_matrix("pollack", "rna")
# The tables have the same samples in the same order, and rna's have a suffix.
stopifnot(startsWith(rownames(rna), rownames(dna)))
rownames(rna) <- rownames(dna)
save_data_set("pollack", list(dna = dna, rna = rna))
