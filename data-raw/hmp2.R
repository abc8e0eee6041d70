# Run from the repository's root: Rscript data-raw/hmp2.R
source("data-raw/read.R")

# A column name is a MetaCyc identifier and then the pathway's abbreviated name,
# with underscores for all punctuation. Most identifiers contain "PWY".
identifier_pattern <- paste0(
  "^(PWY[0-9A-Z]*_[0-9]+|COA_PWY_1|[0-9A-Z_]+?_PWY|ARG_POLYAMINE_SYN|",
  "GLYCOLYSIS(_E_D|_TCA_GLYOX_BYPASS)?|GLYOXYLATE_BYPASS|",
  "(HEME|NAD)_BIOSYNTHESIS_II|TCA(_GLYOX_BYPASS)?)_"
)

abbreviations <- c(
  biosyn = "biosynthesis", cyc = "cycle", deg = "degradation", pwy = "pathway",
  superpwy = "superpathway", nt = "nucleotide", rnt = "ribonucleotide",
  dnt = "deoxyribonucleotide", rns = "ribonucleoside",
  dns = "deoxyribonucleoside"
)

# Patterns and their replacements, in order, for a name with spaces.
substitutions <- c(
  # Plots shorten a label in the middle, so its specific part comes first.
  "^(?:SP|superpathay) of (.*?)( [IV]+)?$" = "\\1 superpathway\\2",
  # Two underscores replaced "and", or in these cases other punctuation.
  "  (saturated|PEPCK type)$" = ", \\1",
  "myo  chiro  scillo " = "myo-, chiro- and scillo-",
  "  " = " and ",
  # Hyphens join locants and configurations to their compounds.
  "\\b([0-9]) ([0-9]) " = "\\1,\\2 ",
  "(?<=[a-zP])(?<!from) ([0-9]+)\\b" = "-\\1",
  "\\b([DLNOS]|[0-9]+|beta|cis) (?!biosynthesis)" = "\\1-",
  " CoA" = "-CoA"
)

make_pathway_labels <- function(names) {
  stopifnot(grepl(identifier_pattern, names, perl = TRUE))
  labels <- chartr("_", " ", sub(identifier_pattern, "", names, perl = TRUE))
  replacements <- c(
    stats::setNames(abbreviations, paste0("\\b", names(abbreviations), "\\b")),
    substitutions
  )
  for (pattern in names(replacements)) {
    labels <- gsub(pattern, replacements[[pattern]], labels, perl = TRUE)
  }
  identifiers <-
    sub(paste0(identifier_pattern, ".*"), "\\1", names, perl = TRUE)
  is_repeated <- labels %in% labels[duplicated(labels)]
  suffixes <- paste0(" (", chartr("_", "-", identifiers), ")")
  paste0(labels, ifelse(is_repeated, suffixes, ""))
}

names <- colnames(read_matrix("hmp2", "pathways"))
save_study(
  "hmp2", c("pathways", "species", "metabolites"),
  variables = list(
    pathways = data.frame(variable = names, label = make_pathway_labels(names))
  )
)
