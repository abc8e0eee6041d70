#' Liver lipids and gene expression in 40 mice
#'
#' A nutrition study of two genotypes on five diets, with four mice in each
#' combination.
#'
#' @format A list of three tables, each with a row per mouse.
#' \describe{
#'   \item{`lipids`}{A matrix of 21 fatty acids in the liver, as percentages.}
#'   \item{`genes`}{A matrix of the expression of 120 genes in the liver.}
#'   \item{`samples`}{A data frame of `sample`, `diet`, `genotype`, and
#'     `paper_fold`, the folds that Wells, Thurimella and Bacallado used.}
#' }
#' @source Martin et al. (2007). Taken from the GitHub repository
#'   W-L-W/RegularisedCCA (MIT licence), which has it from the CRAN package CCA
#'   (GPL).
#' @examples
#' table(nutrimouse$samples$diet, nutrimouse$samples$genotype)
"nutrimouse"

#' Gut microbes and metabolites in inflammatory bowel disease
#'
#' 460 stool samples from 106 subjects of the second Human Microbiome Project.
#' Subjects were sampled repeatedly, so pass `samples$subject` as `groups`. The
#' three tables of measurements are compositional: see [cca_composition()].
#'
#' @format A list of four tables, each with a row per sample, and `variables`.
#' \describe{
#'   \item{`pathways`}{A matrix of the relative abundances of 254 microbial
#'     pathways.}
#'   \item{`species`}{A matrix of the relative abundances of 87 species.}
#'   \item{`metabolites`}{A matrix of the intensities of 275 metabolites, named
#'     by KEGG compound. The source has no other names for them.}
#'   \item{`samples`}{A data frame of `sample`, `subject`, `diagnosis` (Crohn's
#'     disease, ulcerative colitis or neither), `site`, `age` (missing for 4
#'     samples), `antibiotics`, and the `collection` number.}
#'   \item{`variables`}{A list by view for [cca_data()]. Its one element,
#'     `pathways`, is a data frame of `variable` and `label`. A label is the
#'     column's name without its MetaCyc identifier, and with abbreviations
#'     spelt out.}
#' }
#' @source Lloyd-Price et al. (2019). Taken from the GitHub repositories
#'   W-L-W/RegularisedCCA, biobakery/MTX_model and biobakery/Maaslin2, all under
#'   the MIT licence.
#' @examples
#' head(hmp2$variables$pathways$label)
#' views <- lapply(hmp2[c("pathways", "metabolites")], cca_composition, 0.9)
#' cca_data(
#'   views,
#'   samples = hmp2$samples, variables = hmp2$variables, groups = "subject"
#' )
#' table(table(hmp2$samples$subject))
"hmp2"

#' Gut microbial genes and metabolites, as Wells et al. analysed them
#'
#' 458 stool samples from the 106 subjects of [hmp2], with the gene families and
#' metabolites that have no zero in them. The authors apply the transform of
#' [cca_composition()], and do not scale. `vignette("microbiome")` repeats their
#' analysis.
#'
#' @format A list of four elements. Measurements are rounded to 3 significant
#'   digits.
#' \describe{
#'   \item{`genes`}{A matrix of the abundances of 711 gene families, named by
#'     KEGG orthologue.}
#'   \item{`metabolites`}{A matrix of the intensities of 142 metabolites, named
#'     by KEGG compound.}
#'   \item{`samples`}{A data frame of `sample`, `subject`, `diagnosis`, `site`,
#'     `age` and `antibiotics`, as in [hmp2], and the `week` of collection.}
#'   \item{`variables`}{A list by view for [cca_data()]: data frames of
#'     `variable` and `set`, which is the pathway of each of the 18 variables
#'     that the authors colour, and otherwise `NA`.}
#' }
#' @source Lloyd-Price et al. (2019). Taken from the GitHub repository
#'   W-L-W/RegularisedCCA (MIT licence).
#' @inherit method_graphical references
#' @examples
#' cca_data(
#'   lapply(hmp2_wells[c("genes", "metabolites")], cca_composition),
#'   samples = hmp2_wells$samples, variables = hmp2_wells$variables,
#'   groups = "subject", scale = FALSE
#' )
"hmp2_wells"

#' Copy number and expression in 89 breast tumours
#'
#' Both are measured along the whole genome. `vignette("breast-cancer")` repeats
#' the analyses of these tumours by Coleman et al. and by Wells et al.
#'
#' @format A list of four elements. Measurements are on a log scale, and rounded
#'   to 2 decimals.
#' \describe{
#'   \item{`dna`}{A matrix of the copy numbers at 2,149 spots.}
#'   \item{`rna`}{A matrix of the expression of 19,672 probes.}
#'   \item{`samples`}{A data frame of `sample` and `status`, which the source
#'     calls only positive or negative. It follows the expression of ESR1, so it
#'     is probably oestrogen receptor status.}
#'   \item{`variables`}{A list by view for [cca_data()]: data frames of
#'     `variable`, `chromosome` (23 is X and 24 is Y) and `position` in
#'     kilobases. For `rna`, `label` is the gene. 1,219 probes have no gene, and
#'     347 no position. Chromosome 24 has no spots.}
#' }
#' @source Chin et al. (2006). Taken from version 1.2 of the CRAN package PMA
#'   (GPL, version 2 or later), and `status` from the GitHub repository
#'   ramhiser/datamicroarray (MIT licence).
#' @examples
#' views <- Map(function(values, variables) {
#'   values[, variables$chromosome %in% 17]
#' }, chin[c("dna", "rna")], chin$variables)
#' fit <- cca_fit(
#'   views,
#'   method = "sparse_pls", penalty = 0.6, variables = chin$variables
#' )
#' autoplot(fit, "genome", pairs = 1)
"chin"

#' Copy number and expression on chromosome 17 in breast cancer
#'
#' 41 breast tumours and cell lines, measured on the same 354 clones in both
#' tables.
#'
#' @format A list of two matrices, each with a row per sample and a column per
#'   clone. The source names the samples differently in each, and here both have
#'   the names of `dna`.
#' \describe{
#'   \item{`dna`}{Copy number.}
#'   \item{`rna`}{Expression.}
#' }
#' @source Pollack et al. (2002). Taken from the CRAN package iCluster (GPL,
#'   version 2 or later).
#' @examples
#' summary(diag(cor(pollack$dna, pollack$rna)))
"pollack"

#' Genotypes and liver gene expression in 60 mice
#'
#' Markers along the genome, and the most variable of 5,000 transcripts. A few
#' transcripts against all the markers is a use case for [method_imbalanced()].
#'
#' @format A list of three tables.
#' \describe{
#'   \item{`markers`}{A matrix of 60 mice by 290 genotypes, coded 1 to 3. Some
#'     markers are identical in these mice.}
#'   \item{`transcripts`}{A matrix of 60 mice by the 1,000 transcripts of
#'     largest variance, the most variable first.}
#'   \item{`positions`}{A data frame with each marker's name as `variable`, its
#'     `chromosome` and its `position`.}
#' }
#' @source The Attie laboratory, GEO series GSE3330. Taken from the GitHub
#'   repository raphg/iBMQ (Artistic licence 2.0).
#' @examples
#' cca_fit(
#'   mouse_liver$markers, mouse_liver$transcripts[, 1:15], "imbalanced", 0.3
#' )
"mouse_liver"
