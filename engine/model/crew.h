/* The same work on several threads. The term store is not theirs to touch. */
#ifndef MX_MODEL_CREW_H
#define MX_MODEL_CREW_H

/* Runs `work` on up to `count` threads, the caller's among them, and waits for all. */
void mx_crew_run(unsigned count, void *(*work)(void *context), void *context);

#endif
