// Linux calls that Swift's Glibc module lacks, or cannot express. Each returns -1 and sets errno on failure.
#pragma once

// For malloc_trim and mallopt, which the Glibc module leaves out.
#include <malloc.h>

#include <stdbool.h>
#include <stdint.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>

/// Accepts a connection as a non-blocking, close-on-exec socket.
int clinux_accept(int listener);

/// Opens an empty file that lives in memory and has no path.
int clinux_memory_file(void);

/// Starts writing a file's changed pages to disk, once those that were on their way have arrived.
int clinux_start_flushing(int file);

/// The number of processors that this process may run on.
int clinux_processor_count(void);

/// `environ`, which Swift refuses to read because it is a mutable global.
char **clinux_environment(void);
