destination: site
template:
  bootstrap: 5

reference:
  - title: Overview
    contents: [ccalab-package]
  - title: Data
    contents: [cca_data, cca_composition]
  - title: Methods
    contents:
      - starts_with("method_")
      - cca_keep
      - graphical_lasso
  - title: Fit and tune
    contents: [cca_fit, cca_tune, cca_criteria, cca_best, cca_extract, cca_control]
  - title: Test and assess
    contents: [cca_test, cca_test_variables, cca_assess, cca_bootstrap]
  - title: Read a result
    contents:
      - cca_weights
      - cca_precision
      - cca_cross_correlations
      - cca_links
      - predict.cca_fit
      - starts_with("summary.")
      - starts_with("tidy.")
      - augment.cca_fit
      - cca_values
      - cca_list
  - title: Compare
    contents: [cca_register, cca_overlap, cca_distance]
  - title: Draw and report
    contents:
      - cca_biplot
      - starts_with("autoplot.")
      - cca_report
  - title: Simulate
    contents:
      - starts_with("model_")
      - cca_simulate
      - cca_oracle
  - title: Data sets
    contents:
      [hmp2, hmp2_wells, chin, tcga_breast, nutrimouse, pollack, mouse_liver]

articles:
  - title: Guides
    navbar: ~
    contents: [ccalab, multi-view, other-packages]
  - title: Published analyses
    navbar: Published analyses
    contents: [microbiome, breast-cancer, imbalanced, simulations]
