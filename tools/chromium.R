# Drives headless Chromium through the DevTools protocol, on a pipe.

# `timeout` is in seconds, for the browser's whole life. The protocol reads file
# descriptor 3 and writes 4, and ends each message with a null byte.
start_browser <- function(timeout = 300) {
  if (!nzchar(Sys.which("chromium"))) {
    stop("`chromium` is not on the PATH.", call. = FALSE)
  }
  browser <- new.env()
  browser$log_file <- tempfile()
  input_file <- tempfile()
  close(fifo(input_file, "w+"))
  flags <- c(
    "--headless", "--remote-debugging-pipe", "--no-first-run",
    "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND",
    "--enable-unsafe-swiftshader", # WebGL without a GPU
    paste0("--user-data-dir=", tempfile()),
    if (Sys.info()[["effective_user"]] == "root") "--no-sandbox"
  )
  browser$output <- pipe(open = "r", encoding = "UTF-8", paste(
    "timeout", timeout, "chromium", paste(shQuote(flags), collapse = " "),
    paste0("3<", shQuote(input_file)), "4>&1",
    paste0(">", shQuote(browser$log_file)), "2>&1 | stdbuf -oL tr '\\0' '\\n'"
  ))
  browser$input <- fifo(input_file, "wb", blocking = TRUE)
  browser$command_id <- 0
  browser
}

# Chromium exits when its input is closed.
stop_browser <- function(browser) {
  close(browser$input)
  close(browser$output)
}

# Returns the next message, and appends it to `browser$events` if it is one.
read_message <- function(browser) {
  line <- readLines(browser$output, 1)
  if (length(line) == 0) {
    log <- paste(readLines(browser$log_file), collapse = "\n")
    stop("Chromium exited or timed out. Its log:\n", log, call. = FALSE)
  }
  message <- jsonlite::parse_json(line)
  if (!is.null(message$method)) {
    browser$events <- c(browser$events, list(message))
  }
  message
}

# Returns the result of the command `.method`, whose parameters are `...`.
send_command <- function(browser, .method, ...) {
  browser$command_id <- browser$command_id + 1
  command <- list(id = browser$command_id, method = .method)
  command$sessionId <- browser$session_id
  if (...length() > 0) command$params <- list(...)
  json <- jsonlite::toJSON(command, auto_unbox = TRUE)
  writeBin(as.character(json), browser$input)
  repeat {
    message <- read_message(browser)
    if (isTRUE(message[["id"]] == command$id)) break
  }
  if (!is.null(message$error)) {
    stop(.method, " failed: ", message$error$message, call. = FALSE)
  }
  message$result
}

# The parameters of each event called `method`, since the page was opened.
get_events <- function(browser, method) {
  events <- Filter(function(event) event$method == method, browser$events)
  lapply(events, `[[`, "params")
}

# Loads `file` in a new, offline tab, which receives the later commands.
open_page <- function(browser, file) {
  browser$session_id <- NULL
  target <- send_command(browser, "Target.createTarget", url = "about:blank")
  browser$session_id <- send_command(
    browser, "Target.attachToTarget",
    targetId = target$targetId, flatten = TRUE
  )$sessionId
  for (domain in c("Page", "Runtime", "Log", "Network")) {
    send_command(browser, paste0(domain, ".enable"))
  }
  send_command(
    browser, "Network.emulateNetworkConditions",
    offline = TRUE, latency = 0, downloadThroughput = -1, uploadThroughput = -1
  )
  browser$events <- list()
  url <- utils::URLencode(paste0("file://", normalizePath(file)))
  send_command(browser, "Page.navigate", url = url)
  while (length(get_events(browser, "Page.loadEventFired")) == 0) {
    read_message(browser)
  }
}

# The value of the JavaScript `expression`, after any promise is resolved.
evaluate_script <- function(browser, expression) {
  response <- send_command(
    browser, "Runtime.evaluate",
    expression = expression, returnByValue = TRUE, awaitPromise = TRUE
  )
  if (!is.null(response$exceptionDetails)) {
    stop(response$result$description, call. = FALSE)
  }
  response$result$value
}
