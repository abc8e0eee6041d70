# Run from the repository's root: Rscript data-raw/mouse_liver.R
source("data-raw/read.R")
markers <- read_matrix("mouse_liver", "markers")
transcripts <- read_matrix("mouse_liver", "transcripts")
variances <- apply(transcripts, 2, var)
transcript_indices <- order(variances, decreasing = TRUE)[1:1000]
positions <- read_source_table("mouse_liver", "marker_positions")
# One marker's name has a dash in `positions`, and a dot in `markers`.
stopifnot(
  identical(rownames(markers), rownames(transcripts)),
  make.names(positions$marker) == colnames(markers)
)
save_data_set("mouse_liver", list(
  markers = markers, transcripts = transcripts[, transcript_indices],
  positions = data.frame(variable = colnames(markers), positions[-1])
))
