/* What a daemon and its workers say to each other. The daemon is the only record: the broker keeps
 * nothing that matters, and a worker may repeat any request. A message is a line of JSON, and then
 * any bytes. Each subject starts with the cluster's name.
 *
 *   NAME.queue.jobs, NAME.queue.tries    offers {job, lease}, in a JetStream work queue
 *   NAME.worker.ID                       stop {lease}
 *   NAME.daemon                          requests, whose "kind" is one of:
 *
 *     hello   {}  ->  {}, if the cluster has a daemon
 *     beat    {protocol, versions, worker, name, slots, express_slots, leases, leaving}
 *               ->  {stop: [LEASE]} or {refusal}
 *     take    {lease, worker, slot, offset}  ->  {order_bytes, task_bytes} and bytes from `offset`
 *             of the order {options, queries} followed by the task. The first to ask gets the lease
 *     report  {lease, worker, slot, offset} and bytes from `offset` of the run's lines  ->  {}
 *
 * Each line is an event's kind, a space and its data. The last is
 * `end {status, problem, cpu_seconds, peak_bytes}`. The answer to `take` or `report` can also be
 * {wait: true}, to ask again, or {stop: true}: the lease is over, or is another's. */
#ifndef MX_SERVER_CLUSTER_PROTOCOL_H
#define MX_SERVER_CLUSTER_PROTOCOL_H

/* Raise it with any change to the above. `beat` and its refusal must stay as they are. */
#define MX_CLUSTER_PROTOCOL 1

#define MX_CLUSTER_DAEMON "daemon"
#define MX_CLUSTER_WORKER "worker."
#define MX_CLUSTER_BEAT_MILLISECONDS 1000

#endif
