# Runs a *job* of independent items, such as permutations, in chunks: on this
# process's threads, or on the workers of a future plan.

# - `item_count` is the number of items, and `noun` names one in messages.
# - `sample_item(index)` makes an item. It is called in order in this process,
#   and nothing else uses random numbers, so results do not depend on the sizes
#   of the chunks.
# - `run_items(items, inputs, control)` returns a list with a result per item.
#   It must be a top-level function, so that workers receive only `inputs`.
#   It may report the share of `items` that it has finished: see
#   track_progress().
# - An interrupted job returns its results if it has `min_item_count` of them.
# - Chunk sizes are multiples of `grain_size`: by default, two items per thread.
# - `compute_cost_share(share)` is the share of the cost in the first `share` of
#   the items, when they run in this process.
# - The job ends when `is_hit(result)` has been true `max_hits` times.
make_job <- function(item_count, noun, sample_item, run_items, inputs = NULL,
                     min_item_count = Inf, grain_size = NULL,
                     is_hit = function(result) FALSE, max_hits = Inf,
                     compute_cost_share = identity) {
  list(
    item_count = item_count, noun = noun, sample_item = sample_item,
    run_items = run_items, inputs = inputs, min_item_count = min_item_count,
    grain_size = grain_size, is_hit = is_hit, max_hits = max_hits,
    compute_cost_share = compute_cost_share
  )
}

# Returns the results of the completed items, in order.
run_chunks <- function(job, control, call) {
  plural_noun <- paste0(job$noun, "s")
  check_memory(
    bytes_per_item * job$item_count, control, paste("Use fewer", plural_noun),
    call
  )
  initial_seed <- globalenv()$.Random.seed
  control <- track_progress(control, job$item_count, job$noun)
  collector <- make_collector(job)
  rlang::try_fetch(
    if (has_workers()) {
      run_on_workers(job, collector, control, call)
    } else {
      run_locally(job, collector, control)
    },
    interrupt = function(condition) {
      completed_count <- length(collector$get_results())
      if (completed_count < job$min_item_count) {
        return(rlang::zap())
      }
      warn_ccalab(
        "interrupted", "Interrupted, so the result is based on the first
        {completed_count} of {job$item_count} {plural_noun}."
      )
    }
  )
  results <- collector$get_results()
  if (collector$has_max_hits()) {
    replay_sampling(job, initial_seed, length(results))
  }
  results
}

# Accumulates results in order, up to the job's last hit.
make_collector <- function(job) {
  results <- vector("list", job$item_count)
  result_count <- 0
  hit_count <- 0
  list(
    add_results = function(chunk) {
      # Element i is the number of hits before the chunk's result i.
      hit_counts <- hit_count + cumsum(c(0, vapply(chunk, job$is_hit, NA)))
      kept_indices <- which(hit_counts[seq_along(chunk)] < job$max_hits)
      results[result_count + kept_indices] <<- chunk[kept_indices]
      hit_count <<- hit_counts[length(kept_indices) + 1]
      result_count <<- result_count + length(kept_indices)
    },
    # Extrapolates the hit rate so far. It is 0 only when the job has ended.
    estimate_remaining_count = function() {
      items_per_hit <- (result_count + 1) / (hit_count + 1)
      min(
        job$item_count - result_count,
        ceiling((job$max_hits - hit_count) * items_per_hit)
      )
    },
    has_max_hits = function() hit_count == job$max_hits,
    get_results = function() results[seq_len(result_count)]
  )
}

# A job that stops early has sampled surplus items, whose number depends on
# timing. This sets the random number generator to its state after `item_count`
# items.
replay_sampling <- function(job, initial_seed, item_count) {
  if (is.null(initial_seed)) {
    return()
  }
  rlang::env_poke(globalenv(), ".Random.seed", initial_seed)
  for (index in seq_len(item_count)) job$sample_item(index)
}

# Up to `chunk_size` items that follow the first `sampled_count`.
sample_chunk <- function(job, sampled_count, chunk_size) {
  chunk_size <- min(chunk_size, job$item_count - sampled_count)
  lapply(sampled_count + seq_len(chunk_size), job$sample_item)
}

get_grain_size <- function(job, control) {
  job$grain_size %||% (2 * control$threads)
}

# Returns the `results` of `items`, and the `next_size` for a chunk to take
# about one second, which bounds the work that an interrupt discards.
run_chunk <- function(items, job, control) {
  max_grain_count <- 64
  grain_size <- get_grain_size(job, control)
  timing <- measure_time(job$run_items(items, job$inputs, control))
  grains_per_second <- ceiling(length(items) / timing$seconds / grain_size)
  list(
    results = timing$value,
    next_size = grain_size * min(grains_per_second, max_grain_count)
  )
}

run_locally <- function(job, collector, control) {
  control$threads <- count_usable_threads(control, Inf)
  chunk_size <- get_grain_size(job, control)
  sampled_count <- 0
  while (chunk_size > 0) {
    items <- sample_chunk(job, sampled_count, chunk_size)
    shares <- job$compute_cost_share(
      (sampled_count + c(0, length(items))) / job$item_count
    )
    chunk_control <- restrict_progress(control, shares[1], diff(shares), 1)
    sampled_count <- sampled_count + length(items)
    chunk <- run_chunk(items, job, chunk_control)
    chunk_control$report_progress(1, 1)
    collector$add_results(chunk$results)
    chunk_size <- min(chunk$next_size, collector$estimate_remaining_count())
  }
}
